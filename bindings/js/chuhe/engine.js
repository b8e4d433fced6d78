import { Channel } from "./channel.js";
import { utf8 } from "./encodings.js";
import { InputError } from "./instance.js";
import { Game, Position } from "./rules.js";

/** Its score in points, and its moves to mate, are for the side to move. @typedef {{score: number, mate: number | null, moves: string[]}} Variation */
/**
 * What a search has found. Its lines are best first, and there are none if no move is legal.
 * @typedef {{bestMove: string | null, depth: number, nodes: number, seconds: number,
 *   lines: Variation[], remarks: string[]}} Report
 */
/**
 * @typedef {{depth?: number, nodes?: number, seconds?: number, moves?: readonly string[],
 *   signal?: AbortSignal, onProgress?: (report: Report) => void}} SearchOptions
 */

/** @param {Game | Position} game */
function fieldsOf(game) {
  const { startFen, moves } = game instanceof Game ? game : new Game(game);
  return { fen: startFen, moves };
}

/** JSON would write NaN as null, which is no limit at all. @type {(key: string, value: unknown) => unknown} */
const keepOddNumbers = (_, value) =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

/** Chuhe's search, in a worker. Its calls take turns, in the order in which they were made. */
export class Engine {
  #channel = new Channel();
  /** @type {Map<string, string>} */
  #options = new Map();

  /** With `book`, it opens from the built-in book. */
  constructor({ book = false } = {}) {
    if (typeof book !== "boolean") throw new InputError("book must be true or false");
    this.#options.set("OwnBook", String(book));
  }
  /** Sets a UCI option, such as Hash, MultiPV or Skill Level. @param {string} name @param {string | number | boolean} value */
  async setOption(name, value = "") {
    await this.#ask("set_option", { changes: [[String(name), String(value)]] });
    this.#options.delete(name);
    this.#options.set(name, String(value));
  }
  /** Forgets earlier searches. */
  async newGame() {
    await this.#ask("new_game");
  }
  /** The score without a search, for the side to move. @param {Game | Position} game @returns {Promise<number>} */
  async evaluate(game) {
    return this.#ask("evaluate", fieldsOf(game));
  }
  /** The searches of `chuhe bench`. @returns {Promise<{nodes: number, seconds: number}>} */
  bench() {
    return this.#ask("bench");
  }

  /**
   * Searches until a limit is met or `signal` aborts, and gives the best that it has found by then.
   * @param {Game | Position} game
   * @param {SearchOptions} options
   * @returns {Promise<Report>}
   */
  async search(game, { moves, signal, onProgress, ...limits } = {}) {
    const fields = fieldsOf(game);
    const root = game instanceof Position ? game : new Game(fields.fen, fields.moves).position;
    Object.assign(limits, { moves: moves?.map((move) => root.parseMove(move)) });
    return this.#ask("search", { ...fields, limits }, signal, onProgress);
  }

  /** If `onProgress` throws, the search ends with that error. @type {(command: string, fields?: {}, signal?: AbortSignal, onProgress?: (report: Report) => void) => Promise<any>} */
  async #ask(command, fields, signal, onProgress) {
    const failure = new AbortController();
    let answer;
    const onPart = (/** @type {Uint8Array} */ part) => {
      const { progress, ...rest } = JSON.parse(utf8.decode(part));
      answer = rest.answer;
      try {
        if (progress && !failure.signal.aborted) onProgress?.(progress);
      } catch (error) {
        failure.abort(error);
      }
    };
    const body = JSON.stringify({ ...fields, options: [...this.#options] }, keepOddNumbers);
    const stop = signal ? AbortSignal.any([signal, failure.signal]) : onProgress && failure.signal;
    const call = { name: "command", texts: [command, body], needsNetwork: true };
    await this.#channel.ask(call, onPart, stop);
    failure.signal.throwIfAborted();
    return answer;
  }
}
