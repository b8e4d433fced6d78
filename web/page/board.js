// A board that shows what it is told, and reports what the pointer and the keyboard do to it.

/** @import { Notation } from "./api.js" */
/** @import { Placement } from "./placement.js" */
import {
  drawArrow,
  drawBadge,
  drawCoordinates,
  drawGrid,
  drawPiece,
  FRAME,
  STEP,
} from "./board-art.js";
import { svg } from "./dom.js";
import { endsOf, fileOf, rankOf, squareAt } from "./placement.js";

/**
 * @typedef {object} Scene
 * @property {Placement} pieces
 * @property {boolean} flipped
 * @property {"chinese" | "western"} glyphs
 * @property {Notation} notation
 * @property {string} [lastMove]
 * @property {string} [check] the point of a general in check
 * @property {string[]} [legal]
 * @property {string[]} [losing]
 * @property {{move: string, kind: string}[]} [arrows]
 * @property {{square: string, text: string, kind: string}[]} [badges]
 */
/**
 * @typedef {object} Handlers
 * @property {() => boolean} isPainting whether a click paints a point, and picks no piece up
 * @property {(square: string) => void} paint
 * @property {(letter: string) => boolean} canLift
 * @property {(from: string, to: string | null) => Promise<void>} move `to` is null off the board
 * @property {(square: string, letter: string | undefined) => void} announce
 */

