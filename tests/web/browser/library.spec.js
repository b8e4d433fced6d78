// Nothing that a person has made is lost: the library, undo, and tabs.

import {
  choose,
  chooseFile,
  click,
  download,
  ENDING,
  expect,
  LOST_CHARIOT,
  library,
  load,
  mainLine,
  manyGames,
  paste,
  pieceOn,
  press,
  ready,
  review,
  switchEngineOff,
  test,
} from "./fixtures.js";

test("each game stays in the library, to be found, deleted and downloaded", async ({ page }) => {
  await load(page, '[Red "Wang"]\n[Black "Xu"]\n[Date "2020.05.01"]\n\n1. h2e2 h9g7 1-0');
  await click(page, "c3", "c4");
  await expect(page.locator("#moves .variation")).toHaveText("1.P7+1");
  await load(page, ENDING);
  await load(page, '[Event "Last"]\n\n1. g3g4 *');
  await page.reload();
  const rows = await library(page);
  await expect(rows).toHaveText([/Last/, /A position/, /Wang – Xu2020.05.01.*1–0/]);
  const all = String(await download(page, "Download all as PGN"));
  expect(all.match(/\[Result /g)).toHaveLength(3);
  expect(all).toContain("P7+1");

  await rows.first().getByRole("button", { name: "Delete" }).dblclick();
  await expect(rows.first()).toHaveClass("deleted");
  await page.locator("#library-search").fill("xu");
  await rows.locator(".entry-name").click();
  await expect(page.locator("#moves .variation")).toHaveText("1.P7+1");
  await library(page);
  await page.locator("#library-search").fill("");
  await expect(rows).toHaveCount(2);
});

test("a double click is one action, and can be undone", async ({ page }) => {
  await click(page, "h2", "e2");
  await expect(mainLine(page)).toHaveCount(2);
  await page.locator("#new-game").dblclick();
  await press(page, "Undo");
  await expect(mainLine(page)).toHaveCount(2);

  await load(page, "1. h2e2 h9g7 (1... h7e7 2. h0g2) *");
  await page.locator("#moves .variation .move").last().click();
  await page.locator("#delete-move").dblclick();
  await expect(page.locator("#moves .variation")).toHaveText("1…C8.5");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#moves .variation")).toHaveText("1…C8.52.H2+3");
  await page.keyboard.press("Control+Shift+z");
  await expect(page.locator("#moves .variation")).toHaveText("1…C8.5");
});

test("a move that is deleted, played again and brought back is there once", async ({ page }) => {
  await load(page, "1. h2e2 {mine} *");
  await press(page, "End");
  await press(page, "Delete from this move");
  await click(page, "h2", "e2");
  await expect(page.locator("#moves")).toHaveText("1C2.5");
  await press(page, "Undo");
  await expect(page.locator("#moves")).toHaveText("1C2.5mine");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#moves")).toHaveText("1C2.5");
  await page.keyboard.press("Control+y");
  await expect(page.locator("#moves")).toHaveText("1C2.5mine");
});

test("an idle tab overwrites neither the game nor the settings of another", async ({
  page,
  context,
}) => {
  await load(page, "1. h2e2");
  const other = await context.newPage();
  await other.goto("/");
  await ready(other);
  await load(other, "1. c3c4");
  await press(other, "中文");
  await other.close();
  await page.reload();
  await ready(page);
  const third = await context.newPage();
  await third.goto("/");
  await expect(mainLine(third)).toHaveText(["兵七进一"]);
});

test("a game that two tabs change is kept in both forms", async ({ page, context }) => {
  await load(page, "1. h2e2");
  await press(page, "End");
  const other = await context.newPage();
  await other.goto("/");
  await expect(mainLine(other)).toHaveCount(1);
  await press(other, "End");
  await click(other, "h9", "g7");
  await expect(mainLine(other)).toHaveCount(2);
  await click(page, "h7", "e7");
  await expect(mainLine(page)).toHaveCount(2);
  await expect(await library(page)).toHaveCount(2);
  const all = String(await download(page, "Download all as PGN"));
  for (const reply of ["H8+7", "C8.5"]) expect(all).toContain(reply);
});

test("the games of a file keep their edits, and the list outlives a reload", async ({ page }) => {
  await chooseFile(page, "club.pgn", manyGames(9));
  const games = page.getByLabel("Games in the file");
  /** @param {number} number */
  const pick = async (number) => {
    await games.selectOption({ index: number - 1 });
    await expect(page.locator("#heading")).toContainText(`Player${number}x`);
  };
  await pick(3);
  await click(page, "c3", "c4");
  await expect(page.locator("#moves .variation")).toHaveCount(1);
  await games.focus();
  await pick(9);
  await page.keyboard.press("End");
  await expect(page.locator("#moves [aria-current]")).toHaveText("H2+3");
  await expect(page.locator("#heading")).toContainText("Player9x");
  await page.reload();
  await pick(3);
  await expect(page.locator("#moves .variation")).toHaveText("1.P7+1");
});

test("30,000 games open with progress, can be cancelled and searched, and outlive a reload", async ({
  page,
}) => {
  const file = manyGames(30_000);
  await load(page, "1. c3c4");
  await switchEngineOff(page);
  const asked = new Promise((resolve) => page.route("**/games?*", resolve, { times: 1 }));
  await chooseFile(page, "all.pgn", file);
  await asked;
  await expect(page.locator("#open-progress")).toBeVisible();
  const dropped = page.waitForEvent("requestfailed", (request) => request.url().includes("/games"));
  await press(page, "Cancel");
  await dropped;
  await expect(mainLine(page)).toHaveText(["P7+1"]);

  await chooseFile(page, "all.pgn", file);
  await expect(page.locator("#games-count")).toHaveText("300 of 30,000 shown");
  await expect(page.locator("#open-dialog")).toBeHidden();
  await page.reload();
  await page.locator("#game-search").fill("player29999x cup");
  await expect(page.locator("#games option")).toHaveCount(1);
  await page.locator("#games").selectOption({ index: 0 });
  await expect(page.locator("#heading")).toContainText("Player29999x");
});

test("a position that is being set up is kept, possible or not", async ({ page }) => {
  await choose(page, "Set up");
  await press(page, "Clear");
  await press(page, "Red advisor");
  await click(page, "a1");
  await choose(page, "Play");
  await expect(page.locator(".notice")).toContainText("waits in Set up");
  await choose(page, "Set up");
  await expect(pieceOn(page, "a1")).toHaveAttribute("data-piece", "A");
  await press(page, "Red chariot");
  await click(page, "a1");
  await choose(page, "Analyse");
  await expect(page.locator("#engine-score")).toContainText("+#");
  await expect(page.locator("#board .piece")).toHaveCount(3);
});

test("the result stays with the line that was played, and a field sets it", async ({ page }) => {
  const result = page.locator("#moves .result");
  await load(page, "1. h2e2 h9g7 (1... h7e7) 1/2-1/2");
  await press(page, "End");
  await page.locator("#lines [data-index='0']").first().click();
  await expect(page.locator("#moves .variation")).toHaveCount(2);
  await expect(mainLine(page)).toHaveCount(2);
  await page.locator("#moves .move", { hasText: "C8.5" }).click();
  await press(page, "Make this the main line");
  await expect(result).toBeHidden();
  await page.locator("#moves .variation .move", { hasText: "H8+7" }).first().click();
  await press(page, "Make this the main line");
  await expect(result).toContainText("½–½");
  await choose(page, "Game");
  expect(String(await download(page, "Download PGN"))).toContain('[Result "1/2-1/2"]');
  await page.locator("#result").selectOption("black_wins");
  await expect(result).toContainText("0–1");
});

test("a download has the review's marks", async ({ page }) => {
  await load(page, LOST_CHARIOT);
  await switchEngineOff(page);
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await choose(page, "Game");
  expect(String(await download(page, "Download PGN"))).toMatch(
    /R9\.6(\?\?| \$4)\s+\{Blunder:\s+Best\s+was/,
  );
});

for (const [fault, breakStore] of Object.entries({
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  forbidden: () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  },
})) {
  test(`a ${fault} store is reported, and the page works on`, async ({ page }) => {
    await page.addInitScript(breakStore);
    await page.reload();
    await ready(page);
    await load(page, "1. h2e2");
    await expect(page.locator("#unsaved")).toContainText("full or forbidden");
    await expect(mainLine(page)).toHaveText(["C2.5"]);
  });
}

test("a seeded walk over two tabs loses no game and no edit", async ({ page, context }) => {
  let seed = 2024;
  /** @param {number} limit */
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  await load(page, "1. h2e2");
  await switchEngineOff(page);
  const other = await context.newPage();
  await other.goto("/");
  await ready(other);
  /** Each was put into some game, and must be in the library at the end. @type {string[]} */
  const words = [];
  const newWord = () => `w${words.push(`w${words.length + 1}x`)}x`;
  /** @type {((tab: typeof page) => Promise<unknown>)[]} */
  const actions = [
    async (tab) => {
      const word = newWord();
      await paste(tab, `[Event "${word}"]\n\n1. c3c4 *`);
      await expect(tab.locator("#heading")).toContainText(word);
    },
    async (tab) => {
      await choose(tab, "Analyse");
      await choose(tab, "Game");
      const comment = tab.locator("#comment");
      await comment.fill(`${await comment.inputValue()} ${newWord()}`);
    },
    (tab) => tab.reload().then(() => ready(tab)),
    async (tab) => {
      await choose(tab, "Play");
      await tab.locator("#new-game").dblclick();
    },
    async (tab) => {
      const rows = await library(tab);
      await rows
        .nth(below(await rows.count()))
        .locator(".entry-name")
        .click();
    },
  ];
  for (let step = 0; step < 40; step++) {
    await actions[[0, 1, 1, 1, 2, 2, 3, 4][below(8)] ?? 0]?.(below(2) ? page : other);
  }
  await other.close();
  await page.reload();
  await ready(page);
  await library(page);
  const all = String(await download(page, "Download all as PGN"));
  expect(words.length).toBeGreaterThan(12);
  expect(words.filter((word) => !all.includes(word))).toEqual([]);
});
