// The drawing of the board and the pieces. Neighbouring points are 100 units apart.

/** @import { Notation } from "./api.js" */
import { svg } from "./dom.js";
import { colourOf, FILES } from "./placement.js";

export const STEP = 100;
export const FRAME = { x: -68, y: -92, width: 936, height: 1084 };

/** @type {Record<string, string>} */
const CHARACTERS = Object.fromEntries(
  [..."KABNRCPkabnrcp"].map((letter, index) => [
    letter,
    "帥仕相傌俥炮兵將士象馬車砲卒".charAt(index),
  ]),
);

/** A figure, and the lines engraved on it. @type {Record<string, [string, string]>} */
const FIGURES = {
  k: ["M-20 22-26-13-12-2 0-25 12-2 26-13 20 22Z", "M-22 13H22"],
  a: [
    "M0-25C7-20 14-18 21-18V0C21 13 11 22 0 27-11 22-21 13-21 0V-18C-14-18-7-20 0-25Z",
    "M-8-8 8 8M8-8-8 8",
  ],
  b: [
    "M-13-20C-7-21-3-20 0-17H11C22-17 27-9 27 0V21H17V10H5V21H-5V6C-9 6-14 4-17 1-19 6-18 11-14 15L-19 20C-27 13-28 2-28-5-28-13-21-19-13-20Z",
    "M-19-9v.1M-7-14C2-14 3-1-7 0",
  ],
  n: [
    "M-15 24C-15 13-4 9-2-1-6 3-11 2-14 7-17 11-26 6-25 1-22-6-18-10-15-17L-14-26-7-20-3-27 1-19C16-17 22 0 21 24Z",
    "M-11-11v.1M5-11C12-6 14 4 14 16",
  ],
  r: ["M-19-24h9v7h6v-7h8v7h6v-7h9v14l-6 5v17l7 6v6h-40v-6l7-6v-17l-6-5z", "M-14-6H14M-14 13H14"],
  c: [
    "M-25 3A10 10 0 0 1-20-9L19-24 25-11-12 9A10 10 0 0 1-25 3ZM-15 11A14 14 0 0 1 13 11 14 14 0 0 1-15 11Z",
    "M-8 11A7 7 0 0 1 6 11 7 7 0 0 1-8 11M12-22 18-7",
  ],
  p: ["M-6-8a9 9 0 1 1 12 0l5 4v3h-6c0 8 4 13 10 17v7h-30v-7c6-4 10-9 10-17h-6v-3z", "M-15 15H15"],
};

/**
 * A piece centred on the origin.
 * @param {string} letter
 * @param {"chinese" | "western"} glyphs
 */
export function drawPiece(letter, glyphs) {
  const [figure, engraving] = FIGURES[letter.toLowerCase()] ?? [];
  const face =
    glyphs === "chinese"
      ? [svg("text", { y: 18.5, lang: "zh-Hant" }, CHARACTERS[letter])]
      : [
          svg("path", { class: "figure", d: figure }),
          svg("path", { class: "engraving", d: engraving }),
        ];
  return svg(
    "g",
    { class: `piece ${colourOf(letter)}`, "data-piece": letter },
    svg(
      "g",
      { class: "disc" },
      svg("circle", { cx: 2, cy: 8, r: 51, fill: "url(#piece-shadow)" }),
      svg("circle", { class: "edge", cy: 3.5, r: 44.5 }),
      svg("circle", { class: "face", r: 44.5, fill: "url(#piece-face)" }),
      svg("circle", { class: "ring", r: 37.5 }),
      ...face,
    ),
  );
}

/** The corner marks around the points where cannons and soldiers start. */
function startingMarks() {
  const cannons = [1, 7].flatMap((x) => [2, 7].map((y) => ({ x, y })));
  const soldiers = [0, 2, 4, 6, 8].flatMap((x) => [3, 6].map((y) => ({ x, y })));
  let path = "";
  for (const { x, y } of [...cannons, ...soldiers]) {
    for (const dx of [-1, 1].filter((side) => x + side >= 0 && x + side <= 8)) {
      for (const dy of [-1, 1]) {
        path += `M${x * STEP + dx * 22} ${y * STEP + dy * 8}h${-dx * 14}v${dy * 14}`;
      }
    }
  }
  return path;
}

export function drawGrid() {
  let lines = "M0 0V900M800 0V900M300 0 500 200M500 0 300 200M300 700 500 900M500 700 300 900";
  for (let rank = 0; rank < 10; rank++) lines += `M0 ${rank * STEP}H800`;
  for (let file = 1; file < 8; file++) lines += `M${file * STEP} 0V400m0 100V900`;
  /** @type {(x: number, words: string) => SVGElement} */
  const riverName = (x, words) =>
    svg("text", { class: "river-name", x, y: 468, lang: "zh-Hant" }, words);
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { ...FRAME, rx: 16, fill: "url(#wood)" }),
    svg("rect", { class: "river", y: 400, width: 800, height: STEP }),
    svg("path", { class: "palace", d: "M300 0h200v200h-200zM300 700h200v200h-200z" }),
    svg("rect", { class: "border", x: -9, y: -9, width: 818, height: 918 }),
    svg("path", { class: "grid", d: lines + startingMarks() }),
    riverName(218, "楚河"),
    riverName(618, "漢界"),
  );
}

/**
 * Each side counts the files from its own right hand. ICCS has letters and ranks instead.
 * @type {(notation: Notation, flipped: boolean) => SVGElement[]}
 */
export function drawCoordinates(notation, flipped) {
  const red = { iccs: FILES, wxf: "987654321", chinese: "九八七六五四三二一" }[notation];
  const black = notation === "iccs" ? FILES : "123456789";
  /** @type {(labels: string, y: number) => SVGElement[]} */
  const row = (labels, y) =>
    [...labels].map((label, file) =>
      svg("text", { x: (flipped ? 8 - file : file) * STEP, y }, label),
    );
  const ranks = [...(notation === "iccs" ? "0123456789" : "")].map((label, rank) =>
    svg("text", { x: -57, y: (flipped ? rank : 9 - rank) * STEP + 8 }, label),
  );
  return [...row(red, flipped ? -60 : 978), ...row(black, flipped ? 978 : -60), ...ranks];
}

/** @typedef {{x: number, y: number}} Point */

/** @type {(from: Point, to: Point, kind: string) => SVGElement} */
export function drawArrow(from, to, kind) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tip = Math.hypot(dx, dy) - 4;
  const [shaft, head] = kind === "other" ? [5.5, 17] : [8.5, 24];
  const neck = tip - head * 1.5;
  return svg("path", {
    class: `arrow ${kind}`,
    d: `M36 ${-shaft}H${neck}V${-head}L${tip} 0 ${neck} ${head}V${shaft}H36Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
}

/** A label at the rim of a piece. @type {(at: Point, text: string, kind: string) => SVGElement} */
export function drawBadge({ x, y }, text, kind) {
  const isShare = kind.startsWith("share");
  const width = Math.max(36, 15 * text.length + 12);
  const centre = isShare ? `${x} ${y + 41}` : `${x + 34} ${y - 34}`;
  const height = isShare ? 28 : 36;
  return svg(
    "g",
    { class: `badge ${kind}`, transform: `translate(${centre})` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
    svg("text", { y: 7.5 }, text),
  );
}
