// The game on the page: a tree of moves, whose first children form the main line.

/** @import { Assessment, Colour, FlatRecord, Game, Move, Notes, Result } from "./api.js" */
import { endsOf, readFen, START_FEN, shift } from "./placement.js";

/** A position in the tree, and the move that led to it. */
export class GameNode {
  /** @type {GameNode[]} */
  children = [];
  /** @type {Notes} */
  notes = {};
  /** What the review made of the move. @type {Assessment | undefined} */
  assessment;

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
    return this.assessment?.score ?? this.children[0]?.assessment?.best_score;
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
  /** @type {Result} */
  result = "ongoing";

  constructor(fen = START_FEN) {
    const { turn, moveNumber } = readFen(fen);
    this.fen = fen;
    this.root = new GameNode(null, null, 2 * (moveNumber - 1) + (turn === "red" ? 0 : 1));
  }

  /** The record, and its nodes in the order of `flat.nodes`. @param {FlatRecord} flat */
  static unflatten(flat) {
    const record = new GameRecord(flat.fen);
    record.tags = flat.tags.map(([name, value]) => [String(name), String(value)]);
    record.result = flat.result;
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
    const value = this.tags.find(([key]) => key === name)?.[1] ?? "";
    return /^[?.\s-]*$/.test(value) ? "" : value;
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
