// A game as plain data, which is what the browser's storage and a backup keep.

/** @import { Assessment, Colour, FlatRecord, Result } from "./api.js" */
/** @import { Card, GameNode, Seats } from "./record.js" */
import { RESULT_MARKS, t } from "./language.js";
import { GameRecord, tagIn } from "./record.js";
import { state } from "./state.js";

/**
 * A node is named by its index in `record.nodes`, and the start by -1.
 * @typedef {object} SavedGame
 * @property {FlatRecord} record
 * @property {[number, Assessment][]} review
 * @property {number} node the one on the board
 * @property {number | null} played
 * @property {Seats | null} seats
 */

/** @type {(record: GameRecord, node: GameNode) => SavedGame} */
export function savedGame(record, node) {
  const { flat, nodes } = record.flatten();
  const { review, played, seats } = record;
  return {
    record: flat,
    review: nodes.flatMap((judged, index) => {
      const assessment = review.get(judged);
      return assessment ? [[index, assessment]] : [];
    }),
    node: nodes.indexOf(node),
    played: played && nodes.indexOf(played),
    seats,
  };
}

/** @type {(saved: SavedGame, card?: Card) => {record: GameRecord, node: GameNode}} */
export function revived(saved, card) {
  const { record, nodes } = GameRecord.unflatten(saved.record);
  /** @param {number} index */
  const nodeAt = (index) => nodes[index] ?? record.root;
  record.card = card ?? record.card;
  record.played = saved.played === null ? null : nodeAt(saved.played);
  record.seats = saved.seats;
  record.review = new Map(saved.review.map(([index, assessment]) => [nodeAt(index), assessment]));
  for (const [node, assessment] of record.review) node.assessment = assessment;
  return { record, node: nodeAt(saved.node) };
}

/** The indices of the main line's nodes. @param {{record: FlatRecord, played?: number | null}} saved */
export function mainLineOf({ record, played }) {
  /** @type {number[]} */
  const line = [];
  for (const [index, { parent }] of record.nodes.entries()) {
    if (parent === (line.at(-1) ?? -1) && parent !== played) line.push(index);
  }
  return line;
}

/**
 * A game of version 1, which had no `played` or `seats`. Its main line is taken as played, and as
 * played here if it has no names and `live`, where the engine's game stood, is its end. `endings`
 * were the results of lines, of which those that are variations now become comments.
 * @param {SavedGame & {live: number | null, endings?: [number, Result][]}} old
 * @param {Colour | "none"} human
 * @returns {SavedGame}
 */
export function upgraded({ record, review, node, live, endings = [] }, human) {
  const played = mainLineOf({ record }).at(-1) ?? null;
  for (const [index, result] of endings) {
    const notes = record.nodes[index]?.notes;
    if (!notes || index === played || result === "ongoing") continue;
    notes.comment = `${notes.comment ?? ""} ${RESULT_MARKS[result]}`.trim();
  }
  const isNamed = tagIn(record.tags, "Red") || tagIn(record.tags, "Black");
  if (played === null || live !== played || isNamed) {
    return { record, review, node, played, seats: null };
  }
  record.tags = record.tags.filter(([name]) => name !== "Red" && name !== "Black");
  record.tags.push(["Red", human === "red" ? t().you : "Chuhe"]);
  record.tags.push(["Black", human === "black" ? t().you : "Chuhe"]);
  return { record, review, node, played, seats: { human, level: state.level } };
}
