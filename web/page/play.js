// A game against the engine, or of the engine against itself.

/** @import { Colour, Move, SearchOptions } from "./api.js" */
/** @import { GameNode } from "./record.js" */
import * as api from "./api.js";
import { onChoice, showChoice } from "./choices.js";
import { byId, enableIf, find, onClick } from "./dom.js";
import { noteVerdict, positionOf, replaceRecord } from "./game.js";
import { editRecord, undo } from "./history.js";
import { moveText, t } from "./language.js";
import { messageOf, notify } from "./notices.js";
import { GameRecord } from "./record.js";
import { render, state, update, watch } from "./state.js";

const HINT_MS = 600;
/** An answer that comes at once is hard to follow. */
const SHORTEST_TURN_MS = 350;

/** The engine's moves that were sent back, by position. @type {WeakMap<GameNode, string[]>} */
const refused = new WeakMap();

/** @type {(node: GameNode, options: SearchOptions, signal: AbortSignal) => Promise<Move | undefined>} */
async function bestMove(node, options, signal) {
  let best;
  for await (const report of api.search({ ...state.record.gameAt(node), ...options }, signal)) {
    if (report.done) best = report.lines[0]?.pv[0];
  }
  return best;
}

/** A person's move and the engine's reply are one step to undo. @param {GameNode} from */
const turnOf = (from) => (from.turn === state.human ? from : from.parent);

/** @type {(from: GameNode, move: Move) => void} */
function advance(from, move) {
  const live = editRecord(() => {
    const next = from.after(move);
    next.promote();
    return next;
  }, turnOf(from));
  // Someone who is looking back through the game is left there.
  update(state.node === from ? { live, node: live } : { live });
}

/** Moves that carry a comment or a variation stay in the record. @param {GameNode} target */
function retreatTo(target) {
  editRecord(() => {
    for (let node = state.live; node && node !== target; node = node.parent) {
      if (node.children.length === 0 && !node.notes.comment) node.remove();
    }
  });
  update({ live: target, node: target });
}

export function humanMayMove() {
  return (
    state.node.turn === state.human && (state.position?.verdict.result ?? "ongoing") === "ongoing"
  );
}

/** @param {Move} move */
function confirmLoss(move) {
  const dialog = find("losing-dialog", HTMLDialogElement);
  byId("losing-text").textContent = t().wouldLose(moveText(move));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "play"), { once: true });
  });
}

/** @param {Move} move */
export async function playHumanMove(move) {
  const { node } = state;
  const { losing } = await positionOf(node);
  if (losing.includes(move.iccs) && !(await confirmLoss(move))) return;
  if (node !== state.node) return;
  const branches = node.children.length > 0 && node.children[0]?.move?.iccs !== move.iccs;
  update({ paused: false });
  advance(node, move);
  if (branches) notify(t().lineKept, { undo });
}

/** @param {AbortSignal} signal */
async function takeEngineTurn(signal) {
  const { mode, live, human, paused, level } = state;
  if (mode !== "play") return;
  // In the middle of a loaded game, the engine waits to be asked before it takes another path.
  if (!live) return update({ live: state.node, paused: state.node.children.length > 0 });
  const { verdict } = await noteVerdict(live);
  if (paused || live.turn === human || verdict.result !== "ongoing") return;
  const options = {
    level,
    movetime: 200 + 2 * level * level,
    seed: Math.floor(Math.random() * 2 ** 31),
    exclude: refused.get(live) ?? [],
    book: true,
  };
  const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_TURN_MS));
  const [move] = await Promise.all([bestMove(live, options, signal), pause]).catch((error) => {
    // A server that is away or busy is asked again. Anything else waits for Resume.
    const isRetried = error instanceof api.OfflineError || error instanceof api.BusyError;
    if (isRetried || signal.aborted) throw error;
    notify(messageOf(error), { isError: true });
    update({ paused: true });
    return [];
  });
  if (move && !signal.aborted) advance(live, move);
}

/** Where a take-back leads: the last position in which it was the person's turn. */
function lastOwnTurn() {
  const before = state.live?.parent;
  return state.human === "none" || before?.turn === state.human ? before : before?.parent;
}

function takeBack() {
  const target = lastOwnTurn();
  if (!target) return;
  retreatTo(target);
  update({ paused: state.human === "none" });
}

async function playAnotherMove() {
  const { live } = state;
  if (!live?.parent || !live.move || live.parent.turn === state.human) return;
  const { legal } = await positionOf(live.parent);
  if (live !== state.live) return;
  if (legal.length === 1) return notify(t().onlyMove);
  const earlier = refused.get(live.parent) ?? [];
  const everyMoveTried = earlier.length + 1 >= legal.length;
  refused.set(live.parent, [...(everyMoveTried ? [] : earlier), live.move.iccs]);
  retreatTo(live.parent);
  update({ paused: false });
}

function newGame() {
  const record = new GameRecord();
  const human = state.nextHuman ?? state.human;
  const changes = { live: record.root, human, flipped: human === "black" };
  replaceRecord(record, changes, t().gameStarted);
}

/** @param {Colour | "none"} human */
function takeSide(human) {
  const flipped = human === "none" ? state.flipped : human === "black";
  update({ human, nextHuman: null, paused: false, flipped });
}

/** In the middle of a game, the other colour is for the next one. @param {Colour | "none"} side */
function pickSide(side) {
  const { human, live } = state;
  if (side === "none" || human === "none" || side === human || !live?.parent) return takeSide(side);
  update({ nextHuman: side });
  notify(t().sideForNextGame(side));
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
      const move = await bestMove(state.node, { movetime: HINT_MS, level: 20 }, signal);
      if (move && !signal.aborted) update({ hint: move.iccs });
    },
  );
}

function renderControls() {
  const { live, human, paused, level } = state;
  showChoice("human", state.nextHuman ?? human);
  find("level", HTMLInputElement).value = String(level);
  byId("level-name").textContent = t().levelName(level);
  const canPause = human === "none" || (paused && live?.turn !== human);
  byId("pause").hidden = !canPause || state.record.result !== "ongoing";
  byId("hint").hidden = canPause;
  byId("pause").textContent = paused ? t().resume : t().pause;
  enableIf("take-back", lastOwnTurn());
  enableIf("hint", humanMayMove());
  // Not disabled, for then it would drop the focus each time that the engine thinks again.
  byId("another-move").ariaDisabled = String(!live?.parent || live.parent.turn === human);
}

export function startPlay() {
  watch(() => [state.mode, state.live, state.human, state.paused], takeEngineTurn);
  render(
    () => [
      state.live,
      state.human,
      state.paused,
      state.level,
      state.position,
      state.nextHuman,
      state.revision,
    ],
    renderControls,
  );
  startHints();
  onChoice("human", pickSide);
  onClick("new-game", newGame);
  onClick("take-back", takeBack);
  onClick("another-move", playAnotherMove);
  onClick("pause", () => update({ paused: !state.paused }));
  onClick("play-from-here", () => {
    update({ mode: "play", live: state.node });
    takeSide(state.node.turn);
  });
  const level = find("level", HTMLInputElement);
  level.addEventListener("input", () => update({ level: level.valueAsNumber }));
}
