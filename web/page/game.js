// What can be done to the game, from whichever part of the page.

/** @import { Move, Position } from "./api.js" */
/** @import { GameNode, GameRecord } from "./record.js" */
import * as api from "./api.js";
import { editRecord, revertTo } from "./history.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { savedGame } from "./saved-game.js";
import { revise, state, update, watch } from "./state.js";

/** @type {WeakMap<GameNode, Promise<Position>>} */
const positions = new WeakMap();

/** The server's word on a node of the current record. @param {GameNode} node */
export function positionOf(node) {
  let position = positions.get(node);
  if (!position) {
    position = api.position(state.record.gameAt(node));
    positions.set(node, position);
    position.catch(() => positions.delete(node));
  }
  return position;
}

/** @param {GameNode | null | undefined} node */
export function goTo(node) {
  if (node) update({ node });
}

/** Plays moves from the node on the board, as a variation if they are new. @param {Move[]} moves */
export function explore(moves) {
  const { node, live } = state;
  if (moves.length === 0) return;
  // What is tried at the end of a finished game, or of one that is being played, was not played.
  const isEnd = node.children.length === 0 && (node.result !== "ongoing" || node === live);
  const end = editRecord(() =>
    moves.reduce((last, move) => last.after(move), isEnd ? node.twin() : node),
  );
  update({ node: end, live: live?.parent ? live : null });
}

/** Deletes a move with all that follows it. @param {GameNode} node */
export function deleteFrom(node) {
  const { parent } = node;
  if (!parent) return;
  const { record, live } = state;
  const before = savedGame();
  editRecord(() => node.remove());
  update({ node: parent, live: live?.path().includes(node) ? parent : live });
  notify(t().movesDeleted, { undo: () => state.record.card === record.card && revertTo(before) });
}

/**
 * Puts another game on the board. The old one stays in the library, and is offered back.
 * @param {GameRecord} replacement
 * @param {Partial<typeof state>} changes
 * @param {string} message
 */
export function replaceRecord(replacement, changes, message, isError = false) {
  const { record, node, live, mode, human, flipped, paused } = state;
  const fresh = { node: replacement.root, live: null, paused: false, nextHuman: null };
  revise({ record: replacement, ...fresh, ...changes });
  const undo = () => revise({ record, node, live, mode, human, flipped, paused });
  const isKept = Boolean(record.card.base) || record.card.edition > 0;
  notify(message, { isError, undo: isKept ? undo : undefined });
}

/** Takes the referee's verdict as the result, if the main line ends here. @param {GameNode} node */
export async function noteVerdict(node) {
  const { record } = state;
  const position = await positionOf(node);
  const { result } = position.verdict;
  if (record.result === "ongoing" && result !== "ongoing" && record.root.last() === node) {
    record.result = result;
    revise();
  }
  return position;
}

export function startGame() {
  watch(
    () => [state.node],
    async (signal) => {
      const position = await noteVerdict(state.node);
      if (!signal.aborted) update({ position });
    },
  );
  document.addEventListener("visibilitychange", () => update({ visible: !document.hidden }));
}
