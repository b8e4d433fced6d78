// The page's words in Chinese.

/** @import { Offence, Verdict } from "./api.js" */
/** @import { en } from "./words-en.js" */
import { colourOf } from "./placement.js";

const SIDES = { red: "红方", black: "黑方" };
const GRADES = ["入门", "简单", "中等", "困难", "很难", "全力"];

/** @param {string} letter */
function nameOf(letter) {
  const name = "帅仕相马车炮兵将士象马车炮卒".charAt("KABNRCPkabnrcp".indexOf(letter));
  return SIDES[colourOf(letter)].charAt(0) + name;
}

/** @param {Offence} offence */
function describe({ offender, conduct, attackers, victim }) {
  const pieces = attackers.map(({ piece }) => nameOf(piece).charAt(1)).join("、");
  const deed = conduct === "check" ? "长将" : `长捉${nameOf(victim.piece)}`;
  return `${SIDES[offender]}用${pieces}${deed}`;
}

/** The referee's explanation, rebuilt from its facts. @param {Verdict} verdict */
function explain({ result, reason, offences, explanation }) {
  const loser = result === "red_wins" ? SIDES.black : SIDES.red;
  const deeds = offences.map(describe).join("，");
  switch (reason) {
    case "checkmate":
      return `${loser}被将死。`;
    case "stalemate":
      return `${loser}无子可动，困毙判负。`;
    case "perpetual check":
    case "perpetual chase":
      return `${deeds}，${loser}不变作负。`;
    case "repetition":
      return `同一局面出现三次，${deeds || "双方均未犯规"}，不变作和。`;
    case "move limit":
      return "双方长时间未吃子，按自然限着判和。";
    case "insufficient material":
      return "双方均无取胜的子力，判和。";
    default:
      return explanation;
  }
}

