// Keeps the settings, and each change of a game, in the browser.
//
// A tab's own game is in session storage, and a new tab starts from the game that was changed last,
// in local storage. Every game is also in the library. That is written in the background, so until
// a change has arrived there it waits in local storage, where the next page to open finds it.

/** @import { Entry } from "./database.js" */
/** @import { Card, GameNode, GameRecord } from "./record.js" */
import * as database from "./database.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { newCard } from "./record.js";
import { revived, savedGame, upgraded } from "./saved-game.js";
import { defaultSettings, defaultView, pick, revise, state, update, watch } from "./state.js";

const VERSION = 2;
const GAME = "chuhe.game";
const SETTINGS = "chuhe.settings";
const UNSAVED = "chuhe.unsaved.";
/** Saving a game of more moves than this would hold up each key, so it waits for a pause. */
const LARGE_GAME = 1000;
const PAUSE_MS = 700;

/** @typedef {{entry: Entry, base: string}} Change */
/** @typedef {{record: GameRecord, node: GameNode, view: typeof defaultView}} Shown */

/** Storage may be full, or forbidden. @param {() => unknown} action */
function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** @param {object} value */
const textOf = (value) => JSON.stringify({ ...value, version: VERSION });

/**
 * What cannot be read, such as the work of a later version, is set aside and not written over.
 * @param {Storage} storage
 * @param {string} key
 * @param {(saved: any) => unknown} check throws for what cannot be used
 */
function load(storage, key, check = () => {}) {
  const text = storage.getItem(key);
  if (text === null) return undefined;
  try {
    const saved = JSON.parse(text);
    if (![1, VERSION].includes(saved.version)) throw new Error(`version ${saved.version}`);
    if (saved.version === 1 && saved.entry) saved.entry = database.upgradedEntry(saved.entry);
    if (saved.version === 1 && saved.record) Object.assign(saved, upgraded(saved, saved.human));
    check(saved);
    return saved;
  } catch {
    localStorage.setItem(`${key}.unread`, text);
    notify(t().unreadSave(`${key}.unread`), { isError: true });
    return undefined;
  }
}

/** All writes to the library go in order. */
let writing = Promise.resolve();

/** Resolves when the library has every change so far. */
export function settled() {
  saveNow();
  return writing;
}

/** @type {(change: Change, onStored?: (id: string) => void) => void} */
function write(change, onStored) {
  const key = UNSAVED + change.entry.writer;
  const text = textOf(change);
  succeeds(() => localStorage.setItem(key, text));
  writing = writing.then(async () => {
    try {
      const id = await database.keep(change.entry, change.base);
      succeeds(() => localStorage.getItem(key) === text && localStorage.removeItem(key));
      onStored?.(id);
      update({ cannotSave: false });
    } catch {
      update({ cannotSave: true });
    }
  });
}

/** @type {(card: Card, game: Entry["game"], view: typeof defaultView) => void} */
function addToLibrary(card, game, { mode, flipped }) {
  Object.assign(card, { edition: card.edition + 1, isChanged: false });
  const { id, writer, edition, source } = card;
  const view = { mode: mode === "edit" ? "analyse" : mode, flipped };
  const entry = { id, writer, edition, changed: Date.now(), source, view, game };
  write({ entry, base: card.base }, (storedAs) => {
    if (card.id === storedAs) return;
    card.id = storedAs;
    saveSoon();
  });
}

/** @type {(storage: () => Storage, shown: Shown, game: Entry["game"]) => void} */
function saveTabIn(storage, { record: { card }, view }, game) {
  const stamp = card.edition > 0 ? database.stampOf(card) : card.base;
  const head = { ...view, id: card.id, stamp, source: card.source };
  // A game that is too large for here is found again in the library.
  if (!succeeds(() => storage().setItem(GAME, textOf({ ...head, ...game })))) {
    succeeds(() => storage().setItem(GAME, textOf(head)));
  }
}

/** @type {Shown | undefined} */
let unsaved;
/** @type {{record: GameRecord, size: number} | undefined} */
let lastSaved;
let pause = 0;

function saveNow() {
  if (!unsaved) return;
  const { record, node, view } = unsaved;
  const game = savedGame(record, node);
  const isNews = lastSaved && (record.card.isChanged || record !== lastSaved.record);
  if (record.card.isChanged) addToLibrary(record.card, game, view);
  saveTabIn(() => sessionStorage, unsaved, game);
  if (isNews) saveTabIn(() => localStorage, unsaved, game);
  lastSaved = { record, size: game.record.nodes.length };
  unsaved = undefined;
}

