// A benchmark, run by `npm run latency`: from the press that makes a move to the frame that shows
// the first line of analysis for it.

import { choose, click, expect, searchOn, test } from "./fixtures.js";

const TARGET_MS = 200;
const MOVES =
  "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7 h6g6 i7i8 b0c2 d9e8 b2a2 a9b9 a0b0 i8g8 g6f6 g7h5";

test("the first line follows a move promptly", async ({ page }) => {
  await searchOn(page);
  await choose(page, "Analyse");
  await expect(page.locator("#lines .score")).toHaveCount(3);
  const times = [];
  for (const move of MOVES.split(" ")) {
    await click(page, move.slice(0, 2));
    const timing = await page.evaluateHandle(() => {
      const current = () => document.querySelector("#moves [aria-current]")?.textContent;
      const before = current();
      /** @type {Promise<number>} */
      const elapsed = new Promise((resolve) => {
        /** @param {Event} press */
        const look = (press) => {
          const isShown = current() !== before && document.querySelector("#lines .score");
          if (isShown) resolve(performance.now() - press.timeStamp);
          else requestAnimationFrame(() => look(press));
        };
        document.addEventListener("pointerup", look, { once: true, capture: true });
      });
      return { elapsed };
    });
    await click(page, move.slice(2));
    times.push(Math.round(await timing.evaluate(({ elapsed }) => elapsed)));
  }
  times.sort((a, b) => a - b);
  console.log(
    `median ${times[times.length / 2]} ms, worst ${times.at(-1)} ms (target ${TARGET_MS})`,
  );
  expect(times.at(-1)).toBeLessThanOrEqual(TARGET_MS);
});
