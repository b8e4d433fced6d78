// The explorer, other engines, whole lines, the review's words, and diagrams.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import {
  choose,
  click,
  download,
  ENDING,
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

test("a mate and a win by the rules are put into words", async ({ page }) => {
  await load(page, "3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1d1");
  await review(page);
  await expect(page.locator("#moves .value")).toHaveText("mate");
  await load(page, `${PERPETUAL} i8i9`);
  await review(page);
  await press(page, "End");
  await expect(page.locator("#remark")).toContainText("only by perpetual check or chase");
  await expect(page.locator("#status")).toContainText(
    "Red loses by perpetual check: Red checked with the chariot on every move",
  );
});

test("the tree's scores are for Red, as the lines' are", async ({ page }) => {
  await load(page, "3k5/9/9/9/9/9/9/9/R8/R3K4 b");
  await choose(page, "Why this move");
  await choose(page, "1");
  await expect(page.locator("#tree-summary")).toContainText(/is chosen, at \+/);
  await expect(page.locator("#tree .level")).toContainText("Black takes the lowest");
  await expect(page.locator("#sum .rest")).toContainText("Interplay");
});

test("a diagram has the pieces and the notation chosen, and says who moves", async ({ page }) => {
  await load(page, HORSE_ENDING);
  await choose(page, "Game");
  const chinese = String(await download(page, "Diagram as SVG"));
  expect(chinese.match(/[帥傌將士]/g)).toHaveLength(4);
  expect(chinese).toContain(">Red to move<");
  await press(page, "Settings");
  await choose(page, "Western");
  await choose(page, "h2e2");
  await page.keyboard.press("Escape");
  const western = String(await download(page, "Diagram as SVG"));
  expect(western).not.toMatch(/[帥傌將士]/);
  expect(western.match(/class="figure"/g)).toHaveLength(4);
  expect(western).toContain(">a<");
  const png = await download(page, "Diagram as PNG");
  const size = [png.readUInt32BE(16), png.readUInt32BE(20)];
  expect([png.toString("latin1", 1, 4), ...size]).toEqual(["PNG", 936, 1148]);
});

test("the explorer takes a double click as one, and keeps the keyboard's focus", async ({
  page,
}) => {
  await choose(page, "Analyse");
  await switchEngineOff(page);
  await choose(page, "Explorer");
  const first = page.locator(".known-move").first();
  await first.click();
  await expect(first).toContainText("H8+7");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(mainLine(page)).toHaveCount(1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(first).toContainText("H2+3");
  await expect(first).toBeFocused();
});

test("the mating move stays in view, and whole lines take the room that is free", async ({
  page,
}) => {
  const shuffles = "a1a2 d9d8 a2a3 d8d9 a3a4 d9d8 a4a5 d8d9 a5a6 d9d8 a6b6 d8d9".split(" ");
  const back = "b6b5 d9d8 b5b4 d8d9 b4b3 d9d8 b3b2 d8d9 b2b1 d9d8 b1c1 d8d9 c1c2 d9d8 c2c3 d8d9";
  const moves = `${shuffles.join(" ")} ${back} c3c4 d9d8 c4c5 d8d9 c5f5 d9d8 f5f4 d8d9 f4d4`;
  await load(page, `${ENDING} moves ${moves}`);
  await switchEngineOff(page);
  await press(page, "End");
  await expect(page.locator("#status")).toContainText("Red wins");
  await expect(mainLine(page).last()).toBeInViewport({ ratio: 1 });

  const move = { iccs: "h2e2", wxf: "C2.5", chinese: "炮二平五" };
  const line = { score: { points: 9, mate: null }, pv: Array(18).fill(move) };
  const report = {
    depth: 33,
    nps: 1,
    lines: [line, line, line],
    remarks: [],
    engine: "Long ".repeat(30),
  };
  await page.route("**/search", (route) => route.fulfill({ body: `${JSON.stringify(report)}\n` }));
  await load(page, '[Red "?"]\n1. h2e2 *');
  await page.getByRole("checkbox", { name: "Engine" }).check();
  await press(page, "Show whole lines");
  await expect(page.locator("#lines [data-index='17']").last()).toBeInViewport({ ratio: 1 });
  expect((await page.locator("#lines").boundingBox())?.height).toBeGreaterThan(240);
  await expect(page.locator("#engine-detail")).toHaveText(/^Depth 33/);
});

test("an engine that dies is told of once, in plain words, until it works again", async ({
  page,
}) => {
  const report = {
    depth: 1,
    nps: 1,
    lines: [],
    engine: "Guest",
    remarks: ["Guest said bestmove ??"],
  };
  const notice = page.locator(".notice");
  await page.route(
    "**/search",
    (route) => route.fulfill({ body: `${JSON.stringify(report)}\n`.repeat(5) }),
    { times: 1 },
  );
  await page.evaluate(() => {
    const count = () => Object.assign(window, { told: (Object(window).told ?? 0) + 1 });
    const notices = Object(document.getElementById("notices"));
    const { replaceChildren } = notices;
    notices.replaceChildren = (/** @type {Node} */ node) =>
      count() && replaceChildren.call(notices, node);
  });
  await choose(page, "Analyse");
  await expect(notice).toContainText("started again");
  await expect(notice).not.toHaveClass(/error/);
  expect(await page.evaluate(() => Object(window).told)).toBe(1);

  const dying = { body: '{"error": "Guest said bestmove ??"}\n' };
  await page.route("**/search", (route) => route.fulfill(dying), { times: 1 });
  await click(page, "h2", "e2");
  await expect(notice).toHaveText(/^The engine has stopped working[^?]*$/);
  await click(page, "h9", "g7");
  await expect(notice).toBeHidden();
  await page.route("**/review", (route) => route.fulfill(dying));
  await press(page, "Review game");
  await expect(notice).toContainText("has stopped working");
});
