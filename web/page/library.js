// The table of every game that was played, opened or set up in this browser.

/** @import { Collection, Entry, Summary } from "./database.js" */
import { backup } from "./backup.js";
import { allCollections, storedGame, summaryOf } from "./collections.js";
import * as database from "./database.js";
import { button, byId, enableIf, find, html, onClick } from "./dom.js";
import { downloadMany, offer } from "./downloads.js";
import { folded, prepareFolding } from "./folding.js";
import { replaceRecord } from "./game.js";
import { grouped, RESULT_MARKS, t } from "./language.js";
import { open, showGameOf } from "./opening.js";
import { mainLineOf } from "./saved-game.js";
import { state } from "./state.js";
import { settled } from "./storage.js";

/**
 * A game is an entry, or one of a collection, or both.
 * @typedef {object} Row
 * @property {string} id
 * @property {Summary} summary
 * @property {string} text what a search looks through
 * @property {Entry} [entry]
 * @property {Collection} [file]
 * @property {number} index in the collection
 * @property {() => Promise<void>} [undelete] if it was deleted since the table was opened
 */

const COLUMNS = /** @type {const} */ (["red", "black", "event", "date", "moves", "result"]);
/** More rows are drawn as the table is scrolled. */
const ROWS_AT_ONCE = 50;
const OWN = "own";

/** @type {Row[]} */
let rows = [];
/** Those that the shelf and the search let through, in the order shown. @type {Row[]} */
let found = [];
/** @type {{column: (typeof COLUMNS)[number], direction: number} | undefined} */
let order;
/** Of the collection that was deleted last. @type {Collection[]} */
let deletedFiles = [];

const dialog = () => find("library-dialog", HTMLDialogElement);
const shelf = () => find("shelf", HTMLSelectElement);

/** @type {(id: string, summary: Summary, place: Pick<Row, "entry" | "file" | "index">) => Row} */
function rowOf(id, summary, place) {
  return { id, summary, text: folded(`${summary.words} ${place.file?.name ?? ""}`), ...place };
}

/** The entries, the latest first, and then the other games of each collection. @param {Collection[]} files */
async function allRows(files) {
  const entries = (await database.all("games")).sort((a, b) => b.changed - a.changed);
  const own = entries.map((entry) => {
    const { id, source, game } = entry;
    const summary = summaryOf({ ...game.record, plies: mainLineOf(game).length });
    const file = files.find(({ id }) => id === source?.file);
    return rowOf(id, summary, { entry, file, index: source?.index ?? 0 });
  });
  const taken = new Set([...own.map(({ id }) => id), ...(await database.ids("removed"))]);
  const collected = files.flatMap((file) => {
    // A file of version 1 that was refused has one row, which opens it and so shows why.
    const unread = summaryOf({ tags: [["Title", file.name]], result: "ongoing", plies: 0 });
    if (!file.digest) return rowOf(file.id, unread, { file, index: 0 });
    return file.games.map((game, index) => rowOf(`${file.id}.${index}`, game, { file, index }));
  });
  return [...own, ...collected.filter(({ id }) => !taken.has(id))];
}

/** @param {Row} row */
async function openRow({ id, file, index }) {
  const stored = await storedGame(id);
  dialog().close();
  if (stored) replaceRecord(stored, t().opened);
  else if (file?.digest) await showGameOf(file, index);
  else if (file) await open([{ source: new File([file.bytes], file.name), replaces: file }]);
}

/** @param {Row} row */
async function deleteOrUndelete(row) {
  const { id, file, undelete } = row;
  row.undelete = undefined;
  if (undelete) return undelete();
  const games = await database.take("games", id, file !== undefined);
  row.undelete = () => database.putBack({ games }, [id]);
}

