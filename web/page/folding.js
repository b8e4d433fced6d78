// Text as a search compares it: without case or accents, and in simplified characters.

/** From a traditional character to its simplified form. @type {Map<string, string>} */
const simplified = new Map();

/** Fetches OpenCC's table, whose lines are a character, a tab, and its forms. */
export async function prepareFolding() {
  if (simplified.size > 0) return;
  const table = await fetch("simplified.txt").then(
    (response) => response.text(),
    () => "",
  );
  for (const [, from = "", to = ""] of table.matchAll(/^(.)\t(.)/gmu)) simplified.set(from, to);
}

/** Unicode does not take the stroke of đ for an accent. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replaceAll("đ", "d")
    .replace(/\p{Script=Han}/gu, (character) => simplified.get(character) ?? character);
