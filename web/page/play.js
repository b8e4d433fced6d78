// A game against the engine, or of the engine against itself.

/** @import { Move, Result, SearchOptions } from "./api.js" */
/** @import { GameNode } from "./record.js" */
import * as api from "./api.js";
import { byId, enableIf, find, onClick } from "./dom.js";
import { positionOf } from "./game.js";
import { recordPlay } from "./history.js";
import { moveText, t } from "./language.js";
import { playFromHere } from "./new-game.js";
import { messageOf, notify } from "./notices.js";
import { render, state, update, watch } from "./state.js";

const HINT_MS = 600;
/** An answer that comes at once is hard to follow. */
const SHORTEST_TURN_MS = 350;
/** Chuhe takes a draw when it is this far behind, or, after so many plies, not this far ahead. */
const DRAW = { behind: 150, plies: 40, ahead: 30 };

/** The engine's moves that were sent back, by position. @type {WeakMap<GameNode, string[]>} */
const refused = new WeakMap();

/** @type {(node: GameNode, options: SearchOptions, signal: AbortSignal) => Promise<api.Line | undefined>} */
async function bestLine(node, options, signal) {
  let best;
  for await (const report of api.search({ ...state.record.gameAt(node), ...options }, signal)) {
    if (report.done) best = report.lines[0];
  }
  return best;
}

const human = () => state.record.seats?.human;

/** @type {(from: GameNode, move: Move) => void} */
function advance(from, move) {
  const { record } = state;
  // A game in which only the engine has moved is not worth a place in the library, unless watched.
  const isWorthKeeping = record.isKept || from.turn === human() || human() === "none";
  recordPlay(() => {
    record.played = from.after([move]);
    record.played.promote();
  }, isWorthKeeping);
  // Someone who is looking back through the game is left there.
  if (state.node === from) update({ node: record.end });
}

/** Moves that carry a comment or a variation stay, as a variation. @param {GameNode} target */
function retreatTo(target) {
  const { record } = state;
  recordPlay(() => {
    for (let node = record.played; node && node !== target; node = node.parent) {
      if (node.children.length === 0 && !node.notes.comment) node.remove();
    }
    record.played = target;
  }, record.isKept);
  update({ node: target, paused: human() === "none" });
}

/** @type {(result: Result, termination?: "resignation" | "agreement") => void} */
function finish(result, termination) {
  const { record } = state;
  recordPlay(() => {
    record.result = result;
    if (termination) record.setTag("Termination", termination);
  });
  if (termination) update({ node: record.end });
  if (state.mode === "play") byId("page").scrollTo(0, 0);
}

/** In a game that is over, or was not played here, either side may move: that starts a new one. */
export function humanMayMove() {
  const { record, node, position } = state;
  const isOpen = (position?.verdict.result ?? "ongoing") === "ongoing";
  return isOpen && (!record.live || node.turn === human());
}

/** @type {(words: {question: string, detail: string, no: string, yes: string}) => Promise<boolean>} */
function confirm(words) {
  const dialog = find("confirm-dialog", HTMLDialogElement);
  for (const [part, text] of Object.entries(words)) byId(`confirm-${part}`).textContent = text;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {Move} move */
export async function playHumanMove(move) {
  const { node, record } = state;
  const { losing, losing_by } = await positionOf(node);
  const reason = losing_by[losing.indexOf(move.iccs)];
  const question = reason && t().wouldLose(moveText(move), reason);
  if (question && !(await confirm({ question, ...t().losingQuestion }))) return;
  if (node !== state.node) return;
  if (!record.live) playFromHere();
  else if (node !== record.live) notify(t().lineKept);
  update({ paused: false });
  advance(state.node, move);
}

/** @param {AbortSignal} signal */
async function takeEngineTurn(signal) {
  const { mode, paused, record } = state;
  const { live, seats } = record;
  if (!live || !seats) return;
  const { verdict } = await positionOf(live);
  signal.throwIfAborted();
  if (verdict.result !== "ongoing") return finish(verdict.result);
  if (mode !== "play" || paused || live.turn === seats.human) return;
  const options = {
    level: seats.level,
    movetime: 200 + 2 * seats.level ** 2,
    seed: Math.floor(Math.random() * 2 ** 31),
    exclude: refused.get(live) ?? [],
    book: true,
  };
  const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_TURN_MS));
  const [line] = await Promise.all([bestLine(live, options, signal), pause]).catch((error) => {
    // A server that is away or busy is asked again. Anything else waits for Resume.
    if (!(error instanceof api.Refusal)) throw error;
    notify(messageOf(error), { isError: true });
    update({ paused: true });
    return [];
  });
  if (line?.pv[0] && !signal.aborted) advance(live, line.pv[0]);
}

