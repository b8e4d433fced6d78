// Games in: opening, dropping and pasting, and going through the games of a collection.

/** @import { Upload } from "./api.js" */
/** @import { Collection } from "./database.js" */
import * as api from "./api.js";
import { isBackup, restoreBackup } from "./backup.js";
import * as collections from "./collections.js";
import * as database from "./database.js";
import { button, byId, enableIf, find, html, onClick, takesText } from "./dom.js";
import { replaceRecord } from "./game.js";
import { grouped, t } from "./language.js";
import { messageOf, notify } from "./notices.js";
import { continueFromBoard, isWholeGame } from "./pasted-moves.js";
import { GameRecord, newId } from "./record.js";
import { render, state } from "./state.js";

const LARGEST_FILE = 256 * 1024 * 1024;
/** A file of this size takes long enough to need a progress bar. */
const SLOW_FILE = 200 * 1024;

/**
 * A file or a text to open, and what the person has settled about it.
 * @typedef {object} Input
 * @property {File | string} source
 * @property {string} [encoding]
 * @property {boolean} [isNewGame] although it might go on from the board
 * @property {Collection} [replaces]
 */

let loading = new AbortController();

const dialog = () => find("open-dialog", HTMLDialogElement);

/** Whatever was being opened is given up. */
function startLoading() {
  loading.abort();
  loading = new AbortController();
  return loading.signal;
}

/** @type {(file: Collection, index: number, signal?: AbortSignal, news?: string[]) => Promise<void>} */
export async function showGameOf(file, index, signal = startLoading(), news = []) {
  const record = await collections.gameOf(file, index, signal);
  signal.throwIfAborted();
  const { damage = "", warnings = [] } = file.games[index] ?? {};
  const message = [...news, damage, ...warnings].filter(Boolean).join("\n");
  replaceRecord({ record, mode: "analyse", tool: "game" }, message, damage !== "");
}

/** A file that was opened before comes back as it was left. @type {(file: Upload, id: string, signal: AbortSignal) => Promise<void>} */
async function showOnlyGame(file, id, signal) {
  const stored = await collections.storedGame(id);
  if (stored) return replaceRecord({ ...stored, mode: "analyse" }, t().openedAgain);
  const { record: flat, warnings } = await api.importGame(file, signal);
  const { record } = GameRecord.unflatten(flat);
  Object.assign(record.card, { id, isChanged: true });
  const message = [t().opened, ...warnings].join("\n");
  replaceRecord({ record, mode: "analyse" }, message, warnings.length > 0);
}

/** Gives the number of games that it held. @type {(input: Input, signal: AbortSignal) => Promise<number>} */
async function load({ source, encoding, isNewGame, replaces }, signal) {
  const isText = typeof source === "string";
  if (isText && !isNewGame && !isWholeGame(source)) {
    await continueFromBoard(source, signal);
    return 0;
  }
  const original = new Blob([source]);
  if (original.size > SLOW_FILE && !dialog().open) showDialog();
  // A file that cannot be read at all fails again below, where that is put into words.
  if (await isBackup(original).catch(() => false)) {
    await restoreBackup(original);
    notify(t().restored);
    return 0;
  }
  if (original.size > LARGEST_FILE) throw new Error(t().fileTooLarge);
  // A copy, since the file on the disk may change or go.
  const copy = await original.arrayBuffer().catch(() => {
    throw new Error(t().fileUnreadable);
  });
  const file = { bytes: new Blob([copy]), encoding };
  const progress = find("open-progress", HTMLProgressElement);
  progress.hidden = false;
  progress.removeAttribute("value");
  const digest = await collections.digestOfFile(file);
  const stored = await collections.allCollections().catch(() => []);
  const same = stored.find((other) => other.digest === digest);
  const { bytes, games } =
    same ??
    (await collections.readGames(file, signal, (value) => Object.assign(progress, { value })));
  const damaged = games.filter(({ damage }) => damage);
  if (damaged.length === games.length) throw new Error(damaged[0]?.damage);
  if (games.length === 1) {
    await showOnlyGame(file, isText ? newId() : digest, signal);
    return 1;
  }
  const name = same?.name ?? (isText ? t().pastedGames : source.name);
  const added = await collections.addCollection({ name, digest, bytes, games }, replaces ?? same);
  const news = [t().collected(grouped(games.length), damaged.length)];
  await showGameOf(added, 0, signal, news);
  return games.length;
}

