// The engine's live lines, and the evaluation bar.

/** @import { Line, Move, Score } from "./api.js" */
import * as api from "./api.js";
import { byId, html, onClick } from "./dom.js";
import { explore } from "./game.js";
import { moveNumber, moveText, redShare, scoreHint, scoreText, t } from "./language.js";
import { notify } from "./notices.js";
import { render, state, update, watch } from "./state.js";

/** The lines stand still for this long after the pointer has moved over them, so that they can be hit. */
const HOLD_MS = 700;
let heldUntil = 0;
let heldNode = state.node;
let release = 0;
/** @type {(() => void) | undefined} */
let withdrawFailure;
/** The moves that each row shows. @type {WeakMap<Element, Move[]>} */
const shown = new WeakMap();

/** A hidden tab gives its search up, so that it leaves the cores to the one in front. */
const isWanted = () => state.mode === "analyse" && state.engineOn && state.visible;

/** @param {AbortSignal} signal */
async function analyse(signal) {
  if (!isWanted()) return update({ report: null });
  const request = { ...state.record.gameAt(state.node), multipv: state.lineCount };
  let hasTold = false;
  try {
    for await (const report of api.search(request, signal)) {
      update({ report });
      withdrawFailure?.();
      if (report.remarks.length > 0 && !hasTold) notify(t().engineRestarted);
      hasTold ||= report.remarks.length > 0;
    }
  } catch (error) {
    if (!(error instanceof api.Breakdown)) throw error;
    withdrawFailure = notify(t().engineFailed, { isError: true });
  }
}

/** @param {Score} score */
function scoreChip(score) {
  const side = ["black", "level", "red"][Math.sign(score.points) + 1];
  return html("span", { class: `score ${side}`, title: scoreHint(score) }, scoreText(score));
}

/** @type {(row: HTMLElement, line?: Line) => void} */
function fillRow(row, line) {
  const moves = (line?.pv ?? []).map((move, index) => {
    const ply = state.node.ply + index;
    const number = (index === 0 || ply % 2 === 0) && html("small", {}, moveNumber(ply));
    return html("span", { "data-index": index }, number, moveText(move));
  });
  row.replaceChildren(
    ...(line ? [scoreChip(line.score), html("span", { class: "pv" }, ...moves)] : []),
  );
  row.toggleAttribute("data-filled", Boolean(line));
  const isMate = row === row.parentElement?.firstChild && typeof line?.score.mate === "number";
  row.classList.toggle("whole", state.wholeLines || isMate);
  shown.set(row, line?.pv ?? []);
}

/** A row outlives the reports that fill it, and so keeps the focus. */
function makeRow() {
  const row = html("button", { type: "button", class: "line" });
  row.addEventListener("click", ({ target, detail }) => {
    const move = target instanceof Element ? target.closest("[data-index]") : null;
    const count = Number(move?.getAttribute("data-index") ?? 0) + 1;
    if (detail < 2) explore(shown.get(row)?.slice(0, count) ?? []);
  });
  return row;
}

function holdLines() {
  heldUntil = performance.now() + HOLD_MS;
  heldNode = state.report ? state.node : heldNode;
  clearTimeout(release);
  release = setTimeout(renderLines, HOLD_MS + 10);
}

function renderLines() {
  const { report, engineOn, lineCount, position } = state;
  const list = byId("lines");
  if (list.children.length !== lineCount) {
    list.replaceChildren(...Array.from({ length: lineCount }, makeRow));
  }
  list.hidden = !engineOn || position?.legal.length === 0;
  if (performance.now() >= heldUntil || heldNode !== state.node || !report) {
    list.querySelectorAll("button").forEach((row, rank) => {
      fillRow(row, report?.lines[rank]);
    });
  }
  byId("whole-lines").setAttribute("aria-pressed", String(state.wholeLines));

  const best = report?.lines[0];
  byId("engine-score").textContent = best ? scoreText(best.score) : "–";
  byId("engine-detail").textContent = best
    ? t().searchDetail(report)
    : engineOn
      ? ""
      : t().engineOff;
}

function renderBar() {
  const { report, node, position, flipped } = state;
  const score = report?.lines[0]?.score ?? node.score;
  const ended = { red_wins: 1, black_wins: 0, draw: 0.5, ongoing: undefined };
  const share = ended[position?.verdict.result ?? "ongoing"] ?? (score && redShare(score));
  const bar = byId("bar");
  bar.classList.toggle("flipped", flipped);
  bar.classList.toggle("idle", share === undefined && !state.engineOn);
  if (share !== undefined) bar.style.setProperty("--red-share", share.toFixed(3));
}

export function startAnalysis() {
  watch(() => [isWanted(), state.node, state.lineCount], analyse);
  render(
    () => [state.report, state.engineOn, state.lineCount, state.position, state.wholeLines],
    renderLines,
  );
  for (const name of ["pointermove", "pointerdown"])
    byId("lines").addEventListener(name, holdLines);
  onClick("whole-lines", () => update({ wholeLines: !state.wholeLines }));
  watch(() => [state.report, state.position, state.flipped, state.engineOn], renderBar);
}
