// Starts the real program, and gives the tests a person's ways of using its page.

/** @import { Page } from "@playwright/test" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };

const PROGRAM = process.env.CHUHE ?? resolve(__dirname, "../../../../build/chuhe");

export async function serve(port = "0") {
  const child = spawn(PROGRAM, ["serve", "--port", port], { stdio: ["ignore", "pipe", "inherit"] });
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
      await use(address);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  // Every test also shows that the page raises no error, and asks nothing of any other server.
  page: async ({ page }, use) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    await page.goto("/");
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

/** @type {(page: Page, name: string, bytes: Uint8Array) => Promise<void>} */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
