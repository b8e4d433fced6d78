// The page's words in English. words-zh.js has the same keys, which tsc checks.

/** @import { Colour, Report, Verdict } from "./api.js" */
import { colourOf } from "./placement.js";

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

export const en = {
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
  offline: "Chuhe is not answering. Start “chuhe serve” again; your game is safe.",
  busy: "The engine is busy in other tabs. Waiting for it…",
  cannotSave: "The browser will not store this game. Download it to keep it.",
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

  opponent: "Play the engine",
  yourSide: "Your side",
  watch: "Watch",
  level: "Level",
  /** @type {(level: number) => string} */
  levelName: (level) => `${level} · ${GRADES[Math.floor(level / 4)]}`,
  newGame: "New game",
  gameStarted: "A new game has begun.",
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
  /** @type {(move: string) => string} */
  wouldLose: (move) => `${move} would lose by repetition.`,
  losingIntro:
    "A side that keeps checking or chasing must change its move before the position occurs a third time.",
  chooseAnother: "Choose another move",
  playAnyway: "Play it anyway",
  playFromHere: "Play from here",
  results: { red_wins: "Red wins", black_wins: "Black wins", draw: "Draw", ongoing: "" },
  /** @type {(verdict: Verdict) => string} */
  verdict: (verdict) => verdict.explanation,
  /** @type {(letter: string) => string} */
  piece: (letter) => `${SIDES[colourOf(letter)]} ${PIECES[letter.toLowerCase()]}`,

  engine: "Engine",
  engineOff: "The engine is off",
  /** @type {(report: Report) => string} */
  searchDetail: (report) => `Depth ${report.depth} · ${(report.nps / 1e6).toFixed(1)}M nodes/s`,
  /** @type {(moves: number) => string} */
  mateIn: (moves) => (moves === 0 ? "#" : `#${moves}`),
  winByRule: "rule",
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
  bestMove: "The engine’s choice too.",

  why: "Why this move",
  shares: "What each piece is worth",
  sharesIntro:
    "The numbers on the board are each piece’s share of the evaluation, before any search.",
  remainder: "Other",
  staticScore: "Score",
  tree: "Looking ahead",
  algorithm: "Algorithm",
  minimax: "Minimax",
  alphabeta: "Alpha-beta",
  depth: "Plies",
  /** @type {(move: string, value: string, side: Colour) => string} */
  treeChoice: (move, value, side) => `${move} is chosen, worth ${value} to ${SIDES[side]}. `,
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
    "A FEN, moves in any notation, or a PGN, XQF, WXF, DhtmlXQ, CBR, CBL or CBF file. You can also paste or drop it anywhere on the page.",
  pasteHere: "Paste a FEN, moves or a game",
  load: "Load",
  chooseFile: "Choose a file…",
  dropHere: "Drop the file to open it",
  /** @type {(games: number) => string} */
  opened: (games) => (games > 1 ? `Opened one of ${games} games.` : "Opened."),
  fileTooLarge: "The file is larger than 16 MB. Split it first.",
  gamesInFile: "Games in the file",
  downloadPgn: "Download PGN",
  downloadXqf: "Download XQF",
  event: "Event",
  comment: "Comment on this move",
  copy: "Copy",
  copied: "Copied.",

  editTitle: "Set up a position",
  editIntro:
    "Pick a piece from the tray and click where it goes. Drag a piece to move it, or off the board to remove it. Your game stays as it is until you use the new position.",
  brush: "Tool",
  movePieces: "Move",
  erase: "Erase",
  sideToMove: "To move",
  startPosition: "Start",
  clearBoard: "Clear",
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
  keyBrowse: "Go through the game",
  keyVariation: "Switch variation",
  keyBoard: "Move on the board, with the arrow keys",
  keyBest: "Play the best move",
  keyEngine: "Engine on or off",
};
