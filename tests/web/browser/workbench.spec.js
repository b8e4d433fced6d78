// The explorer, other engines, whole lines, the review's words, and diagrams.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import {
  choose,
  download,
  expect,
  LOST_CHARIOT,
  load,
  mainLine,
  PERPETUAL,
  PROGRAM,
  press,
  ready,
  review,
  searchOn,
  serve,
  switchEngineOff,
  test,
} from "./fixtures.js";

const FAIRY = "/usr/games/fairy-stockfish";
const HORSE_ENDING = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w";

/** @type {(page: import("@playwright/test").Page, flags: string[], work: () => Promise<void>) => Promise<void>} */
async function withServer(page, flags, work) {
  const { address, stop } = await serve("0", flags);
  try {
    await page.goto(address);
    await ready(page);
    await work();
  } finally {
    await stop();
  }
}

test("the explorer lists the book's moves, and plays one", async ({ page }) => {
  await choose(page, "Analyse");
  await choose(page, "Explorer");
  const first = page.locator(".known-move").first();
  await expect(first).toHaveText(/^C2\.5[\d,]+\d+%\d+%\d+%$/);
  await first.click();
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  await expect(first).toContainText("H8+7");
  await load(page, HORSE_ENDING);
  await expect(page.locator("#explorer-heading")).toHaveText("The book has no move here.");
});

test("a tablebase gives each move's result, and the whole mate can be read", async ({ page }, {
  outputDir,
}) => {
  execFileSync(PROGRAM, ["tablebase", "generate", "KNKA", "--out", outputDir], { stdio: "pipe" });
  await withServer(page, ["--tablebases", outputDir], async () => {
    await load(page, HORSE_ENDING);
    await choose(page, "Explorer");
    const heading = page.locator("#explorer-heading");
    await expect(heading).toContainText("Red wins in");
    const moves = Number((await heading.innerText()).match(/\d+/));
    expect(moves).toBeGreaterThan(6);
    await expect(page.locator(".known-move").first()).toContainText(`Red wins in ${moves}`);
    await expect(page.locator("#engine-score")).toHaveText(`+#${moves}`);
    const plies = page.locator("#lines .line").first().locator("[data-index]");
    await expect(plies).toHaveCount(2 * moves - 1);
    await expect(plies.last()).toBeInViewport({ ratio: 1 });
    await plies.last().click();
    await expect(page.locator("#status")).toContainText("Red wins");
  });
});

test("any line opens out to its end", async ({ page }) => {
  await searchOn(page);
  await choose(page, "Analyse");
  const ninth = page.locator("#lines .line").first().locator("[data-index='8']");
  await expect(ninth).toBeAttached();
  await expect(ninth).not.toBeInViewport();
  await press(page, "Show whole lines");
  await expect(ninth).toBeInViewport();
});

test("Fairy-Stockfish analyses and reviews", async ({ page }) => {
  test.skip(!existsSync(FAIRY), `${FAIRY} is absent`);
  await withServer(page, ["--engine", FAIRY], async () => {
    await load(page, LOST_CHARIOT);
    await expect(page.locator("#engine-detail")).toContainText("Fairy-Stockfish");
    await expect(page.locator("#lines .score")).toHaveCount(3);
    await switchEngineOff(page);
    await review(page);
    await expect(mainLine(page).nth(5)).toHaveText("R9.6??");
  });
});

test("a review says when it is unfinished, and when the engines are busy", async ({ page }) => {
  await load(page, "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5");
  await switchEngineOff(page);
  await choose(page, "Deep");
  await press(page, "Review game");
  await expect(page.locator("#moves .value").first()).toBeVisible();
  await press(page, "Stop");
  const unfinished = page.locator("#review-unfinished");
  await expect(unfinished).toHaveText(/unfinished: [1-7] of 8/);
  await page.reload();
  await expect(unfinished).toHaveText(/unfinished: [1-7] of 8/);
  await page.route("**/review", (route) => route.fulfill({ status: 503, json: { error: "busy" } }));
  await press(page, "Review game");
  await expect(page.locator(".notice.error")).toContainText("busy in other tabs");
});

test("a mate and a win by the rules are put into words", async ({ page }) => {
  await load(page, "3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1d1");
  await review(page);
  await expect(page.locator("#moves .value")).toHaveText("mate");
  await load(page, `${PERPETUAL} i8i9`);
  await review(page);
  await press(page, "End");
  await expect(page.locator("#remark")).toContainText("only by perpetual check or chase");
  await expect(page.locator("#status")).toContainText("Red checked with the chariot on every move");
});

test("the tree's scores are for Red, as the lines' are", async ({ page }) => {
  await load(page, "3k5/9/9/9/9/9/9/9/R8/R3K4 b");
  await choose(page, "Why this move");
  await choose(page, "1");
  await expect(page.locator("#tree-summary")).toContainText(/is chosen, at \+/);
  await expect(page.locator("#tree .level")).toContainText("Black takes the lowest");
  await expect(page.locator("#sum .rest")).toContainText("Interplay");
});

test("the position downloads as SVG and as PNG", async ({ page }) => {
  await load(page, HORSE_ENDING);
  await choose(page, "Game");
  expect(String(await download(page, "Diagram as SVG")).match(/[帥傌將士]/g)).toHaveLength(4);
  const png = await download(page, "Diagram as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    1000,
    1100,
  ]);
});
