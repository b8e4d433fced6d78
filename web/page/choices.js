// Groups of radio buttons, and the controls that stand for a setting.

import { html } from "./dom.js";
import { defaultSettings, state, update, watch } from "./state.js";
import { en } from "./words-en.js";

/** @param {string} name */
const inputs = (name) =>
  /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name));

/**
 * Calls `action` with the value of the radio button that is picked from the group `name`.
 * @type {<Value extends string>(name: string, action: (value: Value) => void) => void}
 */
export function onChoice(name, action) {
  for (const input of inputs(name)) {
    input.addEventListener("input", () => action(/** @type {any} */ (input.value)));
  }
}

/** @type {(name: string, value: unknown) => void} */
export function showChoice(name, value) {
  for (const input of inputs(name)) {
    if (input.type === "radio") input.checked = input.value === String(value);
    else if (input.type === "checkbox") input.checked = Boolean(value);
    else input.value = String(value);
  }
}

/** Each of data-options is a value, with its word after a colon if that differs. @param {HTMLElement} place */
function fillGroup(place) {
  const { choice: name, caption, options = "" } = place.dataset;
  const group = caption ? html("div", { class: "choice", "data-label": caption }) : place;
  if (caption) place.append(html("span", { "data-text": caption }), group);
  group.role = "radiogroup";
  for (const [value = "", word = value] of options.split(" ").map((text) => text.split(":"))) {
    const label = html("span", { "data-text": word in en && word }, word);
    group.append(html("label", {}, html("input", { type: "radio", name, value }), label));
  }
}

/** A control that is named after a setting shows it and sets it. */
export function startChoices() {
  for (const place of document.querySelectorAll("div[data-choice]")) {
    fillGroup(/** @type {HTMLElement} */ (place));
  }
  for (const [name, usual] of Object.entries({ ...defaultSettings, tool: state.tool })) {
    const current = () => Object(state)[name];
    watch(
      () => [current()],
      () => showChoice(name, current()),
    );
    onChoice(name, (text) => {
      const value = typeof usual === "number" ? Number(text) : text;
      update({ [name]: typeof usual === "boolean" ? !current() : value });
    });
  }
}
