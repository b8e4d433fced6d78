// A phone: fingers, and small screens.

import {
  choose,
  expect,
  LOST_CHARIOT,
  library,
  load,
  mainLine,
  newGame,
  PERPETUAL,
  pointOf,
  press,
  review,
  switchEngineOff,
  test,
} from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

/** @type {(page: Page, ...squares: string[]) => Promise<void>} */
async function tap(page, ...squares) {
  for (const square of squares) await page.touchscreen.tap(...(await pointOf(page, square)));
}

/** @type {(page: Page, from: [number, number], to: [number, number]) => Promise<void>} */
async function swipe(page, [x, y], [endX, endY]) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (let step = 1; step <= 8; step++) {
    const point = { x: x + ((endX - x) * step) / 8, y: y + ((endY - y) * step) / 8 };
    await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {Page} page */
const scrolled = (page) => page.locator("#page").evaluate((frame) => frame.scrollTop);

test("taps and drags move", async ({ page }) => {
  await choose(page, "Analyse");
  await tap(page, "h2", "e2");
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  await swipe(page, await pointOf(page, "h9"), await pointOf(page, "g7"));
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7"]);
});

test("the tap that asks about a losing move does not also answer", async ({ page }) => {
  await load(page, PERPETUAL);
  await press(page, "End");
  await press(page, "Play from here");
  await tap(page, "i8");
  // Wherever the dialog's buttons fall, one is now under the finger.
  await page
    .locator("#confirm-yes")
    .evaluate((button) => Object.assign(button.style, { position: "fixed", inset: "0" }));
  await tap(page, "i9");
  await expect(page.locator("#confirm-dialog")).toBeVisible();
  await expect(mainLine(page)).toHaveCount(8);
});

test("a swipe from a target of the chosen piece scrolls", async ({ page }) => {
  await choose(page, "Analyse");
  await tap(page, "h2");
  const [x, y] = await pointOf(page, "e2");
  await swipe(page, [x, y], [x, y - 120]);
  await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
  await expect(mainLine(page)).toHaveCount(0);
});

test("a swipe from the graph scrolls", async ({ page }) => {
  await load(page, LOST_CHARIOT);
  await switchEngineOff(page);
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(8);
  const graph = page.locator("#graph");
  await graph.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const [before, box] = [await scrolled(page), await graph.boundingBox()];
  const y = (box?.y ?? 0) + 100;
  await swipe(page, [200, y], [200, y - 100]);
  await expect.poll(() => scrolled(page)).toBeGreaterThan(before);
  await expect(page.locator("#moves [aria-current]")).toHaveCount(0);
});

test("the status, the buttons and the labels stay in view and in place", async ({ page }) => {
  await tap(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  const place = await page.locator("#previous").boundingBox();
  await press(page, "Previous move");
  await expect(page.locator("#status")).toContainText("Looking back");
  expect(await page.locator("#previous").boundingBox()).toEqual(place);

  await newGame(page);
  await expect(page.locator("#status")).toBeInViewport({ ratio: 1 });
  expect(await scrolled(page)).toBe(0);
  const frame = await page.locator("#page").boundingBox();
  expect((await page.locator(".notice").boundingBox())?.y).toBeGreaterThanOrEqual(
    frame?.height ?? 9999,
  );
  for (const word of ["Open", "Library", "Settings"]) {
    await expect(page.locator("header").getByText(word)).toBeInViewport({ ratio: 1 });
  }
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await expect(page.locator("#status")).toContainText("Black wins");
  expect(await scrolled(page)).toBe(0);
  await library(page);
  await expect(page.locator("#back-up")).toBeInViewport({ ratio: 1 });
});

for (const [width, height] of /** @type {const} */ ([
  [1280, 800],
  [390, 664],
  [667, 375],
  [320, 568],
])) {
  test.describe(`at ${width}x${height}`, () => {
    test.use({ viewport: { width, height }, isMobile: false });

    test("the page fits in both languages, and the whole board stays in view", async ({ page }) => {
      const [board, frame] = [page.locator("#board"), page.locator("#page")];
      /** A small screen scrolls the frame, and a large one the window. @param {number} top */
      const scrollTo = (top) =>
        frame.evaluate((frame, top) => {
          for (const scroller of [frame, window]) scroller.scrollTo(0, top);
        }, top);
      await load(page, "1. h2e2 h9g7");
      await switchEngineOff(page);
      for (const view of ["play", "analyse", "explorer", "why", "game", "edit"]) {
        await page.locator(`input[type=radio][value=${view}]`).check();
        for (const _ of ["Chinese", "English"]) {
          await page.locator("#switch-language").dispatchEvent("click");
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
          expect(await frame.evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
        }
        await scrollTo(9999);
        await expect(board).toBeInViewport({ ratio: 0.99 });
      }
      await scrollTo(0);
      await page.locator("#draft-fen").evaluate((/** @type {HTMLInputElement} */ field) => {
        field.value = "no FEN";
        field.dispatchEvent(new Event("input"));
      });
      await expect(page.locator("#draft-problem")).toBeInViewport({ ratio: 1 });
      const place = await board.boundingBox();
      await page
        .locator("#waiting")
        .evaluate((banner) => Object.assign(banner, { hidden: false, textContent: "A banner" }));
      expect(await board.boundingBox()).toEqual(place);
    });
  });
}
