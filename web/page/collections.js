// A file of games as a collection in the library.

/** @import { Listed, Upload } from "./api.js" */
/** @import { Collection, Summary } from "./database.js" */
import * as api from "./api.js";
import * as database from "./database.js";
import { t } from "./language.js";
import { GameRecord, newCard, tagIn } from "./record.js";
import { digestOf, settled, shownFrom } from "./storage.js";

/** A collection never changes, and a large one is slow to fetch. @type {Map<string, Collection>} */
const known = new Map();

/** @type {(game: Pick<Listed, "tags" | "result" | "plies">) => Summary} */
export const summaryOf = ({ tags, result, plies }) => ({
  red: tagIn(tags, "Red"),
  black: tagIn(tags, "Black"),
  event: [...new Set([tagIn(tags, "Title"), tagIn(tags, "Event")])].filter(Boolean).join(" · "),
  date: tagIn(tags, "Date"),
  moves: Math.ceil(plies / 2),
  result,
  words: tags.map(([, value]) => value).join(" "),
});

/** The same bytes in another encoding are other games. @param {Upload} file */
export const digestOfFile = async ({ bytes, encoding = "" }) =>
  (await digestOf(await bytes.arrayBuffer())) + encoding;

/**
 * Reads a whole file once, so that any of its games opens at once ever after.
 * @type {(file: Upload, signal?: AbortSignal, onProgress?: (share: number) => void) => Promise<Pick<Collection, "bytes" | "games">>}
 */
export async function readGames(file, signal, onProgress) {
  const encoder = new TextEncoder();
  const games = [];
  const parts = [];
  let end = 0;
  for await (const part of api.listGames(file, signal)) {
    const texts = part.games.map(({ pgn }) => encoder.encode(pgn));
    for (const [index, game] of part.games.entries()) {
      end += texts[index]?.length ?? 0;
      games.push({ ...summaryOf(game), end, damage: game.damage, warnings: game.warnings });
    }
    parts.push(new Blob(texts));
    onProgress?.(part.done);
  }
  return { bytes: new Blob(parts), games };
}

/**
 * Stores a collection with all its games. It takes the place of `old`, whose changed games stay its
 * own if they are numbered as before.
 * @type {(read: Required<Omit<Collection, "id">>, old?: Collection) => Promise<Collection>}
 */
export async function addCollection(read, old) {
  const id = old?.games.length === read.games.length ? old.id : read.digest;
  const file = { ...read, id };
  await database.putBack({ files: [file] }, [id]).catch(() => {
    throw new Error(t().cannotSave);
  });
  if (old && old.id !== id) await database.take("files", old.id);
  known.set(id, file);
  return file;
}

/** One of version 1 is read anew. If that is refused, it stays as it is. @param {string} id */
export async function collection(id) {
  const file = known.get(id) ?? (await database.get("files", id));
  if (file?.digest) known.set(id, file);
  if (!file || file.digest) return file;
  const read = await readGames(file).catch(() => undefined);
  if (!read) return file;
  return addCollection({ ...read, name: file.name, digest: await digestOfFile(file) }, file);
}

export async function allCollections() {
  const files = await Promise.all((await database.ids("files")).map(collection));
  return files.flatMap((file) => file ?? []).sort((a, b) => a.name.localeCompare(b.name));
}

/** Where a game lies in its collection's bytes. @type {(file: Collection, index: number) => [number, number]} */
export const spanOf = ({ games }, index) => [games[index - 1]?.end ?? 0, games[index]?.end ?? 0];

/** The game of the library with this id as it was left, if there is one. @param {string} id */
export async function storedGame(id) {
  await settled();
  const entry = await database.get("games", id).catch(() => undefined);
  return entry && shownFrom(entry);
}

/** A game of a collection as it was left, or else as its file had it. @type {(file: Collection, index: number, signal: AbortSignal) => Promise<GameRecord>} */
export async function gameOf(file, index, signal) {
  const id = `${file.id}.${index}`;
  const stored = await storedGame(id);
  if (stored) return stored.record;
  const bytes = file.bytes.slice(...spanOf(file, index));
  const { record } = GameRecord.unflatten((await api.importGame({ bytes }, signal)).record);
  record.card = { ...newCard({ file: file.id, index }), id };
  return record;
}
