// Games in: opening, dropping and pasting, and picking a game of a file.

/** @import { Listed } from "./api.js" */
/** @import { StoredFile } from "./database.js" */
import * as api from "./api.js";
import * as database from "./database.js";
import { button, byId, find, html, onClick, takesText } from "./dom.js";
import { explore, replaceRecord } from "./game.js";
import { grouped, t } from "./language.js";
import { messageOf, notify } from "./notices.js";
import { START_FEN, writeFen } from "./placement.js";
import { GameRecord, newCard } from "./record.js";
import { revived } from "./saved-game.js";
import { render, state, update, watch } from "./state.js";
import { cardOf, settled } from "./storage.js";

const LARGEST_FILE = 16 * 1024 * 1024;
/** A file of this size takes long enough to need a progress bar. */
const SLOW_FILE = 200 * 1024;
/** A longer list would make the page slow, and is searched and not read. */
export const MOST_LISTED = 300;

/** The file that the game on the board came from. @type {StoredFile | undefined} */
let shownFile;
let loading = new AbortController();

const dialog = () => find("open-dialog", HTMLDialogElement);

/** The items whose text has each word of `query`. @type {<T>(items: T[], query: string, textOf: (item: T) => string) => T[]} */
export function matching(items, query, textOf) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
}

/** Whatever was being opened is given up. */
function startLoading() {
  loading.abort();
  loading = new AbortController();
  return loading.signal;
}

/**
 * Shows a game of a file, as it was left if it has been shown before.
 * @type {(file: StoredFile, index: number, signal?: AbortSignal) => Promise<void>}
 */
export async function pickFrom(file, index, signal = startLoading()) {
  const isMany = file.games.length > 1;
  const id = `${file.id}.${index}`;
  await settled();
  const edited = await database.get("games", id).catch(() => undefined);
  let record = edited && revived(edited.game, cardOf(edited)).record;
  /** @type {string[]} */
  let warnings = [];
  if (!record) {
    const imported = await api.importGame(file, index, signal);
    record = GameRecord.unflatten(imported.record).record;
    record.card = { ...newCard(isMany ? { file: file.id, index } : null), id };
    warnings = imported.warnings;
  }
  signal.throwIfAborted();
  shownFile = file;
  const message = [t().opened(file.games.length), ...warnings].join("\n");
  const tool = isMany ? "game" : state.tool;
  replaceRecord(record, { mode: "analyse", tool }, message, warnings.length > 0);
}

/**
 * Plays bare moves from the board, if they are legal there and not numbered as another game's.
 * @type {(text: string, signal: AbortSignal) => Promise<boolean>}
 */
async function continuesGame(text, signal) {
  const { record, node, mode } = state;
  const number = text.match(/^\s*(\d+)\s*[.…]/)?.[1];
  const isElsewhere = number !== undefined && Number(number) !== Math.floor(node.ply / 2) + 1;
  const isStart = writeFen(record.piecesAt(node), node.turn) === START_FEN;
  if (isStart || isElsewhere || mode === "edit") return false;
  const moves = await api.readLine({ ...record.gameAt(node), text }, signal).catch(() => []);
  signal.throwIfAborted();
  if (moves.length === 0 || node !== state.node) return false;
  update({ mode: "analyse" });
  explore(moves);
  notify(t().movesPlayed);
  return true;
}

/** @type {(input: File | string, encoding: string, signal: AbortSignal) => Promise<void>} */
async function load(input, encoding, signal) {
  if (typeof input === "string" && (await continuesGame(input, signal))) return;
  const original = new Blob([input]);
  if (original.size > LARGEST_FILE) throw new Error(t().fileTooLarge);
  if (original.size > SLOW_FILE && !dialog().open) showDialog();
  // A copy, since the file on the disk may change or go.
  const copy = await original.arrayBuffer().catch(() => {
    throw new Error(t().fileUnreadable);
  });
  const bytes = new Blob([copy]);
  const progress = find("open-progress", HTMLProgressElement);
  Object.assign(progress, { hidden: false, value: 0 });
  /** @type {Listed[]} */
  const games = [];
  for await (const part of api.listGames({ bytes, encoding }, signal)) {
    games.push(...part.games);
    progress.value = part.done;
  }
  const name = typeof input === "string" ? "" : input.name;
  const file = { id: crypto.randomUUID(), name, bytes, encoding, games };
  await pickFrom(file, 0, signal);
  if (games.length > 1) await database.put("files", file).catch(() => update({ cannotSave: true }));
}

