// Words, moves and scores as the reader has chosen to see them.

/** @import { Move, Notation, Score } from "./api.js" */
import { state, watch } from "./state.js";
import { en } from "./words-en.js";
import { zh } from "./words-zh.js";

/** The words of the chosen language. */
export const t = () => (state.language === "zh" ? zh : en);

/** @returns {Notation} */
export function notation() {
  if (state.notation !== "auto") return state.notation;
  return state.language === "zh" ? "chinese" : "wxf";
}

/** @param {Move | null} move */
export const moveText = (move) => move?.[notation()] ?? "";

/** "12." for Red's move from this ply, and "12…" for Black's. @param {number} ply */
export const moveNumber = (ply) => `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? "." : "…"}`;

export const RESULT_MARKS = { red_wins: "1–0", black_wins: "0–1", draw: "½–½" };

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** Past this, a score is a win by the repetition rules. */
const LARGEST_EVALUATION = 19000;
const POINTS_PER_LOGIT = 200;

/** @param {Score} score */
export function scoreText({ points, mate }) {
  const sign = points > 0 ? "+" : "−";
  if (mate === 0) return t().mated;
  if (mate !== null) return `${sign}${t().mateIn(Math.abs(mate))}`;
  return Math.abs(points) > LARGEST_EVALUATION ? `${sign}${t().winByRule}` : signed(points);
}

/** What a score means, where its text cannot say so. @param {Score} score */
export const scoreHint = ({ points, mate }) =>
  mate === null && Math.abs(points) > LARGEST_EVALUATION ? t().winByRuleHint : undefined;

/** How much of a bar or a graph is Red's, from 0 to 1. @param {Score} score */
export const redShare = ({ points }) => 1 / (1 + Math.exp(-points / POINTS_PER_LOGIT));

/** @param {string | undefined} key */
function word(key) {
  const value = t()[/** @type {keyof typeof en} */ (key)];
  if (typeof value !== "string") throw new Error(`there is no word for ${key}`);
  return value;
}

/** @param {string} selector */
const all = (selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** Keeps the fixed words of index.html in the chosen language. */
export function startLanguage() {
  watch(
    () => [state.language],
    () => {
      document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
      for (const element of all("[data-text]")) element.textContent = word(element.dataset.text);
      for (const element of all("[data-label]")) {
        element.setAttribute("aria-label", word(element.dataset.label));
        if (element.matches("button")) element.title = word(element.dataset.label);
      }
      for (const element of all("[data-hint]")) {
        element.setAttribute("placeholder", word(element.dataset.hint));
      }
    },
  );
}
