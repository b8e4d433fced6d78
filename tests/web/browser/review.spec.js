// A review belongs to the positions of a game, and leaves a person's marks alone.

import {
  choose,
  click,
  download,
  drop,
  ENDING,
  expect,
  LOST_CHARIOT,
  load,
  mainLine,
  press,
  review,
  switchEngineOff,
  test,
} from "./fixtures.js";

test("undo takes a tried move away, and leaves the review", async ({ page }) => {
  await load(page, LOST_CHARIOT);
  await switchEngineOff(page);
  /** @type {Promise<import("@playwright/test").Route>} */
  const asked = new Promise((resolve) => page.route("**/review", resolve));
  for (const move of ["c3c4", "c6c5"]) {
    await click(page, move.slice(0, 2), move.slice(2));
    await expect(page.locator("#board .arrival")).toHaveAttribute("data-square", move.slice(2));
  }
  await press(page, "Review game");
  const route = await asked;
  await page.keyboard.press("Control+z");
  await route.continue({ postData: { ...route.request().postDataJSON(), nodes: 3000 } });
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await page.keyboard.press("Control+z");
  await expect(page.locator("#moves .variation")).toHaveCount(0);
  await expect(page.locator("#moves .value")).toHaveCount(8);
});

test("a new review replaces the marks in a file that are Chuhe's, and no others", async ({
  page,
}) => {
  const stale =
    "1. i0i1 i9i8 2. i1f1 b9c7 3. h0g2 i8f8!! {mine} 4. f1f8? {[Chuhe: 0, mistake (?)]} a9a8";
  await load(page, stale);
  await switchEngineOff(page);
  /** @type {string[]} */
  const files = [];
  for (const isSecond of [false, true]) {
    if (isSecond) await drop(page, { "once.pgn": files[0] ?? "" });
    await expect(page.locator("#moves .value")).toHaveCount(0);
    await choose(page, "Review");
    await review(page);
    await expect(page.locator("#moves .value")).toHaveCount(8);
    await expect(page.locator("#start-review")).toHaveText("Review game");
    await expect(mainLine(page).nth(5)).toHaveText("R9.6!!");
    await expect(mainLine(page).nth(6)).toHaveText("R4+7");
    await expect(page.locator("#moves .comment")).toHaveText("mine");
    await choose(page, "Game");
    files.push(String(await download(page, "Download PGN")));
  }
  expect(files[0]).toMatch(/R9\.6!!\s+\{mine\s+\[Chuhe:\s+\S+,\s+blunder;\s+best\s+was/);
  expect(files[1]).toBe(files[0]);
});

test("a review that is stopped is unfinished, and is not mixed with the one before", async ({
  page,
}) => {
  await load(page, "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5");
  await switchEngineOff(page);
  const values = page.locator("#moves .value");
  await review(page);
  await expect(values).toHaveCount(8);
  const quick = await values.allInnerTexts();
  await page.unroute("**/review");
  await choose(page, "Deep");
  const stopEarly = async () => {
    await press(page, "Review game");
    await expect(values).not.toHaveCount(8);
    await press(page, "Stop");
    await expect(page.locator("#review-unfinished")).toHaveText(/unfinished: [1-7] of 8/);
  };
  await stopEarly();
  await press(page, "Undo");
  await expect(values).toHaveText(quick);
  await stopEarly();
  await page.reload();
  await expect(page.locator("#review-unfinished")).toHaveText(/unfinished: [1-7] of 8/);
  await page.route("**/review", (route) => route.fulfill({ status: 503, json: { error: "busy" } }));
  await press(page, "Review game");
  await expect(page.locator(".notice.error")).toContainText("busy in other tabs");
});

test("a missed mate is marked, with the line that was best and each side's accuracy", async ({
  page,
}) => {
  await load(page, `${ENDING} moves a1a2 d9d8 a2d2`);
  await switchEngineOff(page);
  await review(page);
  await expect(mainLine(page).first()).toHaveText("R9+1?!");
  await press(page, "Next move");
  await expect(page.locator("#remark")).toContainText("+#1 → +#2");

  await load(page, `[Red "?"]\n${LOST_CHARIOT}`);
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await expect(page.locator("#tally .accuracy td")).toHaveText([/^\d+%$/, /^\d+%$/]);
  await mainLine(page).nth(5).click();
  await page.locator("#remark .best-line button").nth(1).click();
  await expect(page.locator("#moves .variation .move")).toHaveCount(2);
});
