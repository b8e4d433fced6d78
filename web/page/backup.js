// The whole library and the settings as one file: a line of JSON, and then the bytes of each
// collection.

/** @import { Collection } from "./database.js" */
import * as database from "./database.js";
import { t } from "./language.js";
import { revived } from "./saved-game.js";
import { defaultSettings, pick, state, update } from "./state.js";
import { settled } from "./storage.js";

const VERSION = 1;
const SIGNATURE = '{"chuheBackup":';

export async function backup() {
  await settled();
  const files = await database.all("files");
  const head = {
    chuheBackup: VERSION,
    settings: pick(defaultSettings, state),
    games: await database.all("games"),
    removed: await database.all("removed"),
    files: files.map((file) => ({ ...file, bytes: file.bytes.size })),
  };
  return new Blob([`${JSON.stringify(head)}\n`, ...files.map(({ bytes }) => bytes)]);
}

/** @param {Blob} file */
export const isBackup = async (file) =>
  (await file.slice(0, SIGNATURE.length).text()) === SIGNATURE;

/** Throws unless all of it can be used. @param {Blob} file */
async function readBackup(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (head.chuheBackup !== VERSION) throw new Error(`version ${head.chuheBackup}`);
  for (const stored of head.files) {
    const start = end;
    end += stored.bytes;
    stored.bytes = new Blob([bytes.subarray(start, end)]);
  }
  if (end !== file.size) throw new Error(`${file.size} bytes of ${end}`);
  for (const { game } of head.games) revived(game);
  const items = [...head.games, ...head.files, ...head.removed];
  if (items.some(({ id }) => typeof id !== "string")) throw new Error("an item has no id");
  return head;
}

/** Brings back all that a backup holds. What has been added or changed since stays too. @param {Blob} file */
export async function restoreBackup(file) {
  const library = await readBackup(file).catch((error) => {
    throw new Error(t().badBackup(error.message));
  });
  await settled();
  await database.putBack(
    library,
    library.files.map((/** @type {Collection} */ { id }) => id),
  );
  update(pick(defaultSettings, library.settings));
}
