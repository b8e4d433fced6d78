// "Why this move": each piece's share of the evaluation, and a search tree to unfold.

/** @import { Branch, Colour, Fork, Move, Score, TreeRequest } from "./api.js" */
import * as api from "./api.js";
import { byId, html, previewing } from "./dom.js";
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
const showingPath = (row, path) =>
  previewing(row, (shown) => update({ preview: shown ? path : null }));

/** @type {(score: Score) => Score} */
const negated = ({ points, mate }) => ({ points: -points || 0, mate: mate && -mate });

/** The server's tree is for the side to move, and the page's scores are for Red. @type {<T extends Branch>(branch: T) => T} */
function forRed(branch) {
  if (state.node.turn === "red") return branch;
  const { value, bound, alpha, beta } = branch;
  const turned = { exact: "exact", at_most: "at_least", at_least: "at_most" }[bound];
  const window = { alpha: beta && negated(beta), beta: alpha && negated(alpha) };
  return { ...branch, value: negated(value), bound: turned, ...window };
}

/** @type {(request: TreeRequest, signal: AbortSignal) => Promise<Fork>} */
async function forkOf(request, signal) {
  const fork = forRed(await api.tree(request, signal));
  return { ...fork, children: fork.children.map(forRed) };
}

/** @param {string[]} path */
const moverAfter = (path) => (path.length % 2 === 0 ? state.node.turn : opposite(state.node.turn));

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
  if (branch.nodes === 0) return showingPath(html("div", attributes, ...cells), request.path);

  const summary = showingPath(html("summary", attributes, ...cells), request.path);
  const details = html("details", {}, summary);
  const unfold = async () =>
    details.append(drawFork(await forkOf(request, signal), request, signal));
  details.addEventListener("toggle", unfold, { once: true });
  return details;
}

/** @type {(fork: Fork, request: TreeRequest) => HTMLElement} */
function drawCut(fork, { path }) {
  /** @param {Move} move */
  const struck = (move) => showingPath(html("s", {}, moveText(move)), [...path, move.iccs]);
  const limit = moverAfter(path) === "red" ? fork.beta : fork.alpha;
  const reason = t().cutReason(
    fork.cut.length,
    moverAfter(path) === "red",
    limit ? scoreText(limit) : "",
  );
  return html("div", { class: "cut" }, html("p", {}, reason), ...fork.cut.map(struck));
}

/** One position's moves, in the order searched. @type {(fork: Fork, request: TreeRequest, signal: AbortSignal) => HTMLElement} */
function drawFork(fork, request, signal) {
  const side = moverAfter(request.path);
  const maximises = side === "red";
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
  if (!isOpen()) return;
  const request = { ...record.gameAt(node), algorithm, depth, path: [] };
  const full = await forkOf({ ...request, algorithm: "minimax" }, signal);
  const root = algorithm === "minimax" ? full : await forkOf(request, signal);
  const best = root.children.find(({ move }) => move?.iccs === root.best);
  const work =
    algorithm === "minimax"
      ? t().minimaxWork(grouped(full.nodes))
      : t().alphabetaWork(grouped(root.nodes), grouped(full.nodes));
  byId("tree-summary").textContent = best
    ? t().treeChoice(moveText(best.move), scoreText(root.value)) + work
    : t().noTree;
  byId("tree").replaceChildren(...(best ? [drawFork(root, request, signal)] : []));
}

export function startWhy() {
  render(() => [isOpen(), state.node], showShares);
  render(() => [isOpen(), state.node, state.algorithm, state.treeDepth], showTree);
}
