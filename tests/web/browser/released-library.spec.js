// The library that the page of release 0.1.0 left in IndexedDB opens whole.

/** @import { Page } from "@playwright/test" */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { download, expect, library, mainLine, ready, test } from "./fixtures.js";

/** @param {string} name */
const released = (name) =>
  readFileSync(resolve(__dirname, "../../released/0.1.0/files", name), "utf8");

/**
 * Puts what the release stored in the place of all that the browser holds, and opens the page.
 * @param {Page} page
 */
async function openAfterTheRelease(page) {
  // A document of the same origin that runs no script, so that nothing holds the database open.
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/blank");
  const local = ["chuhe.game", "chuhe.settings"].map((key) => [key, released(`page/${key}`)]);
  await page.evaluate(
    async ([local, { version, games, files }]) => {
      sessionStorage.clear();
      localStorage.clear();
      for (const [key, text] of local) localStorage.setItem(key, text);
      indexedDB.deleteDatabase("chuhe");
      for (const file of files) file.bytes = new Blob([file.bytes]);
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
    [local, JSON.parse(released("page/indexeddb.json"))],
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
    /club\.pgn.*3 games/,
    /Wang – Xu2020\.05\.01.*1–0/,
    /Player2x/,
    /Player1x/,
    /A position/,
    /紅方 – 黑方.*楚河盃/,
    /You – Chuhe/,
  ]);
  // The download holds every game's tags, variations, comments and review.
  expect(String(await download(page, "Download all as PGN"))).toBe(
    released("expected/library.pgn"),
  );

  // The file's second game was edited, and its third is nowhere but in the stored bytes.
  await rows.first().locator(".entry-name").click();
  await expect(page.locator("#heading")).toContainText("Player1x");
  const games = page.getByLabel("Games in the file");
  await games.selectOption({ index: 1 });
  await expect(page.locator("#moves .comment")).toHaveText("My own idea 好");
  await games.selectOption({ index: 2 });
  await expect(page.locator("#heading")).toContainText("楚河盃");
  await expect(mainLine(page)).toHaveCount(3);
});
