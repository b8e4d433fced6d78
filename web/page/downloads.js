// Games and diagrams, as files.

/** @import { FlatRecord } from "./api.js" */
/** @import { SavedGame } from "./saved-game.js" */
import * as api from "./api.js";
import { html, onClick } from "./dom.js";
import { moveText, notation, t } from "./language.js";
import { notify } from "./notices.js";
import { savedGame } from "./saved-game.js";
import { state } from "./state.js";

/** By their numbers in PGN. @type {Record<string, number | undefined>} */
const MARK_NUMBERS = { inaccuracy: 6, mistake: 2, blunder: 4 };

/** @type {(file: Blob, name: string) => void} */
function offer(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} extension */
function fileName(extension) {
  const players = ["Red", "Black"].map((name) => state.record.tag(name)).filter(Boolean);
  return `${players.join(" - ") || "chuhe"}.${extension}`;
}

/**
 * The record, with the review's faults as marks and comments. A person's own mark stays.
 * @type {(saved: SavedGame) => FlatRecord}
 */
function withReview(saved) {
  const record = structuredClone(saved.record);
  for (const [index, { judgement, best }] of saved.review) {
    const [notes, mark] = [record.nodes[index]?.notes, MARK_NUMBERS[judgement]];
    if (!notes || !mark || judgement === "best" || judgement === "good") continue;
    const marks = notes.marks ?? [];
    if (!marks.some((own) => own <= 6)) notes.marks = [mark, ...marks];
    const remark = `${t().faults[judgement]}: ${t().bestWas(moveText(best))}`;
    if (!notes.comment?.includes(remark)) notes.comment = `${notes.comment ?? ""} ${remark}`.trim();
  }
  return record;
}

/** @type {(games: SavedGame[], format: string, name: string) => Promise<void>} */
async function downloadGames(games, format, name) {
  const parts = [];
  /** @type {string[]} */
  const losses = [];
  for (const game of games) {
    const request = { record: withReview(game), format, notation: notation() };
    const { file, warnings } = await api.exportGame(request);
    parts.push(file);
    losses.push(...warnings);
  }
  offer(new Blob(parts), name);
  if (losses.length > 0) notify([t().notAllKept, ...new Set(losses)].join("\n"), { isError: true });
}

/** @param {SavedGame[]} games */
export const downloadAll = (games) => downloadGames(games, "pgn", "chuhe-library.pgn");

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
  const drawing = await api.diagram({ ...state.record.gameAt(state.node), flipped: state.flipped });
  offer(format === "png" ? await asPng(drawing) : drawing, fileName(format));
}

export function startDownloads() {
  for (const format of ["pgn", "xqf"]) {
    onClick(`download-${format}`, () => downloadGames([savedGame()], format, fileName(format)));
  }
  for (const format of ["svg", "png"]) onClick(`download-${format}`, () => downloadDiagram(format));
}
