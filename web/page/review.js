// The review of a whole game: a graph of its scores, and its mistakes.

/** @import { Assessment, Fault } from "./api.js" */
/** @import { GameNode, GameRecord } from "./record.js" */
import * as api from "./api.js";
import { button, byId, enableIf, find, html, onClick, svg } from "./dom.js";
import { explore, goTo } from "./game.js";
import { moveNumber, moveText, redShare, scoreHint, scoreText, t } from "./language.js";
import { FAULT_MARKS } from "./move-list.js";
import { notify } from "./notices.js";
import { render, revise, state, update, watch } from "./state.js";

const WIDTH = 360;
const HEIGHT = 140;
const MARGIN = 6;

/** @typedef {Map<GameNode, Assessment>} Review */

/** @type {{controller: AbortController, done: number} | null} */
let running = null;
const STOPPED = new DOMException("The person stopped the review", "AbortError");

const redraw = () => update({ reviewed: state.reviewed + 1 });

/** Shows one review in the place of another. @type {(old: Review, review: Review) => void} */
function swap(old, review) {
  for (const node of old.keys()) node.assessment = undefined;
  for (const [node, assessment] of review) node.assessment = assessment;
  redraw();
}

/** @type {(record: GameRecord, review: Review) => void} */
function keep(record, review) {
  record.review = review;
  record.card.isChanged = true;
  redraw();
}

/** Takes out what a review wrote into the game's file. @type {(record: GameRecord, signal: AbortSignal) => Promise<void>} */
async function removeWrittenReview(record, signal) {
  const nodes = [record.root, ...record.flatten().nodes].filter(({ notes }) => notes.comment);
  const before = nodes.map(({ notes }) => notes);
  const after = await api.personsNotes(before, signal);
  for (const [index, node] of nodes.entries()) {
    const notes = after[index] ?? {};
    if (node.notes !== before[index] || notes.comment === node.notes.comment) continue;
    node.notes = notes;
    revise();
  }
}

/** A finished review is kept until the next one is finished too, or is stopped by the person. */
async function reviewGame() {
  const { record, reviewTime } = state;
  const line = record.mainLine();
  const earlier = record.review;
  const wasFinished = line.slice(1).every((node) => earlier.has(node));
  /** @type {Review} */
  const review = new Map();
  const run = { controller: new AbortController(), done: 0 };
  const { signal } = run.controller;
  running = run;
  redraw();
  try {
    const request = { ...record.gameAt(record.end), movetime: reviewTime };
    for await (const { remarks = [], ...assessment } of api.review(request, signal)) {
      if (review.size === 0) await removeWrittenReview(record, signal);
      if (remarks.length > 0) notify(t().engineRestarted);
      review.set(line[assessment.ply] ?? record.root, assessment);
      run.done = review.size / (line.length - 1);
      swap(earlier, review);
      if (!wasFinished || run.done === 1) keep(record, review);
    }
  } catch (error) {
    if (error instanceof api.BusyError) notify(t().reviewBusy, { isError: true });
    else if (error instanceof api.Breakdown) notify(t().engineFailed, { isError: true });
    else if (!signal.aborted) throw error;
  } finally {
    running = null;
    if (signal.reason === STOPPED && review.size > 0 && record.review !== review) {
      const undo = () => {
        swap(record.review, earlier);
        keep(record, earlier);
      };
      keep(record, review);
      notify(t().reviewReplaced, { undo });
    }
    swap(review, record.review);
  }
}

/** @type {(index: number, count: number) => number} */
const xOf = (index, count) => MARGIN + ((WIDTH - 2 * MARGIN) * index) / Math.max(1, count - 1);

/** @param {GameNode[]} line */
function drawGraph(line) {
  const middle = HEIGHT / 2;
  const points = line.flatMap(({ score, fault }, index) => {
    if (!score) return [];
    const y = MARGIN + (HEIGHT - 2 * MARGIN) * (1 - redShare(score));
    return [{ x: xOf(index, line.length), y, fault }];
  });
  const curve = points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ");
  const area = `M${points[0]?.x} ${middle} ${curve}V${middle}Z`;
  /** An inner drawing clips the area to one side's half. @type {(side: string, y: number) => SVGElement} */
  const half = (side, y) =>
    svg(
      "svg",
      { y, width: WIDTH, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}` },
      svg("path", { class: `area ${side}`, d: area }),
    );
  const current = line.indexOf(state.node);
  find("graph", SVGSVGElement).replaceChildren(
    ...(points.length > 0 ? [half("red", 0), half("black", middle)] : []),
    svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` }),
    svg("polyline", { class: "curve", points: curve }),
    svg("path", {
      class: "now",
      d: current < 0 ? "" : `M${xOf(current, line.length)} 0V${HEIGHT}`,
    }),
    ...points.flatMap(({ x, y, fault }) =>
      fault ? [svg("circle", { class: fault, cx: x, cy: y, r: 3.5 })] : [],
    ),
  );
}

