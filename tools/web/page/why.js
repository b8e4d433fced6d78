// "Why this move": each piece's share of the evaluation, and a search tree to unfold.

/** @import { Branch, Colour, Fork, Move, Score, TreeRequest } from "./api.js" */
import * as api from "./api.js";
import { byId, html, onChoice, showChoice } from "./dom.js";
import { grouped, moveText, scoreText, signed, t } from "./language.js";
import { colourOf, opposite } from "./placement.js";
import { render, state, update } from "./state.js";

const BOUND_SIGNS = { exact: "", at_most: "≤ ", at_least: "≥ " };

const isOpen = () => state.mode === "analyse" && state.tool === "why";

/** @param {AbortSignal} signal */
async function showShares(signal) {
  if (!isOpen()) return update({ shares: null });
  const { score, shares } = await api.evaluate(state.record.gameAt(state.node), signal);
  update({ shares });
  /** @param {Colour} side */
  const total = (side) =>
    shares.reduce((sum, { piece, points }) => sum + (colourOf(piece) === side ? points : 0), 0);
  /** @type {(name: string, value: string, kind: string) => HTMLElement} */
  const term = (name, value, kind) =>
    html("div", { class: kind }, html("dt", {}, name), html("dd", {}, value));
  byId("sum").replaceChildren(
    term(t().red, signed(total("red")), "red"),
    term(t().black, signed(-total("black")), "black"),
    term(t().remainder, signed(score.points - total("red") + total("black")), "rest"),
    term(t().staticScore, scoreText(score), "total"),
  );
}

/** Draws a path on the board while its row is pointed at. @type {(row: HTMLElement, path: string[]) => HTMLElement} */
function previewing(row, path) {
  for (const name of ["pointerenter", "focus"]) {
    row.addEventListener(name, () => update({ preview: path }));
  }
  for (const name of ["pointerleave", "blur"]) {
    row.addEventListener(name, () => update({ preview: null }));
  }
  return row;
}

/** @type {(branch: Branch) => HTMLElement} */
const valueLabel = ({ bound, value }) =>
  html("span", { class: `backed-up ${bound}` }, BOUND_SIGNS[bound] + scoreText(value));

/** @type {(branch: Branch, request: TreeRequest, isBest: boolean, signal: AbortSignal) => HTMLElement} */
function drawBranch(branch, request, isBest, signal) {
  const cells = [
    html("span", { class: "name" }, moveText(branch.move)),
    html("small", {}, branch.cut_count > 0 && t().cutCount(branch.cut_count)),
    valueLabel(branch),
  ];
  const attributes = { class: isBest ? "branch best" : "branch" };
  if (branch.nodes === 0) return previewing(html("div", attributes, ...cells), request.path);

  const summary = previewing(html("summary", attributes, ...cells), request.path);
  const details = html("details", {}, summary);
  const unfold = async () =>
    details.append(drawFork(await api.tree(request, signal), request, signal));
  details.addEventListener("toggle", unfold, { once: true });
  return details;
}

/** @type {(fork: Fork, request: TreeRequest) => HTMLElement} */
function drawCut(fork, { path }) {
  /** @param {Move} move */
  const struck = (move) => previewing(html("s", {}, moveText(move)), [...path, move.iccs]);
  const limit = path.length % 2 === 0 ? fork.beta : fork.alpha;
  const reason = t().cutReason(
    fork.cut.length,
    path.length % 2 === 0,
    limit ? scoreText(limit) : "",
  );
  return html("div", { class: "cut" }, html("p", {}, reason), ...fork.cut.map(struck));
}

/** One position's moves, in the order searched. @type {(fork: Fork, request: TreeRequest, signal: AbortSignal) => HTMLElement} */
function drawFork(fork, request, signal) {
  const maximises = request.path.length % 2 === 0;
  const side = maximises ? state.node.turn : opposite(state.node.turn);
  /** @type {(limit: Score | null, endless: string) => string} */
  const edge = (limit, endless) => (limit ? scoreText(limit) : endless);
  const window = `α ${edge(fork.alpha, "−∞")}  β ${edge(fork.beta, "+∞")}`;
  const heading = html(
    "p",
    { class: "level" },
    html("b", {}, maximises ? "▲ MAX" : "▼ MIN"),
    t().picks(side, maximises),
    request.algorithm === "alphabeta" && html("small", {}, window),
  );
  const branches = fork.children.map((child) => {
    const move = child.move?.iccs ?? "";
    const below = { ...request, path: [...request.path, move] };
    return drawBranch(child, below, move === fork.best, signal);
  });
  return html(
    "div",
    { class: maximises ? "fork max" : "fork min" },
    heading,
    ...branches,
    fork.cut.length > 0 && drawCut(fork, request),
  );
}

/** @param {AbortSignal} signal */
async function showTree(signal) {
  const { algorithm, treeDepth: depth, record, node } = state;
  showChoice("algorithm", algorithm);
  showChoice("tree-depth", depth);
  if (!isOpen()) return;
  const request = { ...record.gameAt(node), algorithm, depth, path: [] };
  const full = await api.tree({ ...request, algorithm: "minimax" }, signal);
  const root = algorithm === "minimax" ? full : await api.tree(request, signal);
  const best = root.children.find(({ move }) => move?.iccs === root.best);
  const work =
    algorithm === "minimax"
      ? t().minimaxWork(grouped(full.nodes))
      : t().alphabetaWork(grouped(root.nodes), grouped(full.nodes));
  byId("tree-summary").textContent = best
    ? t().treeChoice(moveText(best.move), scoreText(root.value), node.turn) + work
    : t().noTree;
  byId("tree").replaceChildren(...(best ? [drawFork(root, request, signal)] : []));
}

export function startWhy() {
  render(() => [isOpen(), state.node], showShares);
  render(() => [isOpen(), state.node, state.algorithm, state.treeDepth], showTree);
  onChoice("algorithm", (algorithm) => update({ algorithm }));
  onChoice("tree-depth", (depth) => update({ treeDepth: Number(depth) }));
}
