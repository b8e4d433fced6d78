// Games in and out: opening, dropping, pasting and downloading, and the names and comments in them.

import * as api from "./api.js";
import { byId, find, html, onClick, takesText } from "./dom.js";
import { replaceRecord } from "./game.js";
import { notation, t } from "./language.js";
import { messageOf, notify } from "./notices.js";
import { GameRecord } from "./record.js";
import { render, revise, state, watch } from "./state.js";

const LARGEST_FILE = 16 * 1024 * 1024;
const EDITABLE_TAGS = ["Red", "Black", "Event"];

/** The file that the game came from, kept so that its other games can be picked. */
let source = { file: new Blob(), titles: [""], index: 0, record: new GameRecord() };

/** @type {(file: Blob, index?: number) => Promise<void>} */
async function load(file, index = 0) {
  if (file.size > LARGEST_FILE) throw new Error(t().fileTooLarge);
  const { record: flat, titles, warnings } = await api.importGame(file, index);
  const { record } = GameRecord.unflatten(flat);
  source = { file, titles, index, record };
  const tool = titles.length > 1 ? "game" : state.tool;
  const message = [t().opened(titles.length), ...warnings].join("\n");
  replaceRecord(record, { mode: "analyse", tool }, message, warnings.length > 0);
  find("open-dialog", HTMLDialogElement).close();
}

/** As load(), with a refusal shown in the dialog if that is open. @param {Blob | undefined} file */
async function open(file) {
  if (!file) return;
  try {
    await load(file);
  } catch (error) {
    if (!find("open-dialog", HTMLDialogElement).open) throw error;
    byId("open-problem").textContent = messageOf(error);
  }
}

/** @param {"pgn" | "xqf"} format */
async function download(format) {
  const { record } = state;
  const { file, warnings } = await api.exportGame({
    record: record.flatten().flat,
    format,
    notation: notation(),
  });
  const name = [record.tag("Red"), record.tag("Black")].filter(Boolean).join(" - ") || "chuhe";
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (warnings.length > 0) notify(warnings.join("\n"), { isError: true });
}

function renderDetails() {
  const { record } = state;
  const [red, black, event] = EDITABLE_TAGS.map((name) => record.tag(name));
  const about = [event || record.tag("Title"), record.tag("Date")].filter(Boolean).join(" · ");
  /** @type {(side: "red" | "black", name?: string) => HTMLElement} */
  const player = (side, name) =>
    html("strong", {}, html("span", { class: `side ${side}` }), name || t()[side]);
  const heading = byId("heading");
  heading.hidden = !(red || black || about);
  heading.replaceChildren(player("red", red), player("black", black), html("small", {}, about));

  for (const name of EDITABLE_TAGS) {
    const field = find(`tag-${name}`, HTMLInputElement);
    if (field !== document.activeElement) field.value = record.tag(name);
  }
  const others = record.tags.filter(([name]) => !EDITABLE_TAGS.includes(name) && record.tag(name));
  byId("other-tags").replaceChildren(
    ...others.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
}

function renderGameChoice() {
  const { titles, index, record } = source;
  byId("game-choice").hidden = titles.length < 2 || record !== state.record;
  const options = document.createDocumentFragment();
  for (const [place, title] of titles.entries()) {
    options.append(html("option", { selected: place === index }, `${place + 1}. ${title}`));
  }
  byId("games").replaceChildren(options);
}

function startFields() {
  const comment = find("comment", HTMLTextAreaElement);
  comment.addEventListener("input", () => {
    state.node.notes.comment = comment.value;
    revise();
  });
  for (const name of EDITABLE_TAGS) {
    const field = find(`tag-${name}`, HTMLInputElement);
    field.addEventListener("input", () => {
      state.record.setTag(name, field.value);
      revise();
    });
  }
  const fen = find("fen", HTMLInputElement);
  watch(
    () => [state.node, state.position],
    () => {
      comment.value = state.node.notes.comment ?? "";
      fen.value = state.position?.fen ?? fen.value;
    },
  );
  onClick("copy-fen", async () => {
    await navigator.clipboard.writeText(fen.value);
    notify(t().copied);
  });
}

function startOpening() {
  const picker = find("file", HTMLInputElement);
  const pasted = find("pasted", HTMLTextAreaElement);
  const games = find("games", HTMLSelectElement);
  onClick("open", () => {
    byId("open-problem").textContent = "";
    pasted.value = "";
    find("open-dialog", HTMLDialogElement).showModal();
  });
  onClick("choose-file", () => picker.click());
  onClick("load-pasted", () => open(new Blob([pasted.value])));
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  games.addEventListener("change", () => load(source.file, games.selectedIndex));

  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (takesText(target) || !clipboardData) return;
    open(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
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

export function startFiles() {
  render(() => [state.revision], renderDetails);
  watch(() => [state.record], renderGameChoice);
  startFields();
  startOpening();
  onClick("download-pgn", () => download("pgn"));
  onClick("download-xqf", () => download("xqf"));
}