/** How often each side erred. A count leads to the next such move. @param {GameNode[]} line */
function drawTally(line) {
  const rows = /** @type {Fault[]} */ (Object.keys(FAULT_MARKS)).map((fault) => {
    const counts = ["red", "black"].map((side) => {
      const nodes = line.filter((node) => node.fault === fault && node.turn !== side);
      const next = () => goTo(nodes.find(({ ply }) => ply > state.node.ply) ?? nodes[0]);
      return html("td", {}, button({ disabled: nodes.length === 0 }, next, String(nodes.length)));
    });
    const name = html("th", { scope: "row" }, html("b", {}, FAULT_MARKS[fault]), t().faults[fault]);
    return html("tr", { class: fault }, name, ...counts);
  });
  const accuracies = ["red", "black"].map((side) => {
    const last = line.findLast(({ assessment, turn }) => assessment && turn !== side);
    const share = last?.assessment?.accuracy;
    return html("td", {}, share === undefined ? "–" : `${Math.round(100 * share)}%`);
  });
  const name = html("th", { scope: "row" }, t().accuracy);
  byId("tally").replaceChildren(html("tr", { class: "accuracy" }, name, ...accuracies), ...rows);
}

function drawRemark() {
  const { parent, assessment, fault, move, ply } = state.node;
  const remark = byId("remark");
  remark.hidden = !assessment || !parent;
  if (!assessment || !parent) return;
  // Both scores count a mate from before the move, so that they can be compared.
  const { best, best_score, score, line = [best] } = assessment;
  const isBest = best.iccs === move?.iccs;
  const scores = isBest ? [state.node.score ?? score] : [best_score, score];
  const steps = line.map((step, index) => {
    const number = (index === 0 || (ply + index) % 2 === 1) && moveNumber(ply - 1 + index);
    const show = () => explore(line.slice(0, index + 1), parent);
    return button({ class: "link" }, show, number && html("small", {}, number), moveText(step));
  });
  remark.className = `remark ${fault ?? ""}`;
  remark.replaceChildren(
    html(
      "strong",
      {},
      `${moveNumber(ply - 1)} ${moveText(move)}${fault ? FAULT_MARKS[fault] : ""}`,
    ),
    html("small", {}, scores.map(scoreText).join(" → ")),
    html(
      "p",
      {},
      fault && html("b", {}, t().faults[fault]),
      isBest ? t().bestMove : t().bestWas(moveText(best)),
    ),
    ...(isBest ? [] : [html("p", { class: "best-line" }, ...steps)]),
    ...[scoreHint(score), assessment.book && t().bookMove].flatMap((words) =>
      words ? [html("p", { class: "muted" }, words)] : [],
    ),
  );
}

function renderReview() {
  const line = state.record.mainLine();
  const hasResults = line.some(({ assessment }) => assessment);
  byId("review-intro").hidden = hasResults;
  byId("review-results").hidden = !hasResults;
  const judged = line.filter(({ assessment }) => assessment).length;
  const isUnfinished = !running && judged < line.length - 1;
  byId("review-unfinished").textContent = isUnfinished
    ? t().unfinished(judged, line.length - 1)
    : "";
  byId("start-review").textContent = running ? t().stop : t().reviewGame;
  enableIf("start-review", running || line.length > 1);
  const progress = find("review-progress", HTMLProgressElement);
  progress.hidden = !running;
  progress.value = running?.done ?? 0;
  drawTally(line);
}

export function startReview() {
  render(() => [state.revision, state.reviewed], renderReview);
  render(
    () => [state.revision, state.reviewed, state.node],
    () => {
      drawGraph(state.record.mainLine());
      drawRemark();
    },
  );
  watch(
    () => [state.record],
    () => running?.controller.abort(),
  );
  onClick("start-review", () => (running ? running.controller.abort(STOPPED) : reviewGame()));
  for (const id of ["review-played", "review-ended"]) {
    onClick(id, () => {
      update({ mode: "analyse", tool: "review" });
      const { end } = state.record;
      if (!running && end.parent && !end.assessment) reviewGame();
    });
  }

  const graph = find("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  /** @param {MouseEvent} event */
  const scrub = (event) => {
    const line = state.record.mainLine();
    const { left, width } = graph.getBoundingClientRect();
    const along = (((event.clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    goTo(line[Math.round(Math.min(1, Math.max(0, along)) * (line.length - 1))]);
  };
  // A finger may be about to scroll the page, so only its tap counts.
  graph.addEventListener("click", scrub);
  graph.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" && event.buttons === 1) scrub(event);
  });
}
