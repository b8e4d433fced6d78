// The game on the page: a tree of moves, whose first children form the main line.

/** @import { Assessment, Colour, FlatRecord, Game, Move, Notes, Result } from "./api.js" */
import { endsOf, readFen, START_FEN, shift } from "./placement.js";

/** @typedef {{file: string, index: number}} Source */
/**
 * What stays the same when a game is undone or redone: its place in the library, and its history.
 * @typedef {object} Card
 * @property {string} id
 * @property {string} base the stamp of the stored version that it was opened from, if any
 * @property {string} writer
 * @property {number} edition
 * @property {string} content as it was saved last
 * @property {Source | null} source the file that it is one of the games of
 * @property {import("./saved-game.js").SavedGame[]} past
 * @property {import("./saved-game.js").SavedGame[]} future
 */

/** @type {(source?: Source | null) => Card} */
export function newCard(source = null) {
  const id = crypto.randomUUID();
  return { id, base: "", writer: id, edition: 0, content: "", source, past: [], future: [] };
}

/** A tag's value, unless that only says that it is unknown. @type {(tags: [string, string][], name: string) => string} */
export function tagIn(tags, name) {
  const value = tags.find(([key]) => key === name)?.[1] ?? "";
  return /^[?.\s-]*$/.test(value) ? "" : value;
}

/** A position in the tree, and the move that led to it. */
export class GameNode {
  /** @type {GameNode[]} */
  children = [];
  /** @type {Notes} */
  notes = {};
  /** What the review made of the move. @type {Assessment | undefined} */
  assessment;
  /** How the game ended, if its line ends here. @type {Result} */
  result = "ongoing";

  /**
   * @param {GameNode | null} parent
   * @param {Move | null} move
   * @param {number} ply counted from Red's first move, even if the record starts later
   */
  constructor(parent, move, ply) {
    this.parent = parent;
    this.move = move;
    this.ply = ply;
  }

  /** @returns {Colour} */
  get turn() {
    return this.ply % 2 === 0 ? "red" : "black";
  }

  /** What the review found wrong with the move, if anything. */
  get fault() {
    const judgement = this.assessment?.judgement;
    return judgement === "best" || judgement === "good" ? undefined : judgement;
  }

  /** The review's score for this position. */
  get score() {
    const score = this.assessment?.score;
    if (!score) return this.children[0]?.assessment?.best_score;
    // The review counts a mate from before the move.
    const moverMates = score.mate && score.mate > 0 === (this.turn === "black");
    return moverMates && score.mate
      ? { ...score, mate: score.mate - Math.sign(score.mate) }
      : score;
  }

  /** The child that `move` leads to, which is added if it is new. @param {Move} move */
  after(move) {
    return this.children.find((child) => child.move?.iccs === move.iccs) ?? this.append(move);
  }

  /** @param {Move} move */
  append(move) {
    const child = new GameNode(this, move, this.ply + 1);
    this.children.push(child);
    return child;
  }

  /** The same position as a variation, from which a line can go on although this one has ended. */
  twin() {
    const { parent, move } = this;
    if (!parent || !move) return this;
    const found = parent.children.find((other) => other !== this && other.move?.iccs === move.iccs);
    return found ?? parent.append(move);
  }

  /** From the root to this node. */
  path() {
    /** @type {GameNode[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The end of the line that this node is on. */
  last() {
    /** @type {GameNode} */
    let node = this;
    while (node.children[0]) node = node.children[0];
    return node;
  }

  isOnMainLine() {
    return this.path().every((node) => !node.parent || node.parent.children[0] === node);
  }

  /** Makes the path to this node the main line. */
  promote() {
    for (const node of this.path()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((node) => node !== this);
  }
}

export class GameRecord {
  /** @type {[string, string][]} */
  tags = [];
  card = newCard();

  constructor(fen = START_FEN) {
    const { turn, moveNumber } = readFen(fen);
    this.fen = fen;
    this.root = new GameNode(null, null, 2 * (moveNumber - 1) + (turn === "red" ? 0 : 1));
  }

  /** The result belongs to the line that ends with it. */
  get result() {
    return this.root.last().result;
  }

  set result(result) {
    this.root.last().result = result;
  }

  /** The record, and its nodes in the order of `flat.nodes`. @param {FlatRecord} flat */
  static unflatten(flat) {
    const record = new GameRecord(flat.fen);
    record.tags = flat.tags.map(([name, value]) => [String(name), String(value)]);
    record.root.notes = { ...flat.notes };
    /** @type {GameNode[]} */
    const nodes = [];
    for (const { parent, move, notes } of flat.nodes) {
      const above = parent === -1 ? record.root : nodes[parent];
      if (!above || !/^([a-i]\d){2}$/.test(move.iccs)) throw new Error("a move is damaged");
      const node = above.append(move);
      node.notes = { ...notes };
      nodes.push(node);
    }
    record.result = flat.result;
    return { record, nodes };
  }

  /** The inverse of unflatten(). */
  flatten() {
    const { fen, tags, result, root } = this;
    /** @type {FlatRecord} */
    const flat = { fen, tags, result, notes: root.notes, nodes: [] };
    const queue = [root];
    for (const [index, node] of queue.entries()) {
      for (const child of node.children) {
        if (!child.move) continue;
        queue.push(child);
        flat.nodes.push({ parent: index - 1, move: child.move, notes: child.notes });
      }
    }
    return { flat, nodes: queue.slice(1) };
  }

  /** With the root. */
  mainLine() {
    return this.root.last().path();
  }

  /** @param {string} name */
  tag(name) {
    return tagIn(this.tags, name);
  }

  /** @type {(name: string, value: string) => void} */
  setTag(name, value) {
    const tag = this.tags.find(([key]) => key === name);
    if (tag) tag[1] = value;
    else this.tags.push([name, value]);
  }

  /** What the server needs to know of a node. @type {(node: GameNode) => Game} */
  gameAt(node) {
    return { fen: this.fen, moves: node.path().flatMap(({ move }) => (move ? [move.iccs] : [])) };
  }

  /** @param {GameNode} node */
  piecesAt(node) {
    const { pieces } = readFen(this.fen);
    for (const move of this.gameAt(node).moves) shift(pieces, ...endsOf(move));
    return pieces;
  }
}
