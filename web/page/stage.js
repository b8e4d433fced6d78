// Ties the board to the state: what it shows, and what a move on it means in each mode.

/** @import { Move } from "./api.js" */
/** @import { Scene } from "./board.js" */
import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, find } from "./dom.js";
import { moveInDraft, paintDraft, startTray } from "./editor.js";
import { explore, positionOf } from "./game.js";
import { moveNumber, moveText, notation, t } from "./language.js";
import { FAULT_MARKS } from "./move-list.js";
import { notify } from "./notices.js";
import { colourOf, endsOf, readFen } from "./placement.js";
import { humanMayMove, playHumanMove } from "./play.js";
import { render, state, watch } from "./state.js";

const mayMove = () => state.mode === "analyse" || (state.mode === "play" && humanMayMove());

/** @param {Move} move */
const submit = (move) => (state.mode === "play" ? playHumanMove(move) : explore([move]));

/** @type {(from: string, to: string | null) => Promise<void>} */
async function moveOnBoard(from, to) {
  if (state.mode === "edit") return moveInDraft(from, to);
  const { node } = state;
  const { legal, check } = await positionOf(node);
  const move = legal.find(({ iccs }) => iccs === `${from}${to}`);
  if (node !== state.node || !mayMove()) return;
  if (move) await submit(move);
  else if (check && to) notify(t().answerCheck);
}

async function moveByText() {
  const input = find("typed-move", HTMLInputElement);
  const { node, record } = state;
  if (!input.value.trim() || !mayMove()) return;
  const text = input.value;
  const { check } = await positionOf(node);
  const move = await api.readMove({ ...record.gameAt(node), text }).catch((error) => {
    if (error instanceof api.OfflineError) throw error;
    byId("move-problem").textContent =
      t().cannotPlay(text.trim(), node.turn) + (check ? ` ${t().answerCheck}` : "");
  });
  if (!move) return;
  input.value = "";
  if (node === state.node) await submit(move);
}

function arrows() {
  const { preview, hint, report, mode, showArrows } = state;
  if (preview) return preview.map((move, ply) => ({ move, kind: ply % 2 ? "reply" : "best" }));
  if (mode === "play") return hint ? [{ move: hint, kind: "best" }] : [];
  const lines = showArrows && report ? report.lines : [];
  return lines
    .flatMap(({ pv: [first] }, rank) =>
      first ? [{ move: first.iccs, kind: rank === 0 ? "best" : "other" }] : [],
    )
    .reverse();
}

function badges() {
  const { shares, node, mode } = state;
  if (shares) {
    return shares.map(({ square, piece, points }) => ({
      square,
      text: String(points).replace("-", "−"),
      kind: `share ${colourOf(piece)}`,
    }));
  }
  const fault = mode === "analyse" && node.fault;
  if (!fault || !node.move) return [];
  return [{ square: endsOf(node.move.iccs)[1], text: FAULT_MARKS[fault], kind: fault }];
}

/** @type {(pieces: Scene["pieces"]) => Scene} */
function sceneOf(pieces) {
  const { flipped, glyphs, node, position } = state;
  const plain = { pieces, flipped, glyphs, notation: notation() };
  if (state.mode === "edit") return { ...plain, check: state.faultyPoint ?? undefined };
  const general = node.turn === "red" ? "K" : "k";
  return {
    ...plain,
    lastMove: node.move?.iccs,
    check: position?.check ? [...pieces].find(([, piece]) => piece === general)?.[0] : undefined,
    legal: position?.legal.map(({ iccs }) => iccs),
    losing: position?.losing,
    arrows: arrows(),
    badges: badges(),
  };
}

/** Tells a screen reader. @param {string} words */
function announce(words) {
  byId("spoken").textContent = words;
}

export function startStage() {
  const board = new Board(find("board", SVGSVGElement), {
    isPainting: () => state.mode === "edit" && state.brush !== "move",
    paint: paintDraft,
    canLift: (letter) =>
      state.mode === "edit" || (mayMove() && colourOf(letter) === state.node.turn),
    move: moveOnBoard,
    announce: (square, letter) => announce(letter ? `${square} ${t().piece(letter)}` : square),
  });
  startTray((event) => board.squareUnder(event));
  let pieces = new Map();
  watch(
    () => [state.node, state.mode, state.draft],
    () => {
      const { mode, draft, record, node } = state;
      pieces = mode === "edit" ? readFen(draft).pieces : record.piecesAt(node);
      if (node.move) announce(`${moveNumber(node.ply - 1)} ${moveText(node.move)}`);
    },
  );
  render(
    () => [
      ...[pieces, state.flipped, state.glyphs, state.position, state.record.live],
      ...[state.report, state.showArrows, state.preview, state.hint, state.shares],
      ...[state.reviewed, state.faultyPoint],
    ],
    () => board.show(sceneOf(pieces)),
  );
  byId("move-form").addEventListener("submit", (event) => {
    event.preventDefault();
    moveByText();
  });
  const typed = byId("typed-move");
  const clearProblem = () => byId("move-problem").replaceChildren();
  typed.addEventListener("input", clearProblem);
  typed.addEventListener("keydown", ({ key }) => key === "Escape" && typed.blur());
  render(() => [state.node], clearProblem);
}
