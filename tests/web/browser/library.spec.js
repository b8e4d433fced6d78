// Nothing that a person has made is lost: the library, undo, and tabs.

import {
  choose,
  click,
  download,
  ENDING,
  expect,
  library,
  libraryPgn,
  load,
  mainLine,
  newGame,
  pieceOn,
  press,
  ready,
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
  await expect(rows).toHaveText([/Last/, /A position/, /^WangXu2020.05.0111–0/]);
  await expect(rows.first().locator("td").nth(3)).toBeEmpty();
  const all = String(await download(page, "Download these as PGN"));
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
  await newGame(page);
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
  await expect(page.locator("#moves")).toHaveText("1.C2.5");
  await press(page, "Undo");
  await expect(page.locator("#moves")).toHaveText("1C2.5mine");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#moves")).toHaveText("1.C2.5");
  await page.keyboard.press("Control+y");
  await expect(page.locator("#moves")).toHaveText("1C2.5mine");
});

test("a notice's Undo brings back what was deleted, and takes nothing away", async ({ page }) => {
  await load(page, "1. h2e2 (1. c3c4 {old}) *");
  await page.locator("#moves .variation .move").click();
  await press(page, "Delete from this move");
  await click(page, "g3", "g4");
  await expect(page.locator("#moves .variation")).toHaveText("1.P3+1");
  await click(page, "c6", "c5");
  await expect(page.locator("#moves .variation .move")).toHaveCount(2);
  await press(page, "Undo");
  await expect(page.locator("#moves .variation")).toHaveText(["1.P7+1old", "1.P3+1P3+1"]);
});

test("Delete and Undo keep what another tab has written since", async ({ page, context }) => {
  await load(page, "1. h2e2");
  const rows = await library(page);
  const other = await context.newPage();
  await other.goto("/");
  await choose(other, "Game");
  await other.locator("#comment").fill("newer");
  await libraryPgn(other);
  await rows.getByRole("button", { name: "Delete" }).click();
  await rows.getByRole("button", { name: "Undo" }).click();
  await expect(rows.getByRole("button", { name: "Delete" })).toBeVisible();
  expect(await libraryPgn(other)).toContain("{newer}");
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
  await expect(other.locator("#moves .variation")).toHaveCount(1);
  await click(page, "h7", "e7");
  await expect(page.locator("#moves .variation")).toHaveCount(1);
  await expect(await library(page)).toHaveCount(2);
  const all = String(await download(page, "Download these as PGN"));
  for (const reply of ["H8+7", "C8.5"]) expect(all).toContain(reply);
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

test("what is tried after the last move is a variation, and decides nothing", async ({ page }) => {
  await load(page, `${ENDING} moves a1a2 d9d8`);
  await press(page, "End");
  await click(page, "a2", "d2");
  await expect(page.locator("#status")).toContainText("Red wins");
  await expect(mainLine(page)).toHaveCount(2);
  await expect(page.locator("#moves .result")).toBeHidden();
  expect(await libraryPgn(page)).toMatch(/1\. R9\+1 K4\+1 \(1\.\.\. K4\+1 2\. R9\.6\) \*/);
});

test("an edit of the played moves says so, and only its field changes the result", async ({
  page,
}) => {
  const result = page.locator("#moves .result");
  await load(page, "1. h2e2 h9g7 (1... h7e7) 1/2-1/2");
  await page.locator("#moves .move", { hasText: "C8.5" }).click();
  for (const edit of ["Make this the main line", "Delete from this move"]) {
    await press(page, edit);
    await expect(page.locator(".notice")).toContainText("have changed. Its result is still ½–½.");
    await expect(result).toContainText("½–½");
  }
  await choose(page, "Game");
  expect(String(await download(page, "Download PGN"))).toContain('[Result "1/2-1/2"]');
  await page.locator("#result").selectOption("black_wins");
  await expect(result).toContainText("0–1");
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
