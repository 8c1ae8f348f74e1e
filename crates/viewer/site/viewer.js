// <life-viewer>: its attributes, its controls, and the frames that all viewers on a page share.

import { paint } from "./viewer_canvas.js";
import { STYLE, TEMPLATE } from "./viewer_look.js";
import { typedText } from "./viewer_text.js";
import init, { Viewer } from "./viewer_core.js";

/** Generations a second. */
const USUAL_SPEED = 10;
/** Of each frame, for all the viewers together. */
const WORK_MICROSECONDS = 8000;
/** A browser may count time in whole milliseconds. */
const LEAST_WORK_MICROSECONDS = 2000;
/** Lateness up to this is made up for. */
const MAX_ARREARS_SECONDS = 0.25;

const loading = init();
const style = new CSSStyleSheet();
style.replaceSync(STYLE);
const prefersLight = matchMedia("(prefers-color-scheme: light)");

/** The viewers that want the next frame, the one that has waited longest first. @type {Set<LifeViewer>} */
const due = new Set();
let isFrameAsked = false;

/** @param {number} now */
function frame(now) {
  const end = performance.now() + (2 * WORK_MICROSECONDS) / 1000;
  const share = Math.max(WORK_MICROSECONDS / due.size, LEAST_WORK_MICROSECONDS);
  const turns = [...due];
  for (const viewer of turns) {
    due.delete(viewer);
    viewer.takeTurn(now, share);
    if (performance.now() > end) break;
  }
  isFrameAsked = due.size > 0;
  if (isFrameAsked) requestAnimationFrame(frame);
}

class LifeViewer extends HTMLElement {
  static observedAttributes = ["pattern", "rule", "g", "autoplay", "speed", "theme"];

  #root = this.attachShadow({ mode: "open" });
  #canvas;
  /** @type {Viewer | undefined} */
  #viewer;
  /** The link's keys that name the pattern. */
  #fragment = "";
  /** All the keys that the viewer was opened with. */
  #opened = "";
  #isOpening = false;
  #isOnScreen = false;
  #isPlaying = false;
  #isPainted = false;
  /** Generations that are due. */
  #owed = 0;
  /** @type {number | undefined} */
  #lastTurn;
  /** Each finger or button that is down, by its id. @type {Map<number, DOMPoint>} */
  #pointers = new Map();

