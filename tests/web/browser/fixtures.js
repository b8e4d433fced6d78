// Starts the real program, and gives the tests a person's ways of using its page.

/** @import { Page } from "@playwright/test" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { hostForSuite } from "./host.js";

export { expect };

export const PROGRAM = process.env.CHUHE ?? resolve(__dirname, "../../../build/chuhe");

/** @param {string[]} flags */
export async function serve(port = "0", flags = []) {
  const child = spawn(PROGRAM, ["serve", "--port", port, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [output] = await Promise.race([once(child.stdout, "data"), exit]);
  const address = String(output).match(/http:\S+/)?.[0];
  if (!address) throw new Error(`${PROGRAM} printed no address`);
  const stop = async () => {
    child.kill("SIGINT");
    expect(await exit).toEqual([0, null]);
  };
  return { address, stop };
}

/** @type {Parameters<typeof base.extend<{}, {address: string}>>[0]} */
const fixtures = {
  address: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from it
    async ({}, use) => {
      const { address, stop } = await serve();
      const host = process.env.CHUHE_STATIC ? await hostForSuite(address) : undefined;
      await use(host?.address ?? address);
      host?.stop();
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  // Analysis would keep a core busy for as long as a test runs. One that needs that calls searchOn().
  context: async ({ context }, use) => {
    await context.addInitScript(() => {
      const send = window.fetch;
      window.fetch = (address, options) => {
        const isCut = String(address).endsWith("/search") && !("endless" in window);
        const body =
          isCut && JSON.stringify({ ...JSON.parse(String(options?.body)), nodes: 100_000 });
        return send(address, body ? { ...options, body } : options);
      };
    });
    await use(context);
  },
  // Every test also shows that the page raises no error, and asks nothing of any other server.
  page: async ({ page }, use) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    await page.goto("/");
    await ready(page);
    await use(page);
    expect(faults).toEqual([]);
  },
};
export const test = base.extend(fixtures);

/** @type {(page: Page, square: string) => import("@playwright/test").Locator} */
export const pieceOn = (page, square) => page.locator(`#board .piece[data-square=${square}]`);

/** @param {Page} page */
export const mainLine = (page) => page.locator("#moves .row .move > span");

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** Where a point is on the screen. @type {(page: Page, square: string) => Promise<[number, number]>} */
export function pointOf(page, square) {
  return page.locator("#board").evaluate((/** @type {SVGSVGElement} */ board, square) => {
    const flipped = document.getElementById("bar")?.classList.contains("flipped");
    const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1])];
    const point = flipped ? new DOMPoint(8 - file, rank) : new DOMPoint(file, 9 - rank);
    const { x, y } = point.matrixTransform(board.getScreenCTM()?.scale(100));
    return /** @type {[number, number]} */ ([x, y]);
  }, square);
}

/** @type {(page: Page, ...squares: string[]) => Promise<void>} */
export async function click(page, ...squares) {
  for (const square of squares) await page.mouse.click(...(await pointOf(page, square)));
}

/** Loads a FEN or a game through the dialog. @type {(page: Page, text: string) => Promise<void>} */
export async function load(page, text) {
  await page.locator("#open").click();
  await page.locator("#pasted").fill(text);
  await page.locator("#load-pasted").click();
  await expect(page.locator("#open-dialog")).toBeHidden();
}

/** @type {(page: Page, files: Record<string, Uint8Array | string>) => Promise<void>} */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of files)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...Buffer.from(bytes)] })),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Pastes onto the page itself. @type {(page: Page, text: string) => Promise<void>} */
export const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

/** @type {(page: Page, name: string, text: string | Buffer) => Promise<void>} */
export const chooseFile = (page, name, text) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** The file that a button gives. @type {(page: Page, button: string) => Promise<Buffer>} */
export async function download(page, button) {
  const started = page.waitForEvent("download");
  await press(page, button);
  return readFile(await (await started).path());
}

/** Opens the library, and gives its rows. @param {Page} page */
export async function library(page) {
  await page.locator("#show-library").click();
  await expect(page.locator("#library-dialog")).toBeVisible();
  return page.locator("#library tr");
}

/** Opens the game of the library that a search finds first. @type {(page: Page, query: string) => Promise<void>} */
export async function openFromLibrary(page, query) {
  const rows = await library(page);
  await page.locator("#library-search").fill(query);
  await rows.first().locator(".entry-name").click();
  await expect(page.locator("#library-dialog")).toBeHidden();
}

/** Every game of the library, as PGN. @param {Page} page */
export async function libraryPgn(page) {
  await library(page);
  await page.locator("#library-search").fill("");
  const pgn = String(await download(page, "Download these as PGN"));
  await page.keyboard.press("Escape");
  return pgn;
}

/** Empties all that the browser holds, and leaves it at a blank page of the server. @param {Page} page */
export async function clearBrowser(page) {
  // A document of the same origin that runs no script, so that nothing holds the database open.
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/blank");
  await page.evaluate(async () => {
    sessionStorage.clear();
    localStorage.clear();
    const request = indexedDB.deleteDatabase("chuhe");
    await new Promise((resolve) => request.addEventListener("success", resolve));
  });
}

/** @type {(page: Page, choices?: {side?: string, level?: number, start?: string}) => Promise<void>} */
export async function newGame(page, { side = "Red", level = 0, start = "even" } = {}) {
  await choose(page, "Play");
  await press(page, "New game");
  await choose(page, side);
  await page.getByRole("slider").fill(String(level));
  await page.locator("#start").selectOption(start);
  await press(page, "Begin");
}

/** A public file of games, which is not in the repository. Without it the test is skipped. @param {string} name */
export function sharedFile(name) {
  const path = resolve(__dirname, "../../../../shared/data", name);
  test.skip(!existsSync(path), `${path} is absent`);
  return readFileSync(path);
}

/** A page that has finished starting. @param {Page} page */
export const ready = (page) => expect(page.locator("#board .piece").first()).toBeVisible();

/** Lets analysis run as long as it does for a person. @param {Page} page */
export async function searchOn(page) {
  await page.context().addInitScript(() => Object.assign(window, { endless: true }));
  await page.reload();
  await ready(page);
}

/** Leaves the cores to the test. @param {Page} page */
export const switchEngineOff = (page) => page.getByRole("checkbox", { name: "Engine" }).uncheck();

/** Starts a review, with a node limit that makes it quick and repeatable. @param {Page} page */
export async function review(page) {
  await page.route("**/review", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), nodes: 3000 } }),
  );
  await press(page, "Review game");
}

/** A file of games that differ in their players. @param {number} count */
export const manyGames = (count) =>
  Array.from(
    { length: count },
    (_, index) =>
      `[Event "Cup ${index % 7}"]\n[Red "Player${index + 1}x"]\n\n1. h2e2 h9g7 2. h0g2 *\n\n`,
  ).join("");

export const ENDING = "3k5/9/9/9/9/9/9/9/R8/4K4 w";
/** The shortest search sees this blunder, so a busy machine cannot change the verdict. */
export const LOST_CHARIOT = "1. i0i1 i9i8 2. i1f1 b9c7 3. h0g2 i8f8 4. f1f8 a9a8";
/** Red's next check, from i8 to i9, would lose. */
export const PERPETUAL = "3k5/9/9/9/9/9/9/9/9/4K3R w moves i0i9 d9d8 i9i8 d8d9 i8i9 d9d8 i9i8 d8d9";
