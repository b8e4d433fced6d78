import {
  choose,
  click,
  expect,
  load,
  mainLine,
  pieceOn,
  pointOf,
  press,
  test,
} from "./fixtures.js";

test("a whole game is played to its end", async ({ page, request }) => {
  const status = page.locator("#status");
  await page.getByRole("slider").fill("0");
  for (let plies = 0; ; plies += 2) {
    const isOver = page.locator("#moves .result");
    await expect(
      plies === 0
        ? status
        : mainLine(page)
            .nth(plies - 1)
            .or(isOver)
            .first(),
    ).toBeVisible();
    await expect(status).toContainText(/Your move|wins|Draw/);
    if (await isOver.isVisible()) break;
    const moves = await page.evaluate(() =>
      JSON.parse(sessionStorage["chuhe.game"]).record.nodes.map(
        (/** @type {any} */ node) => node.move.iccs,
      ),
    );
    const answer = await request.post("/api/v1/search", { data: { moves, depth: 7 } });
    const best = JSON.parse((await answer.text()).trim().split("\n").at(-1) ?? "").lines[0].pv[0]
      .iccs;
    await click(page, best.slice(0, 2), best.slice(2));
  }
  await expect(status).toContainText(/Red wins by (checkmate|stalemate)/);
  await expect(page.locator("#moves .result")).toContainText("1–0");
  await press(page, "中文");
  await expect(status).toContainText(/红胜黑方(被将死|无子可动)/);
});

test("dragging, a hint, another move and a take-back", async ({ page }) => {
  await press(page, "Hint");
  await expect(page.locator("#board .arrow")).toHaveCount(1);
  await page.mouse.move(...(await pointOf(page, "h2")));
  await page.mouse.down();
  await expect(page.locator("#board .target")).toHaveCount(12);
  await page.mouse.move(...(await pointOf(page, "e2")), { steps: 3 });
  await page.mouse.up();
  await expect(mainLine(page)).toHaveText(["C2.5", /./]);

  const reply = await mainLine(page).nth(1).innerText();
  await press(page, "Another move");
  await expect(mainLine(page).nth(1)).not.toHaveText(reply);
  await expect(mainLine(page)).toHaveCount(2);
  await press(page, "Take back");
  await expect(mainLine(page)).toHaveCount(0);
  await expect(pieceOn(page, "h2")).toHaveAttribute("data-piece", "C");
});

test("the engine opens for Red, and plays itself", async ({ page }) => {
  await choose(page, "Black");
  await expect(mainLine(page)).toHaveCount(1);
  await choose(page, "Watch");
  await expect(mainLine(page).nth(2)).toBeVisible();
  await press(page, "Pause");
  await expect(page.locator("#status")).toHaveText("Paused");
  await press(page, "New game");
  await press(page, "Undo");
  await expect(mainLine(page).nth(2)).toBeVisible();
});

test("a move that would lose by repetition is flagged first", async ({ page }) => {
  await load(page, "3k5/9/9/9/9/9/9/9/9/4K3R w moves i0i9 d9d8 i9i8 d8d9 i8i9 d9d8 i9i8 d8d9");
  await press(page, "End");
  await press(page, "Play from here");
  await expect(page.locator("#status")).toContainText("R1+1 would lose by repetition");
  await click(page, "i8");
  await expect(page.locator("#board .losing")).toHaveAttribute("data-square", "i9");
  await click(page, "i9");
  await press(page, "Choose another move");
  await expect(mainLine(page)).toHaveCount(8);
  await click(page, "i8", "i9");
  await press(page, "Play it anyway");
  await expect(page.locator("#status")).toContainText(/Black wins.*check/);
  await expect(page.locator("#board .check")).toHaveAttribute("data-square", "d9");
  await press(page, "中文");
  await expect(page.locator("#status")).toContainText("红方用车长将");
});

test("the keyboard alone moves, types and browses", async ({ page }) => {
  await choose(page, "Analyse");
  await page.locator("#board").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(mainLine(page)).toHaveText(["K5+1"]);
  await page.keyboard.press("m");
  await page.keyboard.type("马8进7\n");
  await expect(mainLine(page)).toHaveText(["K5+1", "H8+7"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await expect(pieceOn(page, "h9")).toBeVisible();
});

test.describe("on a phone, in Chinese", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, locale: "zh-CN" });

  test("taps move, and nothing is wider than the screen", async ({ page }) => {
    for (const square of ["h2", "e2"]) await page.touchscreen.tap(...(await pointOf(page, square)));
    await expect(mainLine(page)).toHaveText(["炮二平五", /./]);
    for (const view of ["对弈", "分析", "为何这样走", "棋局", "摆棋"]) {
      await choose(page, view);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
