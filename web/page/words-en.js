// The page's words in English. words-zh.js has the same keys, which tsc checks.

/** @import { Colour, Offence, Problem, Report, Result, Verdict } from "./api.js" */
import { colourOf } from "./placement.js";
import { hasServer } from "./transport.js";

const SIDES = { red: "Red", black: "Black" };
const GRADES = ["Beginner", "Easy", "Medium", "Hard", "Very hard", "Full strength"];
/** @type {Record<string, string>} */
const PIECES = {
  k: "general",
  a: "advisor",
  b: "elephant",
  n: "horse",
  r: "chariot",
  c: "cannon",
  p: "soldier",
};

/** @param {string} letter */
const nameOf = (letter) => PIECES[letter.toLowerCase()];

/** @param {Result} result */
const loserOf = (result) => (result === "red_wins" ? SIDES.black : SIDES.red);

/** @param {Offence} offence */
function describe({ offender, conduct, attackers, victim }) {
  const pieces = [...new Set(attackers.map(({ piece }) => nameOf(piece)))].join(" and ");
  const deed = conduct === "check" ? "checked" : `chased the ${nameOf(victim.piece)}`;
  return `${SIDES[offender]} ${deed} with the ${pieces} on every move`;
}

/** The referee's explanation names points and plies, which the page does not show. @param {Verdict} verdict */
function explain({ result, reason, offences, explanation }) {
  const deeds = offences.map(describe).join(", and ");
  if (reason.startsWith("perpetual")) return `${loserOf(result)} loses by ${reason}: ${deeds}.`;
  if (reason === "repetition") {
    return `The position has occurred three times, and ${deeds || "neither side is at fault"}.`;
  }
  return reason === "move limit" ? "Sixty moves have passed without a capture." : explanation;
}

/** @param {Problem} problem */
function explainProblem({ kind, piece }) {
  const side = SIDES[colourOf(piece)];
  return {
    no_general: `${side} has no general.`,
    too_many: `${side} has more ${nameOf(piece)}s than a set holds.`,
    unreachable: `${side}’s ${nameOf(piece)} can never reach the marked point.`,
    facing: "The generals face each other, with nothing between them.",
    can_capture: `${side} is to move, and its marked ${nameOf(piece)} could take the general.`,
  }[kind];
}

