import { Engine } from "./engine.js";
import { InputError } from "./instance.js";
import { readGames } from "./records.js";
import { Game, loadRules, Position } from "./rules.js";

/** @typedef {import("./engine.js").Report} Report */
/** @typedef {import("./records.js").GameRecord} GameRecord */
/** @typedef {import("./rules.js").Verdict} Verdict */

export { Engine, Game, InputError, Position, readGames };

/** @type {Promise<void> | undefined} */
let loading;

/** Loads the rules, once. The engine and the readers of files are fetched when they are first used. */
export async function load() {
  loading ??= loadRules().catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  return { Engine, Game, InputError, Position, readGames };
}
