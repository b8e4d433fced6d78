// The engine's live lines, and the evaluation bar.

/** @import { Move, Score } from "./api.js" */
import * as api from "./api.js";
import { byId, find, html } from "./dom.js";
import { explore } from "./game.js";
import { moveNumber, moveText, redShare, scoreText, t } from "./language.js";
import { render, state, update, watch } from "./state.js";

const PLIES_SHOWN = 12;

/** A hidden tab gives its search up, so that it leaves the cores to the one in front. */
const isWanted = () => state.mode === "analyse" && state.engineOn && state.visible;

/** @param {AbortSignal} signal */
async function analyse(signal) {
  if (!isWanted()) return update({ report: null });
  const request = { ...state.record.gameAt(state.node), multipv: state.lineCount };
  for await (const report of api.search(request, signal)) update({ report });
}

/** @param {Score} score */
function scoreChip(score) {
  const side = ["black", "level", "red"][Math.sign(score.points) + 1];
  return html("span", { class: `score ${side}` }, scoreText(score));
}

/** @type {(row: HTMLElement, line?: {score: Score, pv: Move[]}) => void} */
function fillRow(row, line) {
  const moves = (line?.pv ?? []).slice(0, PLIES_SHOWN).map((move, index) => {
    const ply = state.node.ply + index;
    const number = (index === 0 || ply % 2 === 0) && html("small", {}, moveNumber(ply));
    return html("span", { "data-index": index }, number, moveText(move));
  });
  row.replaceChildren(
    ...(line ? [scoreChip(line.score), html("span", { class: "pv" }, ...moves)] : []),
  );
  row.toggleAttribute("data-filled", Boolean(line));
}

/** A row outlives the reports that fill it, and so keeps the focus. @param {number} rank */
function makeRow(rank) {
  const row = html("button", { type: "button", class: "line" });
  /** @param {Event} event */
  const movesUpTo = ({ target }) => {
    const move = target instanceof Element ? target.closest("[data-index]") : null;
    const count = Number(move?.getAttribute("data-index") ?? 0) + 1;
    return state.report?.lines[rank]?.pv.slice(0, count) ?? [];
  };
  // The words under the pointer may be replaced between a press and its release.
  row.addEventListener("mousedown", (event) => event.button === 0 && explore(movesUpTo(event)));
  row.addEventListener("click", (event) => event.detail === 0 && explore(movesUpTo(event)));
  return row;
}

function renderLines() {
  const { report, engineOn, lineCount, position } = state;
  const list = byId("lines");
  if (list.children.length !== lineCount) {
    list.replaceChildren(...Array.from({ length: lineCount }, (_, rank) => makeRow(rank)));
  }
  list.hidden = !engineOn || position?.legal.length === 0;
  list.querySelectorAll("button").forEach((row, rank) => {
    fillRow(row, report?.lines[rank]);
  });
  find("engine-on", HTMLInputElement).checked = engineOn;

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
  render(() => [state.report, state.engineOn, state.lineCount, state.position], renderLines);
  watch(() => [state.report, state.position, state.flipped, state.engineOn], renderBar);
  const toggle = find("engine-on", HTMLInputElement);
  toggle.addEventListener("change", () => update({ engineOn: toggle.checked }));
}
