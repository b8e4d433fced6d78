// The library's store, in IndexedDB.

/** @import { Result } from "./api.js" */
/** @import { Source } from "./record.js" */
/** @import { SavedGame } from "./saved-game.js" */
import { t } from "./language.js";
import { notify } from "./notices.js";
import { upgraded } from "./saved-game.js";

/**
 * A game that was played, opened by itself, or changed.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} writer who wrote it last: one opening of the game, in one tab
 * @property {number} edition counts that writer's changes
 * @property {number} changed in milliseconds since 1970
 * @property {Source | null} source
 * @property {{mode: "play" | "analyse", flipped: boolean}} view
 * @property {SavedGame} game
 */
/**
 * What a list shows of a game. `words` are the values of all its tags.
 * @typedef {{red: string, black: string, event: string, date: string, moves: number, result: Result,
 *   words: string}} Summary
 */
/**
 * The games of a file. It never changes: game N has the id "ID.N", and an entry with that id takes
 * its place. One of version 1 has no digest, and still holds the file's own bytes and only titles.
 * @typedef {object} Collection
 * @property {string} id
 * @property {string} name
 * @property {string} [digest] of the file, by which it is known again
 * @property {Blob} bytes the games as PGN, one after another
 * @property {(Summary & {end: number, damage: string, warnings: string[]})[]} games
 */
/** `removed` are the games that were deleted from collections. @typedef {{games: Entry, files: Collection, removed: {id: string}}} Stores */
/** @typedef {{[Name in keyof Stores]: Stores[Name][]}} Library */

const VERSION = 2;
const STORES = ["games", "files", "removed"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open("chuhe", VERSION);
  request.onblocked = () => notify(t().closeOldTabs, { isError: true });
  request.onupgradeneeded = async () => {
    for (const name of STORES.filter((name) => !request.result.objectStoreNames.contains(name))) {
      request.result.createObjectStore(name, { keyPath: "id" });
    }
    const games = request.transaction?.objectStore("games");
    for (const old of games ? await answerTo(games.getAll()) : []) games?.put(upgradedEntry(old));
  };
  const database = await answerTo(request);
  database.onversionchange = () => database.close();
  return database;
}

/** From version 1. @type {(old: any) => Entry} */
export const upgradedEntry = ({ view: { human, ...view }, game, ...rest }) => ({
  ...rest,
  view,
  game: upgraded(game, human),
});

/**
 * Does some work in one transaction, and waits until that is stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<keyof Stores, IDBObjectStore>) => Promise<T>} work
 */
async function within(mode, work) {
  opening ??= open();
  const transaction = (await opening).transaction(STORES, mode);
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
  const [outcome] = await Promise.all([work(Object(stores)), stored]);
  return outcome;
}

/** @type {<N extends keyof Stores>(name: N, id: string) => Promise<Stores[N] | undefined>} */
export const get = (name, id) => within("readonly", (stores) => answerTo(stores[name].get(id)));

/** @type {<N extends keyof Stores>(name: N) => Promise<Stores[N][]>} */
export const all = (name) => within("readonly", (stores) => answerTo(stores[name].getAll()));

/** @type {(name: keyof Stores) => Promise<string[]>} */
export const ids = (name) =>
  within("readonly", async (stores) => (await answerTo(stores[name].getAllKeys())).map(String));

/**
 * Deletes an item, and gives it as it then was, for putBack().
 * @type {<N extends "games" | "files">(name: N, id: string, isOfCollection?: boolean) => Promise<Stores[N][]>}
 */
export const take = (name, id, isOfCollection) =>
  within("readwrite", async (stores) => {
    const taken = await answerTo(stores[name].getAll(id));
    stores[name].delete(id);
    if (isOfCollection) stores.removed.put({ id });
    return taken;
  });

/**
 * Adds to the library, all or nothing, and writes over no game: one that has changed meanwhile is
 * kept in both forms. The games and the collections whose ids are `undeleted` show all
 * that was deleted of them, but for `removed`.
 * @type {(items: Partial<Library>, undeleted?: string[]) => Promise<void>}
 */
export const putBack = ({ games = [], files = [], removed = [] }, undeleted = []) =>
  within("readwrite", async (stores) => {
    for (const file of files) stores.files.put(file);
    for (const id of undeleted) stores.removed.delete(IDBKeyRange.bound(id, `${id}.~`));
    for (const item of removed) stores.removed.put(item);
    for (const entry of games) {
      const stored = await answerTo(stores.games.get(entry.id));
      const isOther = stored && stampOf(stored) !== stampOf(entry);
      stores.games.put(isOther ? { ...entry, id: `${entry.id}+${stampOf(entry)}` } : entry);
    }
  });

/** @param {{writer: string, edition: number}} version */
export const stampOf = ({ writer, edition }) => `${writer} ${edition}`;

/**
 * Stores a game, and gives the id that it got. It takes the place only of the version that it grew
 * from, whose stamp is `base`. If another tab has changed that meanwhile, both games are kept.
 * Doing it twice does no harm.
 * @type {(entry: Entry, base: string) => Promise<string>}
 */
export const keep = (entry, base) =>
  within("readwrite", async ({ games: store }) => {
    for (let id = entry.id; ; id += `+${entry.writer}`) {
      /** @type {Entry | undefined} */
      const stored = await answerTo(store.get(id));
      const isOwn = stored?.writer === entry.writer;
      if (stored && !isOwn && stampOf(stored) !== base) continue;
      if (!isOwn || stored.edition < entry.edition) await answerTo(store.put({ ...entry, id }));
      return id;
    }
  });
