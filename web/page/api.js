// The server's JSON interface, as docs/browser.md describes it. Every rule of the game is there.

import { send } from "./transport.js";

/** @typedef {"red" | "black"} Colour */
/** @typedef {"iccs" | "wxf" | "chinese"} Notation */
/** @typedef {Record<Notation, string>} Move */
/** @typedef {{points: number, mate: number | null}} Score */
/** @typedef {"ongoing" | "red_wins" | "black_wins" | "draw"} Result */
/** @typedef {{fen: string, moves: string[]}} Game */
/** @typedef {{piece: string, square: string}} Placed */
/** @typedef {{offender: Colour, conduct: string, attackers: Placed[], victim: Placed}} Offence */
/**
 * @typedef {object} Verdict
 * @property {Result} result
 * @property {string} reason
 * @property {string} explanation
 * @property {Offence[]} offences
 */
/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {Colour} turn
 * @property {boolean} check
 * @property {Move[]} legal
 * @property {string[]} losing
 * @property {string[]} losing_by
 * @property {Verdict} verdict
 */
/** @typedef {{score: Score, pv: Move[]}} Line */
/**
 * @typedef {object} Report
 * @property {number} depth
 * @property {number} nodes
 * @property {number} nps
 * @property {Line[]} lines
 * @property {boolean} done
 * @property {string} engine
 * @property {string[]} remarks
 */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Fault */
/**
 * @typedef {object} Assessment
 * @property {number} ply
 * @property {Score} score
 * @property {Move} best
 * @property {Score} best_score
 * @property {"best" | "good" | Fault} judgement
 * @property {boolean} [book]
 * @property {Move[]} [line] this and the rest are not in a review that release 0.1.0 saved
 * @property {number} [accuracy]
 * @property {string[]} [remarks]
 */
/** @typedef {{comment?: string, preface?: string, marks?: number[]}} Notes */
/** @typedef {Placed & {points: number}} Share */
/**
 * @typedef {object} Branch
 * @property {Move | null} move
 * @property {Score} value
 * @property {"exact" | "at_most" | "at_least"} bound
 * @property {Score | null} alpha
 * @property {Score | null} beta
 * @property {number} nodes
 * @property {number} cut_count
 */
/** @typedef {Branch & {children: Branch[], cut: Move[], best: string | null}} Fork */
/**
 * A game with its variations. `parent` is an earlier index in `nodes`, or -1 for the start.
 * @typedef {object} FlatRecord
 * @property {string} fen
 * @property {[string, string][]} tags
 * @property {Result} result
 * @property {Notes} notes
 * @property {{parent: number, move: Move, notes: Notes}[]} nodes
 */
/** @typedef {{record: FlatRecord, titles: string[], warnings: string[]}} Imported */
/**
 * @typedef {{tags: [string, string][], result: Result, plies: number, pgn: string, damage: string,
 *   warnings: string[]}} Listed
 */
/**
 * @typedef {{move: Move, games: number, red_wins: number, draws: number, black_wins: number,
 *   score: number}} BookMove
 */
/** @typedef {{result: "win" | "draw" | "loss" | null, plies: number | null, certain: boolean}} Exact */
/**
 * Why a position is impossible.
 * @typedef {object} Problem
 * @property {"no_general" | "too_many" | "unreachable" | "facing" | "can_capture"} kind
 * @property {string} piece
 * @property {string | null} square
 */
/** @typedef {{fen: string | null, pieces: Placed[], turn: Colour, problem: Problem | null}} Setup */

/** The server did not answer at all. */
export class OfflineError extends Error {}
/** The server is running as many searches as it may. */
export class BusyError extends Error {}

/** Any other refusal. */
export class Refusal extends Error {
  /** @param {{error: string, encodings?: {name: string, sample: string}[], readsFromStart?: boolean}} answer */
  constructor(answer) {
    super(answer.error);
    this.answer = answer;
  }
}

/** The refusal of work that had begun. */
export class Breakdown extends Refusal {}