/** The ways in which a refused input may yet be opened. @type {(input: Input, error: unknown) => [string, Input][]} */
function remediesFor(input, error) {
  if (!(error instanceof api.Refusal)) return [];
  if (error.answer.readsFromStart) return [[t().openAsNew, { ...input, isNewGame: true }]];
  const { encodings = [] } = error.answer;
  return encodings.map(({ name, sample }) => [`${name} ${sample}`, { ...input, encoding: name }]);
}

/** Why an input was refused, with a button for each remedy. @type {(input: Input, error: unknown) => HTMLElement} */
function drawRefusal(input, error) {
  const name = typeof input.source === "string" ? "" : input.source.name;
  const isEncoding = error instanceof api.Refusal && error.answer.encodings;
  const cause = isEncoding ? t().chooseEncoding : messageOf(error);
  const choices = remediesFor(input, error).map(([words, settled]) =>
    button({}, () => open([settled], refusal), words),
  );
  const refusal = html(
    "div",
    { class: "stack" },
    html("p", { class: "problem" }, `${t().cannotOpen(name)} ${cause}`),
    html("div", { class: "buttons" }, ...choices),
  );
  return refusal;
}

/**
 * Opens each input that can be opened, and tells of each that cannot.
 * @type {(inputs: Input[], remedied?: HTMLElement) => Promise<void>}
 */
export async function open(inputs, remedied) {
  const signal = startLoading();
  const shown = byId("open-problem");
  const refusals = remedied ? [...shown.children].filter((other) => other !== remedied) : [];
  let games = 0;
  for (const input of inputs) {
    games += await load(input, signal).catch((error) => {
      refusals.push(drawRefusal(input, error));
      return 0;
    });
    if (signal.aborted) return;
  }
  byId("open-progress").hidden = true;
  if (games > 0) find("library-search", HTMLInputElement).value = "";
  if (games > 0 && inputs.length > 1) notify(t().collected(grouped(games), 0));
  const [first] = refusals;
  if (!first) return dialog().close();
  const needsDialog = dialog().open || inputs.length > 1 || first.querySelector("button");
  if (!needsDialog) return void notify(first.textContent, { isError: true });
  if (!dialog().open) showDialog();
  shown.replaceChildren(...refusals);
}

/** @param {Iterable<File | string>} sources */
const openAll = (sources) => open([...sources].map((source) => ({ source })));

function showDialog() {
  byId("open-problem").replaceChildren();
  byId("open-progress").hidden = true;
  find("pasted", HTMLTextAreaElement).value = "";
  dialog().showModal();
}

/** Opens the nearest game of the same collection that has not been deleted. @param {number} step */
async function showNeighbour(step) {
  const { source } = state.record.card;
  const file = source && (await collections.collection(source.file));
  if (!source || !file) return;
  let index = source.index + step;
  while (await database.get("removed", `${file.id}.${index}`)) index += step;
  if (file.games[index]) await showGameOf(file, index);
}

/** @param {AbortSignal} signal */
async function renderPlace(signal) {
  const { source } = state.record.card;
  const file = source && (await collections.collection(source.file));
  signal.throwIfAborted();
  byId("place").hidden = !file?.digest;
  if (!source || !file) return;
  const [number, count] = [grouped(source.index + 1), grouped(file.games.length)];
  byId("show-collection").textContent = t().placeIn(file.name, number, count);
  enableIf("previous-game", source.index > 0);
  enableIf("next-game", source.index + 1 < file.games.length);
}

export function startOpening() {
  render(() => [state.record], renderPlace);
  onClick("previous-game", () => showNeighbour(-1));
  onClick("next-game", () => showNeighbour(1));

  const picker = find("file", HTMLInputElement);
  onClick("open", showDialog);
  onClick("choose-file", () => picker.click());
  onClick("load-pasted", () => openAll([find("pasted", HTMLTextAreaElement).value || " "]));
  onClick("cancel-open", () => loading.abort());
  dialog().addEventListener("cancel", ({ target }) => target === dialog() && loading.abort());
  picker.addEventListener("change", () => {
    openAll(picker.files ?? []);
    picker.value = "";
  });

  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (takesText(target) || !clipboardData) return;
    const text = clipboardData.getData("text");
    if (clipboardData.files.length > 0) openAll(clipboardData.files);
    else if (text) openAll([text]);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").hidden = false;
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) byId("drop").hidden = true;
  });
  document.addEventListener("drop", (event) => {
    byId("drop").hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    find("library-dialog", HTMLDialogElement).close();
    openAll(event.dataTransfer.files);
  });
}