function saveSoon() {
  const { record, node } = state;
  if (unsaved?.record !== record) saveNow();
  unsaved = { record, node, view: pick(defaultView, state) };
  clearTimeout(pause);
  if (lastSaved?.record === record && lastSaved.size > LARGE_GAME) {
    pause = setTimeout(saveNow, PAUSE_MS);
  } else saveNow();
}

/** The part of the state that shows a game of the library. @param {Entry} entry */
export function shownFrom(entry) {
  const card = { ...newCard(entry.source), id: entry.id, base: database.stampOf(entry) };
  return { ...entry.view, ...revived(entry.game, card) };
}

/** A name for these bytes. @param {ArrayBuffer | Uint8Array<ArrayBuffer>} bytes */
export async function digestOf(bytes) {
  if (crypto.subtle) return new Uint32Array(await crypto.subtle.digest("SHA-1", bytes)).join("-");
  // A browser keeps its hashes from a host without HTTPS.
  const hashBy = (/** @type {number} */ prime) =>
    new Uint8Array(bytes).reduce((hash, byte) => Math.imul(hash ^ byte, prime) ^ (hash >>> 15), 1);
  return [0x01000193, 0x9e3779b1].map((prime) => hashBy(prime) >>> 0).join("-");
}

/**
 * A game that was saved before there was a library has no id. It gets one from its content, and so
 * enters the library once.
 * @param {any} saved
 */
async function giveId(saved) {
  if (!saved || saved.id) return;
  const { record, review, node, played, seats } = saved;
  const id = await digestOf(new TextEncoder().encode(JSON.stringify([record, review])));
  const card = { ...newCard(), id, writer: id };
  addToLibrary(card, { record, review, node, played, seats }, pick(defaultView, saved));
  Object.assign(saved, { id, stamp: database.stampOf(card) });
}

async function restoreGame() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(UNSAVED))) {
    const change = key.endsWith(".unread") ? undefined : load(localStorage, key);
    if (change) write({ entry: change.entry, base: change.base });
  }
  /** @param {any} saved */
  const check = (saved) => (saved.record || !saved.id) && revived(saved);
  const [own, last] = [sessionStorage, localStorage].map((storage) => load(storage, GAME, check));
  for (const saved of [own, last]) await giveId(saved);
  if (last) succeeds(() => localStorage.setItem(GAME, textOf(last)));
  const saved = own ?? last;
  if (!saved) return;
  const game = saved.record
    ? saved
    : (await settled().then(() => database.get("games", saved.id)))?.game;
  if (!game) return;
  const card = { ...newCard(saved.source), id: saved.id, base: saved.stamp };
  const view = pick(defaultView, saved);
  // Another tab's game is only opened here.
  revise({ ...view, ...revived(game, card), paused: view.paused || !own });
}

/** A tab stores only the settings that were changed in it, so it undoes none of another's. */
function keepSettings() {
  let known = pick(defaultSettings, state);
  watch(
    () => Object.values(pick(defaultSettings, state)),
    () => {
      const settings = pick(defaultSettings, state);
      const changes = Object.entries(settings).filter(
        ([key, value]) => value !== Object(known)[key],
      );
      known = settings;
      succeeds(() => {
        sessionStorage.setItem(SETTINGS, textOf(settings));
        if (changes.length === 0) return;
        const merged = { ...load(localStorage, SETTINGS), ...Object.fromEntries(changes) };
        localStorage.setItem(SETTINGS, textOf(merged));
      });
    },
  );
}

/** Brings back what was saved. Nothing else should start until it has. */
export async function restore() {
  try {
    const settings = load(localStorage, SETTINGS) ?? load(sessionStorage, SETTINGS);
    update(pick(defaultSettings, settings));
    await restoreGame();
  } catch {
    update({ cannotSave: true });
  }
}

export function startStorage() {
  keepSettings();
  watch(
    () => [state.revision, state.reviewed, state.node, ...Object.values(pick(defaultView, state))],
    saveSoon,
  );
  window.addEventListener("pagehide", saveNow);
  window.addEventListener("blur", saveNow);
  document.addEventListener("visibilitychange", saveNow);
}
