// The editor's worker: its timer, its queues of work, and its messages to the page.

import init, { Served, run } from "./life.js";

const MAX_FILE_BYTES = 256e6;

/** @type {Served} */
let served;
/** @type {number | undefined} */
let timer;
/** The last work of each queue. @type {Promise<unknown>[]} */
const queues = [];
/** @type {((value?: unknown) => void)[]} */
const waiting = [];

// Unlike a timer's, a message's task comes at once, after those from the page that are waiting.
const channel = new MessageChannel();
channel.port1.onmessage = () => waiting.shift()?.();

function nextTask() {
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

function tick() {
  clearTimeout(timer);
  const patience = served.tick();
  if (patience !== undefined) timer = setTimeout(tick, Math.ceil(patience));
}

/**
 * @param {import("./editor.js").FromWorker} message
 * @param {Transferable[]} transfer
 */
function send(message, ...transfer) {
  postMessage(message, { transfer });
}

/** @param {File} file */
function open(file) {
  if (file.size > MAX_FILE_BYTES) {
    return served.refuse(`${file.name} is too large for a page; the desktop program opens it`);
  }
  let bytes;
  try {
    bytes = new FileReaderSync().readAsArrayBuffer(file);
  } catch {
    return served.refuse(`cannot read ${file.name}`);
  }
  served.open(file.name, new Uint8Array(bytes));
}

/** @param {import("./editor.js").ToWorker} message */
async function take(message) {
  if ("module" in message) {
    await init({ module_or_path: message.module });
    served = new Served(message.beginning, message.backup);
  } else if ("file" in message) {
    open(message.file);
  } else {
    served.take(message.letter);
  }
  tick();
  send({ isHeard: true });
}

// Where the browser cannot set a stack aside, work runs to its end, or until the page stops it.
if (!("Suspending" in WebAssembly)) {
  Object.assign(WebAssembly, {
    Suspending: function () {
      return () => {};
    },
    promising: (/** @type {(job: number) => void} */ work) => async (/** @type {number} */ job) =>
      work(job),
  });
}

Object.assign(globalThis, {
  workerHost: {
    nextTask,
    wake: () => void nextTask().then(tick),
    /** @type {(queue: number, job: import("./life.js").Job) => void} */
    submit(queue, job) {
      queues[queue] = Promise.resolve(queues[queue]).then(nextTask).then(() => run(job));
    },
    /** @param {Uint8Array<ArrayBuffer>} report */
    report: (report) => send({ report }, report.buffer),
    /** @param {Uint8Array<ArrayBuffer>} backup */
    backUp: (backup) => send({ backup }, backup.buffer),
    /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
    download: (name, bytes) => send({ name, download: new Blob([bytes]) }),
  },
});

let taken = Promise.resolve();
onmessage = ({ data }) => (taken = taken.then(() => take(data)));

// As an error it reaches the page, which then starts another worker.
onunhandledrejection = ({ reason }) => reportError(reason);
