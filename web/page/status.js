// One line on how the game stands: whose turn it is, or why it is over.

import { byId, html } from "./dom.js";
import { moveText, t } from "./language.js";
import { render, state } from "./state.js";

function headline() {
  const { mode, node, live, human, paused, waiting } = state;
  if (waiting) return t().waiting;
  if (mode === "play" && live && node !== live) return t().lookingBack;
  if (mode === "play" && node.turn === human) return t().yourMove;
  if (mode === "play") return paused ? t().paused : t().thinking;
  return t().toMove(node.turn);
}

function renderStatus() {
  const { position, node, mode, hint } = state;
  // The old words stay for the moment that the server takes, so that nothing flickers.
  if (!position) {
    if (state.waiting) byId("status").replaceChildren(html("span"), html("strong", {}, headline()));
    return;
  }
  const { verdict, check, legal, losing } = position;
  const isOver = verdict.result !== "ongoing";
  /** @param {(string | null)[]} moves */
  const named = (moves) => legal.filter(({ iccs }) => moves.includes(iccs)).map(moveText);
  const details = isOver
    ? [t().verdict(verdict)]
    : [
        check && t().check,
        mode === "play" && state.live && node !== state.live && t().movingHereBranches,
        losing.length > 0 && t().wouldLose(named(losing).join(", ")),
        mode === "play" && hint && t().tryMove(named([hint]).join()),
      ].filter(Boolean);
  const status = byId("status");
  status.dataset.result = verdict.result;
  status.classList.toggle("quiet", details.length === 0);
  const side = { ongoing: node.turn, red_wins: "red", black_wins: "black", draw: "draw" };
  status.replaceChildren(
    html("span", { class: `side ${side[verdict.result]}` }),
    html("strong", {}, isOver ? t().results[verdict.result] : headline()),
    html("p", {}, details.join(" ")),
  );
}

export function startStatus() {
  render(
    () => [
      state.position,
      state.mode,
      state.live,
      state.human,
      state.paused,
      state.hint,
      state.waiting,
    ],
    renderStatus,
  );
}
