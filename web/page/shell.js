// The frame of the page: modes, tabs, settings and shortcut keys.

import { onChoice, showChoice } from "./choices.js";
import { byId, find, onClick, takesText } from "./dom.js";
import { leaveEditor, openEditor } from "./editor.js";
import { explore } from "./game.js";
import { redo, undo } from "./history.js";
import { navigation } from "./move-list.js";
import { state, update, watch } from "./state.js";

const flip = () => update({ flipped: !state.flipped });
const showSettings = () => find("settings-dialog", HTMLDialogElement).showModal();

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  ArrowLeft: navigation.previous,
  ArrowRight: navigation.next,
  ArrowUp: navigation.lineAbove,
  ArrowDown: navigation.lineBelow,
  Home: navigation.first,
  End: navigation.last,
  f: flip,
  e: () => update({ mode: "analyse", engineOn: state.mode === "play" || !state.engineOn }),
  b: () =>
    state.mode === "play"
      ? byId("hint").click()
      : explore(state.report?.lines[0]?.pv.slice(0, 1) ?? []),
  m: () => byId("typed-move").focus(),
  "?": showSettings,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey) return;
  if (takesText(target) || document.querySelector("dialog[open]")) return;
  if (state.mode === "edit" && key !== "f" && key !== "?") return;
  const withControl = { z: event.shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (key.startsWith("Arrow") && target instanceof Element && target.matches("[type=radio]"))
    return;
  const action = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
  if (!action) return;
  event.preventDefault();
  action();
}

function renderShell() {
  const { mode, tool, theme } = state;
  Object.assign(document.documentElement.dataset, { mode, theme });
  showChoice("mode", mode);
  for (const element of document.querySelectorAll("[data-in]")) {
    const places = element.getAttribute("data-in")?.split(" ") ?? [];
    element.toggleAttribute("data-away", !places.includes(mode) && !places.includes(tool));
  }
}

export function startShell() {
  watch(() => [state.mode, state.tool, state.theme], renderShell);
  onChoice("mode", (/** @type {typeof state.mode} */ mode) => {
    if (mode === "edit") openEditor();
    else if (state.mode === "edit") leaveEditor(mode);
    else update({ mode, node: (mode === "play" && state.record.live) || state.node });
  });
  onClick("switch-language", () => update({ language: state.language === "zh" ? "en" : "zh" }));
  onClick("settings", showSettings);
  onClick("flip", flip);
  onClick("flip-draft", flip);
  document.addEventListener("keydown", onKey);
  // A double click on such a button is one action.
  document.addEventListener(
    "click",
    (event) => {
      const isOnce = event.target instanceof Element && event.target.closest("[data-once]");
      if (isOnce && event.detail > 1) event.stopPropagation();
    },
    { capture: true },
  );
  // A tab that was clicked lets the focus go, so that the arrow keys still browse the game.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches("[type=radio]:not(:focus-visible)")) {
      target.blur();
    }
  });
}