/** Where a take-back leads: the last position in which it was the person's turn. */
function lastOwnTurn() {
  const before = state.record.live?.parent;
  return human() === "none" || before?.turn === human() ? before : before?.parent;
}

function takeBack() {
  const target = lastOwnTurn();
  if (target) retreatTo(target);
}

async function playAnotherMove() {
  const { live } = state.record;
  if (!live?.parent || !live.move || live.parent.turn === human()) return;
  const { legal } = await positionOf(live.parent);
  if (live !== state.record.live) return;
  if (legal.length === 1) return void notify(t().onlyMove);
  const earlier = refused.get(live.parent) ?? [];
  const everyMoveTried = earlier.length + 1 >= legal.length;
  refused.set(live.parent, [...(everyMoveTried ? [] : earlier), live.move.iccs]);
  retreatTo(live.parent);
  update({ paused: false });
}

async function resign() {
  const { record } = state;
  if (!(await confirm(t().resignQuestion)) || record !== state.record || !record.live) return;
  finish(human() === "red" ? "black_wins" : "red_wins", "resignation");
}

async function offerDraw() {
  const { live } = state.record;
  if (!live) return;
  const line = await bestLine(live, { movetime: HINT_MS, level: 20 }, new AbortController().signal);
  const stillOpen = state.record.live?.path().includes(live);
  if (!line || !stillOpen) return;
  const lead = human() === "red" ? -line.score.points : line.score.points;
  const accepts = lead <= -DRAW.behind || (live.ply >= DRAW.plies && lead <= DRAW.ahead);
  if (accepts) finish("draw", "agreement");
  else notify(t().drawDeclined);
}

function startHints() {
  /** @type {GameNode | null} */
  let wanted = null;
  onClick("hint", () => {
    wanted = state.node;
    update();
  });
  watch(
    () => [wanted === state.node && wanted],
    async (signal) => {
      if (wanted !== state.node) {
        wanted = null;
        return;
      }
      const line = await bestLine(state.node, { movetime: HINT_MS, level: 20 }, signal);
      if (line?.pv[0] && !signal.aborted) update({ hint: line.pv[0].iccs });
    },
  );
}

function renderControls() {
  const { record, paused } = state;
  const { live, seats } = record;
  const canPause = live !== null && (human() === "none" || (paused && live.turn !== human()));
  byId("ending").hidden = !seats || live !== null;
  byId("turn-actions").hidden = !byId("ending").hidden;
  byId("review-played").hidden = !byId("ending").hidden;
  byId("pause").hidden = !canPause;
  byId("hint").hidden = canPause;
  byId("pause").textContent = paused ? t().resume : t().pause;
  byId("seats").textContent = t().playsAt(t().levelName(live && seats ? seats.level : state.level));
  enableIf("take-back", lastOwnTurn());
  enableIf("hint", humanMayMove());
  for (const id of ["resign", "offer-draw"]) enableIf(id, live && human() !== "none");
  // Not disabled, for then it would drop the focus each time that the engine thinks again.
  byId("another-move").ariaDisabled = String(!live?.parent || live.parent.turn === human());
}

export function startPlay() {
  watch(() => [state.mode, state.record.live, state.paused], takeEngineTurn);
  render(() => [state.paused, state.level, state.position, state.revision], renderControls);
  startHints();
  onClick("take-back", takeBack);
  onClick("another-move", playAnotherMove);
  onClick("pause", () => update({ paused: !state.paused }));
  onClick("resign", resign);
  onClick("offer-draw", offerDraw);
}
