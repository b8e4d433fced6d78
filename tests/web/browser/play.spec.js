import {
  choose,
  click,
  ENDING,
  expect,
  load,
  mainLine,
  PERPETUAL,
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
  await expect(status).not.toContainText(/ply|\b[a-i]\d\b/);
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
  await load(page, PERPETUAL);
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

test("moves that are tried in Analyse during a game are a variation", async ({ page }) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await choose(page, "Analyse");
  await click(page, "a0", "a1");
  await expect(page.locator("#moves .variation")).toContainText("R9+1");
  await choose(page, "Play");
  await expect(page.locator("#status")).toHaveText("Your move");
  await expect(mainLine(page)).toHaveCount(2);
});

test("the other colour waits for the next game", async ({ page }) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await choose(page, "Black");
  await expect(page.locator(".notice")).toContainText("when you press New game");
  await expect(page.locator("#status")).toHaveText("Your move");
  await press(page, "New game");
  await expect(mainLine(page)).toHaveCount(1);
  await expect(page.locator("#bar")).toHaveClass(/flipped/);
});

test("an earlier position says that it is one, and a move there keeps the old line", async ({
  page,
}) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await press(page, "Start");
  await expect(page.locator("#status")).toContainText("Looking back");
  await click(page, "c3", "c4");
  await expect(page.locator(".notice")).toContainText("kept as a variation");
  await expect(mainLine(page).first()).toHaveText("P7+1");
  await expect(page.locator("#moves .variation")).toContainText("C2.5");
});

test("the engine's replies come from the book, and vary", async ({ page, request }) => {
  const book = await (await request.post("/api/v1/book", { data: { moves: ["c3c4"] } })).json();
  await page.getByRole("slider").fill("20");
  const replies = new Set();
  for (let game = 0; game < 30 && replies.size < 2; game++) {
    await press(page, "New game");
    await expect(mainLine(page)).toHaveCount(0);
    await click(page, "c3", "c4");
    replies.add(await mainLine(page).nth(1).innerText());
  }
  expect(replies.size).toBe(2);
  const listed = book.moves.map((/** @type {any} */ { move }) => move.wxf);
  expect(listed).toEqual(expect.arrayContaining([...replies]));
});

test("a search that fails is not left thinking", async ({ page }) => {
  await page.route(
    "**/search",
    (route) => route.fulfill({ status: 400, json: { error: "no luck" } }),
    { times: 1 },
  );
  await click(page, "h2", "e2");
  await expect(page.locator(".notice.error")).toContainText("no luck");
  await expect(page.locator("#status")).toHaveText("Paused");
  await press(page, "Resume");
  await expect(mainLine(page)).toHaveCount(2);
});

test("buttons and keys fit the state of the game", async ({ page }) => {
  await page.keyboard.press("b");
  await expect(page.locator("#status")).toContainText("Try ");
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  const reply = await mainLine(page).nth(1).innerText();
  await page.locator("#another-move").press("Enter");
  await expect(mainLine(page).nth(1)).not.toHaveText(reply);
  await expect(page.locator("#another-move")).toBeFocused();
  await page.keyboard.press("e");
  await expect(page.locator("#lines .score")).toHaveCount(3);

  await load(page, ENDING);
  await press(page, "Play from here");
  await page.getByRole("slider").fill("20");
  await choose(page, "Watch");
  await expect(page.locator("#moves .result")).toBeVisible();
  await expect(page.locator("#pause")).toBeHidden();
  await choose(page, "Red");
  await expect(page.locator("#hint")).toBeVisible();
});
