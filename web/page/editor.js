// The position editor. Whether a position is possible is for the server to say.

/** @import { Colour } from "./api.js" */
/** @import { Placement } from "./placement.js" */
import * as api from "./api.js";
import { drawPiece } from "./board-art.js";
import { onChoice, showChoice } from "./choices.js";
import { button, byId, enableIf, find, onClick, svg } from "./dom.js";
import { replaceRecord } from "./game.js";
import { t } from "./language.js";
import { beginGame } from "./new-game.js";
import { notify } from "./notices.js";
import { readFen, START_FEN, shift, writeFen } from "./placement.js";
import { GameRecord } from "./record.js";
import { render, state, update } from "./state.js";

/** The draft as it was when the editor was opened. Only work done since then is taken on leaving. */
let draftAtOpening = "";

/** @type {(pieces: Placement, turn?: Colour) => void} */
function setDraft(pieces, turn = readFen(state.draft).turn) {
  update({ draft: writeFen(pieces, turn), draftChanged: true });
}

/** @param {(pieces: Placement) => unknown} change */
function editDraft(change) {
  const { pieces } = readFen(state.draft);
  change(pieces);
  setDraft(pieces);
}

/** @type {(from: string, to: string | null) => void} */
export function moveInDraft(from, to) {
  editDraft((pieces) => shift(pieces, from, to));
}

/** Uses the brush on a point. @param {string} square */
export function paintDraft(square) {
  const { brush } = state;
  editDraft((pieces) => {
    if (brush === "erase" || pieces.get(square) === brush) pieces.delete(square);
    else pieces.set(square, brush);
  });
}

export function openEditor() {
  const { record, node, draft, draftChanged } = state;
  const shown = draftChanged ? draft : writeFen(record.piecesAt(node), node.turn);
  draftAtOpening = shown;
  update({ mode: "edit", brush: "move", draft: shown });
}

function discardDraft() {
  update({ draftChanged: false });
  openEditor();
}

/** Lets a piece be dragged from the tray. @param {(event: PointerEvent) => string | null} squareUnder */
export function startTray(squareUnder) {
  byId("palette").addEventListener("pointerdown", (down) => {
    const source = down.target instanceof Element ? down.target.closest("button") : null;
    const [letter, figure] = [source?.dataset.brush, source?.querySelector("svg")];
    if (!letter || !figure) return;
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      figure.style.translate = `${clientX - down.clientX}px ${clientY - down.clientY}px`;
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      dragging.abort();
      figure.style.translate = "";
      const square = event.type === "pointerup" && squareUnder(event);
      if (square) editDraft((pieces) => pieces.set(square, letter));
    };
    document.addEventListener("pointermove", follow, options);
    document.addEventListener("pointerup", drop, options);
    document.addEventListener("pointercancel", drop, options);
  });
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

/**
 * Says what is wrong with a FEN, if anything. Nothing comes back for a text that is no FEN.
 * @type {(fen: string, signal?: AbortSignal) => Promise<api.Setup | undefined>}
 */
async function validate(fen, signal) {
  const setup = await api.setup(fen, signal).catch((error) => {
    if (signal?.aborted || error instanceof api.OfflineError) throw error;
    return undefined;
  });
  const problem = setup?.problem;
  byId("draft-problem").textContent = !setup ? t().notAFen : problem ? t().problem(problem) : "";
  update({ faultyPoint: problem?.square ?? null });
  for (const id of ["analyse-draft", "play-draft"]) enableIf(id, setup?.fen);
  return setup;
}

/** The field counts, for it may have been typed in since the board last changed. @param {"play" | "analyse"} mode */
async function useDraft(mode) {
  const fen = (await validate(find("draft-fen", HTMLInputElement).value))?.fen;
  if (!fen) return false;
  const record = new GameRecord(fen);
  update({ draftChanged: false });
  record.card.isChanged = fen !== START_FEN;
  if (mode === "play") beginGame({ human: record.root.turn, level: state.level }, fen);
  else replaceRecord({ record, mode }, t().positionSet);
  return true;
}

/** A position that cannot be used yet waits in the editor. @param {"play" | "analyse"} mode */
export async function leaveEditor(mode) {
  const { draftChanged, record } = state;
  const isWorkedOn = draftChanged && find("draft-fen", HTMLInputElement).value !== draftAtOpening;
  if (isWorkedOn && (await useDraft(mode))) return;
  update({ mode, node: (mode === "play" && record.live) || state.node });
  if (isWorkedOn) notify(t().draftKept);
}

export function startEditor() {
  const fenField = find("draft-fen", HTMLInputElement);
  /** What the typed FEN has put on the board. The field keeps it as typed, with its counters. */
  let typedDraft = "";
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
  render(
    () => [state.mode, state.draft],
    async (signal) => {
      if (state.mode !== "edit") return;
      if (state.draft !== typedDraft) fenField.value = state.draft;
      typedDraft = "";
      showChoice("turn", readFen(state.draft).turn);
      await validate(state.draft, signal);
    },
  );
  let typing = new AbortController();
  fenField.addEventListener("input", async () => {
    typing.abort();
    typing = new AbortController();
    update({ draftChanged: true });
    const setup = await validate(fenField.value, typing.signal);
    if (!setup) return;
    setDraft(new Map(setup.pieces.map(({ square, piece }) => [square, piece])), setup.turn);
    typedDraft = state.draft;
  });
  onChoice("brush", (brush) => update({ brush }));
  onChoice("turn", (/** @type {Colour} */ turn) => setDraft(readFen(state.draft).pieces, turn));
  onClick("draft-start", () => setDraft(readFen(START_FEN).pieces, "red"));
  onClick("draft-clear", () => setDraft(new Map(Object.entries({ e9: "k", d0: "K" }))));
  onClick("discard-draft", discardDraft);
  render(
    () => [state.draftChanged],
    () => enableIf("discard-draft", state.draftChanged),
  );
  onClick("analyse-draft", () => useDraft("analyse"));
  onClick("play-draft", () => useDraft("play"));
}
