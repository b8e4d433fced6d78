// Pasted moves that say nothing of where they start go on from the board.

import * as api from "./api.js";
import { goTo, positionOf } from "./game.js";
import { editRecord } from "./history.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { START_FEN, writeFen } from "./placement.js";
import { GameRecord } from "./record.js";
import { state, update } from "./state.js";

/** A tag, markup, a backup, a FEN, or the start of WXF's moves. */
const OWN_START = /^\s*(\[|<|\{")|(\/\w+){9}|START\s*\{/im;
const RED_FIRST_MOVE = /(^|\s)1\s*[.．、](?!\s*\.)/;

/** Whether a text is a game of its own, whatever is on the board. @param {string} text */
export function isWholeGame(text) {
  const { record, node, mode } = state;
  const isAtStart = writeFen(record.piecesAt(node), node.turn) === START_FEN;
  const restarts = record.fen === START_FEN && RED_FIRST_MOVE.test(text);
  return OWN_START.test(text) || isAtStart || restarts || mode === "edit";
}

/**
 * Tries the moves from the board, with their comments and variations. Moves that fail there never
 * replace it unasked: the refusal says whether they would do as a new game.
 * @type {(text: string, signal: AbortSignal) => Promise<void>}
 */
export async function continueFromBoard(text, signal) {
  const { node } = state;
  const { fen } = await positionOf(node);
  /** @param {string} game */
  const read = (game) => api.importGame({ bytes: new Blob([game]) }, signal);
  const imported = await read(`[FEN "${fen}"] ${text}`).catch((error) => {
    if (error instanceof api.Refusal) return error;
    throw error;
  });
  if (imported instanceof api.Refusal || imported.titles.length > 1) {
    const cause = imported instanceof api.Refusal ? imported.message : t().severalGames;
    const readsFromStart = await read(text).then(Boolean, () => false);
    throw new api.Refusal({ error: t().notFromBoard + cause, readsFromStart });
  }
  if (node !== state.node) return;
  const { root, end } = GameRecord.unflatten(imported.record).record;
  const [first] = root.children;
  if (first && root.notes.comment) first.notes = { ...first.notes, preface: root.notes.comment };
  const moves = end.moves();
  editRecord(() => {
    for (const branch of root.children) node.graft(branch);
  });
  goTo(node.after(moves));
  update({ mode: "analyse" });
  const { warnings } = imported;
  notify([t().movesPlayed, ...warnings].join("\n"), { isError: warnings.length > 0 });
}
