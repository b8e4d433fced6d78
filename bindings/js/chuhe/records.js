// Games in files.

import { InputError, Instance } from "./instance.js";
import { Game } from "./rules.js";

/** Each of its variations is a line that could be played in its place. @typedef {{move: string, comment: string, preface: string, marks: number[], variations: Ply[][]}} Ply */
/**
 * @typedef {{plies: Ply[], startFen: string, tags: Record<string, string>, comment: string,
 *   result: import("./rules.js").Result, warnings: string[], game(): Game}} GameRecord
 */

/** Each reading has an instance to itself, and leaves it for the next. @type {Instance | undefined} */
let spare;

/** Each move is four characters of `moves`. @param {[moves: string, parents: number[], notes: Record<number, [string, string, number[]]>]} tree */
function pliesOf([moves, parents, notes]) {
  /** The line that each move is in, and the first move after it. @type {{line: Ply[], next?: Ply}[]} */
  const nodes = [{ line: [] }];
  for (const [index, number] of parents.entries()) {
    const move = moves.slice(4 * index, 4 * index + 4);
    const [comment, preface, marks] = notes[index + 1] ?? ["", "", []];
    const ply = { move, comment, preface, marks, variations: [] };
    const parent = nodes[number] ?? { line: [] };
    const line = parent.next ? [] : parent.line;
    line.push(ply);
    parent.next?.variations.push(line);
    parent.next ??= ply;
    nodes.push({ line });
  }
  return nodes[0]?.line ?? [];
}

/**
 * The games of any file that `chuhe convert` reads. A bad game throws, unless `onError` is there to
 * be told of it. So does a text whose encoding cannot be told, unless `encoding` names it.
 * @param {string | Uint8Array | ArrayBuffer | Blob} content
 * @param {{encoding?: string, onError?: (error: InputError) => void}} options
 * @returns {AsyncGenerator<GameRecord, void>}
 */
export async function* readGames(content, { encoding = "", onError } = {}) {
  const bytes = new Uint8Array(await new Blob([/** @type {BlobPart} */ (content)]).arrayBuffer());
  const taken = spare;
  spare = undefined;
  const reader = taken ?? (await new Instance().load(new URL("./services.wasm", import.meta.url)));
  reader.put(bytes, typeof content === "string" ? "utf-8" : encoding).call("open_games");
  const next = () => JSON.parse(reader.call("next_game"));
  try {
    for (let read = next(); read; read = next()) {
      const { error, tree, ...head } = read;
      if (error && !onError) throw new InputError(error);
      if (error) onError?.(new InputError(error));
      else yield { ...head, plies: pliesOf(tree), game };
    }
  } finally {
    spare = reader;
  }
}

/** The main line. @this {GameRecord} */
function game() {
  return new Game(
    this.startFen,
    this.plies.map((ply) => ply.move),
  );
}
