// Keeps the settings, and each change of a game, in the browser.
//
// A tab's own game is in session storage, and a new tab starts from the game that was changed last,
// in local storage. Every game is also in the library. That is written in the background, so until
// a change has arrived there it waits in local storage, where the next page to open finds it.

/** @import { Entry } from "./database.js" */
/** @import { Card } from "./record.js" */
import * as database from "./database.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { START_FEN } from "./placement.js";
import { newCard } from "./record.js";
import { contentOf, revived, savedGame } from "./saved-game.js";
import { defaultSettings, defaultView, revise, state, update, watch } from "./state.js";

const VERSION = 1;
const GAME = "chuhe.game";
const SETTINGS = "chuhe.settings";
const UNSAVED = "chuhe.unsaved.";

/** @typedef {{entry: Entry, base: string}} Change */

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
    typeof source?.[key] === typeof value ? source[key] : value,
  ]);
  return Object.fromEntries(entries);
}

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
const textOf = (value) => JSON.stringify({ version: VERSION, ...value });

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
    if (saved.version !== VERSION) throw new Error(`version ${saved.version}`);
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
export const settled = () => writing;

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
function addToLibrary(card, game, { mode, human, flipped }) {
  const { record } = game;
  const isBlank = record.nodes.length + record.tags.length === 0 && !record.notes.comment;
  if (isBlank && record.fen === START_FEN && !card.base && card.edition === 0) return;
  card.edition += 1;
  const { id, writer, edition, source } = card;
  const view = { mode: mode === "edit" ? "analyse" : mode, human, flipped };
  const entry = { id, writer, edition, changed: Date.now(), source, view, game };
  write({ entry, base: card.base }, (storedAs) => {
    card.id = storedAs;
    if (card === state.record.card) saveTab();
  });
}

/** @type {(storage: () => Storage, game: Entry["game"]) => void} */
function saveTabIn(storage, game) {
  const { card } = state.record;
  const stamp = card.edition > 0 ? database.stampOf(card) : card.base;
  const head = { ...pick(defaultView, state), id: card.id, stamp, source: card.source };
  // A game that is too large for here is found again in the library.
  if (!succeeds(() => storage().setItem(GAME, textOf({ ...head, ...game })))) {
    succeeds(() => storage().setItem(GAME, textOf(head)));
  }
}

const saveTab = () => saveTabIn(() => sessionStorage, savedGame());

/** @type {Card | undefined} */
let lastCard;

function saveGame() {
  const { card } = state.record;
  const game = savedGame();
  const content = contentOf(game);
  const hasChanged = content !== card.content;
  if (hasChanged) addToLibrary(card, game, state);
  card.content = content;
  saveTabIn(() => sessionStorage, game);
  if (lastCard && (hasChanged || card !== lastCard)) saveTabIn(() => localStorage, game);
  lastCard = card;
}

/** The card for a game of the library. @param {Entry} entry */
export const cardOf = (entry) => ({
  ...newCard(entry.source),
  id: entry.id,
  base: database.stampOf(entry),
  content: contentOf(entry.game),
});

/**
 * A game of the release has no id. It gets one from its content, and so enters the library once.
 * @param {any} saved
 */
async function migrate(saved) {
  if (!saved || saved.id) return;
  const digest = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(contentOf(saved)));
  const id = new Uint32Array(digest).join("-");
  const card = { ...newCard(), id, writer: id };
  const { record, review, node, live } = saved;
  addToLibrary(card, { record, review, node, live }, pick(defaultView, saved));
  Object.assign(saved, { id, stamp: card.edition > 0 ? database.stampOf(card) : "" });
}

async function restoreGame() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(UNSAVED))) {
    const change = key.endsWith(".unread") ? undefined : load(localStorage, key);
    if (change) write({ entry: change.entry, base: change.base });
  }
  /** @param {any} saved */
  const check = (saved) => (saved.record || !saved.id) && revived(saved);
  const [own, last] = [sessionStorage, localStorage].map((storage) => load(storage, GAME, check));
  for (const saved of [own, last]) await migrate(saved);
  if (last) succeeds(() => localStorage.setItem(GAME, textOf(last)));
  const saved = own ?? last;
  if (!saved) return;
  const game = saved.record
    ? saved
    : (await settled().then(() => database.get("games", saved.id)))?.game;
  if (!game) return;
  const card = { ...newCard(saved.source), id: saved.id, base: saved.stamp };
  revise({ ...pick(defaultView, saved), ...revived(game, card) });
  card.content = contentOf(savedGame());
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
    () => [
      ...[state.revision, state.reviewed, state.node, state.live],
      ...Object.values(pick(defaultView, state)),
    ],
    saveGame,
  );
}
