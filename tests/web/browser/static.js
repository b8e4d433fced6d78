// What only the static page does, as `chuhe serve --export` writes it, at a sub-path of a plain host.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { choose, click, download, drop, mainLine, PROGRAM, ready } from "./fixtures.js";
import { host } from "./host.js";

/** @type {string} */
let folder;
/** @type {Awaited<ReturnType<typeof host>>} */
let site;
/** @type {import("./host.js").Intercept} */
let intercept;

test.beforeEach(async () => {
  folder = test.info().outputPath("site");
  execFileSync(PROGRAM, ["serve", "--export", folder]);
  intercept = () => {};
  site = await host(folder, "/some/where/", (...both) => intercept(...both));
});
test.afterEach(() => site.stop());

test("the first move needs no network, and the reply comes once that has arrived", async ({
  page,
}) => {
  intercept = ({ url }, response) => url?.endsWith(".nnue") && response.writeHead(503).end();
  await page.goto(site.address);
  await expect(page.locator("#status")).toHaveText("Your move");
  await click(page, "h2", "e2");
  await expect(page.locator("#waiting")).toContainText("Check the connection");
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  intercept = () => {};
  await expect(mainLine(page)).toHaveCount(2);
});

test("the board answers during a search, and a move stops that search", async ({ page }) => {
  await page.goto(site.address);
  await ready(page);
  await choose(page, "Analyse");
  const firstMove = page.locator("#lines .pv small").first();
  await expect(firstMove).toHaveText("1.");
  await click(page, "h2", "e2");
  // Left alone, the first search would hold its worker for a minute.
  await expect(firstMove).toHaveText("1…");
});

test("without what HTTPS brings, a file in GBK is read, and written as XQF", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["subtle", "randomUUID"]) Reflect.deleteProperty(Crypto.prototype, name);
    Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  });
  const gbk = Buffer.from("d0eda1a1d2f8b4a8", "hex");
  await page.goto(site.address);
  await ready(page);
  const moves = Buffer.from("c5dab6fec6bdcee5", "hex");
  const file = Buffer.concat([Buffer.from('[Red "'), gbk, Buffer.from('"]\n1. '), moves]);
  await drop(page, { "game.pgn": file });
  await expect(page.locator("#heading")).toContainText("许\u3000银川");
  await choose(page, "Game");
  expect((await download(page, "Download XQF")).includes(gbk)).toBe(true);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it plays offline", async ({ page }) => {
    await page.goto(site.address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.stop();
    await page.reload();
    await expect(page.locator("#status")).toHaveText("Your move");
    await click(page, "h2", "e2");
    await expect(mainLine(page)).toHaveCount(2);
  });

  test("a new release takes the place of the old", async ({ page, context }) => {
    await page.goto(site.address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const worker = readFileSync(`${folder}/offline.js`, "utf8");
    writeFileSync(`${folder}/offline.js`, worker.replace(/[0-9a-f]{40}/, "newer"));
    appendFileSync(`${folder}/main.js`, 'document.body.dataset.release = "newer";');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(async () => {
      await context.pages()[0]?.close();
      const next = await context.newPage();
      await next.goto(site.address);
      await expect(next.locator("body[data-release]")).toBeVisible({ timeout: 1000 });
      expect(await next.evaluate(() => caches.keys())).toHaveLength(1);
    }).toPass();
  });
});
