// A game as plain data, which is what storage, the library and undo all keep.

/** @import { Assessment, FlatRecord, Result } from "./api.js" */
/** @import { Card } from "./record.js" */
import { GameRecord } from "./record.js";
import { state } from "./state.js";

/**
 * A node is named by its index in `record.nodes`, and the start by -1.
 * @typedef {object} SavedGame
 * @property {FlatRecord} record
 * @property {[number, Assessment][]} review
 * @property {[number, Result][]} [endings] the results of lines that are not the main one now
 * @property {number} node
 * @property {number | null} live
 */

/** The game on the board. @returns {SavedGame} */
export function savedGame() {
  const { flat, nodes } = state.record.flatten();
  return {
    record: structuredClone(flat),
    review: nodes.flatMap(({ assessment }, index) => (assessment ? [[index, assessment]] : [])),
    endings: nodes.flatMap(({ result }, index) => (result === "ongoing" ? [] : [[index, result]])),
    node: nodes.indexOf(state.node),
    live: state.live && nodes.indexOf(state.live),
  };
}

/** What counts as a change of the game, as browsing it does not. @param {SavedGame} saved */
export const contentOf = ({ record, review }) => JSON.stringify([record, review]);

/**
 * The part of the state that shows a saved game.
 * @param {SavedGame} saved
 * @param {Card} [card]
 */
export function revived(saved, card) {
  const { record, nodes } = GameRecord.unflatten(saved.record);
  record.card = card ?? record.card;
  /** @param {number} index */
  const nodeAt = (index) => nodes[index] ?? record.root;
  for (const [index, assessment] of saved.review) nodeAt(index).assessment = assessment;
  for (const [index, result] of saved.endings ?? []) nodeAt(index).result = result;
  return {
    record,
    node: nodeAt(saved.node),
    live: saved.live === null ? null : nodeAt(saved.live),
  };
}
