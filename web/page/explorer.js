// What is known of the position without a search: its exact results, or else the book's moves.

/** @import { BookMove, Exact, Move } from "./api.js" */
import * as api from "./api.js";
import { button, byId, html, previewing } from "./dom.js";
import { explore } from "./game.js";
import { grouped, moveText, t } from "./language.js";
import { opposite } from "./placement.js";
import { render, state, update } from "./state.js";

const isOpen = () => state.mode === "analyse" && state.tool === "explorer";

/** @type {(move: Move, ...cells: HTMLElement[]) => HTMLElement} */
function drawRow(move, ...cells) {
  const { node } = state;
  const play = () => node === state.node && explore([move]);
  const row = button(
    { class: "known-move", "data-once": true },
    play,
    html("b", {}, moveText(move)),
    ...cells,
  );
  return previewing(row, (shown) => update({ preview: shown ? [move.iccs] : null }));
}

/** @param {BookMove} listed */
function drawBookMove({ move, games, red_wins, draws, black_wins, score }) {
  const finished = red_wins + draws + black_wins;
  const parts = Object.entries({ red: red_wins, draw: draws, black: black_wins }).map(
    ([side, count]) => {
      const share = Math.round((100 * count) / finished);
      const part = html("span", { class: side }, share >= 14 && `${share}%`);
      part.style.flexGrow = String(count);
      return part;
    },
  );
  const title = t().outcomes(red_wins, draws, black_wins);
  const bar = html("span", { class: "outcomes", title }, ...(finished > 0 ? parts : []));
  return drawRow(move, html("small", {}, grouped(games || score)), bar);
}

/** @param {Exact} exact */
function drawResult({ result, plies, certain }) {
  const { turn } = state.node;
  if (!result) return html("span", { class: "exact" }, t().noTable);
  if (result === "draw") return html("span", { class: "exact" }, t().results.draw);
  const winner = result === "win" ? turn : opposite(turn);
  const words = t().winsIn(winner, Math.ceil((plies ?? 0) / 2)) + (certain ? "" : t().unlessRules);
  return html("span", { class: `exact ${winner}` }, words);
}

/** @param {AbortSignal} signal */
async function showKnownMoves(signal) {
  if (!isOpen()) return;
  const game = state.record.gameAt(state.node);
  const [table, book] = await Promise.all([api.tablebase(game, signal), api.book(game, signal)]);
  const rows = table.result
    ? table.moves.map((exact) => drawRow(exact.move, drawResult(exact)))
    : book.moves.map(drawBookMove);
  const heading = table.result
    ? [t().tablebase, drawResult(table)]
    : [rows.length > 0 ? t().bookMoves : t().outOfBook];
  byId("explorer-heading").replaceChildren(...heading);
  const list = byId("known-moves");
  const hadFocus = list.querySelector(":focus-visible");
  list.replaceChildren(...rows);
  if (hadFocus) rows[0]?.focus();
}

export function startExplorer() {
  render(() => [isOpen(), state.node], showKnownMoves);
}
