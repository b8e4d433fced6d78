// Which piece is drawn on which point. This knows nothing of how pieces may move.

/** @import { Colour } from "./api.js" */

/** From a point such as "e0" to a FEN letter. @typedef {Map<string, string>} Placement */

export const FILES = "abcdefghi";
export const START_FEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/** @type {(file: number, rank: number) => string} */
export const squareAt = (file, rank) => `${FILES[file]}${rank}`;
/** @param {string} square */
export const fileOf = (square) => FILES.indexOf(square.charAt(0));
/** @param {string} square */
export const rankOf = (square) => Number(square.charAt(1));
/** @type {(iccs: string) => [from: string, to: string]} */
export const endsOf = (iccs) => [iccs.slice(0, 2), iccs.slice(2)];
/** @type {(letter: string) => Colour} */
export const colourOf = (letter) => (letter < "a" ? "red" : "black");
/** @type {(colour: Colour) => Colour} */
export const opposite = (colour) => (colour === "red" ? "black" : "red");

/** @param {string} fen as the server writes it */
export function readFen(fen) {
  const [board = "", side, , , , number] = fen.split(" ");
  /** @type {Placement} */
  const pieces = new Map();
  board.split("/").forEach((row, index) => {
    const points = [...row.replace(/\d/g, (gap) => ".".repeat(Number(gap)))];
    points.forEach((letter, file) => {
      if (letter !== ".") pieces.set(squareAt(file, 9 - index), letter);
    });
  });
  /** @type {Colour} */
  const turn = side === "b" ? "black" : "red";
  return { pieces, turn, moveNumber: Number(number) || 1 };
}

/** @type {(pieces: Placement, turn: Colour) => string} */
export function writeFen(pieces, turn) {
  const rows = Array.from({ length: 10 }, (_, index) =>
    [...FILES].map((_, file) => pieces.get(squareAt(file, 9 - index)) ?? ".").join(""),
  );
  const board = rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
  return `${board} ${turn === "red" ? "w" : "b"} - - 0 1`;
}

/**
 * Lifts a piece and puts it down, or away if `to` is null.
 * @type {(pieces: Placement, from: string, to: string | null) => void}
 */
export function shift(pieces, from, to) {
  const letter = pieces.get(from);
  pieces.delete(from);
  if (letter && to) pieces.set(to, letter);
}
