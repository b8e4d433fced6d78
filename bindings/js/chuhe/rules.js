// Position and Game. They are plain data, which rules.cpp is asked about.

import { Instance } from "./instance.js";

/** @typedef {"red" | "black"} Colour */
/** @typedef {"iccs" | "wxf" | "chinese" | "traditional" | "vietnamese"} Notation */
/** @typedef {"ongoing" | "red_wins" | "black_wins" | "draw"} Result */
/** @typedef {{result: Result, reason: string, explanation: string}} Verdict */
/** @typedef {{colour: Colour, type: string}} Piece */
/** A position or game, and the slot where the module last held it. @typedef {{slot: number, fen: string, moves: string[]}} State */

const rules = new Instance();
/** What each slot holds. The slots are given out in turn. @type {(State | null)[]} */
const held = new Array(1024).fill(null);
let lastSlot = 0;
let startFen = "";
/** Each move that has been listed has one string, and is played without reading it. @type {string[]} */
const names = new Array(1 << 15);
/** @type {Map<unknown, number>} */
const codes = new Map();
let memory = new Uint16Array();

export async function loadRules() {
  await rules.load(new URL("./rules.wasm", import.meta.url));
  startFen = rules.put("fen").call("ask");
}

/** @param {State} state */
function slotOf(state) {
  if (held[state.slot] !== state) {
    if (!rules.exports) throw new Error("await load() before using the rules");
    state.slot = lastSlot = (lastSlot + 1) % held.length;
    held[state.slot] = null;
    rules.put("open", state.fen, state.moves.join(" ")).call("ask", state.slot);
    held[state.slot] = state;
  }
  return state.slot;
}

/** @type {(state: State, ...question: unknown[]) => string} */
function ask(state, ...question) {
  const slot = slotOf(state);
  return rules.put(...question.map(String)).call("ask", slot);
}

/** @type {(state: State) => Colour} */
const turnOf = (state) => (rules.exports.is_reds_turn(slotOf(state)) ? "red" : "black");

/** @param {number} code */
function learn(code) {
  names[code] = rules.call("name_move", code);
  codes.set(names[code], code);
  return names[code];
}

/** @type {(state: State) => string[]} */
function legalMoves(state) {
  const at = rules.exports.list_moves(slotOf(state)) / 2;
  // A view is emptied when the memory grows.
  if (memory.length === 0) memory = new Uint16Array(rules.exports.memory.buffer);
  const moves = new Array(memory[at]);
  for (let index = 0; index < moves.length; ++index) {
    const code = memory[at + 1 + index] ?? 0;
    moves[index] = names[code] ?? learn(code);
  }
  return moves;
}

/** The pieces and the side to move. It never changes. Moves are given in ICCS, and taken in any notation. */
export class Position {
  #state;

  constructor(fen = startFen) {
    this.#state = { slot: 0, fen: String(fen), moves: [] };
    /** @readonly */
    this.fen = ask(this.#state, "fen");
  }
  get turn() {
    return turnOf(this.#state);
  }
  get inCheck() {
    return Boolean(rules.exports.is_in_check(slotOf(this.#state)));
  }
  /** By point, such as "e0". @returns {Record<string, Piece>} */
  pieces() {
    return JSON.parse(ask(this.#state, "pieces").toLowerCase());
  }
  legalMoves() {
    return legalMoves(this.#state);
  }
  /** @param {string} move */
  after(move) {
    return new Position(ask(this.#state, "after", move));
  }
  /** @param {string} text */
  parseMove(text) {
    return this.moveText(text, "iccs");
  }
  /** @param {string} move @param {Notation} notation */
  moveText(move, notation) {
    return ask(this.#state, "spelt", move, notation);
  }
  /** The number of sequences of legal moves that are `depth` plies long. @param {number} depth */
  perft(depth) {
    return Number(ask(this.#state, "perft", depth));
  }
}

/** A start and the moves played from it, with the referee's verdict. */
export class Game {
  /** @type {State} */
  #state;

  /** @param {string | Position} start @param {string | readonly string[]} moves */
  constructor(start = startFen, moves = []) {
    /** @readonly */
    this.startFen = start === startFen ? startFen : positionOf(start).fen;
    this.#state = { slot: 0, fen: this.startFen, moves: [] };
    this.play(moves);
  }
  /** Plays moves in any notation: all of them, or, on an error, none. @param {string | readonly string[]} move */
  play(move) {
    const code = codes.get(move);
    if (code === undefined) {
      const text = Array.isArray(move) ? move.join(" ") : move;
      if (text !== "")
        this.#state.moves.push(...(ask(this.#state, "play", text).match(/\S+/g) ?? []));
    } else {
      rules.exports.play_code(slotOf(this.#state), code);
      rules.check();
      this.#state.moves.push(String(move));
    }
  }
  /** Takes back the last move, and gives it. */
  undo() {
    rules.call("undo", slotOf(this.#state));
    return String(this.#state.moves.pop());
  }
  legalMoves() {
    return legalMoves(this.#state);
  }
  copy() {
    return new Game(this.startFen, this.#state.moves);
  }
  /** @param {Colour} atBottom */
  svg(atBottom = "red") {
    return ask(this.#state, "svg", atBottom);
  }
  get moves() {
    return [...this.#state.moves];
  }
  get fen() {
    return ask(this.#state, "fen");
  }
  get position() {
    return new Position(this.fen);
  }
  get turn() {
    return turnOf(this.#state);
  }
  get isOver() {
    return Boolean(rules.exports.is_over(slotOf(this.#state)));
  }
  get verdict() {
    const [result, reason, explanation] = ask(this.#state, "verdict").split("\n");
    return /** @type {Verdict} */ ({ result, reason, explanation });
  }
}

/** @param {string | Position} start */
const positionOf = (start) => (start instanceof Position ? start : new Position(start));