/** As load(), with a refusal shown in the dialog if that is open. @param {File | string | undefined} input */
async function open(input, encoding = "") {
  if (!input) return;
  const signal = startLoading();
  byId("encodings").replaceChildren();
  try {
    await load(input, encoding, signal);
    dialog().close();
  } catch (error) {
    if (signal.aborted) return;
    const choices = (error instanceof api.Refusal && error.answer.encodings) || [];
    if (choices.length > 0 && !dialog().open) showDialog();
    for (const { name, sample } of choices) {
      byId("encodings").append(
        button({}, () => open(input, name), html("small", {}, name), ` ${sample}`),
      );
    }
    const cause =
      error instanceof api.OfflineError
        ? t().offline
        : choices.length > 0
          ? t().chooseEncoding
          : messageOf(error);
    const message = `${t().cannotOpen} ${cause}`;
    if (dialog().open) byId("open-problem").textContent = message;
    else notify(message, { isError: true });
  } finally {
    if (signal === loading.signal) byId("open-progress").hidden = true;
  }
}

function showDialog() {
  for (const id of ["open-problem", "encodings"]) byId(id).replaceChildren();
  find("pasted", HTMLTextAreaElement).value = "";
  dialog().showModal();
}

function renderGameChoice() {
  const { source } = state.record.card;
  const games = source && shownFile?.id === source.file ? shownFile.games : [];
  byId("game-choice").hidden = games.length < 2;
  const titles = games.map(({ title }, index) => ({ index, text: `${index + 1}. ${title}` }));
  const found = matching(titles, find("game-search", HTMLInputElement).value, ({ text }) => text);
  const place = found.findIndex(({ index }) => index === source?.index);
  const listed = found.slice(Math.max(0, place - MOST_LISTED / 2)).slice(0, MOST_LISTED);
  const select = find("games", HTMLSelectElement);
  select.replaceChildren(
    ...listed.map(({ index, text }) => html("option", { value: index }, text)),
  );
  select.value = String(source?.index);
  byId("games-count").textContent = t().shown(grouped(listed.length), grouped(games.length));
}

function startGameChoice() {
  const select = find("games", HTMLSelectElement);
  select.addEventListener("change", () => {
    // So that the arrow keys go through the game that was picked, and not through the file.
    select.blur();
    if (shownFile) pickFrom(shownFile, Number(select.value));
  });
  byId("game-search").addEventListener("input", renderGameChoice);
  render(() => [state.record], renderGameChoice);
  watch(
    () => [state.record.card.source?.file],
    async (signal) => {
      const id = state.record.card.source?.file;
      if (!id || id === shownFile?.id) return;
      const file = await database.get("files", id);
      signal.throwIfAborted();
      shownFile = file;
      renderGameChoice();
    },
  );
}

export function startOpening() {
  startGameChoice();
  const picker = find("file", HTMLInputElement);
  onClick("open", showDialog);
  onClick("choose-file", () => picker.click());
  onClick("load-pasted", () => open(find("pasted", HTMLTextAreaElement).value || " "));
  onClick("cancel-open", () => loading.abort());
  dialog().addEventListener("cancel", ({ target }) => target === dialog() && loading.abort());
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });

  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (takesText(target) || !clipboardData) return;
    open(clipboardData.files[0] ?? clipboardData.getData("text"));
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
    open(event.dataTransfer.files[0]);
  });
}
