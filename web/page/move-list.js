// The main line in two columns, broken by its comments and variations.

/** @import { GameNode } from "./record.js" */
import { button, byId, enableIf, html, onClick } from "./dom.js";
import { deleteFrom, goTo, promote } from "./game.js";
import { moveNumber, moveText, RESULT_MARKS, scoreText, t } from "./language.js";
import { render, state, watch } from "./state.js";

export const FAULT_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** By their numbers in PGN. */
const WRITTEN_MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];
/** Deeper variations show only their first move, until they are entered. */
const OPEN_DEPTH = 2;
/** In a tree of more moves than this, that holds for every variation. */
const LARGE_TREE = 1000;
let openDepth = OPEN_DEPTH;

/** @type {Map<GameNode, HTMLElement>} */
const elements = new Map();
/** @type {Set<GameNode>} */
const folded = new Set();

/** Writes a move on its button. The parts stay, so that no click on them is lost. @type {(element: HTMLElement, node: GameNode) => void} */
function label(element, node) {
  const { fault, assessment } = (state.mode === "analyse" && node) || {};
  const written = (node.notes.marks ?? []).map((mark) => WRITTEN_MARKS[mark] ?? "").join("");
  element.className = `move ${fault ?? ""}`;
  element.title = fault ? t().faults[fault] : "";
  const name = element.querySelector("span");
  const text = moveText(node.move) + (written || (fault ? FAULT_MARKS[fault] : ""));
  if (name && name.textContent !== text) name.textContent = text;
  if (!element.matches("[data-main]")) return;
  const value = element.querySelector(".value");
  if (!assessment || !node.score) return value?.remove();
  (value ?? element.appendChild(html("small", { class: "value" }))).textContent = scoreText(
    node.score,
  );
}

/** Only the main line's moves come without a number. @type {(node: GameNode, number?: string) => HTMLElement} */
function moveButton(node, number) {
  const element = button(
    { tabindex: -1, "data-main": number === undefined },
    () => goTo(node),
    number && html("small", {}, number),
    html("span"),
  );
  label(element, node);
  elements.set(node, element);
  return element;
}

/** @param {string | undefined} text */
const paragraph = (text) => (text ? [html("p", { class: "comment" }, text)] : []);
/** @param {GameNode} node */
const commentOf = (node) => paragraph(node.notes.comment);

/**
 * The variations that stand in for `node`, if it is the first of its siblings.
 * @type {(node: GameNode, depth: number, path: Set<GameNode>) => HTMLElement[]}
 */
function alternativesTo(node, depth, path) {
  const [first, ...others] = node.parent?.children ?? [];
  return first === node ? others.map((other) => variation(other, depth + 1, path)) : [];
}

/** @type {(first: GameNode, depth: number, path: Set<GameNode>) => HTMLElement} */
function variation(first, depth, path) {
  const line = html("div", { class: depth > 6 ? "variation flush" : "variation" });
  line.append(...paragraph(first.notes.preface));
  if (depth > openDepth && !path.has(first) && first.children.length > 0) {
    folded.add(first);
    line.append(moveButton(first, moveNumber(first.ply - 1)), "…");
    return line;
  }
  let interrupted = true;
  for (let /** @type {GameNode | undefined} */ node = first; node; node = node.children[0]) {
    const isNumbered = interrupted || node.turn === "black";
    const others = node === first ? [] : alternativesTo(node, depth, path);
    const notes = [...commentOf(node), ...others];
    line.append(moveButton(node, isNumbered ? moveNumber(node.ply - 1) : ""), ...notes);
    interrupted = notes.length > 0;
  }
  return line;
}

function renderList() {
  const { record } = state;
  const path = new Set(state.node.path());
  const list = document.createDocumentFragment();
  /** @param {HTMLElement[]} notes */
  const addNotes = (notes) =>
    notes.length && list.append(html("div", { class: "notes" }, ...notes));
  elements.clear();
  folded.clear();
  addNotes(commentOf(record.root));
  /** @type {HTMLElement | null} */
  let row = null;
  for (const node of record.mainLine().slice(1)) {
    const isRedMove = node.turn === "black";
    if (isRedMove || !row) {
      const number = html("span", { class: "number" }, String(Math.ceil(node.ply / 2)));
      row = html(
        "div",
        { class: "row" },
        number,
        !isRedMove && html("span", { class: "gap" }, "…"),
      );
      list.append(row);
    }
    row.append(moveButton(node));
    const notes = [...commentOf(node), ...alternativesTo(node, 0, path)];
    addNotes(notes);
    if (notes.length > 0) row = null;
  }
  if (record.result !== "ongoing") {
    const mark = html("strong", {}, RESULT_MARKS[record.result]);
    list.append(html("p", { class: "result" }, mark, t().results[record.result]));
  }
  addNotes(record.end.children.map((tried) => variation(tried, 1, path)));
  if (!list.firstChild) list.append(html("p", { class: "empty" }, t().noMoves));
  byId("moves").replaceChildren(list);
  markCurrent();
}

function markCurrent() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const element = elements.get(state.node);
  element?.setAttribute("aria-current", "step");
  // Not scrollIntoView(), which on a phone would scroll the board away.
  const top = (element?.offsetTop ?? 0) - list.scrollTop;
  const isInView = top >= 0 && top + (element?.offsetHeight ?? 0) <= list.clientHeight + 1;
  if (!isInView) list.scrollTop += top - list.clientHeight / 2;
}

/** Steps to the neighbouring variation of the nearest fork. @param {number} step */
function switchLine(step) {
  const fork = state.node.path().findLast(({ parent }) => parent && parent.children.length > 1);
  const siblings = fork?.parent?.children;
  if (fork && siblings) goTo(siblings.at((siblings.indexOf(fork) + step) % siblings.length));
}

const isOnMainLine = () => state.record.mainLine().includes(state.node);

export const navigation = {
  first: () => goTo(state.record.root),
  previous: () => goTo(state.node.parent),
  next: () => goTo(state.node.children[0]),
  last: () => goTo(isOnMainLine() ? state.record.end : state.node.last()),
  lineAbove: () => switchLine(-1),
  lineBelow: () => switchLine(1),
};

export function startMoveList() {
  watch(
    () => [state.record],
    () => {
      openDepth = state.record.flatten().nodes.length > LARGE_TREE ? 0 : OPEN_DEPTH;
    },
  );
  render(() => [state.revision, state.mode], renderList);
  watch(
    () => [state.reviewed],
    () => elements.forEach(label),
  );
  watch(
    () => [state.node, state.revision],
    () => {
      const { node } = state;
      if (node.path().some((step) => folded.has(step))) renderList();
      else markCurrent();
      for (const id of ["first", "previous", "delete-move"]) enableIf(id, node.parent);
      enableIf("next", node.children[0]);
      enableIf("last", node.children[0] && node !== state.record.end);
      enableIf("promote", !isOnMainLine());
    },
  );
  for (const id of /** @type {const} */ (["first", "previous", "next", "last"])) {
    onClick(id, navigation[id]);
  }
  // The list shrinks when a verdict or a whole line appears beside it.
  new ResizeObserver(markCurrent).observe(byId("moves"));
  onClick("promote", promote);
  onClick("delete-move", () => deleteFrom(state.node));
}