/** @type {typeof en} */
export const zh = {
  mode: "模式",
  play: "对弈",
  analyse: "分析",
  edit: "摆棋",
  open: "打开",
  otherLanguage: "EN",
  settings: "设置",
  board: "棋盘",
  red: "红方",
  black: "黑方",
  close: "关闭",
  cancel: "取消",
  undo: "撤销",
  stop: "停止",
  offline: "楚河没有响应。请重新运行 chuhe serve，棋局不会丢失。",
  busy: "引擎正忙于其他标签页，请稍候……",
  cannotSave: "浏览器无法保存这盘棋，请下载棋谱。",
  unreadSave: (key) => `无法读取已保存的内容，原数据保留在 ${key}。`,

  moves: "棋谱",
  noMoves: "走一步棋，粘贴 FEN 或着法，或把棋谱文件拖到这里。",
  typeMove: "输入着法",
  flip: "翻转棋盘",
  first: "回到开局",
  previous: "上一步",
  next: "下一步",
  last: "跳到终局",
  promote: "设为主线",
  deleteMove: "删除此着及后续",
  movesDeleted: "着法已删除。",

  opponent: "人机对弈",
  yourSide: "执子",
  watch: "观战",
  level: "难度",
  levelName: (level) => `${level} · ${GRADES[Math.floor(level / 4)]}`,
  newGame: "新对局",
  gameStarted: "新对局已开始。",
  takeBack: "悔棋",
  hint: "提示",
  anotherMove: "变招",
  onlyMove: "这是唯一合法的着法。",
  pause: "暂停",
  resume: "继续",
  paused: "已暂停",
  yourMove: "请走棋",
  thinking: "楚河思考中……",
  check: "将军！",
  toMove: (side) => `${SIDES[side]}走棋`,
  tryMove: (move) => `建议走${move}。`,
  wouldLose: (move) => `${move}将因循环着法判负。`,
  losingIntro: "长将或长捉的一方必须在同一局面第三次出现之前变着。",
  chooseAnother: "改走他着",
  playAnyway: "仍然走",
  playFromHere: "从这里对弈",
  results: { red_wins: "红胜", black_wins: "黑胜", draw: "和棋", ongoing: "" },
  verdict: (verdict) => explain(verdict),
  piece: (letter) => nameOf(letter),

  engine: "引擎",
  engineOff: "引擎已关闭",
  searchDetail: (report) => `深度 ${report.depth} · 每秒 ${Math.round(report.nps / 1e4)} 万节点`,
  mateIn: (moves) => (moves === 0 ? "绝杀" : `${moves}步杀`),
  winByRule: "棋例",
  tools: "工具",

  review: "复盘",
  reviewGame: "全局复盘",
  reviewIntro: "引擎将逐着分析整盘棋，画出局势曲线，并标出双方的失误。",
  graph: "局势曲线",
  timePerMove: "思考时间",
  quick: "快速",
  normal: "标准",
  deep: "深入",
  faults: { inaccuracy: "缓着", mistake: "错着", blunder: "败着" },
  bestWas: (move) => `最佳着法是${move}`,
  bestMove: "与引擎的选择一致。",

  why: "为何这样走",
  shares: "每个棋子的价值",
  sharesIntro: "棋盘上的数字是搜索之前，每个棋子在局面评估中所占的分值。",
  remainder: "其他",
  staticScore: "评分",
  tree: "搜索树",
  algorithm: "算法",
  minimax: "极小化极大",
  alphabeta: "α-β 剪枝",
  depth: "层数",
  treeChoice: (move, value, side) => `选择${move}，对${SIDES[side]}而言值 ${value}。`,
  minimaxWork: (count) => `极小化极大搜索遍历了全部 ${count} 个局面。`,
  alphabetaWork: (count, all) => `极小化极大要遍历 ${all} 个局面，α-β 剪枝只用了 ${count} 个。`,
  picks: (side, highest) => `${SIDES[side]}取最${highest ? "大" : "小"}值`,
  cutCount: (count) => `✂ 剪去 ${count}`,
  cutReason: (count, isBeta, limit) =>
    `✂ ${count} 着无需搜索：上一着已达到 ${isBeta ? "β" : "α"} = ${limit}，对方另有不差于此的选择。`,
  noTree: "已无着可走。",

  game: "棋局",
  openGame: "打开棋谱",
  openIntro:
    "支持 FEN、各种记谱法的着法，以及 PGN、XQF、WXF、东萍、象棋桥（CBR、CBL、CBF）棋谱。也可以直接粘贴或拖到页面上。",
  pasteHere: "粘贴 FEN、着法或棋谱",
  load: "载入",
  chooseFile: "选择文件……",
  dropHere: "松开即可打开棋谱",
  opened: (games) => (games > 1 ? `已打开，文件中共有 ${games} 局。` : "已打开。"),
  fileTooLarge: "文件超过 16 MB，请先拆分。",
  gamesInFile: "文件中的棋局",
  downloadPgn: "下载 PGN",
  downloadXqf: "下载 XQF",
  event: "赛事",
  comment: "本着注释",
  copy: "复制",
  copied: "已复制。",

  editTitle: "摆设局面",
  editIntro:
    "先选棋子，再点棋盘放置。拖动可移动棋子，拖出棋盘即可移除。使用新局面之前，原来的棋局保持不变。",
  brush: "工具",
  movePieces: "移动",
  erase: "移除",
  sideToMove: "先走方",
  startPosition: "初始局面",
  clearBoard: "清空",
  flipShort: "翻转",
  positionSet: "局面已摆好。",

  language: "语言",
  pieces: "棋子",
  characters: "汉字",
  figures: "图形",
  theme: "主题",
  automatic: "自动",
  light: "浅色",
  dark: "深色",
  notation: "记谱法",
  lines: "分析路数",
  arrows: "箭头",
  keyBrowse: "浏览棋谱",
  keyVariation: "切换变着",
  keyBoard: "在棋盘上用方向键选子、走子",
  keyBest: "走最佳着法",
  keyEngine: "开关引擎",
};
