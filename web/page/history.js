// Undo and redo. Each game has a history of its own, for as long as the page is open.

/** @import { SavedGame } from "./saved-game.js" */
import { enableIf, onClick } from "./dom.js";
import { contentOf, revived, savedGame } from "./saved-game.js";
import { revise, state, watch } from "./state.js";

const MOST_STEPS = 200;

/** What the last edit was typed into. @type {unknown} */
let typedInto;

/**
 * Changes the record, as one step to undo. Changes in a row with the same `field` are one step.
 * @template T
 * @param {() => T} change
 * @param {unknown} [field]
 */
export function editRecord(change, field) {
  const { card } = state.record;
  const before = savedGame();
  const outcome = change();
  if (contentOf(savedGame()) !== contentOf(before)) {
    if (!field || field !== typedInto) card.past = [...card.past.slice(-MOST_STEPS), before];
    card.future = [];
    typedInto = field;
    revise();
  }
  return outcome;
}

/** @param {SavedGame} saved */
function show(saved) {
  const game = revived(saved, state.record.card);
  typedInto = undefined;
  // The engine must not at once play again what was just taken back.
  revise({ ...game, paused: Boolean(game.live) && game.live?.turn !== state.human });
}

/** Goes back to an earlier state of this game, as a new step. @param {SavedGame} saved */
export function revertTo(saved) {
  state.record.card.past.push(savedGame());
  show(saved);
}

/** @type {(from: SavedGame[], to: SavedGame[]) => void} */
function step(from, to) {
  const saved = from.pop();
  if (!saved) return;
  to.push(savedGame());
  show(saved);
}

export const undo = () => step(state.record.card.past, state.record.card.future);
export const redo = () => step(state.record.card.future, state.record.card.past);

export function startHistory() {
  onClick("undo", undo);
  onClick("redo", redo);
  watch(
    () => [state.revision],
    () => {
      enableIf("undo", state.record.card.past.length);
      enableIf("redo", state.record.card.future.length);
    },
  );
  document.addEventListener("focusout", () => {
    typedInto = undefined;
  });
}
