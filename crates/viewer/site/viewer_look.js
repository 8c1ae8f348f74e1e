// The markup and the style inside each viewer.

export const TEMPLATE = `
<div id="frame" role="group" aria-label="Game of Life viewer">
  <canvas id="cells" tabindex="0" role="application" aria-describedby="keys"></canvas>
  <p id="keys" hidden>
    Enter plays or pauses, Space steps, and 0 restarts. The arrows pan, plus and minus zoom, and F fits.
  </p>
  <span id="status" role="status"></span>
  <pre id="message" role="alert" hidden></pre>
  <div id="controls">
    <button id="play">Play</button>
    <button id="step">Step</button>
    <button id="restart">Restart</button>
    <button id="out" aria-label="Zoom out" title="Zoom out">−</button>
    <button id="in" aria-label="Zoom in" title="Zoom in">+</button>
    <button id="fit">Fit</button>
    <a id="editor" target="_blank" rel="noopener">Open in the editor</a>
  </div>
</div>`;

export const STYLE = `
:host { display: block; width: 40rem; max-width: 100%; height: 22rem; margin: 1em 0; }
:host([hidden]) { display: none; }
#frame {
  --panel: #181c24; --control: #2d3442; --text: #e2e7f0; --accent: #5eead4; --error: #fc8c8c;
  position: relative; display: flex; flex-direction: column;
  box-sizing: border-box; height: 100%; overflow: hidden;
  border: 1px solid var(--control); border-radius: 6px; background: var(--panel); color: var(--text);
  font: 14px/1.4 system-ui, sans-serif; text-align: start; white-space: normal;
}
#frame.light {
  --panel: #f3f5f8; --control: #d9dee6; --text: #111827; --accent: #0d5e58; --error: #b91c1c;
}
canvas { flex: 1 1 0; width: 100%; min-height: 0; cursor: grab; touch-action: pan-y; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
#message { margin: 0; padding: 12px; overflow: auto; color: var(--error); white-space: pre-wrap; }
#controls { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 6px; }
.empty canvas, .empty #status, .empty #controls { display: none; }
button {
  min-width: 32px; height: 32px; padding: 0 10px; border: 0; border-radius: 4px;
  background: var(--control); color: inherit; font: inherit; cursor: pointer;
}
#play { width: 4.5em; }
#status {
  position: absolute; top: 4px; left: 4px; padding: 1px 6px; border-radius: 4px; opacity: 0.9;
  background: var(--panel); font-size: 13px; font-variant-numeric: tabular-nums; pointer-events: none;
}
a { margin-left: auto; padding: 4px; color: var(--accent); font-size: 13px; }
@media (pointer: coarse) { button { min-width: 44px; height: 44px; } }`;
