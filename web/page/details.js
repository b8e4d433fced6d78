// The names, the result and the comments of a game.

/** @import { Result } from "./api.js" */
import { byId, find, html, onClick } from "./dom.js";
import { editRecord } from "./history.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { render, state, watch } from "./state.js";

const EDITABLE_TAGS = ["Red", "Black", "Event"];
const NOTES = /** @type {const} */ (["comment", "preface"]);

function renderDetails() {
  const { record } = state;
  const [red, black, event] = EDITABLE_TAGS.map((name) => record.tag(name));
  const about = [event || record.tag("Title"), record.tag("Date")].filter(Boolean).join(" · ");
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

/** The fields are filled only when they stand for something else, and never while being typed in. */
function fillFields() {
  const { record, node } = state;
  for (const name of EDITABLE_TAGS) find(`tag-${name}`, HTMLInputElement).value = record.tag(name);
  for (const name of NOTES) find(name, HTMLTextAreaElement).value = node.notes[name] ?? "";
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
  watch(() => [state.record, state.node], fillFields);
  for (const name of EDITABLE_TAGS)
    onEdit(`tag-${name}`, (text) => state.record.setTag(name, text));
  for (const name of NOTES)
    onEdit(name, (text) => Object.assign(state.node.notes, { [name]: text }));
  onEdit("result", (result) => {
    state.record.result = /** @type {Result} */ (result);
  });

  const fen = find("fen", HTMLInputElement);
  watch(
    () => [state.position],
    () => Object.assign(fen, { value: state.position?.fen ?? fen.value }),
  );
  onClick("copy-fen", async () => {
    await navigator.clipboard.writeText(fen.value);
    notify(t().copied);
  });
}
