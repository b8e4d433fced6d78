// Undo and redo of a person's edits. Each game has a history of its own, for as long as the page is
// open. Play and reviews are not edits, so no undo can reach them.

/** @import { Step } from "./record.js" */
import { enableIf, onClick } from "./dom.js";
import { assign, journalOf } from "./record.js";
import { revise, state, watch } from "./state.js";

const MOST_STEPS = 200;

/** What the last edit was typed into. @type {unknown} */
let typedInto;

/**
 * Changes the record, as one step to undo. Changes in a row with the same `field` are one step.
 * @type {(change: () => unknown, field?: unknown) => void}
 */
export function editRecord(change, field) {
  const { record, node } = state;
  const { card } = record;
  const journal = journalOf(change);
  if (journal.length === 0) return;
  const last = card.past.at(-1);
  if (field && field === typedInto && last?.node === node) last.journal.push(...journal);
  else card.past = [...card.past.slice(1 - MOST_STEPS), { journal, node }];
  Object.assign(card, { future: [], isChanged: true });
  typedInto = field;
  revise();
}

/** Changes the record by play. Earlier edits were made to another game, and can no longer be undone. @param {() => unknown} change */
export function recordPlay(change, isWorthKeeping = true) {
  const { card } = state.record;
  change();
  Object.assign(card, { past: [], future: [], isChanged: card.isChanged || isWorthKeeping });
  revise();
}

/** @type {(from: Step[], to: Step[]) => void} */
function takeStep(from, to) {
  const step = from.pop();
  if (!step) return;
  const journal = journalOf(() => {
    for (const [target, values] of step.journal.toReversed()) assign(target, values);
  });
  to.push({ journal, node: state.node });
  typedInto = undefined;
  state.record.card.isChanged = true;
  revise({ node: step.node, paused: true });
}

export const undo = () => takeStep(state.record.card.past, state.record.card.future);
export const redo = () => takeStep(state.record.card.future, state.record.card.past);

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
