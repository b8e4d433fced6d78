// All that the page shows. Each part watches the values that it draws from, and changes them only
// through update().

/** @import { Notation, Position, Report, Share } from "./api.js" */
/** @import { Seats } from "./record.js" */
import { GameRecord } from "./record.js";

const record = new GameRecord();
const speaksChinese = navigator.language.startsWith("zh");

/** What outlives a game. */
export const defaultSettings = {
  language: /** @type {"en" | "zh"} */ (speaksChinese ? "zh" : "en"),
  theme: /** @type {"auto" | "light" | "dark"} */ ("auto"),
  glyphs: /** @type {"chinese" | "western"} */ ("chinese"),
  notation: /** @type {Notation | "auto"} */ ("auto"),
  lineCount: 3,
  showArrows: true,
  wholeLines: false,
  engineOn: true,
  sounds: true,
  /** These four are for the next game. One that has begun keeps its own. */
  level: 5,
  side: /** @type {Seats["human"]} */ ("red"),
  giver: /** @type {"engine" | "you"} */ ("engine"),
  playerName: "",
  reviewTime: 200,
  algorithm: "alphabeta",
  treeDepth: 2,
};

/** What belongs to the game in this tab. */
export const defaultView = {
  mode: /** @type {"play" | "analyse" | "edit"} */ ("play"),
  tool: /** @type {"review" | "explorer" | "why" | "game"} */ ("review"),
  flipped: false,
  paused: false,
  /** The FEN in the position editor, which may be an impossible one. */
  draft: record.fen,
  /** Whether the editor holds work that has not become a game. */
  draftChanged: false,
};

export const state = {
  ...defaultSettings,
  ...defaultView,
  record,
  /** Counts changes inside `record`. */
  revision: 0,
  /** Counts changes of its review, which come too fast to draw the game anew for each. */
  reviewed: 0,
  /** The node on the board. */
  node: record.root,
  /** The server's word on `node`, once it has come. */
  position: /** @type {Position | null} */ (null),
  report: /** @type {Report | null} */ (null),
  shares: /** @type {Share[] | null} */ (null),
  hint: /** @type {string | null} */ (null),
  /** Moves that are being pointed at in a list, to be drawn as arrows. */
  preview: /** @type {string[] | null} */ (null),
  /** The editor's tool: a FEN letter, "move" or "erase". */
  brush: "move",
  /** The point of the piece that makes the editor's position impossible. */
  faultyPoint: /** @type {string | null} */ (null),
  /** Why requests are being put off. */
  waiting: /** @type {"offline" | "busy" | null} */ (null),
  cannotSave: false,
  visible: !document.hidden,
  /** Raised to make every watcher try again. */
  attempt: 0,
};

/** @type {(() => void)[]} */
const watchers = [];
let scheduled = false;

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  if (changes.node && changes.node !== state.node) {
    Object.assign(state, { position: null, report: null, shares: null, hint: null, preview: null });
  }
  Object.assign(state, changes);
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    for (const watcher of watchers) watcher();
  });
}

/** As update(), after a change inside the record. @param {Partial<typeof state>} changes */
export function revise(changes = {}) {
  update({ ...changes, revision: state.revision + 1 });
}

/**
 * The values in `source` that `defaults` has a place for.
 * @type {<T extends object>(defaults: T, source: any) => T}
 */
export function pick(defaults, source) {
  const entries = Object.entries(defaults).map(([key, value]) => [
    key,
    typeof source?.[key] === typeof value ? source[key] : value,
  ]);
  return Object.fromEntries(entries);
}

/**
 * Runs `effect` at first, and whenever one of the values that `inputs` lists has changed. The signal
 * aborts when they change again, which is how a search ends when the board moves on.
 * @param {() => unknown[]} inputs
 * @param {(signal: AbortSignal) => unknown} effect
 */
export function watch(inputs, effect) {
  /** @type {unknown[]} */
  let seen = [];
  let running = new AbortController();
  watchers.push(async () => {
    const values = [state.attempt, ...inputs()];
    if (values.length === seen.length && values.every((value, i) => value === seen[i])) return;
    seen = values;
    running.abort();
    running = new AbortController();
    const { signal } = running;
    try {
      await effect(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
}

/** As watch(), for an effect that shows words or moves. @type {typeof watch} */
export function render(inputs, effect) {
  watch(() => [state.language, state.notation, ...inputs()], effect);
}
