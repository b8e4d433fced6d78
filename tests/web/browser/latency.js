// Benchmarks, run by `npm run latency`. Each times from a press to the frame that shows its effect.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import {
  choose,
  chooseFile,
  click,
  expect,
  library,
  PROGRAM,
  searchOn,
  sharedFile,
  switchEngineOff,
  test,
} from "./fixtures.js";
import { host, PAGE } from "./host.js";

/** @import { Page } from "@playwright/test" */

/** @type {(name: string, times: number[], target: number) => void} */
function report(name, times, target) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  const worst = sorted.at(-1);
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, worst ${worst} ms (target ${target})`,
  );
  expect.soft(worst).toBeLessThanOrEqual(target);
}

/** Until the frame after each key has been laid out and painted. @type {(page: Page, keys: string[]) => Promise<number[]>} */
async function timeKeys(page, keys) {
  const times = [];
  for (const key of keys) {
    const timing = await page.evaluateHandle(() => ({
      /** @type {Promise<number>} */
      elapsed: new Promise((resolve) => {
        /** @param {Event} press */
        const afterFrame = ({ timeStamp }) =>
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        document.addEventListener("keydown", afterFrame, { once: true, capture: true });
      }),
    }));
    await page.keyboard.press(key);
    times.push(await timing.evaluate(({ elapsed }) => elapsed));
  }
  return times;
}

const TARGET_MS = 200;
const MOVES =
  "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7 h6g6 i7i8 b0c2 d9e8 b2a2 a9b9 a0b0 i8g8 g6f6 g7h5";

test("the first line follows a move promptly", async ({ page }) => {
  await searchOn(page);
  await choose(page, "Analyse");
  await expect(page.locator("#lines .score")).toHaveCount(3);
  const times = [];
  for (const move of MOVES.split(" ")) {
    await click(page, move.slice(0, 2));
    const timing = await page.evaluateHandle(() => {
      const current = () => document.querySelector("#moves [aria-current]")?.textContent;
      const before = current();
      /** @type {Promise<number>} */
      const elapsed = new Promise((resolve) => {
        /** @param {Event} press */
        const look = (press) => {
          const isShown = current() !== before && document.querySelector("#lines .score");
          if (isShown) resolve(performance.now() - press.timeStamp);
          else requestAnimationFrame(() => look(press));
        };
        document.addEventListener("pointerup", look, { once: true, capture: true });
      });
      return { elapsed };
    });
    await click(page, move.slice(2));
    times.push(Math.round(await timing.evaluate(({ elapsed }) => elapsed)));
  }
  report("first line", times, TARGET_MS);
});

test("a large tree keeps up with the keys", async ({ page }) => {
  await chooseFile(page, "tree.cbr", sharedFile("records/cbr-v1-large-tree.cbr"));
  await switchEngineOff(page);
  await choose(page, "Game");
  await library(page);
  await page.keyboard.press("Escape");
  const steps = Array(10).fill(["ArrowRight", "ArrowRight", "ArrowDown"]).flat();
  report("a step", await timeKeys(page, steps), 50);
  await page.locator("#comment").focus();
  report("a typed key", await timeKeys(page, [..."a comment that goes on a while"]), 50);
});

test("the master games are searched at once, and five times as many open", async ({ page }, {
  outputDir,
}) => {
  const games = String(sharedFile("master-games.tsv")).trim().split("\n").slice(1);
  const names = ["胡荣华", "楊官璘", "Nguyễn Thành Bảo", "许银川", "呂欽", "王天一", "赵国荣"];
  const text = games.map((game, index) => {
    const [result, moves] = game.split("\t");
    const [red, black] = [names[index % 7], `${names[index % 5]}${index}`];
    return `[Event "全国象棋个人赛 ${index % 60}"]\n[Red "${red}"]\n[Black "${black}"]\n\n${moves} ${result}\n\n`;
  });
  mkdirSync(outputDir, { recursive: true });
  const convert = ["convert", "-", "--to", "pgn", "--notation", "iccs"];
  const pgn = execFileSync(PROGRAM, convert, {
    input: text.join(""),
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  });
  await choose(page, "Analyse");
  await switchEngineOff(page);
  for (const copies of [1, 5]) {
    const path = `${outputDir}/${copies}.pgn`;
    writeFileSync(path, Buffer.concat(Array(copies).fill(pgn)));
    let start = performance.now();
    /** @param {string} what */
    const lap = (what) => {
      console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
      start = performance.now();
    };
    await page.locator("#file").setInputFiles(path);
    await expect(page.locator("#show-collection")).toContainText(`${copies}.pgn`, {
      timeout: 120_000,
    });
    lap(`opening ${Math.round((copies * pgn.length) / 1e6)} MB`);
    await library(page);
    lap(`the library, at ${await page.locator("#library-count").innerText()}`);
    await page.locator("#library-search").focus();
    const keys = [..."nguyen 123", ...Array(10).fill("Backspace")];
    report("a key of a search", await timeKeys(page, keys), 200);
    await page.keyboard.press("Escape");
  }
});

test("on the static page, a stop and the frames during a search", async ({ page }) => {
  test.skip(!existsSync(PAGE), "the wasm preset has not been built");
  const site = await host(PAGE, "/");
  await page.goto(site.address);
  const { stops, frames } = await page.evaluate(async (transport) => {
    const { send } = await import(transport);
    const nextFrame = () => new Promise(requestAnimationFrame);
    const shortest = async () => (await send("search", { body: '{"depth": 1}' })).text();
    const [stops, frames] = [[0], [0]];
    await shortest();
    for (let round = 0; round < 20; ++round) {
      const stopper = new AbortController();
      await send("search", { body: "{}", signal: stopper.signal });
      for (let count = 0; count < 20 + round; ++count) {
        const before = performance.now();
        await nextFrame();
        frames.push(performance.now() - before);
      }
      const start = performance.now();
      stopper.abort();
      await shortest();
      stops.push(performance.now() - start);
    }
    return { stops: stops.slice(1), frames };
  }, "/transport.js");
  site.stop();
  report("from a stop to the end of the next search, of one ply", stops, 100);
  report("between frames during a search", frames, 100);
});
