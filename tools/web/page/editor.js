// The position editor. Whether a position is possible is for the server to say.

/** @import { Colour } from "./api.js" */
/** @import { Placement } from "./placement.js" */
import * as api from "./api.js";
import { drawPiece } from "./board-art.js";
import { button, byId, enableIf, find, onChoice, onClick, showChoice, svg } from "./dom.js";
import { replaceRecord } from "./game.js";
import { t } from "./language.js";
import { messageOf } from "./notices.js";
import { readFen, START_FEN, shift, writeFen } from "./placement.js";
import { GameRecord } from "./record.js";
import { render, state, update, watch } from "./state.js";

const GENERALS_ONLY = "4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1";

/** @param {(pieces: Placement) => void} change */
function editDraft(change) {
  const { pieces, turn } = readFen(state.draft);
  change(pieces);
  update({ draft: writeFen(pieces, turn) });
}

/** @type {(from: string, to: string | null) => void} */
export function moveInDraft(from, to) {
  editDraft((pieces) => shift(pieces, from, to));
}

/** Uses the brush on a point. False if the brush is for moving pieces. @param {string} square */
export function paintDraft(square) {
  const { brush } = state;
  if (brush === "move") return false;
  editDraft((pieces) => {
    if (brush === "erase" || pieces.get(square) === brush) pieces.delete(square);
    else pieces.set(square, brush);
  });
  return true;
}

export function openEditor() {
  const { record, node } = state;
  update({ mode: "edit", brush: "move", draft: writeFen(record.piecesAt(node), node.turn) });
}

function renderPalette() {
  const brushes = [..."KABNRCPkabnrcp"].map((letter) =>
    button(
      { "data-brush": letter, "aria-label": t().piece(letter), title: t().piece(letter) },
      () => update({ brush: state.brush === letter ? "move" : letter }),
      svg("svg", { viewBox: "-52 -50 104 108" }, drawPiece(letter, state.glyphs)),
    ),
  );
  byId("palette").replaceChildren(...brushes);
}

/** @type {(fen: string, signal?: AbortSignal) => Promise<string | undefined>} */
async function validate(fen, signal) {
  let problem = "";
  let accepted;
  try {
    accepted = (await api.position({ fen, moves: [] }, signal)).fen;
  } catch (error) {
    if (signal?.aborted || error instanceof api.OfflineError) throw error;
    problem = messageOf(error);
  }
  byId("draft-problem").textContent = problem;
  for (const id of ["analyse-draft", "play-draft"]) enableIf(id, accepted);
  return accepted;
}

/** @param {"play" | "analyse"} mode */
async function useDraft(mode) {
  const fen = await validate(state.draft);
  if (!fen) return;
  const record = new GameRecord(fen);
  const sides = mode === "play" ? { human: record.root.turn } : {};
  replaceRecord(record, { mode, ...sides }, t().positionSet);
}

export function startEditor() {
  const fenField = find("draft-fen", HTMLInputElement);
  render(() => [state.glyphs], renderPalette);
  render(
    () => [state.brush, state.glyphs],
    () => {
      showChoice("brush", state.brush);
      for (const brush of byId("palette").querySelectorAll("button")) {
        brush.setAttribute("aria-pressed", String(brush.dataset.brush === state.brush));
      }
    },
  );
  watch(
    () => [state.mode, state.draft],
    async (signal) => {
      if (state.mode !== "edit") return;
      fenField.value = state.draft;
      showChoice("turn", readFen(state.draft).turn);
      await validate(state.draft, signal);
    },
  );
  fenField.addEventListener("change", async () => {
    update({ draft: (await validate(fenField.value)) ?? state.draft });
  });
  onChoice("brush", (brush) => update({ brush }));
  onChoice("turn", (/** @type {Colour} */ turn) =>
    update({ draft: writeFen(readFen(state.draft).pieces, turn) }),
  );
  onClick("draft-start", () => update({ draft: START_FEN }));
  onClick("draft-clear", () => update({ draft: GENERALS_ONLY }));
  onClick("analyse-draft", () => useDraft("analyse"));
  onClick("play-draft", () => useDraft("play"));
}