/**
 * @template T
 * @param {Promise<T>} transfer
 */
async function overNetwork(transfer) {
  try {
    return await transfer;
  } catch (error) {
    throw error instanceof TypeError ? new OfflineError(error.message) : error;
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const isFile = body instanceof Blob;
  const response = await overNetwork(
    send(route, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal,
    }),
  );
  if (!response.ok) {
    const answer = await response.json();
    throw response.status === 503 ? new BusyError(answer.error) : new Refusal(answer);
  }
  return response;
}

/** @type {(route: string, body: object, signal?: AbortSignal) => Promise<any>} */
async function ask(route, body, signal) {
  const answer = await overNetwork((await post(route, body, signal)).json());
  signal?.throwIfAborted();
  return answer;
}

/**
 * The documents of a streamed answer, one a line. Aborting hangs up, which stops the search.
 * @type {(route: string, body: object, signal?: AbortSignal) => AsyncGenerator<any>}
 */
async function* stream(route, body, signal) {
  const response = await post(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { value, done } = await overNetwork(reader.read());
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      signal?.throwIfAborted();
      const event = JSON.parse(line);
      if (event.error) throw new Breakdown(event);
      yield event;
    }
  }
}

/** @type {(game: Game, signal?: AbortSignal) => Promise<Position>} */
export const position = (game, signal) => ask("position", game, signal);

/** @type {(request: Game & {text: string}) => Promise<Move>} */
export const readMove = (request) => ask("move", request);

/** @type {(fen: string, signal?: AbortSignal) => Promise<Setup>} */
export const setup = (fen, signal) => ask("setup", { fen }, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<{moves: BookMove[]}>} */
export const book = (game, signal) => ask("book", game, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<Exact & {moves: (Exact & {move: Move})[]}>} */
export const tablebase = (game, signal) => ask("tablebase", game, signal);

/**
 * @typedef {{movetime?: number, multipv?: number, level?: number, seed?: number,
 *   exclude?: string[], book?: boolean}} SearchOptions
 */
/** @type {(request: Game & SearchOptions, signal: AbortSignal) => AsyncGenerator<Report>} */
export const search = (request, signal) => stream("search", request, signal);

/** @type {(request: Game & {movetime: number}, signal: AbortSignal) => AsyncGenerator<Assessment>} */
export const review = (request, signal) => stream("review", request, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<{score: Score, shares: Share[]}>} */
export const evaluate = (game, signal) => ask("eval", game, signal);

/** @typedef {Game & {algorithm: string, depth: number, path: string[]}} TreeRequest */
/** @type {(request: TreeRequest, signal: AbortSignal) => Promise<Fork>} */
export const tree = (request, signal) => ask("tree", request, signal);

/** The encoding is told from the bytes if it is left out. @typedef {{bytes: Blob, encoding?: string}} Upload */

/** @type {(file: Upload, signal?: AbortSignal) => AsyncGenerator<{games: Listed[], done: number}>} */
export const listGames = ({ bytes, encoding = "" }, signal) =>
  stream(`games?whole=yes&encoding=${encoding}`, bytes, signal);

/** @type {(file: Upload, signal: AbortSignal) => Promise<Imported>} */
export const importGame = ({ bytes, encoding = "" }, signal) =>
  ask(`import?encoding=${encoding}`, bytes, signal);

/** Without what a review wrote into them. @type {(notes: Notes[], signal: AbortSignal) => Promise<Notes[]>} */
export const personsNotes = async (notes, signal) => (await ask("notes", { notes }, signal)).notes;

/** @param {{record: FlatRecord, review: Assessment[], format: string, notation: Notation}} request */
export async function exportGame(request) {
  const response = await post("export", request);
  /** @type {string[]} */
  const warnings = JSON.parse(response.headers.get("Chuhe-Warnings") ?? "[]");
  return { file: await response.blob(), warnings };
}

export const isAnswering = () =>
  send("about").then(
    (response) => response.ok,
    () => false,
  );
