// The names, the result and the comments of a game.

/** @import { Result } from "./api.js" */
import { summaryOf } from "./collections.js";
import { byId, find, html, onClick } from "./dom.js";
import { editRecord } from "./history.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { assign } from "./record.js";
import { render, state, watch } from "./state.js";

const EDITABLE_TAGS = ["Red", "Black", "Event"];
const NOTES = /** @type {const} */ (["comment", "preface"]);

let filledFor = state.node;

function renderDetails() {
  const { record } = state;
  const { red, black, event, date } = summaryOf({ ...record, plies: 0 });
  const about = [event, date].filter(Boolean).join(" · ");
  /** @type {(side: "red" | "black", name?: string) => HTMLElement} */
  const player = (side, name) =>
    html("strong", {}, html("span", { class: `side ${side}` }), name || t()[side]);
  const heading = byId("heading");
  heading.hidden = !(red || black || about);
  heading.replaceChildren(player("red", red), player("black", black), html("small", {}, about));

  find("result", HTMLSelectElement).value = record.result;
  const others = record.tags.filter(([name]) => !EDITABLE_TAGS.includes(name) && record.tag(name));
  byId("other-tags").replaceChildren(
    ...others.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
}

/** A field that is being typed in has its text already, unless the game or the move has changed. */
function fillFields() {
  const { record, node } = state;
  /** @type {(id: string, value: string) => void} */
  const fill = (id, value) => {
    const field = /** @type {HTMLInputElement} */ (byId(id));
    const isTyped = field === document.activeElement && node === filledFor;
    if (!isTyped) field.value = value;
  };
  for (const name of EDITABLE_TAGS) fill(`tag-${name}`, record.tag(name));
  for (const name of NOTES) fill(name, node.notes[name] ?? "");
  filledFor = node;
  const startsVariation = node.parent !== null && node.parent.children[0] !== node;
  byId("preface-field").hidden = !startsVariation && !node.notes.preface;
}

/** @type {(id: string, store: (value: string) => void) => void} */
function onEdit(id, store) {
  const field = /** @type {HTMLInputElement} */ (byId(id));
  field.addEventListener("input", () => editRecord(() => store(field.value), field));
}

export function startDetails() {
  render(() => [state.revision], renderDetails);
  watch(() => [state.revision, state.node], fillFields);
  for (const name of EDITABLE_TAGS)
    onEdit(`tag-${name}`, (text) => state.record.setTag(name, text));
  for (const name of NOTES)
    onEdit(name, (text) => assign(state.node, { notes: { ...state.node.notes, [name]: text } }));
  onEdit("result", (result) => {
    assign(state.record, { result: /** @type {Result} */ (result), played: state.record.end });
  });

  const fen = find("fen", HTMLInputElement);
  watch(
    () => [state.position],
    () => Object.assign(fen, { value: state.position?.fen ?? fen.value }),
  );
  onClick("copy-fen", async () => {
    if (!navigator.clipboard) return fen.select();
    await navigator.clipboard.writeText(fen.value);
    notify(t().copied);
  });
}
