// The review of a whole game: a graph of its scores, and its mistakes.

/** @import { Fault } from "./api.js" */
/** @import { GameNode } from "./record.js" */
import * as api from "./api.js";
import { button, byId, enableIf, find, html, onClick, svg } from "./dom.js";
import { explore, goTo } from "./game.js";
import { moveNumber, moveText, redShare, scoreHint, scoreText, t } from "./language.js";
import { FAULT_MARKS } from "./move-list.js";
import { notify } from "./notices.js";
import { render, state, update, watch } from "./state.js";

const WIDTH = 360;
const HEIGHT = 140;
const MARGIN = 6;

/** @type {{controller: AbortController, done: number} | null} */
let running = null;

const redraw = () => update({ reviewed: state.reviewed + 1 });

async function reviewGame() {
  const { record, reviewTime } = state;
  const line = record.mainLine();
  const run = { controller: new AbortController(), done: 0 };
  running = run;
  redraw();
  try {
    const request = { ...record.gameAt(record.root.last()), movetime: reviewTime };
    for await (const assessment of api.review(request, run.controller.signal)) {
      const node = line[assessment.ply];
      if (node) node.assessment = assessment;
      run.done += 1 / (line.length - 1);
      redraw();
    }
  } catch (error) {
    if (!(error instanceof api.BusyError)) throw error;
    notify(t().reviewBusy, { isError: true });
  } finally {
    running = null;
    redraw();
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
  byId("tally").replaceChildren(...rows);
}

function drawRemark() {
  const { parent, assessment, fault, move, ply } = state.node;
  const remark = byId("remark");
  remark.hidden = !assessment || !parent;
  if (!assessment || !parent) return;
  const { best, best_score } = assessment;
  const score = state.node.score ?? assessment.score;
  const isBest = best.iccs === move?.iccs;
  const before = isBest ? "" : `${scoreText(best_score)} → `;
  const showBest = () => {
    update({ node: parent });
    explore([best]);
  };
  remark.className = `remark ${fault ?? ""}`;
  remark.replaceChildren(
    html(
      "strong",
      {},
      `${moveNumber(ply - 1)} ${moveText(move)}${fault ? FAULT_MARKS[fault] : ""}`,
    ),
    html("small", {}, before + scoreText(score)),
    html(
      "p",
      {},
      fault && html("b", {}, t().faults[fault]),
      !isBest ? button({ class: "link" }, showBest, t().bestWas(moveText(best))) : t().bestMove,
    ),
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
  onClick("start-review", () => (running ? running.controller.abort() : reviewGame()));
  onClick("review-played", () => {
    update({ mode: "analyse", tool: "review" });
    if (!running && state.record.root.children.length > 0) reviewGame();
  });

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
