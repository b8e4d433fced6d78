// Files of games in the library: searching, annotating, downloading, and backups.

import { writeFileSync } from "node:fs";
import {
  choose,
  chooseFile,
  clearBrowser,
  click,
  download,
  drop,
  expect,
  LOST_CHARIOT,
  library,
  libraryPgn,
  load,
  mainLine,
  manyGames,
  openFromLibrary,
  press,
  ready,
  review,
  sharedFile,
  switchEngineOff,
  test,
} from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

/** @type {(page: Page, name: string, text: string | Buffer) => Promise<void>} */
async function collect(page, name, text) {
  await chooseFile(page, name, text);
  await expect(page.locator("#show-collection")).toContainText(name);
  await expect(page.locator("#show-collection")).toBeVisible();
}

/** @param {string} pgn */
const gamesIn = (pgn) => pgn.match(/\[Result /g)?.length;

test("a collection is annotated in place, downloaded whole, and known again", async ({ page }) => {
  await collect(page, "club.pgn", manyGames(9));
  await press(page, "Next game");
  await expect(page.locator("#heading")).toContainText("Player2x");
  await page.locator("#comment").fill("mine");
  await load(page, "1. c3c4");
  await expect(page.locator("#show-collection")).toBeHidden();
  await collect(page, "club.pgn", manyGames(9));
  await page.reload();
  await press(page, "Next game");
  await expect(page.locator("#moves .comment")).toHaveText("mine");
  const all = await libraryPgn(page);
  expect([gamesIn(all), all.match(/mine/g)?.length]).toEqual([10, 1]);

  await page.locator("#show-collection").click();
  const rows = page.locator("#library tr");
  await expect(rows).toHaveCount(9);
  await rows.nth(2).getByRole("button", { name: "Delete" }).click();
  await expect(page.locator("#library-count")).toHaveText("8 of 10 games");
  await press(page, "Delete this collection");
  await expect(rows).toHaveText([/No names/, /Player2x/]);
  await press(page, "Bring the deleted collection back");
  await expect(rows).toHaveCount(9);
  await page.keyboard.press("Escape");
  await press(page, "Next game");
  await expect(page.locator("#heading")).toContainText("Player4x");
});

test("several files are dropped at once, and each that fails is named", async ({ page }) => {
  await drop(page, { a: "1. h2e2", bad: "1. a0a9", b: "1. c3c4", c: manyGames(2) });
  await expect(page.locator("#open-problem")).toContainText("bad could not be opened");
  await expect(page.locator(".notice")).toContainText("library: 4.");
  await press(page, "Cancel");
  await expect(await library(page)).toHaveCount(4);
});

test("the search ignores accents and the form of characters, and the table sorts", async ({
  page,
}) => {
  const games = [
    '[Red "胡荣华"]\n[Date "1999.01.01"]\n1. h2e2 (1. c3c4 c6c5 2. g3g4) *',
    '[Red "Nguyễn Đức"]\n[Date "2005.01.01"]\n1. h2e2 h9g7 2. h0g2 *',
    '[Black "楊官璘"]\n[Title "七星聚会"]\n1. h2e2 *',
  ];
  await collect(page, "masters.pgn", games.join("\n\n"));
  const rows = await library(page);
  for (const [query, name] of Object.entries({
    胡榮華: "胡荣华",
    "nguyen duc": "Nguyễn",
    杨官: "楊官璘",
    七星: "楊官璘",
  })) {
    await page.locator("#library-search").fill(query);
    await expect(rows).toHaveText([new RegExp(name)]);
  }
  await page.keyboard.press("Escape");
  await collect(page, "more.pgn", manyGames(2));
  await library(page);
  await expect(rows).toHaveCount(5);
  await page.locator("#shelf").selectOption({ label: "masters.pgn" });
  await press(page, "Date");
  await press(page, "Date");
  await expect(rows.locator("td:nth-child(4)")).toHaveText(["2005.01.01", "1999.01.01", ""]);
  await expect(rows.locator("td:nth-child(5)")).toHaveText(["2", "1", "1"]);
});

test("a file of 20 MB opens with progress, can be cancelled, and each game is reached", async ({
  page,
}, info) => {
  const file = manyGames(5000).replaceAll(" *", ` {${"long ".repeat(820)}} *`);
  expect(file.length).toBeGreaterThan(20e6);
  await load(page, "1. c3c4");
  await switchEngineOff(page);
  const asked = new Promise((resolve) => page.route("**/games?*", resolve, { times: 1 }));
  await chooseFile(page, "all.pgn", manyGames(5000));
  await asked;
  await expect(page.locator("#open-progress")).toBeVisible();
  const dropped = page.waitForEvent("requestfailed", (request) => request.url().includes("/games"));
  await press(page, "Cancel");
  await dropped;
  await expect(mainLine(page)).toHaveText(["P7+1"]);

  await page.unrouteAll();
  writeFileSync(info.outputPath("all.pgn"), file);
  await page.locator("#file").setInputFiles(info.outputPath("all.pgn"));
  await expect(page.locator("#show-collection")).toContainText("all.pgn");
  await page.reload();
  const rows = await library(page);
  await expect(page.locator("#library-count")).toHaveText("5,001 of 5,001 games");
  await expect(async () => {
    await rows.last().scrollIntoViewIfNeeded();
    expect(await rows.count()).toBeGreaterThan(300);
  }).toPass({ intervals: [20] });
  await page.keyboard.press("Escape");
  await openFromLibrary(page, "player4999x cup");
  await expect(page.locator("#heading")).toContainText("Player4999x");
});

test("a backup restores the library as it was, and loses nothing that is newer", async ({
  page,
}) => {
  await load(page, `[Red "Wang"]\n${LOST_CHARIOT}`);
  await switchEngineOff(page);
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await collect(page, "club.pgn", manyGames(5));
  await click(page, "c3", "c4");
  await expect(page.locator("#moves .variation")).toHaveCount(1);
  const rows = await library(page);
  await rows.last().getByRole("button", { name: "Delete" }).click();
  await expect(rows.last()).toHaveClass("deleted");
  const backup = await download(page, "Back up all");
  await page.keyboard.press("Escape");
  const before = await libraryPgn(page);

  await clearBrowser(page);
  await page.goto("/");
  await ready(page);
  await chooseFile(page, "cut", backup.subarray(0, -9));
  await expect(page.locator(".notice.error")).toContainText("backup is damaged");
  for (const _ of ["into an empty library", "again"]) {
    await chooseFile(page, "backup", backup);
    await expect(page.locator(".notice")).toContainText("restored");
    await press(page, "Close");
    expect(await libraryPgn(page)).toBe(before);
  }
  await library(page);
  expect((await download(page, "Back up all")).equals(backup)).toBe(true);
  await page.keyboard.press("Escape");

  await openFromLibrary(page, "wang");
  await choose(page, "Game");
  await page.locator("#tag-Red").fill("Zhao");
  await chooseFile(page, "backup", backup);
  await expect(page.locator(".notice")).toContainText("restored");
  expect(await libraryPgn(page)).toMatch(/Zhao.*Wang/s);
});

test("public libraries open whole, and a heading page is no error", async ({ page }) => {
  await collect(page, "endgames.cbl", sharedFile("records/cbl-v2-zlib-endgames.cbl"));
  expect(gamesIn(await libraryPgn(page))).toBe(196);
  await collect(page, "plain.cbl", sharedFile("records/cbl-v3-plain.cbl"));
  await openFromLibrary(page, "何順安");
  await expect(page.locator("#heading")).toContainText("何顺安");
  await collect(page, "headings.cbl", sharedFile("records/cbl-v3-deleted-headings.cbl"));
  await expect(page.locator(".notice:not(.error)")).toContainText("page without moves");
  await expect(page.locator(".notice")).not.toContainText("no general");
});

test("a large tree unfolds as it is entered, and what is typed in it is saved", async ({
  page,
}) => {
  const replies = "a6a5 c6c5 e6e5 g6g5 i6i5 a9a8 i9i8 b9c7 h9g7 b9a7 h9i7 d9e8".split(" ");
  const firsts = "a3a4 c3c4 e3e4 g3g4 i3i4 a0a1 i0i1 b0c2 h0g2 b0a2 h0i2 d0e1".split(" ");
  const seconds = "b2b1 b2b3 b2b4 b2b5 b2b6 h2h1 h2h3 h2h4".split(" ");
  /** @type {(levels: string[][]) => string} */
  const tree = ([[main = "", ...others] = [], ...rest]) =>
    main
      ? `${main} ${others.map((move) => `(${move} ${tree(rest)})`).join(" ")} ${tree(rest)}`
      : "";
  await load(page, `[Red "Tree"]\n${tree([firsts, replies, seconds])} *`);
  await switchEngineOff(page);
  const moves = page.locator("#moves .move");
  expect(await moves.count()).toBeLessThan(50);
  await moves.nth(1).click();
  await expect(moves.nth(50)).toBeAttached();
  await choose(page, "Game");
  await page.locator("#comment").pressSequentially("typed");
  await page.reload();
  await expect(page.locator("#moves .comment")).toHaveText("typed");
  expect(await libraryPgn(page)).toContain("{typed}");
});