  /** By the name of a button or a key. @type {Record<string, (viewer: Viewer) => void>} */
  #actions = {
    play: () => this.#play(!this.#isPlaying),
    step: (viewer) => {
      if (this.#isPlaying) this.#play(false);
      viewer.step(1);
    },
    restart: (viewer) => {
      this.#play(false);
      this.#say("");
      viewer.restart();
    },
    fit: (viewer) => viewer.fit(),
    in: (viewer) => viewer.zoom(1, this.#canvas.width / 2, this.#canvas.height / 2),
    out: (viewer) => viewer.zoom(-1, this.#canvas.width / 2, this.#canvas.height / 2),
    ArrowLeft: (viewer) => viewer.pan(this.#canvas.height / 8, 0),
    ArrowRight: (viewer) => viewer.pan(-this.#canvas.height / 8, 0),
    ArrowUp: (viewer) => viewer.pan(0, this.#canvas.height / 8),
    ArrowDown: (viewer) => viewer.pan(0, -this.#canvas.height / 8),
  };

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [style];
    this.#root.innerHTML = TEMPLATE;
    this.#canvas = /** @type {HTMLCanvasElement} */ (this.#part("cells"));
    this.#listenToControls();
    this.#listenToPointers();
    new MutationObserver(() => this.#open()).observe(this, {
      childList: true,
      characterData: true,
      subtree: true,
    });
    new ResizeObserver(() => this.#act(() => {})).observe(this.#canvas);
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#lastTurn = undefined;
      this.#act((viewer) => this.#isOnScreen || viewer.rest());
    }).observe(this);
  }

  #repaint = () => this.#act(() => {});

  connectedCallback() {
    prefersLight.addEventListener("change", this.#repaint);
    this.#open();
  }

  disconnectedCallback() {
    prefersLight.removeEventListener("change", this.#repaint);
    this.#open();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "theme") this.#repaint();
    else if (name === "autoplay") this.#act(() => this.#play(this.#playsByItself));
    else this.#open();
  }

  /**
   * @param {number} now
   * @param {number} microseconds For stepping.
   */
  takeTurn(now, microseconds) {
    const viewer = this.#viewer;
    if (!viewer || !this.#isOnScreen) return;
    try {
      this.#advance(viewer, now, microseconds);
      if (!this.#isPainted) this.#show(viewer);
      if (this.#isPlaying || viewer.is_behind()) due.add(this);
    } catch (fault) {
      // After a panic it cannot even be freed, but the other viewers go on.
      this.#viewer = undefined;
      this.#say(`The viewer has run out of memory or met a fault (${fault}).`);
    }
  }

  /**
   * @param {Viewer} viewer
   * @param {number} now
   * @param {number} microseconds
   */
  #advance(viewer, now, microseconds) {
    if (this.#isPlaying) {
      const seconds = (now - (this.#lastTurn ?? now)) / 1000;
      const most = Math.min(Math.max(this.#speed * MAX_ARREARS_SECONDS, 2), 2 ** 31);
      this.#owed = Math.min(this.#owed + seconds * this.#speed, most);
      this.#lastTurn = now;
      if (!viewer.is_behind()) {
        viewer.step(Math.floor(this.#owed));
        this.#owed %= 1;
      }
    }
    try {
      if (viewer.is_behind() && viewer.work(microseconds)) this.#isPainted = false;
    } catch (fault) {
      this.#play(false);
      this.#isPainted = false;
      this.#say(`It stops here: ${fault}`);
    }
  }

  /** It is 0 if the attribute is no speed. */
  get #speed() {
    const speed = Number(this.getAttribute("speed") ?? USUAL_SPEED);
    return Number.isFinite(speed) && speed > 0 ? speed : 0;
  }

  get #playsByItself() {
    return this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** @param {string} id */
  #part(id) {
    return /** @type {HTMLElement} */ (this.#root.getElementById(id));
  }

  /** @param {string} text */
  #say(text) {
    Object.assign(this.#part("message"), { textContent: text, hidden: !text });
  }

  /** Changes that come together open it once, and each viewer opens in a task of its own. */
  async #open() {
    if (this.#isOpening) return;
    this.#isOpening = true;
    await Promise.allSettled([loading]);
    await new Promise((next) => setTimeout(next));
    this.#isOpening = false;
    /** @type {(key: string, value?: string) => string} */
    const pair = (key, value = this.getAttribute(key)?.trim()) =>
      value ? `&${key}=${encodeURIComponent(value)}` : "";
    const pattern = pair("pattern") || pair("pattern", typedText(this));
    this.#fragment = (pattern + pair("rule")).slice(1);
    const keys = this.#fragment + pair("g");
    if (this.#viewer && this.isConnected && this.#speed && keys === this.#opened) return;
    this.#viewer?.free();
    this.#viewer = undefined;
    if (!this.isConnected) return;
    try {
      await loading;
      if (!this.#speed) throw "its speed must be a number of generations a second, above 0";
      [this.#viewer, this.#opened] = [Viewer.open(keys), keys];
      for (const note of this.#viewer.notes()) console.warn(note, this);
      this.#say("");
      this.#canvas.ariaLabel = this.#viewer.name() ?? "A pattern of the Game of Life";
      this.#play(this.#playsByItself);
      this.#count(this.#viewer);
    } catch (fault) {
      this.#say(`This pattern does not open: ${String(fault).replace(/^its pattern: /, "")}`);
      delete this.dataset.generation;
      delete this.dataset.population;
    }
    this.#part("frame").classList.toggle("empty", !this.#viewer);
    this.#repaint();
  }

  /** @param {(viewer: Viewer) => unknown} action */
  #act(action) {
    const theme = this.getAttribute("theme");
    const isLight = theme === "light" || (theme !== "dark" && prefersLight.matches);
    this.#part("frame").classList.toggle("light", isLight);
    if (!this.#viewer) return;
    action(this.#viewer);
    this.#isPainted = false;
    if (!this.#isOnScreen) return;
    due.add(this);
    if (!isFrameAsked) requestAnimationFrame(frame);
    isFrameAsked = true;
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    [this.#isPlaying, this.#owed, this.#lastTurn] = [isPlaying, 0, undefined];
    this.#viewer?.pause();
    this.#part("play").textContent = isPlaying ? "Pause" : "Play";
    // A screen reader would never finish reading the counts of a run.
    this.#part("status").ariaLive = isPlaying ? "off" : "polite";
  }

  /** @param {Viewer} viewer */
  #show(viewer) {
    const canvas = this.#canvas;
    // An even size puts the middle, and so the cells' edges, on whole pixels.
    const pixels = (/** @type {number} */ side) => 2 * Math.ceil((side * devicePixelRatio) / 2);
    const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    viewer.resize(width, height, devicePixelRatio);
    paint(canvas, viewer.paint(this.#part("frame").classList.contains("light")));
    this.#count(viewer);
    this.#isPainted = true;
  }

  /** @param {Viewer} viewer */
  #count(viewer) {
    const [generation, status] = [viewer.generation(), viewer.status()];
    Object.assign(this.dataset, { generation, population: viewer.population() });
    if (this.#part("status").textContent !== status) this.#part("status").textContent = status;
    if (!this.#isPlaying || this.#lastTurn === undefined) this.#link();
  }

  /** A long link is slow to set, so that of a run is brought up to date only when it is to be used. */
  #link() {
    const isArriving = this.#viewer?.is_behind() && !this.#isPlaying;
    const generation = (isArriving && this.getAttribute("g")?.trim()) || this.dataset.generation || "0";
    const link = `index.html#${this.#fragment}&g=${encodeURIComponent(generation)}`;
    this.#part("editor").setAttribute("href", new URL(link, import.meta.url).href);
  }

  #listenToControls() {
    /** The editor's keys. @type {Record<string, string>} */
    const keys = { Enter: "play", " ": "step", 0: "restart", f: "fit", "]": "in", "[": "out" };
    Object.assign(keys, { F: "fit", "+": "in", "=": "in", "-": "out" });
    for (const button of this.#root.querySelectorAll("button")) {
      button.onclick = () => this.#act((viewer) => this.#actions[button.id]?.(viewer));
    }
    this.#canvas.onkeydown = (event) => {
      const action = this.#actions[keys[event.key] ?? event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#act(action);
    };
    const editor = this.#part("editor");
    editor.onpointerdown = editor.onfocus = editor.onclick = () => this.#link();
  }

  #listenToPointers() {
    const [canvas, pointers] = [this.#canvas, this.#pointers];
    /** @param {MouseEvent} event */
    const place = ({ offsetX, offsetY }) =>
      new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, place(event));
    };
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
    canvas.onpointermove = (event) => {
      const [from, to] = [pointers.get(event.pointerId), place(event)];
      if (!from) return;
      const other = [...pointers.values()].find((it) => it !== from);
      pointers.set(event.pointerId, to);
      this.#act((viewer) => {
        viewer.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
        if (!other) return;
        /** @param {DOMPoint} finger */
        const span = ({ x, y }) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
        viewer.zoom(Math.log2(span(to) / span(from)), (to.x + other.x) / 2, (to.y + other.y) / 2);
      });
    };
    // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
    canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { x, y } = place(event);
      this.#act((viewer) => viewer.zoom(Math.max(-0.5, Math.min(-event.deltaY / 50, 0.5)), x, y));
    };
  }
}

if (!customElements.get("life-viewer")) customElements.define("life-viewer", LifeViewer);
