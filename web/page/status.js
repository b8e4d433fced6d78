// One line on how the game stands: whose turn it is, or why it is over.

/** @import { Position } from "./api.js" */
import { byId, html } from "./dom.js";
import { moveText, t } from "./language.js";
import { render, state } from "./state.js";

function headline() {
  const { mode, node, record, paused, waiting } = state;
  const { live, seats } = record;
  if (waiting) return t().waiting;
  if (mode !== "play" || (!live && record.isKept)) return t().toMove(node.turn);
  if (live && node !== live) return t().lookingBack;
  if (!live || node.turn === seats?.human) return t().yourMove;
  return paused ? t().paused : t().thinking;
}

/** What a move in Play would do, if not simply go on with the game. */
function effectOfMoving() {
  const { node, record } = state;
  if (!record.live) return record.isKept && t().movingStartsGame;
  return node !== record.live && t().movingHereBranches;
}

/** What there is to know of a position in which the game goes on. @param {Position} position */
function remarks({ check, legal, losing, losing_by }) {
  /** @param {string} iccs */
  const named = (iccs) => moveText(legal.find((move) => move.iccs === iccs) ?? null);
  const isPlay = state.mode === "play";
  return [
    check && t().check,
    ...losing.map((move, index) => t().wouldLose(named(move), losing_by[index] ?? "")),
    isPlay && state.hint && t().tryMove(named(state.hint)),
    isPlay && effectOfMoving(),
  ].filter(Boolean);
}

function renderStatus() {
  const { position, node, record, mode } = state;
  const status = byId("status");
  // The old words stay for the moment that the server takes, so that nothing flickers.
  if (!position) {
    if (state.waiting) status.replaceChildren(html("span"), html("strong", {}, headline()));
    return;
  }
  let { result } = position.verdict;
  let details = result === "ongoing" ? remarks(position) : [t().verdict(position.verdict)];
  if (result === "ongoing" && mode === "play" && node === record.end && record.result !== result) {
    result = record.result;
    details = [t().termination(record.tag("Termination"), result)];
  }
  status.dataset.result = result;
  status.classList.toggle("quiet", details.length === 0);
  const side = { ongoing: node.turn, red_wins: "red", black_wins: "black", draw: "draw" };
  status.replaceChildren(
    html("span", { class: `side ${side[result]}` }),
    html("strong", {}, result === "ongoing" ? headline() : t().results[result]),
    html("p", {}, details.join(" ")),
  );
}

export function startStatus() {
  render(
    () => [state.position, state.mode, state.revision, state.paused, state.hint, state.waiting],
    renderStatus,
  );
}
