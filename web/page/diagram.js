// The board as it is drawn on the page, as an SVG file that needs no style sheet.

import { FRAME } from "./board-art.js";
import { svg } from "./dom.js";

const STYLES = `fill stroke stroke-width stroke-linecap stroke-linejoin opacity stop-color
  font-family font-size font-weight letter-spacing text-anchor`.split(/\s+/);
const PASSING = ".arrow, .badge, .cursor, .target, .selected";
const CAPTION_HEIGHT = 64;

/** @type {(original: Node) => Node | string | null} */
function copyOf(original) {
  if (!(original instanceof SVGElement)) return original.textContent;
  if (original.matches(PASSING)) return null;
  const style = getComputedStyle(original);
  const { style: _, ...attributes } = Object.fromEntries([
    ...STYLES.map((name) => [name, style.getPropertyValue(name)]),
    ["transform", original.style.transform.replaceAll("px", "") || undefined],
    ...[...original.attributes].map(({ name, value }) => [name, value]),
  ]);
  const tag = /** @type {"g"} */ (original.tagName);
  return svg(tag, attributes, ...[...original.childNodes].map(copyOf));
}

/** @param {string} caption */
export function drawDiagram(caption) {
  const { x, y, width } = FRAME;
  const height = FRAME.height + CAPTION_HEIGHT;
  const words = { "font-size": 36, "font-family": "sans-serif", "text-anchor": "middle" };
  const drawing = svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width: width / 2, height: height / 2 },
    svg("rect", { x, y, width, height, fill: "#fff" }),
    ...[...document.querySelectorAll("#gradients > *, #board > *")].map(copyOf),
    svg("text", { x: x + width / 2, y: y + height - 20, ...words }, caption),
  );
  return new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
}
