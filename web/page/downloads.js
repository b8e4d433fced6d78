// Games and diagrams, as files.

/** @import { Collection, Entry } from "./database.js" */
/** @import { SavedGame } from "./saved-game.js" */
import * as api from "./api.js";
import { spanOf } from "./collections.js";
import { drawDiagram } from "./diagram.js";
import { html, onClick } from "./dom.js";
import { notation, t } from "./language.js";
import { notify } from "./notices.js";
import { revived, savedGame } from "./saved-game.js";
import { state } from "./state.js";

/** @type {(file: Blob, name: string) => void} */
export function offer(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} extension */
function fileName(extension) {
  const players = ["Red", "Black"].map((name) => state.record.tag(name)).filter(Boolean);
  return `${players.join(" - ") || "chuhe"}.${extension}`;
}

/** The game as a file, with the marks of its review. @type {(saved: SavedGame, format: string) => ReturnType<typeof api.exportGame>} */
function exported(saved, format) {
  const { record } = revived(saved);
  const { end } = record;
  // In a file the first line is the game, so what was tried after it branches off its last move.
  if (end.parent && end.move && end.children.length > 0) {
    end.parent.append(end.move).children = end.children;
    end.children = [];
  }
  const review = [];
  for (const { assessment } of record.mainLine().slice(1)) {
    if (!assessment) break;
    review.push(assessment);
  }
  return api.exportGame({ record: record.flatten().flat, review, format, notation: notation() });
}

/** @type {(parts: BlobPart[], name: string, losses: string[]) => void} */
function offerGames(parts, name, losses) {
  offer(new Blob(parts), name);
  if (losses.length > 0) notify([t().notAllKept, ...new Set(losses)].join("\n"), { isError: true });
}

/** @param {string} format */
async function downloadGame(format) {
  const { file, warnings } = await exported(savedGame(state.record, state.node), format);
  offerGames([file], fileName(format), warnings);
}

/** Games of the library, as one PGN. @param {{entry?: Entry, file?: Collection, index: number}[]} games */
export async function downloadMany(games) {
  const parts = [];
  const losses = [];
  /** @type {Map<Collection, ArrayBuffer>} */
  const contents = new Map();
  for (const { entry, file, index } of games) {
    if (entry) {
      const written = await exported(entry.game, "pgn");
      parts.push(written.file);
      losses.push(...written.warnings);
    } else if (file?.digest) {
      const bytes = contents.get(file) ?? (await file.bytes.arrayBuffer());
      contents.set(file, bytes);
      parts.push(bytes.slice(...spanOf(file, index)));
      if (file.games[index]?.damage) losses.push(`${file.name}: ${file.games[index].damage}`);
    } else if (file) losses.push(t().cannotOpen(file.name));
  }
  offerGames(parts, "chuhe-library.pgn", losses);
}

/** @param {Blob} drawing */
async function asPng(drawing) {
  const image = new Image();
  image.src = URL.createObjectURL(drawing);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {string} format */
async function downloadDiagram(format) {
  const drawing = drawDiagram(t().toMove(state.node.turn));
  offer(format === "png" ? await asPng(drawing) : drawing, fileName(format));
}

export function startDownloads() {
  for (const format of ["pgn", "xqf"]) onClick(`download-${format}`, () => downloadGame(format));
  for (const format of ["svg", "png"]) onClick(`download-${format}`, () => downloadDiagram(format));
}