export const en = {
  locale: "en-GB",
  mode: "Mode",
  play: "Play",
  analyse: "Analyse",
  edit: "Set up",
  open: "Open",
  otherLanguage: "中文",
  settings: "Settings",
  board: "Board",
  red: "Red",
  black: "Black",
  close: "Close",
  cancel: "Cancel",
  undo: "Undo",
  stop: "Stop",
  offline: `Chuhe is not answering. ${hasServer ? "Start “chuhe serve” again" : "Check the connection"}; your game is safe.`,
  busy: "The engine is busy in other tabs. Waiting for it…",
  cannotSave: "The browser’s storage is full or forbidden. Download your games to keep them.",
  /** @type {(key: string) => string} */
  unreadSave: (key) => `What was saved here could not be read. It is kept as ${key}.`,

  moves: "Moves",
  noMoves: "Move a piece, paste a FEN or moves, or drop a game file here.",
  typeMove: "Type a move",
  flip: "Flip the board",
  first: "Start",
  previous: "Previous move",
  next: "Next move",
  last: "End",
  promote: "Make this the main line",
  deleteMove: "Delete from this move",
  movesDeleted: "Moves deleted.",
  gameChanged: "The moves of the game itself have changed.",
  /** @type {(mark: string) => string} */
  resultStays: (mark) => ` Its result is still ${mark}.`,

  opponent: "Play the engine",
  yourSide: "Your side",
  watch: "Watch",
  level: "Level",
  /** @type {(level: number) => string} */
  levelName: (level) => `${level} · ${GRADES[Math.floor(level / 4)]}`,
  newGame: "New game",
  handicap: "Handicap",
  starts: {
    even: "None",
    horse: "A horse",
    cannon: "A cannon",
    horses: "Both horses",
    chariot: "A chariot",
    here: "From the position on the board",
  },
  givenBy: "Given by",
  yourName: "Your name",
  begin: "Begin",
  /** @type {(level: number) => string} */
  engineAt: (level) => `Chuhe (level ${level})`,
  /** @type {(level: string) => string} */
  playsAt: (level) => `Chuhe plays at level ${level}.`,
  gameStarted: "A new game has begun.",
  movingStartsGame: "A move here starts a new game.",
  answerCheck: "The general is in check, and that move does not save it.",
  resign: "Resign",
  resignQuestion: {
    question: "Resign this game?",
    detail: "It is kept in the library, as a loss.",
    no: "Play on",
    yes: "Yes, resign",
  },
  offerDraw: "Offer a draw",
  drawDeclined: "Chuhe declines the draw.",
  /** @type {(how: string, result: Result) => string} */
  termination: (how, result) =>
    ({ resignation: `${loserOf(result)} resigned.`, agreement: "By agreement." })[how] ?? "",
  rematch: "Rematch",
  takeBack: "Take back",
  hint: "Hint",
  anotherMove: "Another move",
  onlyMove: "That was the only legal move.",
  pause: "Pause",
  resume: "Resume",
  paused: "Paused",
  yourMove: "Your move",
  thinking: "Chuhe is thinking…",
  check: "Check!",
  /** @type {(side: Colour) => string} */
  toMove: (side) => `${SIDES[side]} to move`,
  /** @type {(move: string) => string} */
  tryMove: (move) => `Try ${move}.`,
  /** @type {(move: string, reason: string) => string} */
  wouldLose: (move, reason) => `${move} would lose by ${reason}.`,
  losingQuestion: {
    detail:
      "A side that keeps checking or chasing must change its move before the position occurs a third time.",
    no: "Choose another move",
    yes: "Play it anyway",
  },
  playFromHere: "Play from here",
  results: { red_wins: "Red wins", black_wins: "Black wins", draw: "Draw", ongoing: "" },
  verdict: explain,
  /** @type {(letter: string) => string} */
  piece: (letter) => `${SIDES[colourOf(letter)]} ${nameOf(letter)}`,

  engine: "Engine",
  engineOff: "The engine is off",
  /** @type {(report: Report) => string} */
  searchDetail: (report) =>
    `Depth ${report.depth} · ${(report.nps / 1e6).toFixed(1)}M nodes/s · ${report.engine}`,
  /** @type {(moves: number) => string} */
  mateIn: (moves) => `#${moves}`,
  mated: "mate",
  winByRule: "perp.",
  winByRuleHint: "A win by the rules: the other side holds out only by perpetual check or chase.",
  tools: "Tools",

  review: "Review",
  reviewGame: "Review game",
  reviewIntro:
    "The engine goes through the whole game, draws how the advantage swung, and marks the moves that gave some of it away.",
  graph: "Score after each move",
  timePerMove: "Thinking time",
  quick: "Quick",
  normal: "Normal",
  deep: "Deep",
  faults: { inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
  /** @type {(move: string) => string} */
  bestWas: (move) => `Best was ${move}`,
  accuracy: "Accuracy",
  reviewReplaced: "The unfinished review has replaced the earlier one.",
  bestMove: "The engine’s choice too.",

  why: "Why this move",
  shares: "What each piece is worth",
  sharesIntro:
    "The number under a piece is how much its side’s score would fall without it, before any search. Pieces work together, so like pieces differ, and the numbers do not add up to the score: Interplay is the rest.",
  remainder: "Interplay",
  staticScore: "Score",
  tree: "Looking ahead",
  algorithm: "Algorithm",
  minimax: "Minimax",
  alphabeta: "Alpha-beta",
  depth: "Plies",
  treeIntro:
    "This search stops dead at its depth, even in the middle of an exchange, so it may choose another move than the engine. Scores are for Red.",
  /** @type {(move: string, value: string) => string} */
  treeChoice: (move, value) => `${move} is chosen, at ${value}. `,
  /** @type {(count: string) => string} */
  minimaxWork: (count) => `Minimax visited all ${count} positions.`,
  /** @type {(count: string, all: string) => string} */
  alphabetaWork: (count, all) =>
    `Alpha-beta visited ${count} of the ${all} positions that minimax does.`,
  /** @type {(side: Colour, highest: boolean) => string} */
  picks: (side, highest) => `${SIDES[side]} takes the ${highest ? "highest" : "lowest"}`,
  /** @type {(count: number) => string} */
  cutCount: (count) => `✂ ${count} cut`,
  /** @type {(count: number, isBeta: boolean, limit: string) => string} */
  cutReason: (count, isBeta, limit) =>
    `✂ ${count} not searched: the last move reached ${isBeta ? "β" : "α"} = ${limit}, so the other side already has something at least as good.`,
  noTree: "There is no move to search.",

  game: "Game",
  openGame: "Open a game",
  openIntro:
    "A FEN, moves in any notation, or a PGN, XQF, WXF, DhtmlXQ, CBR, CBL or CBF file. You can also paste or drop them anywhere on the page.",
  pasteHere: "Paste a FEN, moves or a game",
  load: "Load",
  chooseFile: "Choose files…",
  dropHere: "Drop files to open them",
  opened: "Opened.",
  openedAgain: "Opened from the library, as you left it.",
  /** @type {(count: string, damaged: number) => string} */
  collected: (count, damaged) =>
    `Games now in the library: ${count}.${damaged > 0 ? ` Damaged, and kept in part: ${damaged}.` : ""}`,
  fileTooLarge: "The file is larger than 256 MB. Split it first.",
  /** @type {(name: string, number: string, count: string) => string} */
  placeIn: (name, number, count) => `Game ${number} of ${count} in ${name}`,
  previousGame: "Previous game",
  nextGame: "Next game",
  downloadPgn: "Download PGN",
  downloadXqf: "Download XQF",
  event: "Event",
  comment: "Comment on this move",
  copy: "Copy",
  copied: "Copied.",

  editTitle: "Set up a position",
  editIntro:
    "Drag a piece from the tray, or pick it and click where it goes. Drag a piece to move it, or off the board to remove it. Your game stays in the library.",
  brush: "Tool",
  movePieces: "Move",
  erase: "Erase",
  sideToMove: "To move",
  startPosition: "Start",
  clearBoard: "Clear",
  discard: "Discard",
  flipShort: "Flip",
  positionSet: "The position is set.",

  language: "Language",
  pieces: "Pieces",
  characters: "Chinese",
  figures: "Western",
  theme: "Theme",
  automatic: "Automatic",
  light: "Light",
  dark: "Dark",
  notation: "Notation",
  lines: "Engine lines",
  arrows: "Arrows",
  sounds: "Sounds",
  keyBrowse: "Go through the game",
  keyVariation: "Switch variation",
  keyBoard: "Move on the board, with the arrow keys",
  keyBest: "Play the best move",
  keyEngine: "Engine on or off",

  redo: "Redo",
  undoEdit: "Undo the last edit",
  delete: "Delete",
  waiting: `Waiting for the ${hasServer ? "server" : "connection"}…`,
  lookingBack: "Looking back",
  movingHereBranches: "A move here takes the game another way.",
  lineKept: "The game goes on from here. The earlier moves are kept as a variation.",
  /** @type {(text: string, side: Colour) => string} */
  cannotPlay: (text, side) => `“${text}” is not one legal move for ${SIDES[side]} here.`,
  wholeLines: "Show whole lines",
  engineRestarted: "The engine stopped working, and has been started again.",
  engineFailed: "The engine has stopped working. It is tried again at the next position or review.",
  reviewBusy: "The engine is busy in other tabs. Close one, and start the review again.",
  /** @type {(judged: number, all: number) => string} */
  unfinished: (judged, all) => `The review is unfinished: ${judged} of ${all} moves are judged.`,
  bookMove: "A book move.",
  explorer: "Explorer",
  bookMoves: "Book moves",
  outOfBook: "The book has no move here.",
  tablebase: "Exact results",
  noTable: "No table",
  unlessRules: ", if the move limit and repetition allow",
  /** @type {(side: Colour, moves: number) => string} */
  winsIn: (side, moves) =>
    moves === 0 ? `${SIDES[side]} has won` : `${SIDES[side]} wins in ${moves}`,
  /** @type {(red: number, draws: number, black: number) => string} */
  outcomes: (red, draws, black) => `Red won ${red}, ${draws} were drawn, Black won ${black}`,
  library: "Library",
  libraryEmpty: "Every game that you play, open or set up will be kept here.",
  searchGames: "Player, event or title",
  downloadLibrary: "Download these as PGN",
  backUp: "Back up all",
  restore: "Restore…",
  restored: "The backup is restored.",
  /** @type {(detail: string) => string} */
  badBackup: (detail) => `The backup is damaged, or is from a later Chuhe (${detail}).`,
  closeOldTabs: "Close the tabs of the older Chuhe, so that the library can be brought up to date.",
  collection: "Collection",
  allGames: "All games",
  ownGames: "Mine, and those I changed",
  deleteCollection: "Delete this collection",
  undeleteCollection: "Bring the deleted collection back",
  date: "Date",
  unnamed: "No names",
  you: "You",
  positionOnly: "A position",
  pastedGames: "Pasted games",
  /** @type {(count: string, all: string) => string} */
  shown: (count, all) => `${count} of ${all} games`,
  chooseEncoding:
    "The file does not say how its text is encoded. Choose the one that reads rightly.",
  /** @type {(name: string) => string} */
  cannotOpen: (name) => `${name || "That"} could not be opened.`,
  notFromBoard: "From the position on the board: ",
  severalGames: "these are several games",
  openAsNew: "Open as a new game",
  fileUnreadable: "The file has changed or moved since it was chosen. Choose it again.",
  movesPlayed: "The moves were played from the board.",
  notAllKept: "The file could not hold everything.",
  downloadSvg: "Diagram as SVG",
  downloadPng: "Diagram as PNG",
  result: "Result",
  preface: "Comment before this variation",
  notAFen: "That is not a FEN.",
  draftKept: "The position is not possible yet. It waits in Set up.",
  keyUndo: "Undo and redo",
  problem: explainProblem,
};
