// The page's words in Chinese.

/** @import { Offence, Problem, Result, Verdict } from "./api.js" */
/** @import { en } from "./words-en.js" */
import { colourOf } from "./placement.js";
import { hasServer } from "./transport.js";

const SIDES = { red: "红方", black: "黑方" };
const GRADES = ["入门", "简单", "中等", "困难", "很难", "全力"];

/** @param {string} letter */
function nameOf(letter) {
  const name = "帅仕相马车炮兵将士象马车炮卒".charAt("KABNRCPkabnrcp".indexOf(letter));
  return SIDES[colourOf(letter)].charAt(0) + name;
}

/** @param {Result} result */
const loserOf = (result) => (result === "red_wins" ? SIDES.black : SIDES.red);

/** @param {Offence} offence */
function describe({ offender, conduct, attackers, victim }) {
  const pieces = attackers.map(({ piece }) => nameOf(piece).charAt(1)).join("、");
  const deed = conduct === "check" ? "长将" : `长捉${nameOf(victim.piece)}`;
  return `${SIDES[offender]}用${pieces}${deed}`;
}

/** The referee's explanation, rebuilt from its facts. @param {Verdict} verdict */
function explain({ result, reason, offences, explanation }) {
  const loser = loserOf(result);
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

/** @param {Problem} problem */
function explainProblem({ kind, piece }) {
  return {
    no_general: `缺少${nameOf(piece)}。`,
    too_many: `${nameOf(piece)}多于一副棋应有的数目。`,
    unreachable: `${nameOf(piece)}走不到标出的位置。`,
    facing: "将帅照面，中间没有棋子。",
    can_capture: `轮到${SIDES[colourOf(piece)]}走，标出的${nameOf(piece)}可以直接吃将。`,
  }[kind];
}

/** @type {typeof en} */
export const zh = {
  locale: "zh-CN",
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
  offline: `楚河没有响应。请${hasServer ? "重新运行 chuhe serve" : "检查网络连接"}，棋局不会丢失。`,
  busy: "引擎正忙于其他标签页，请稍候……",
  cannotSave: "浏览器的存储已满或被禁用。请下载棋谱以免丢失。",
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
  gameChanged: "实战着法已改动。",
  resultStays: (mark) => `结果仍为 ${mark}。`,

  opponent: "人机对弈",
  yourSide: "执子",
  watch: "观战",
  level: "难度",
  levelName: (level) => `${level} · ${GRADES[Math.floor(level / 4)]}`,
  newGame: "新对局",
  handicap: "让子",
  starts: {
    even: "不让",
    horse: "让单马",
    cannon: "让单炮",
    horses: "让双马",
    chariot: "让单车",
    here: "从当前局面开始",
  },
  givenBy: "让子方",
  yourName: "您的名字",
  begin: "开始",
  engineAt: (level) => `楚河（${level} 级）`,
  playsAt: (level) => `楚河的难度：${level}。`,
  gameStarted: "新对局已开始。",
  movingStartsGame: "在此走子将开始新对局。",
  answerCheck: "正被将军，这步棋不能应将。",
  resign: "认输",
  resignQuestion: {
    question: "确定认输？",
    detail: "本局将记为负局，保存在“我的棋谱”中。",
    no: "继续下",
    yes: "确定认输",
  },
  offerDraw: "提和",
  drawDeclined: "楚河不同意和棋。",
  termination: (how, result) =>
    ({ resignation: `${loserOf(result)}认输。`, agreement: "双方议和。" })[how] ?? "",
  rematch: "再来一局",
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
  wouldLose: (move, reason) => `${move}将因${reason === "perpetual check" ? "长将" : "长捉"}判负。`,
  losingQuestion: {
    detail: "长将或长捉的一方必须在同一局面第三次出现之前变着。",
    no: "改走他着",
    yes: "仍然走",
  },
  playFromHere: "从这里对弈",
  results: { red_wins: "红胜", black_wins: "黑胜", draw: "和棋", ongoing: "" },
  verdict: (verdict) => explain(verdict),
  piece: (letter) => nameOf(letter),

  engine: "引擎",
  engineOff: "引擎已关闭",
  searchDetail: (report) =>
    `深度 ${report.depth} · 每秒 ${Math.round(report.nps / 1e4)} 万节点 · ${report.engine}`,
  mateIn: (moves) => `杀${moves}`,
  winByRule: "判胜",
  winByRuleHint: "按棋例判胜：对方只能靠长将或长捉维持。",
  mated: "绝杀",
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
  accuracy: "准确率",
  reviewReplaced: "未完成的复盘已取代原来的复盘。",
  bestMove: "与引擎的选择一致。",

  why: "为何这样走",
  shares: "每个棋子的价值",
  sharesIntro:
    "棋子下的数字是不经搜索时，少了这个子己方分值会下降多少。子力互相配合，所以同种棋子的数字不同，加起来也不等于总分，差额记为“配合”。",
  remainder: "配合",
  staticScore: "评分",
  tree: "搜索树",
  algorithm: "算法",
  minimax: "极小化极大",
  alphabeta: "α-β 剪枝",
  depth: "层数",
  treeChoice: (move, value) => `选择${move}，分值 ${value}。`,
  treeIntro: "这种搜索到达层数即停，即使兑子尚未结束，因此可能与引擎的选择不同。分值以红方计。",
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
  opened: "已打开。",
  openedAgain: "已从“我的棋谱”打开，您的修改都在。",
  collected: (count, damaged) =>
    `${count} 局已存入“我的棋谱”。${damaged > 0 ? `其中 ${damaged} 局有损坏，只保留了可读的部分。` : ""}`,
  fileTooLarge: "文件超过 256 MB，请先拆分。",
  placeIn: (name, number, count) => `${name}：第 ${number} 局，共 ${count} 局`,
  previousGame: "上一局",
  nextGame: "下一局",
  downloadPgn: "下载 PGN",
  downloadXqf: "下载 XQF",
  event: "赛事",
  comment: "本着注释",
  copy: "复制",
  copied: "已复制。",

  editTitle: "摆设局面",
  editIntro:
    "从棋盒拖出棋子，或先选棋子再点棋盘。拖动可移动棋子，拖出棋盘即可移除。原来的棋局保留在“我的棋谱”中。",
  brush: "工具",
  movePieces: "移动",
  erase: "移除",
  sideToMove: "先走方",
  startPosition: "初始局面",
  clearBoard: "清空",
  discard: "放弃",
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
  sounds: "音效",
  keyBrowse: "浏览棋谱",
  keyVariation: "切换变着",
  keyBoard: "在棋盘上用方向键选子、走子",
  keyBest: "走最佳着法",
  keyEngine: "开关引擎",

  redo: "重做",
  undoEdit: "撤销上一步修改",
  delete: "删除",
  waiting: `正在等待${hasServer ? "服务器" : "网络连接"}……`,
  lookingBack: "正在回看",
  movingHereBranches: "在此走子会另开一路。",
  lineKept: "对局从这里继续，原来的着法保留为变着。",
  cannotPlay: (text, side) => `“${text}”不是${SIDES[side]}此时唯一确定的合法着法。`,
  wholeLines: "显示完整变化",
  engineRestarted: "引擎意外停止，已重新启动。",
  engineFailed: "引擎已停止工作，将在下一个局面或下次复盘时重试。",
  reviewBusy: "引擎正忙于其他标签页。请关闭一个后重新复盘。",
  unfinished: (judged, all) => `复盘尚未完成：共 ${all} 着，已评 ${judged} 着。`,
  bookMove: "开局库着法。",
  explorer: "棋库",
  bookMoves: "开局库着法",
  outOfBook: "开局库中没有这个局面。",
  tablebase: "残局库结果",
  noTable: "缺少残局库",
  unlessRules: "（受限着和循环规则约束）",
  winsIn: (side, moves) => (moves === 0 ? `${SIDES[side]}已胜` : `${SIDES[side]} ${moves} 步胜`),
  outcomes: (red, draws, black) => `红胜 ${red}，和 ${draws}，黑胜 ${black}`,
  library: "我的棋谱",
  libraryEmpty: "对弈、打开或摆好的棋局都会保存在这里。",
  searchGames: "棋手、赛事或标题",
  downloadLibrary: "下载所列棋局（PGN）",
  backUp: "全部备份",
  restore: "恢复备份……",
  restored: "备份已恢复。",
  badBackup: (detail) => `备份已损坏，或来自更新版本的楚河（${detail}）。`,
  closeOldTabs: "请关闭旧版楚河的标签页，以便更新“我的棋谱”。",
  collection: "棋谱集",
  allGames: "全部棋局",
  ownGames: "我的和我修改过的",
  deleteCollection: "删除此棋谱集",
  undeleteCollection: "找回已删除的棋谱集",
  date: "日期",
  unnamed: "未署名",
  you: "我",
  positionOnly: "局面",
  pastedGames: "粘贴的棋谱",
  shown: (count, all) => `共 ${all} 局，列出 ${count} 局`,
  chooseEncoding: "文件没有说明文字编码。请选择显示正确的一种。",
  cannotOpen: (name) => `无法打开${name && ` ${name}`}。`,
  notFromBoard: "从当前局面走：",
  severalGames: "其中有多局棋",
  openAsNew: "作为新棋局打开",
  fileUnreadable: "文件在选择之后已被修改或移动，请重新选择。",
  movesPlayed: "已从当前局面走出这些着法。",
  notAllKept: "有些内容无法写入该格式。",
  downloadSvg: "SVG 局面图",
  downloadPng: "PNG 局面图",
  result: "结果",
  preface: "本变着之前的注释",
  notAFen: "这不是有效的 FEN。",
  draftKept: "局面尚不合法，已保留在“摆棋”中。",
  keyUndo: "撤销、重做",
  problem: explainProblem,
};
