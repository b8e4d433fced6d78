import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, library, mainLine, test } from "./fixtures.js";

/** What the released page left in local storage. */
const STORED = Object.fromEntries(
  ["chuhe.game", "chuhe.settings"].map((key) => [
    key,
    readFileSync(resolve(__dirname, "../../released/ee5019a/files/page", key), "utf8"),
  ]),
);

test("the game and the settings that the release stored come back whole", async ({ page }) => {
  await expect(page.locator("#status")).toContainText("move");
  await page.addInitScript((stored) => {
    sessionStorage.clear();
    for (const [key, text] of Object.entries(stored)) localStorage.setItem(key, text);
  }, STORED);
  await page.reload();

  await expect(mainLine(page)).toHaveText(
    "h2e2! h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6?! i7i8 e2e6?? c7e6".split(" "),
  );
  await expect(page.locator("#moves .variation")).toHaveText([
    "另一路1…h7e7順炮2.h0g22.i0i1橫車2…h9g7",
    "2.i0i1橫車",
  ]);
  await expect(page.locator("#moves .comment")).toHaveText(
    "全局的說明|當頭炮|另一路|順炮|橫車|A brace } and a second line".split("|"),
  );
  await expect(page.locator("#moves .value").last()).toHaveText("−290");
  await expect(page.locator("#moves [aria-current]")).toHaveText("2.i0i1");
  await expect(page.locator("#moves .result")).toHaveText("1–0红胜");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");

  // The page writes session storage from its own state, which must have lost nothing.
  for (const [key, text] of Object.entries(STORED)) {
    const saved = await page.evaluate((key) => sessionStorage[key], key);
    const content = JSON.parse(text);
    // Version 2 has no `human` or `live`, and a game that a tab has only opened is paused.
    for (const name of ["version", "human", "live", "paused"]) delete content[name];
    expect(JSON.parse(saved)).toMatchObject(content);
  }
  // However often it is found, it enters the library once.
  await page.reload();
  await expect(mainLine(page)).toHaveCount(14);
  await expect(await library(page)).toHaveText([/1–0/]);
});
