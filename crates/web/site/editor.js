// The page's end of the editor's worker, which it replaces when that crashes or must be stopped.

/**
 * @typedef {{ module: WebAssembly.Module, beginning: Uint8Array, backup?: Uint8Array }
 *   | { letter: Uint8Array } | { file: File }} ToWorker
 * @typedef {{ report: Uint8Array } | { backup: Uint8Array } | { name: string, download: Blob }
 *   | { isHeard: true }} FromWorker
 */

/** A worker that leaves a message unanswered for this long is doing work that cannot make way. */
const PATIENCE_MILLISECONDS = 2000;

/** The browser reads a download's bytes some time after the click. */
const DOWNLOAD_MILLISECONDS = 60_000;

export class Editor {
  /** Messages that the worker has not yet dealt with. */
  unanswered = 0;
  /** @type {(report: Uint8Array) => void} */
  onReport = () => {};
  /** @type {(isSilent: boolean) => void} */
  onSilence = () => {};
  /** Called for a worker that has crashed before its first report, as another would. */
  onFailure = () => {};
  /** Gives the next worker its beginning. @type {(isStopped: boolean) => Uint8Array} */
  onRestart = () => new Uint8Array();

  /** @type {WebAssembly.Module} */
  #module = {};
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Uint8Array | undefined} */
  #backup;
  /** @type {number | undefined} */
  #timer;
  #hasReported = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} beginning
   */
  start(module, beginning) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#take(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.#hasReported) this.restart(false);
      else this.#end().onFailure();
    };
    [this.#module, this.#worker, this.#hasReported] = [module, worker, false];
    this.send({ module, beginning, backup: this.#backup });
  }

  /** @param {boolean} isStopped Whether the user has asked for it. */
  restart(isStopped) {
    this.#end().start(this.#module, this.onRestart(isStopped));
  }

  /** @param {ToWorker} message */
  send(message) {
    this.#worker?.postMessage(message);
    if (this.unanswered++ === 0) this.#wait();
  }

  #end() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    [this.#worker, this.#hasReported, this.unanswered] = [undefined, false, 0];
    this.#wait();
    return this;
  }

  #wait() {
    clearTimeout(this.#timer);
    this.onSilence(false);
    if (this.unanswered > 0 && this.#hasReported) {
      this.#timer = setTimeout(() => this.onSilence(true), PATIENCE_MILLISECONDS);
    }
  }

  /** @param {FromWorker} message */
  #take(message) {
    if ("report" in message) {
      this.#hasReported = true;
      this.onReport(message.report);
    } else if ("backup" in message) {
      this.#backup = message.backup;
    } else if ("download" in message) {
      const href = URL.createObjectURL(message.download);
      Object.assign(document.createElement("a"), { href, download: message.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
    } else {
      this.unanswered -= 1;
    }
    this.#wait();
  }
}
