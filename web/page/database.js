// The library's store, in IndexedDB: every game, and the files of many games that were opened.

/** @import { Listed } from "./api.js" */
/** @import { Source } from "./record.js" */
/** @import { SavedGame } from "./saved-game.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} writer who wrote it last: one opening of the game, in one tab
 * @property {number} edition counts that writer's changes
 * @property {number} changed in milliseconds since 1970
 * @property {Source | null} source
 * @property {{mode: "play" | "analyse", human: "red" | "black" | "none", flipped: boolean}} view
 * @property {SavedGame} game
 */
/** @typedef {{id: string, name: string, bytes: Blob, encoding?: string, games: Listed[]}} StoredFile */
/** @typedef {{games: Entry, files: StoredFile}} Stores */

const VERSION = 1;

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
  request.onupgradeneeded = () => {
    for (const name of ["games", "files"])
      request.result.createObjectStore(name, { keyPath: "id" });
  };
  return answerTo(request);
}

/**
 * Does some work in one transaction, and waits until that is stored.
 * @template T
 * @param {keyof Stores} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
async function within(name, mode, work) {
  opening ??= open();
  const transaction = (await opening).transaction(name, mode);
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [outcome] = await Promise.all([work(transaction.objectStore(name)), stored]);
  return outcome;
}

/** @type {<N extends keyof Stores>(name: N, id: string) => Promise<Stores[N] | undefined>} */
export const get = (name, id) => within(name, "readonly", (store) => answerTo(store.get(id)));

/** @type {<N extends keyof Stores>(name: N) => Promise<Stores[N][]>} */
export const all = (name) => within(name, "readonly", (store) => answerTo(store.getAll()));

/** @type {<N extends keyof Stores>(name: N, item: Stores[N]) => Promise<unknown>} */
export const put = (name, item) => within(name, "readwrite", (store) => answerTo(store.put(item)));

/** @type {(name: keyof Stores, id: string) => Promise<unknown>} */
export const remove = (name, id) =>
  within(name, "readwrite", (store) => answerTo(store.delete(id)));

/** @param {{writer: string, edition: number}} version */
export const stampOf = ({ writer, edition }) => `${writer} ${edition}`;

/**
 * Stores a game, and gives the id that it got. It takes the place only of the version that it grew
 * from, whose stamp is `base`. If another tab has changed that meanwhile, both games are kept.
 * Doing it twice does no harm.
 * @type {(entry: Entry, base: string) => Promise<string>}
 */
export const keep = (entry, base) =>
  within("games", "readwrite", async (store) => {
    for (let id = entry.id; ; id += `+${entry.writer}`) {
      /** @type {Entry | undefined} */
      const stored = await answerTo(store.get(id));
      const isOwn = stored?.writer === entry.writer;
      if (stored && !isOwn && stampOf(stored) !== base) continue;
      if (!isOwn || stored.edition < entry.edition) await answerTo(store.put({ ...entry, id }));
      return id;
    }
  });
