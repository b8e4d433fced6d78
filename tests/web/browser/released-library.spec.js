// The library that the page of release 0.1.0 left in IndexedDB opens whole.

/** @import { Page } from "@playwright/test" */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  clearBrowser,
  click,
  expect,
  library,
  libraryPgn,
  mainLine,
  openFromLibrary,
  press,
  ready,
  test,
} from "./fixtures.js";

/** @param {string} name */
const released = (name) =>
  readFileSync(resolve(__dirname, "../../released/0.1.0/files", name), "utf8");

/**
 * Puts what the release stored in the place of all that the browser holds, and opens the page.
 * @param {Page} page
 */
async function openAfterTheRelease(page, stored = JSON.parse(released("page/indexeddb.json"))) {
  await clearBrowser(page);
  const local = ["chuhe.game", "chuhe.settings"].map((key) => [key, released(`page/${key}`)]);
  await page.evaluate(
    async ([local, { version, games, files }]) => {
      for (const [key, text] of local) localStorage.setItem(key, text);
      for (const file of files)
        file.bytes = new Blob([file.codes ? new Uint8Array(file.codes) : file.bytes]);
      const request = indexedDB.open("chuhe", version);
      request.onupgradeneeded = () => {
        for (const [name, items] of Object.entries({ games, files })) {
          const store = request.result.createObjectStore(name, { keyPath: "id" });
          for (const item of items) store.put(item);
        }
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    [local, stored],
  );
  await page.goto("/");
  await ready(page);
}

test("the library that release 0.1.0 stored comes back whole", async ({ page }) => {
  await openAfterTheRelease(page);
  await expect(page.locator("#heading")).toContainText("Wang");
  await expect(page.locator("#moves .value")).toHaveText(
    "−89 +179 −135 +161 +10 +701 +675 +1272".split(" "),
  );

  const rows = await library(page);
  await expect(rows).toHaveText([
    /WangXu2020\.05\.0141–0/,
    /Player2x/,
    /Player1x/,
    /A position/,
    /紅方黑方楚河盃/,
    /YouChuhe/,
    /Player3x楚河盃/,
  ]);
  await page.keyboard.press("Escape");

  // The reviewed game, whose notes are now those of `annotate`, and the one that was played here,
  // which has gained its names, are the first and the last that the release would download.
  const pgn = await libraryPgn(page);
  const [, ...unchanged] = released("expected/library.pgn")
    .split('[Game "Chinese Chess"]')
    .slice(1, -1);
  expect(unchanged).toHaveLength(4);
  for (const game of unchanged) expect(pgn).toContain(game);
  expect(pgn).toMatch(/1\. R1\+1\? \{\[Chuhe: -89, mistake \(\?\); best was C2\.5, \+28\]\}/);

  // The file's second game was edited, and its third is nowhere but in the stored bytes.
  await openFromLibrary(page, "Player1x");
  await page.getByRole("radio", { name: "Game" }).check();
  await press(page, "Next game");
  await expect(page.locator("#moves .comment")).toHaveText("My own idea 好");
  await press(page, "Next game");
  await expect(page.locator("#heading")).toContainText("楚河盃");
  await expect(mainLine(page)).toHaveCount(3);

  await openFromLibrary(page, "You Chuhe");
  await click(page, "h0", "g2");
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7", "H2+3", /./]);
  await expect(await library(page)).toHaveCount(1);
});

test("a stored file whose encoding is now in doubt waits to be asked for", async ({ page }) => {
  const codes = [...Buffer.from('[Red "\xAC\x78\xB4\xBC"]\n\n1. h2e2 *\n\n'.repeat(2), "latin1")];
  const file = { id: "old", name: "old.pgn", codes, games: [{ title: "" }, { title: "" }] };
  await openAfterTheRelease(page, { version: 1, games: [], files: [file] });
  await openFromLibrary(page, "old.pgn");
  await page.getByRole("button", { name: /Big5.*洪智/ }).click();
  await expect(page.locator("#heading")).toContainText("洪智");
  await expect(await library(page)).toHaveText([/洪智/, /洪智/]);
});
