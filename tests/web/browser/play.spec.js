import {
  choose,
  click,
  ENDING,
  expect,
  library,
  libraryPgn,
  load,
  mainLine,
  newGame,
  openFromLibrary,
  PERPETUAL,
  pieceOn,
  pointOf,
  press,
  review,
  switchEngineOff,
  test,
} from "./fixtures.js";

test("a whole game is played to its end", async ({ page, request }) => {
  const status = page.locator("#status");
  await newGame(page);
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
  await expect(page.locator("#rematch")).toBeVisible();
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

test("the engine opens for Red, which alone is no game for the library", async ({ page }) => {
  for (const _ of ["once", "twice"]) {
    await newGame(page, { side: "Black" });
    await expect(mainLine(page)).toHaveCount(1);
    await expect(page.locator("#status")).toHaveText("Your move");
  }
  await expect(page.locator("#bar")).toHaveClass(/flipped/);
  await expect(await library(page)).toHaveCount(0);
});

test("watching is a game of its own, and nothing moves when it is opened", async ({
  page,
  context,
}) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await newGame(page, { side: "Watch", start: "here" });
  await expect(mainLine(page).nth(2)).toBeVisible();
  await openFromLibrary(page, "you");
  await expect(mainLine(page)).toHaveCount(2);
  await expect(page.locator("#heading")).toContainText("You");
  await openFromLibrary(page, "level 0");
  await expect(page.locator("#status")).toHaveText("Paused");
  const count = await mainLine(page).count();
  await press(page, "Resume");
  await expect(mainLine(page).nth(count)).toBeVisible();
  const other = await context.newPage();
  await other.goto("/");
  await expect(other.locator("#status")).toHaveText("Paused");
});

test("a game keeps its players, date and level", async ({ page }) => {
  await page.clock.setFixedTime(new Date(2031, 2, 4, 12));
  await press(page, "New game");
  await page.getByLabel("Your name").fill("Lan");
  await page.getByRole("slider").fill("3");
  await press(page, "Begin");
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await page.clock.setFixedTime(new Date(2031, 2, 11, 12));
  await newGame(page, { level: 9 });
  await openFromLibrary(page, "lan");
  await expect(page.locator("#heading")).toHaveText("LanChuhe (level 3)2031.03.04");
  const asked = page.waitForRequest("**/search");
  await click(page, "h0", "g2");
  expect((await asked).postDataJSON().level).toBe(3);
  const pgn = await libraryPgn(page);
  for (const tag of ['Red "Lan"', 'Black "Chuhe (level 3)"', 'Date "2031.03.04"'])
    expect(pgn).toContain(tag);
});

test("a handicap is given by either side, and a rematch keeps it", async ({ page }) => {
  await newGame(page, { start: "horses" });
  await expect(page.locator("#board [data-piece=n]")).toHaveCount(0);
  await press(page, "Offer a draw");
  await expect(page.locator("#status")).toHaveText("DrawBy agreement.");
  await press(page, "Rematch");
  await expect(page.locator("#status")).toHaveText("Your move");
  await expect(page.locator("#board .piece")).toHaveCount(30);

  await press(page, "New game");
  await page.locator("#start").selectOption("chariot");
  await choose(page, "You");
  await press(page, "Begin");
  await expect(page.locator("#board [data-piece=R]")).toHaveCount(1);
  await press(page, "Offer a draw");
  await expect(page.locator(".notice")).toContainText("declines");
});

test("a resignation ends the game, with a review and a rematch to follow", async ({ page }) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await expect(page.locator("#status")).toHaveText("Black winsRed resigned.");
  await page.keyboard.press("Control+z");
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(2);
  await expect(page.locator("#moves .result")).toContainText("0–1");
  await choose(page, "Play");
  await press(page, "Rematch");
  await expect(page.locator("#heading")).toHaveText(/^Chuhe \(level 5\)You/);
  await expect(mainLine(page)).toHaveCount(1);
});

test("playing on from a stored game starts a new one", async ({ page }) => {
  await load(page, '[Red "Hu"]\n[Black "Yang"]\n\n1. h2e2 h9g7 2. h0g2 i9h9 1-0');
  const before = await libraryPgn(page);
  for (const _ of [1, 2]) await press(page, "Next move");
  await press(page, "Play from here");
  await click(page, "c3", "c4");
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7", "P7+1", /./]);
  await expect(page.locator("#heading")).not.toContainText("Hu");
  expect(await libraryPgn(page)).toContain(before);
});

test("a win stays on record when one of its moves is played again", async ({ page }) => {
  await load(page, ENDING);
  await press(page, "Play from here");
  await click(page, "a1", "d1");
  await expect(page.locator("#moves .result")).toContainText("1–0");
  const won = await libraryPgn(page);
  await press(page, "Start");
  await expect(page.locator("#status")).toContainText("starts a new game");
  await click(page, "a1", "a2");
  await expect(mainLine(page)).toHaveCount(2);
  expect(await libraryPgn(page)).toContain(won);
});

test("a move, a capture and a check each have a sound, unless sounds are off", async ({ page }) => {
  await page.evaluate(() => {
    const heard = Object.assign(window, { heard: /** @type {number[]} */ ([]) }).heard;
    OscillatorNode.prototype.start = function () {
      heard.push(this.frequency.value);
    };
    OscillatorNode.prototype.stop = () => {};
  });
  await load(page, "1. h2e2 h7e7 2. b2b9 a9b9 3. e2e6");
  await switchEngineOff(page);
  /** @type {string[]} */
  const sounds = [];
  for (let ply = 0; ply < 5; ply++) {
    await press(page, "Next move");
    await page.waitForFunction(() => Object(window).heard.length > 0);
    sounds.push(await page.evaluate(() => Object(window).heard.splice(0).join()));
  }
  expect(sounds.map((sound) => sounds.indexOf(sound))).toEqual([0, 0, 2, 2, 4]);
  await press(page, "Settings");
  await page.getByRole("checkbox", { name: "Sounds" }).uncheck();
  await page.keyboard.press("Escape");
  await press(page, "Previous move");
  await expect(page.locator("#board .check")).toHaveCount(0);
  await press(page, "Next move");
  await expect(page.locator("#board .check")).toHaveCount(1);
  expect(await page.evaluate(() => Object(window).heard)).toEqual([]);
});

test("a move that ignores a check is refused with the reason", async ({ page }) => {
  await load(page, "1. h2e2 h7e7 2. e2e6");
  await press(page, "End");
  await expect(page.locator("#status")).toContainText("Check!");
  await click(page, "a9", "a8");
  await expect(page.locator(".notice")).toContainText("is in check");
});

test("a move that would lose by repetition is flagged first", async ({ page }) => {
  await load(page, PERPETUAL);
  await press(page, "End");
  await press(page, "Play from here");
  await expect(page.locator("#status")).toContainText("R1+1 would lose by perpetual check");
  await press(page, "中文");
  await expect(page.locator("#status")).toContainText("将因长将判负");
  await press(page, "EN");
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
  await press(page, "Take back");
  await expect(mainLine(page)).toHaveCount(0);
  await expect(page.locator("#moves .variation")).toContainText("R9+1");
  await page.reload();
  await expect(page.locator("#status")).toHaveText("Your move");
  await expect(mainLine(page)).toHaveCount(0);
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
  const replies = new Set();
  for (let game = 0; game < 30 && replies.size < 2; game++) {
    await newGame(page, { level: 20 });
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
  await newGame(page, { side: "Watch", level: 20, start: "here" });
  await expect(page.locator("#moves .result")).toBeVisible();
  await expect(page.locator("#pause")).toBeHidden();
});
