// Starting a game against the engine: from the sheet, from a position, or as a rematch.

/** @import { Move } from "./api.js" */
/** @import { Seats } from "./record.js" */
import { byId, find, html, onClick } from "./dom.js";
import { replaceRecord } from "./game.js";
import { t } from "./language.js";
import { opposite, readFen, START_FEN, writeFen } from "./placement.js";
import { GameRecord } from "./record.js";
import { render, state } from "./state.js";

/** The points that each side clears. By custom, one piece is taken from the giver's left. */
const HANDICAPS = {
  horse: { red: ["b0"], black: ["h9"] },
  cannon: { red: ["b2"], black: ["h7"] },
  horses: { red: ["b0", "h0"], black: ["b9", "h9"] },
  chariot: { red: ["a0"], black: ["i9"] },
};

/**
 * Begins a game of its own after `moves`, whatever game they were taken from.
 * @type {(seats: Seats, fen: string, moves?: Move[]) => void}
 */
export function beginGame(seats, fen, moves = []) {
  const record = new GameRecord(fen);
  const [you, engine] = [state.playerName.trim() || t().you, t().engineAt(seats.level)];
  // Swedish dates are in the order that PGN wants, and this gives the local day.
  const today = new Date().toLocaleDateString("sv").replaceAll("-", ".");
  record.setTag("Red", seats.human === "red" ? you : engine);
  record.setTag("Black", seats.human === "black" ? you : engine);
  record.setTag("Date", today);
  record.seats = seats;
  record.played = record.root.after(moves);
  const flipped = seats.human === "black";
  const message = state.record.isKept ? t().gameStarted : "";
  replaceRecord({ record, node: record.played, mode: "play", flipped, paused: false }, message);
  byId("page").scrollTo(0, 0);
}

/** A new game from the position on the board. @param {Seats["human"]} human */
export function playFromHere(human = state.node.turn) {
  beginGame({ human, level: state.level }, state.record.fen, state.node.moves());
}

/** @param {string} start a handicap, "even" or "here" */
function beginAsChosen(start) {
  const { side, giver, level } = state;
  if (start === "here") return playFromHere(side);
  const givingSide = side === "none" ? "red" : giver === "you" ? side : opposite(side);
  const { pieces } = readFen(START_FEN);
  for (const point of Object(HANDICAPS)[start]?.[givingSide] ?? []) pieces.delete(point);
  beginGame({ human: side, level }, writeFen(pieces, "red"));
}

/** The colours change, unless the start favours one of them. */
function rematch() {
  const { seats, fen } = state.record;
  if (!seats) return;
  const { human } = seats;
  beginGame(
    { ...seats, human: human !== "none" && fen === START_FEN ? opposite(human) : human },
    fen,
  );
}

export function startNewGame() {
  const start = find("start", HTMLSelectElement);
  const showGiver = () => {
    byId("giver").hidden = !(start.value in HANDICAPS) || state.side === "none";
  };
  onClick("new-game", () => {
    const options = Object.entries(t().starts);
    start.replaceChildren(...options.map(([value, words]) => html("option", { value }, words)));
    showGiver();
    find("new-game-dialog", HTMLDialogElement).showModal();
  });
  start.addEventListener("input", showGiver);
  render(
    () => [state.level, state.side],
    () => {
      byId("level-name").textContent = t().levelName(state.level);
      showGiver();
    },
  );
  onClick("begin", () => beginAsChosen(start.value));
  onClick("rematch", rematch);
  onClick("play-from-here", playFromHere);
}
