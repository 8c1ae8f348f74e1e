// Starts the window, and gives it what is simpler to say here than in Rust.

import { Editor } from "./editor.js";
import init, { show } from "./life.js";

const FAULT =
  "The page has run out of memory or met a fault. Reload it to get back the work that the " +
  "browser has kept.";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function notify(text) {
  Object.assign(element("notice"), { hidden: false, textContent: text });
}

/**
 * Copying a selection works on plain http too. If that is refused, the box stays open.
 * @param {string} text
 */
function copyFromBox(text) {
  const box = /** @type {HTMLDialogElement} */ (element("box"));
  const field = /** @type {HTMLTextAreaElement} */ (element("text"));
  field.value = text;
  box.showModal();
  field.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) box.close();
  return isCopied;
}

/**
 * The first to ask for a canvas's context chooses its kind. egui smooths its own edges, and without
 * a graphics card the browser's smoothing takes most of a frame's time.
 * @param {HTMLCanvasElement} canvas
 */
function prepareGraphics(canvas) {
  const kind = { antialias: false, depth: false, alpha: false };
  return canvas.getContext("webgl2", kind) ?? canvas.getContext("webgl", kind);
}

export const editor = new Editor();
editor.onFailure = () => notify(FAULT);
editor.onSilence = (/** @type {boolean} */ isSilent) => element("silence").toggleAttribute("hidden", !isSilent);

element("stop").onclick = () => {
  editor.restart(true);
  element("window").focus();
};
window.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || element("silence").hidden) return;
    event.stopPropagation();
    editor.restart(true);
  },
  { capture: true },
);
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && notify(FAULT));

const picker = /** @type {HTMLInputElement} */ (element("picker"));
picker.onchange = () => {
  for (const file of picker.files ?? []) editor.send({ file });
  // The same file can then be picked again.
  picker.value = "";
};

// A browser that emulates a phone gets this size wrong, so eframe must work it out by itself.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

// Only the worker sets stacks aside, but every instance of the module names the means.
if (!("Suspending" in WebAssembly)) Object.assign(WebAssembly, { Suspending: Object });

Object.assign(globalThis, {
  pageHost: {
    copyFromBox,
    prepareGraphics,
    /** @type {(module: WebAssembly.Module, beginning: Uint8Array, onReport: Editor["onReport"]) => Promise<void>} */
    start: (module, beginning, onReport) =>
      new Promise((resolve) => {
        editor.onReport = (report) => resolve(onReport(report));
        editor.start(module, beginning);
      }),
    /** @param {Editor["onRestart"]} listener */
    onRestart: (listener) => (editor.onRestart = listener),
    /** @param {Uint8Array} letter */
    post: (letter) => editor.send({ letter }),
    /** @param {File} file */
    open: (file) => editor.send({ file }),
  },
});

await init();
show();
