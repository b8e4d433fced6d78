// What is typed, pasted, dragged and clicked does what was meant.

import {
  choose,
  click,
  ENDING,
  expect,
  load,
  mainLine,
  paste,
  pieceOn,
  pointOf,
  press,
  searchOn,
  switchEngineOff,
  test,
} from "./fixtures.js";

test("pasted moves go on from the board, and a mistyped list is refused", async ({ page }) => {
  await paste(page, "4k4/9/9/9/9/9/9/9/9/R2K5 w");
  await expect(page.locator("#board .piece")).toHaveCount(3);
  await paste(page, "a0a1 e9e8");
  await expect(mainLine(page)).toHaveText(["R9+1", "K5+1"]);
  await expect(page.locator("#board .piece")).toHaveCount(3);
  await paste(page, "兵七近一\n卒7进1\n马八进七");
  await expect(page.locator(".notice.error")).toContainText("兵七近一");
  await expect(mainLine(page)).toHaveCount(2);
});

test("moves pasted after a FEN are read from it, and never replace it unasked", async ({
  page,
}) => {
  await paste(page, "4k4/4a4/9/9/R8/8R/9/9/9/3K5 w");
  await expect(page.locator("#board .piece")).toHaveCount(5);
  await paste(page, "车一进五 士５退６ 帅六平四");
  await expect(page.locator(".notice.error")).toContainText("帅六平四 at ply 3");
  await paste(page, "1. h2e2 h9g7");
  await expect(page.locator("#open-problem")).toContainText("From the position on the board");
  await expect(page.locator("#board .piece")).toHaveCount(5);
  await press(page, "Cancel");
  await paste(page, "12. 车一进五 {good} (12. 车九进四) 士５退６");
  await expect(mainLine(page)).toHaveText(["R1+5", "A5-6"]);
  await expect(page.locator("#moves .notes")).toHaveText("good1.R9+4");
  await paste(page, "1. h2e2 h9g7");
  await press(page, "Open as a new game");
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7"]);
});

test("an old draft replaces no game, and can be discarded", async ({ page }) => {
  await choose(page, "Set up");
  await press(page, "Clear");
  await paste(page, "1. h2e2");
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  await choose(page, "Set up");
  await expect(page.locator("#board .piece")).toHaveCount(2);
  await choose(page, "Analyse");
  await expect(page.locator("#board .piece")).toHaveCount(32);
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  await choose(page, "Set up");
  await press(page, "Discard");
  await expect(page.locator("#board .piece")).toHaveCount(32);
});

test("a typed FEN counts without Enter", async ({ page }) => {
  await choose(page, "Set up");
  await page.locator("#draft-fen").fill("3k5/9 w");
  await expect(page.locator("#draft-problem")).toHaveText("That is not a FEN.");
  await page.locator("#draft-fen").fill(ENDING);
  await press(page, "Analyse");
  await expect(page.locator("#engine-score")).toContainText("+#");
  await expect(page.locator("#board .piece")).toHaveCount(3);
});

test("the editor drags from the board and from the tray, and Clear keeps the turn", async ({
  page,
}) => {
  /** @param {string} square */
  const dragTo = async (square) => {
    await page.mouse.down();
    await page.mouse.move(...(await pointOf(page, square)), { steps: 3 });
    await page.mouse.up();
  };
  await choose(page, "Set up");
  await choose(page, "Black");
  await press(page, "Clear");
  await press(page, "Red chariot");
  await page.mouse.move(...(await pointOf(page, "d0")));
  await dragTo("f1");
  await page.getByRole("button", { name: "Black horse" }).hover();
  await dragTo("a5");
  await expect(page.locator("#draft-fen")).toHaveValue(/^4k4\/9\/9\/9\/n8\/9\/9\/9\/5K3\/9 b/);
});

test("a click in a line plays up to the move that was pointed at", async ({ page }) => {
  await searchOn(page);
  await choose(page, "Analyse");
  const line = page.locator("#lines .line").first();
  const third = line.locator("[data-index='2']");
  await third.hover();
  const box = await third.boundingBox();
  const rowBox = await line.boundingBox();
  if (!box || !rowBox) throw new Error("the line is not shown");
  // At the row's very edge, while the search goes on.
  await page.mouse.move(box.x + box.width / 2, rowBox.y + rowBox.height - 2);
  const shown = await line
    .locator("[data-index]")
    .evaluateAll((moves) => moves.map((move) => move.lastChild?.textContent ?? ""));
  await page.mouse.down();
  await page.mouse.up();
  await expect(mainLine(page)).toHaveText(shown.slice(0, 3));
});

test("a review leaves the move list's buttons and its place alone", async ({ page }) => {
  const moves = [
    "a0a1 a9a8",
    "i0i1 i9i8",
    ...[1, 2, 3, 4, 5, 6].flatMap(() => ["e0e1 e9e8", "e1e0 e8e9"]),
  ];
  await load(page, moves.join(" "));
  await switchEngineOff(page);
  const button = await page.locator("#moves .move").nth(3).elementHandle();
  /** @type {Promise<import("@playwright/test").Route>} */
  const asked = new Promise((resolve) => page.route("**/review", resolve));
  await press(page, "Review game");
  await mainLine(page).nth(3).hover();
  await page.mouse.down();
  const route = await asked;
  await route.continue({ postData: { ...route.request().postDataJSON(), nodes: 3000 } });
  await expect(page.locator("#moves .value").nth(5)).toBeAttached();
  await page.mouse.up();
  expect(await button?.getAttribute("aria-current")).toBe("step");
  expect(await page.locator("#moves").evaluate((list) => list.scrollTop)).toBe(0);
});

test("a bad move is refused in the page's language, until the next key", async ({ page }) => {
  await load(page, "1. h2e2");
  await press(page, "End");
  await press(page, "中文");
  await page.keyboard.press("m");
  await page.keyboard.type("R1+9\n");
  await expect(page.locator("#move-problem")).toHaveText(/^“R1\+9”不是黑方[^a-z]*$/);
  await page.keyboard.press("Backspace");
  await expect(page.locator("#move-problem")).toBeEmpty();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await expect(pieceOn(page, "h2")).toBeVisible();
});

test("the fields belong to the game and the move on the board", async ({ page }) => {
  await load(page, "1. h2e2 ({old} 1. c3c4) *");
  await choose(page, "Game");
  await page.locator("#moves .variation .move").click();
  await page.getByLabel("Comment before this variation").fill("new");
  await expect(page.locator("#moves .variation")).toHaveText("new1.P7+1");
  await page.locator("#tag-Red").fill("Hu");
  await paste(page, ENDING);
  await expect(page.locator("#tag-Red")).toHaveValue("");
  await click(page, "a1", "a2");
  await expect(mainLine(page)).toHaveCount(1);
});

test("a file that has changed on the disk is not blamed on the server", async ({ page }) => {
  await page.evaluate(() => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException("", "NotReadableError"));
  });
  await page
    .locator("#file")
    .setInputFiles({ name: "a.pgn", mimeType: "", buffer: Buffer.from("1. h2e2") });
  await expect(page.locator(".notice.error")).toContainText("changed or moved");
  await expect(page.locator("#waiting")).toBeHidden();
});
