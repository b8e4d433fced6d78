// Keeps the game and the settings in the browser. Each tab has a game of its own, in session
// storage; a new tab starts from the game that was changed last, in local storage.

import { t } from "./language.js";
import { notify } from "./notices.js";
import { GameRecord } from "./record.js";
import { defaultSettings, defaultView, state, update, watch } from "./state.js";

const VERSION = 1;
const GAME = "chuhe.game";
const SETTINGS = "chuhe.settings";

/**
 * The values in `source` that `defaults` has a place for.
 * @template {object} T
 * @param {T} defaults
 * @param {any} source
 * @returns {T}
 */
function pick(defaults, source) {
  const entries = Object.entries(defaults).map(([key, value]) => [
    key,
    typeof source[key] === typeof value ? source[key] : value,
  ]);
  return Object.fromEntries(entries);
}

/** @param {any} saved */
function restoreGame(saved) {
  const { record, nodes } = GameRecord.unflatten(saved.record);
  /** @param {number} index */
  const nodeAt = (index) => nodes[index] ?? record.root;
  for (const [index, assessment] of saved.review) nodeAt(index).assessment = assessment;
  const live = saved.live === null ? null : nodeAt(saved.live);
  update({ ...pick(defaultView, saved), record, node: nodeAt(saved.node), live });
}

function savedGame() {
  const { flat, nodes } = state.record.flatten();
  return {
    ...pick(defaultView, state),
    record: flat,
    node: nodes.indexOf(state.node),
    live: state.live && nodes.indexOf(state.live),
    review: nodes.flatMap(({ assessment }, index) => (assessment ? [[index, assessment]] : [])),
  };
}

/**
 * What cannot be read, such as the work of a later version, is set aside and not written over.
 * @param {string} key
 * @param {(saved: any) => void} restore
 */
function load(key, restore) {
  const text = sessionStorage.getItem(key) ?? localStorage.getItem(key);
  if (text === null) return;
  try {
    const saved = JSON.parse(text);
    if (saved.version !== VERSION) throw new Error(`version ${saved.version}`);
    restore(saved);
  } catch {
    localStorage.setItem(`${key}.unread`, text);
    notify(t().unreadSave(`${key}.unread`), { isError: true });
  }
}

let hasWarned = false;

/** Storage may be full, or forbidden. @param {() => void} action */
function tryStorage(action) {
  try {
    action();
  } catch {
    if (!hasWarned) notify(t().cannotSave, { isError: true });
    hasWarned = true;
  }
}

/** @type {(key: string, value: object) => void} */
function save(key, value) {
  const text = JSON.stringify({ version: VERSION, ...value });
  for (const storage of [sessionStorage, localStorage]) storage.setItem(key, text);
}

export function startStorage() {
  tryStorage(() => {
    load(SETTINGS, (saved) => update(pick(defaultSettings, saved)));
    load(GAME, restoreGame);
  });
  watch(
    () => Object.values(pick(defaultSettings, state)),
    () => tryStorage(() => save(SETTINGS, pick(defaultSettings, state))),
  );
  watch(
    () => [state.revision, state.node, state.live, ...Object.values(pick(defaultView, state))],
    () => tryStorage(() => save(GAME, savedGame())),
  );
}
