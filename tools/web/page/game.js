// What can be done to the game, from whichever part of the page.

/** @import { Move, Position } from "./api.js" */
/** @import { GameNode, GameRecord } from "./record.js" */
import * as api from "./api.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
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

/**
 * Changes the record, and forgets its result if the main line then ends elsewhere.
 * @template T
 * @param {() => T} change
 */
export function editRecord(change) {
  const { record } = state;
  const end = record.root.last();
  const outcome = change();
  if (record.root.last() !== end) record.result = "ongoing";
  revise();
  return outcome;
}

/** Plays moves from the node on the board, as a variation if they are new. @param {Move[]} moves */
export function explore(moves) {
  goTo(editRecord(() => moves.reduce((node, move) => node.after(move), state.node)));
}

/** Deletes a move with all that follows it. @param {GameNode} node */
export function deleteFrom(node) {
  const { parent } = node;
  if (!parent) return;
  const { record, live } = state;
  const { result } = record;
  const place = parent.children.indexOf(node);
  editRecord(() => node.remove());
  update({ node: parent, live: live?.path().includes(node) ? parent : live });
  const undo = () => {
    if (state.record !== record) return;
    parent.children.splice(place, 0, node);
    record.result = result;
    revise({ node, live });
  };
  notify(t().movesDeleted, { undo });
}

/**
 * Puts another game on the board, and offers the old one back.
 * @param {GameRecord} replacement
 * @param {Partial<typeof state>} changes
 * @param {string} message
 */
export function replaceRecord(replacement, changes, message, isError = false) {
  const { record, node, live, mode, human, flipped, paused } = state;
  revise({ record: replacement, node: replacement.root, live: null, paused: false, ...changes });
  const undo = () => revise({ record, node, live, mode, human, flipped, paused });
  notify(message, { isError, undo: record.root.children.length > 0 ? undo : undefined });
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