/** How far the pointer must travel before a press becomes a drag. */
const DRAG_THRESHOLD = 14;

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  /** @type {Scene} */
  #scene = { pieces: new Map(), flipped: false, glyphs: "chinese", notation: "wxf" };
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();
  /** @type {string | null} */
  #selected = null;
  /** @type {{from: string, x: number, y: number, moved: boolean, wasSelected: boolean} | null} */
  #drag = null;
  /** Where a press began that lifted nothing. It counts only if it ends as a click, not a scroll. @type {string | null} */
  #pressed = null;
  #cursor = "e0";

  #coordinates = svg("g", { class: "coordinates", "aria-hidden": "true" });
  #below = svg("g");
  #pieces = svg("g", { "aria-hidden": "true" });
  #arrows = svg("g");
  #above = svg("g", { "aria-hidden": "true" });
  #root;
  #handlers;

  /**
   * @param {SVGSVGElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    this.#root = root;
    this.#handlers = handlers;
    root.setAttribute("viewBox", `${FRAME.x} ${FRAME.y} ${FRAME.width} ${FRAME.height}`);
    root.append(drawGrid(), this.#coordinates, this.#below, this.#pieces);
    root.append(this.#arrows, this.#above);
    root.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    root.addEventListener("pointermove", (event) => this.#onPointerMove(event));
    root.addEventListener("pointerup", (event) => this.#onPointerUp(event));
    root.addEventListener("click", () => {
      if (this.#pressed) this.#choose(this.#pressed);
      this.#pressed = null;
    });
    root.addEventListener("pointercancel", () => {
      this.#pressed = null;
      this.#endDrag();
      this.#placePieces();
    });
    root.addEventListener("keydown", (event) => this.#onKey(event));
    // A click must not give the board the focus, or the arrow keys would stop browsing the game.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    // A finger on a piece drags it; anywhere else it scrolls the page.
    root.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), {
      passive: false,
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (scene.glyphs !== before.glyphs) {
      this.#drawn.clear();
      this.#pieces.replaceChildren();
    }
    if (scene.pieces !== before.pieces) {
      this.#selected = null;
      this.#endDrag();
    }
    this.#coordinates.replaceChildren(...drawCoordinates(scene.notation, scene.flipped));
    this.#arrows.replaceChildren(
      ...(scene.arrows ?? []).map(({ move, kind }) => {
        const [from, to] = endsOf(move);
        return drawArrow(this.#pointOf(from), this.#pointOf(to), kind);
      }),
    );
    this.#placePieces();
    this.#drawMarks();
  }

  /** @param {string} square */
  #pointOf(square) {
    const [column, row] = this.#turned(fileOf(square), 9 - rankOf(square));
    return { x: column * STEP, y: row * STEP };
  }

  /** @type {(x: number, y: number) => string | null} */
  #squareNear(x, y) {
    const [file, row] = this.#turned(Math.round(x / STEP), Math.round(y / STEP));
    return file >= 0 && file <= 8 && row >= 0 && row <= 9 ? squareAt(file, 9 - row) : null;
  }

  /** @type {(column: number, row: number) => [number, number]} */
  #turned(column, row) {
    return this.#scene.flipped ? [8 - column, 9 - row] : [column, row];
  }

  /** A piece that has left one point is used again on another, so that it is seen to slide. */
  #placePieces() {
    const { pieces, glyphs } = this.#scene;
    /** @type {SVGGElement[]} */
    const spare = [];
    for (const [square, element] of this.#drawn) {
      if (pieces.get(square) === element.dataset.piece) continue;
      spare.push(element);
      this.#drawn.delete(square);
    }
    for (const [square, letter] of pieces) {
      let element = this.#drawn.get(square);
      if (!element) {
        const index = spare.findIndex((candidate) => candidate.dataset.piece === letter);
        element = (index >= 0 && spare.splice(index, 1)[0]) || drawPiece(letter, glyphs);
        element.dataset.square = square;
        this.#drawn.set(square, element);
        this.#raise(element);
      }
      if (square !== this.#drag?.from) this.#put(element, this.#pointOf(square));
    }
    for (const element of spare) element.remove();
  }

  /** @param {SVGGElement} element */
  #raise(element) {
    this.#pieces.append(element);
    // Moving an element drops its style, and a transition needs a style to start from.
    if (element.style.transform) element.getBoundingClientRect();
  }

  /** @type {(element: SVGGElement, point: {x: number, y: number}) => void} */
  #put(element, { x, y }) {
    element.style.transform = `translate(${x}px, ${y}px)`;
  }

  #drawMarks() {
    const { pieces, lastMove, check, legal = [], losing = [], badges = [] } = this.#scene;
    /** @type {(square: string, kind: string, r: number) => SVGElement} */
    const mark = (square, kind, r) => {
      const { x, y } = this.#pointOf(square);
      return svg("circle", { class: `mark ${kind}`, cx: x, cy: y, r, "data-square": square });
    };
    const below = [];
    const above = badges.map(({ square, text, kind }) =>
      drawBadge(this.#pointOf(square), text, kind),
    );
    if (lastMove) {
      const [from, to] = endsOf(lastMove);
      below.push(mark(from, "origin", 20), mark(to, "arrival", 52));
    }
    if (check) below.push(mark(check, "check", 78));
    if (this.#selected) below.push(mark(this.#selected, "selected", 53));
    for (const move of legal) {
      const [from, to] = endsOf(move);
      if (from !== this.#selected) continue;
      const kind = pieces.has(to) ? "target capture" : "target";
      const loses = losing.includes(move);
      above.push(mark(to, loses ? `${kind} losing` : kind, pieces.has(to) ? 48 : 14));
      if (loses) above.push(drawBadge(this.#pointOf(to), "!", "blunder"));
    }
    this.#below.replaceChildren(...below);
    this.#above.replaceChildren(...above, mark(this.#cursor, "cursor", 50));
    for (const [square, element] of this.#drawn) {
      element.classList.toggle("liftable", this.#canLift(square));
    }
  }

  /** @param {string} square */
  #canLift(square) {
    const letter = this.#scene.pieces.get(square);
    return letter !== undefined && this.#handlers.canLift(letter);
  }

  /** A click, or Enter: picks a piece up, or puts the picked one down. @param {string} square */
  #choose(square) {
    const from = this.#selected;
    this.#selected = null;
    if (this.#handlers.isPainting()) this.#handlers.paint(square);
    else if (this.#canLift(square)) this.#selected = square;
    else if (from) this.#handlers.move(from, square);
    this.#drawMarks();
  }

  #deselect() {
    this.#selected = null;
    this.#drawMarks();
  }

  /** @param {PointerEvent} event */
  #locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#root.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  squareUnder(event) {
    const { x, y } = this.#locate(event);
    return this.#squareNear(x, y);
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const { x, y } = this.#locate(event);
    const square = this.#squareNear(x, y);
    this.#pressed = square && !this.#canLift(square) ? square : null;
    if (!square) return this.#deselect();
    if (this.#pressed) return;
    this.#drag = { from: square, x, y, moved: false, wasSelected: square === this.#selected };
    this.#root.setPointerCapture(event.pointerId);
    if (!this.#handlers.isPainting()) this.#choose(square);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const drag = this.#drag;
    const element = drag && this.#drawn.get(drag.from);
    if (!drag || !element) return;
    const point = this.#locate(event);
    if (!drag.moved) {
      if (Math.hypot(point.x - drag.x, point.y - drag.y) < DRAG_THRESHOLD) return;
      drag.moved = true;
      element.classList.add("dragged");
      this.#raise(element);
    }
    this.#put(element, point);
  }

  /** @param {PointerEvent} event */
  async #onPointerUp(event) {
    const drag = this.#drag;
    if (!drag) return;
    const to = this.squareUnder(event);
    const isDrop = drag.moved && to !== drag.from;
    this.#endDrag();
    if (isDrop || drag.wasSelected) this.#deselect();
    if (!drag.moved && this.#handlers.isPainting()) this.#handlers.paint(drag.from);
    try {
      if (isDrop) await this.#handlers.move(drag.from, to);
    } finally {
      // Only now, so that a piece settles from where it was dropped and does not first fly home.
      this.#placePieces();
    }
  }

  #endDrag() {
    if (this.#drag) this.#drawn.get(this.#drag.from)?.classList.remove("dragged");
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const { x, y } = this.#pointOf(this.#cursor);
      const next = this.#squareNear(x + direction[0] * STEP, y + direction[1] * STEP);
      this.#cursor = next ?? this.#cursor;
      this.#handlers.announce(this.#cursor, this.#scene.pieces.get(this.#cursor));
      this.#drawMarks();
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#cursor === this.#selected) this.#deselect();
      else this.#choose(this.#cursor);
    } else if (event.key === "Escape") {
      this.#deselect();
    } else {
      return;
    }
    event.preventDefault();
  }
}
