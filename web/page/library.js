// The list of every game that was played, opened or set up in this browser.

/** @import { Entry, StoredFile } from "./database.js" */
import * as database from "./database.js";
import { button, byId, enableIf, find, html, onClick } from "./dom.js";
import { downloadAll } from "./downloads.js";
import { replaceRecord } from "./game.js";
import { grouped, RESULT_MARKS, t } from "./language.js";
import { MOST_LISTED, matching, pickFrom } from "./opening.js";
import { tagIn } from "./record.js";
import { revived } from "./saved-game.js";
import { state } from "./state.js";
import { cardOf, settled } from "./storage.js";

/** @type {Entry[]} */
let entries = [];
/** @type {StoredFile[]} */
let files = [];
/** Deleted while the list is open, and so still to be had back. @type {Set<Entry | StoredFile>} */
const deleted = new Set();

const dialog = () => find("library-dialog", HTMLDialogElement);

/** @param {Entry} entry */
function describe({ game, view, changed }) {
  const { tags, nodes, result } = game.record;
  /** @type {(side: "red" | "black", name: string) => string} */
  const player = (side, name) => {
    const seat = view.human === side ? t().you : "Chuhe";
    return tagIn(tags, name) || (view.mode === "play" ? seat : t()[side]);
  };
  const date = tagIn(tags, "Date") || new Date(changed).toLocaleDateString(t().locale);
  const event = tagIn(tags, "Event") || tagIn(tags, "Title");
  const opening =
    nodes.length === 0 ? t().positionOnly : t().moveCount(Math.ceil(nodes.length / 2));
  return {
    players: `${player("red", "Red")} – ${player("black", "Black")}`,
    about: [date, event, opening].filter(Boolean).join(" · "),
    mark: result === "ongoing" ? "*" : RESULT_MARKS[result],
  };
}

/** @param {Entry} entry */
function openEntry(entry) {
  const { record, ...where } = revived(entry.game, cardOf(entry));
  replaceRecord(record, { ...where, ...entry.view }, t().opened(1));
  dialog().close();
}

/**
 * @template {"games" | "files"} Name
 * @param {Name} store
 * @param {import("./database.js").Stores[Name]} item
 * @param {() => unknown} open
 * @param {{players: string, about: string, mark: string}} words
 */
function drawRow(store, item, open, { players, about, mark }) {
  const isDeleted = deleted.has(item);
  const toggle = async () => {
    await (isDeleted ? database.put(store, item) : database.remove(store, item.id));
    if (!deleted.delete(item)) deleted.add(item);
    renderList();
  };
  const isCurrent = item.id === state.record.card.id;
  return html(
    "li",
    { class: isDeleted ? "deleted" : "", "aria-current": isCurrent && "true" },
    button(
      { class: "entry-name", disabled: isDeleted },
      open,
      html("strong", {}, players),
      html("small", {}, about),
    ),
    html("b", {}, mark),
    button({ "data-once": true }, toggle, isDeleted ? t().undo : t().delete),
  );
}

function renderList() {
  const query = find("library-search", HTMLInputElement).value;
  const found = matching(entries, query, (entry) => Object.values(describe(entry)).join(" "));
  const rows = [
    ...matching(files, query, ({ name }) => name).map((file) =>
      drawRow("files", file, () => pickFrom(file, 0).then(() => dialog().close()), {
        players: file.name || t().pastedGames,
        about: t().gameCount(grouped(file.games.length)),
        mark: "",
      }),
    ),
    ...found
      .slice(0, MOST_LISTED)
      .map((entry) => drawRow("games", entry, () => openEntry(entry), describe(entry))),
  ];
  byId("library").replaceChildren(...rows);
  byId("library-count").textContent =
    entries.length === 0
      ? t().libraryEmpty
      : t().shown(grouped(Math.min(found.length, MOST_LISTED)), grouped(entries.length));
  enableIf("download-library", entries.length);
}

async function showLibrary() {
  await settled();
  [entries, files] = await Promise.all([database.all("games"), database.all("files")]);
  entries.sort((a, b) => b.changed - a.changed);
  deleted.clear();
  renderList();
  dialog().showModal();
}

export function startLibrary() {
  onClick("show-library", showLibrary);
  byId("library-search").addEventListener("input", renderList);
  onClick("download-library", () =>
    downloadAll(entries.filter((entry) => !deleted.has(entry)).map(({ game }) => game)),
  );
}
