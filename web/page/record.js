// The game on the page: the moves that were played, in a tree with all else that was tried.

/** @import { Assessment, Colour, FlatRecord, Game, Move, Notes, Result } from "./api.js" */
import { endsOf, readFen, START_FEN, shift } from "./placement.js";

/** @typedef {{file: string, index: number}} Source */
/** Who plays a game here: the person's side, and Chuhe's level. @typedef {{human: Colour | "none", level: number}} Seats */
/** Objects, each with the values that it had before a change. @typedef {[object, object][]} Journal */
/** One edit, and the node that was on the board before it. @typedef {{journal: Journal, node: GameNode}} Step */
/**
 * A game's place in the library, and its history.
 * @typedef {object} Card
 * @property {string} id
 * @property {string} base the stamp of the stored version that it was opened from, if any
 * @property {string} writer
 * @property {number} edition
 * @property {boolean} isChanged whether the library has yet to be told
 * @property {Source | null} source the collection that it is one of the games of
 * @property {Step[]} past
 * @property {Step[]} future
 */

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {(source?: Source | null) => Card} */
export function newCard(source = null) {
  const id = newId();
  return { id, base: "", writer: id, edition: 0, isChanged: false, source, past: [], future: [] };
}

/** @type {Journal | null} */
let journal = null;

/**
 * The one way to change a record or a node. Their lists and notes are replaced and never altered, so
 * an edit is undone by putting the old values back, however large the tree is.
 * @type {<T extends object>(target: T, values: Partial<T>) => void}
 */
export function assign(target, values) {
  const before = Object.keys(values).map((key) => [key, Object(target)[key]]);
  journal?.push([target, Object.fromEntries(before)]);
  Object.assign(target, values);
}

/** What assign() replaced while `change` ran. @param {() => unknown} change */
export function journalOf(change) {
  journal = [];
  try {
    change();
    return journal;
  } finally {
    journal = null;
  }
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

  /** @param {Move | null} move */
  child(move) {
    return this.children.find((child) => child.move?.iccs === move?.iccs);
  }

  /** Where the moves lead from here. Those that are new are added. @param {Move[]} moves */
  after(moves) {
    /** @type {GameNode} */
    let node = this;
    for (const move of moves) node = node.child(move) ?? node.append(move);
    return node;
  }

  /** @param {Move} move */
  append(move) {
    const child = new GameNode(this, move, this.ply + 1);
    this.#setChildren([...this.children, child]);
    return child;
  }

  /** Takes in a move with all that follows it. What is here already gains only its notes. @param {GameNode} branch */
  graft(branch, index = this.children.length) {
    const same = this.child(branch.move);
    if (!same) {
      assign(branch, { parent: this });
      return this.#setChildren(this.children.toSpliced(index, 0, branch));
    }
    const comments = new Set([same.notes.comment, branch.notes.comment].filter(Boolean));
    assign(same, { notes: { ...branch.notes, ...same.notes, comment: [...comments].join(" ") } });
    for (const child of branch.children) same.graft(child);
  }

  /** From the root to here. */
  moves() {
    return this.path().flatMap(({ move }) => move ?? []);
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

  /** Puts each move on the way here before its alternatives. */
  promote() {
    for (const node of this.path()) {
      const { parent } = node;
      if (parent) parent.#setChildren([node, ...parent.children.filter((other) => other !== node)]);
    }
  }

  remove() {
    const { parent } = this;
    if (parent) parent.#setChildren(parent.children.filter((node) => node !== this));
  }

  /** @param {GameNode[]} children */
  #setChildren(children) {
    assign(/** @type {GameNode} */ (this), { children });
  }
}

export class GameRecord {
  /** @type {[string, string][]} */
  tags = [];
  /** @type {Result} */
  result = "ongoing";
  /**
   * The last move that was really played, which the first children lead to. All else is a variation,
   * even what follows it. A study has null: it began as a bare position, and its first line leads.
   * @type {GameNode | null}
   */
  played = null;
  /** Null for a game that was not played here. @type {Seats | null} */
  seats = null;
  /** The review that is kept. It is no part of any edit. @type {Map<GameNode, Assessment>} */
  review = new Map();
  card = newCard();

  constructor(fen = START_FEN) {
    const { turn, moveNumber } = readFen(fen);
    this.fen = fen;
    this.root = new GameNode(null, null, 2 * (moveNumber - 1) + (turn === "red" ? 0 : 1));
  }

  /** Of the main line. */
  get end() {
    return this.played ?? this.root.last();
  }

  /** Where the game against the engine has got to, for as long as it goes on. */
  get live() {
    return this.seats && this.result === "ongoing" ? this.played : null;
  }

  /** Whether it is in the library, or on its way there. */
  get isKept() {
    const { base, edition, isChanged, source } = this.card;
    return Boolean(base || source) || edition > 0 || isChanged;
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
    record.played = nodes.length > 0 || flat.result !== "ongoing" ? record.root.last() : null;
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
    return this.end.path();
  }

  /** @param {string} name */
  tag(name) {
    return tagIn(this.tags, name);
  }

  /** @type {(name: string, value: string) => void} */
  setTag(name, value) {
    const index = this.tags.findIndex(([key]) => key === name);
    const tags = this.tags.toSpliced(index < 0 ? this.tags.length : index, 1, [name, value]);
    assign(/** @type {GameRecord} */ (this), { tags });
  }

  /** What the server needs to know of a node. @type {(node: GameNode) => Game} */
  gameAt(node) {
    return { fen: this.fen, moves: node.moves().map(({ iccs }) => iccs) };
  }

  /** @param {GameNode} node */
  piecesAt(node) {
    const { pieces } = readFen(this.fen);
    for (const move of this.gameAt(node).moves) shift(pieces, ...endsOf(move));
    return pieces;
  }
}
