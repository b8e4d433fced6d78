// Calls services.wasm in a worker, one call at a time. The other side is worker.js.

import { fromNode, InputError } from "./instance.js";

/** @typedef {{name: string, texts: (string | Uint8Array | Blob)[], needsNetwork: boolean}} Call */

const threads = fromNode("worker_threads");
/** Named, so that a bundler does not copy the script that only Node loads. */
const here = import.meta.url;
/** Past this many, the worker that has been idle longest is ended. So nobody has to end one. */
const MOST_IDLE = 6;
/** @type {Set<Channel>} */
const idle = new Set();

/**
 * A worker that is searching reads no messages, and a page shares no memory unless its host sends
 * special headers. But a worker can see that the address of a blob has been revoked.
 * @returns {[flag: Int32Array | string, raise: () => unknown]}
 */
function stopFlag() {
  if (threads) {
    const flag = new Int32Array(new SharedArrayBuffer(4));
    return [flag, () => Atomics.store(flag, 0, 1)];
  }
  const address = URL.createObjectURL(new Blob());
  return [address, () => URL.revokeObjectURL(address)];
}

export class Channel {
  /** @type {any} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(message: {part?: Uint8Array, error?: Error, isRefusal?: boolean, wasStopped?: boolean}) => void} */
  #hear = () => {};

  /** @type {(call: Call, onPart: (part: Uint8Array) => void, signal?: AbortSignal) => Promise<void>} */
  ask(call, onPart, signal) {
    const answered = this.#queue.then(() => this.#run(call, onPart, signal));
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** @type {Channel["ask"]} */
  async #run(call, onPart, signal) {
    idle.delete(this);
    this.#worker ??= this.#start();
    this.#worker.ref?.();
    const [flag, raise] = signal ? stopFlag() : [undefined, () => {}];
    signal?.addEventListener("abort", raise);
    if (signal?.aborted) raise();
    /** @type {{error?: Error, isRefusal?: boolean, wasStopped?: boolean}} */
    const { error, isRefusal, wasStopped } = await new Promise((resolve) => {
      this.#hear = (message) => (message.part ? onPart(message.part) : resolve(message));
      this.#worker.postMessage({ ...call, flag });
    });
    signal?.removeEventListener("abort", raise);
    raise();
    this.#worker?.unref?.();
    idle.add(this);
    for (const channel of idle) if (idle.size > MOST_IDLE) channel.#end();
    if (error && !isRefusal) this.#end();
    if (error) throw isRefusal ? new InputError(error.message) : error;
    if (wasStopped && !signal?.aborted) {
      throw new Error("to stop a search, the content security policy needs connect-src blob:");
    }
  }

  #start() {
    const fail = (/** @type {{message?: string}} */ { message = "its script did not load" }) => {
      this.#end();
      this.#hear({ error: new TypeError(`Chuhe's worker failed: ${message}`) });
    };
    if (threads) {
      const worker = new threads.Worker(new URL("./worker.js", here), { execArgv: [] });
      return worker.on("message", (/** @type {{}} */ data) => this.#hear(data)).on("error", fail);
    }
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = fail;
    return worker;
  }

  #end() {
    idle.delete(this);
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