/** @type {(row: Row) => HTMLElement} */
function drawRow(row) {
  const { summary, undelete } = row;
  const { red, black, event, date, moves, result } = summary;
  const toggle = async () => {
    await deleteOrUndelete(row);
    element.replaceWith(drawRow(row));
    renderCount();
  };
  const name = red || (black || event ? "" : moves > 0 ? t().unnamed : t().positionOnly);
  const opener = { class: "entry-name", disabled: Boolean(undelete) };
  const cells = [
    black,
    event,
    date,
    String(moves),
    result === "ongoing" ? "*" : RESULT_MARKS[result],
  ];
  const element = html(
    "tr",
    { class: undelete && "deleted", "aria-current": row.id === state.record.card.id && "true" },
    html(
      "td",
      {},
      button({ ...opener, "aria-label": !name && t().open }, () => openRow(row), name),
    ),
    ...cells.map((text) => html("td", {}, text)),
    html(
      "td",
      {},
      button({ class: "link", "data-once": true }, toggle, t()[undelete ? "undo" : "delete"]),
    ),
  );
  return element;
}

function drawMore() {
  const table = byId("library");
  const next = found.slice(table.children.length, table.children.length + ROWS_AT_ONCE);
  table.append(...next.map(drawRow));
}

function renderCount() {
  const count = grouped(found.filter(({ undelete }) => !undelete).length);
  const words = rows.length === 0 ? t().libraryEmpty : t().shown(count, grouped(rows.length));
  byId("library-count").textContent = words;
  enableIf("download-library", count !== "0");
}

function renderRows() {
  const { value } = shelf();
  const words = folded(find("library-search", HTMLInputElement).value).split(/\s+/);
  /** @param {Row} row */
  const isOnShelf = ({ entry, file }) => !value || (value === OWN ? entry : file?.id === value);
  found = rows.filter((row) => isOnShelf(row) && words.every((word) => row.text.includes(word)));
  const isCollection = value !== "" && value !== OWN;
  if (isCollection && !order) found.sort((a, b) => a.index - b.index);
  byId("delete-collection").hidden = !isCollection;
  byId("library").replaceChildren();
  byId("library-frame").scrollTop = 0;
  drawMore();
  renderCount();
}

/** Games that lack the value come last, either way. */
function renderTable() {
  const { compare } = new Intl.Collator(t().locale, { numeric: true });
  if (order) {
    const { column, direction } = order;
    rows.sort(({ summary: { [column]: a } }, { summary: { [column]: b } }) =>
      a === "" || b === ""
        ? Number(a === "") - Number(b === "")
        : direction * compare(`${a}`, `${b}`),
    );
  }
  for (const [index, heading] of [...byId("columns").children].entries()) {
    const direction = order?.column === COLUMNS[index] ? order?.direction : undefined;
    heading.ariaSort = direction ? (direction > 0 ? "ascending" : "descending") : null;
  }
  renderRows();
}

async function showLibrary(chosen = "") {
  await Promise.all([settled(), prepareFolding()]);
  const files = await allCollections();
  rows = await allRows(files);
  const shelves = [{ id: "", name: t().allGames }, { id: OWN, name: t().ownGames }, ...files];
  shelf().replaceChildren(...shelves.map(({ id, name }) => html("option", { value: id }, name)));
  shelf().value = chosen;
  byId("undelete-collection").hidden = deletedFiles.length === 0;
  if (!dialog().open) dialog().showModal();
  renderTable();
}

export function startLibrary() {
  const headings = COLUMNS.map((column) => {
    const sort = () => {
      order = { column, direction: order?.column === column ? -order.direction : 1 };
      renderTable();
    };
    return html("th", { scope: "col" }, button({ "data-text": column }, sort));
  });
  byId("columns").append(...headings, html("td"));
  const frame = byId("library-frame");
  frame.addEventListener("scroll", () => {
    if (frame.scrollTop + 2 * frame.clientHeight > frame.scrollHeight) drawMore();
  });
  for (const id of ["library-search", "shelf"]) byId(id).addEventListener("input", renderRows);
  onClick("show-library", showLibrary);
  onClick("show-collection", () => showLibrary(state.record.card.source?.file));
  onClick("download-library", () => downloadMany(found.filter(({ undelete }) => !undelete)));
  onClick("back-up", async () => offer(await backup(), "chuhe-library.backup"));
  onClick("restore", () => byId("file").click());
  byId("file").addEventListener("change", () => dialog().close());
  onClick("delete-collection", async () => {
    deletedFiles = await database.take("files", shelf().value);
    await showLibrary();
  });
  onClick("undelete-collection", async () => {
    await database.putBack({ files: deletedFiles.splice(0) });
    await showLibrary();
  });
}
