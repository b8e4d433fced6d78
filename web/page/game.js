// What can be done to the game, from whichever part of the page.

/** @import { Move, Position } from "./api.js" */
/** @import { GameNode, GameRecord } from "./record.js" */
import * as api from "./api.js";
import { editRecord } from "./history.js";
import { RESULT_MARKS, t } from "./language.js";
import { notify } from "./notices.js";
import { assign } from "./record.js";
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

/** Tries moves from a node, as a variation if they are new. @param {Move[]} moves */
export function explore(moves, from = state.node) {
  editRecord(() => goTo(from.after(moves)));
}

/** What the person is told when an edit has changed the moves that were played. */
function gameChanged() {
  const { result } = state.record;
  return t().gameChanged + (result === "ongoing" ? "" : t().resultStays(RESULT_MARKS[result]));
}

/** Makes the line on the board the main one, and so the one that was played. */
export function promote() {
  const { record, node } = state;
  editRecord(() => {
    node.promote();
    if (record.played) assign(record, { played: node.last() });
  });
  if (record.played) notify(gameChanged());
}

/** Deletes a move with all that follows it. The notice's Undo puts back just that. @param {GameNode} node */
export function deleteFrom(node) {
  const { record } = state;
  const { parent } = node;
  if (!parent) return;
  const index = parent.children.indexOf(node);
  const played = record.played?.path().includes(node) && record.played.moves();
  editRecord(() => {
    node.remove();
    if (played) assign(record, { played: parent });
  });
  goTo(parent);
  const putBack = () => {
    record.root.after(parent.moves()).graft(node, index);
    if (played && record.played === parent) assign(record, { played: record.root.after(played) });
    record.played?.promote();
  };
  const undo = () => state.record === record && editRecord(putBack);
  notify(played ? gameChanged() : t().movesDeleted, { undo });
}

/**
 * Puts another game on the board, where nothing moves until it is asked to. The old one stays in the
 * library, and is offered back.
 * @param {Partial<typeof state> & {record: GameRecord}} changes
 * @param {string} message if empty, it only withdraws what was said of the old game
 */
export function replaceRecord(changes, message, isError = false) {
  const { record, node, mode, flipped } = state;
  revise({ node: changes.record.root, paused: true, ...changes });
  const undo = () => revise({ record, node, mode, flipped, paused: true });
  notify(message, { isError, undo: record.isKept ? undo : undefined });
}

export function startGame() {
  watch(
    () => [state.node],
    async (signal) => {
      const position = await positionOf(state.node);
      if (!signal.aborted) update({ position });
    },
  );
  document.addEventListener("visibilitychange", () => update({ visible: !document.hidden }));
}
