// Runs a WebAssembly module. The other side is exchange.h.

import { convert, encoder, utf8 } from "./encodings.js";

/** Node's module of this name, and nothing in a browser. No bundler takes this for an import. */
export const fromNode = (/** @type {string} */ name) =>
  /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

/** Bad input was refused, and nothing was changed. */
export class InputError extends Error {
  name = "InputError";
}

/** A file of this package. @type {(url: URL) => Promise<Uint8Array<ArrayBuffer>>} */
export async function bytesAt(url) {
  if (url.protocol === "file:") return fromNode("fs").promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new TypeError(`cannot fetch ${url}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export class Instance {
  /** @type {any} */
  exports;
  shouldStop = () => false;
  /** The last part of an answer. */
  #text = "";
  /** @type {((part: Uint8Array) => void) | undefined} */
  #onPart;
  /** @type {string | undefined} */
  #refusal;

  /** @param {URL} url */
  async load(url) {
    /** @type {Record<string | symbol, (...numbers: any[]) => unknown>} */
    const known = {
      give: (at, size) => {
        if (this.#onPart) this.#onPart(this.#bytes(at, size).slice());
        else this.#text = utf8.decode(this.#bytes(at, size));
      },
      refuse: (at, size) => {
        this.#refusal = utf8.decode(this.#bytes(at, size));
      },
      should_stop: () => this.shouldStop(),
      convert: (from, to, at, size, target) => {
        const converted = convert(from, to, this.#bytes(at, size));
        this.#bytes(target, converted.length).set(converted);
        return converted.length;
      },
      clock_time_get: (_clock, _precision, at) => {
        const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
        new DataView(this.exports.memory.buffer).setBigUint64(at, nanoseconds, true);
      },
    };
    // Whatever else the C library asks of its system gets WASI's "not supported".
    const env = new Proxy(known, { get: (_, name) => known[name] ?? (() => 52) });
    const imports = { env, wasi_snapshot_preview1: env };
    this.exports = (await WebAssembly.instantiate(await bytesAt(url), imports)).instance.exports;
    this.exports._initialize();
    return this;
  }

  /** @type {(at: number, size: number) => Uint8Array} */
  #bytes(at, size) {
    return new Uint8Array(this.exports.memory.buffer, at >>> 0, size);
  }

  /** Sets the arguments of the next call. @param {(string | Uint8Array)[]} texts */
  put(...texts) {
    for (const [index, text] of texts.entries()) {
      const most = typeof text === "string" ? 3 * text.length : text.length;
      const room = this.#bytes(this.exports.room(index, most), most);
      if (typeof text === "string")
        this.exports.room(index, encoder.encodeInto(text, room).written);
      else room.set(text);
    }
    return this;
  }

  /** Throws what the last call refused. */
  check() {
    const cause = this.#refusal;
    this.#refusal = undefined;
    if (cause !== undefined) throw new InputError(cause);
  }

  /**
   * Gives the answer as text, unless `onPart` takes its parts.
   * @param {string} name
   * @param {(part: Uint8Array) => void} [onPart]
   */
  call(name, number = 0, onPart = undefined) {
    this.#onPart = onPart;
    this.exports[name](number);
    this.check();
    return this.#text;
  }
}
