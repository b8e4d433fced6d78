// A seeded random walk over two tabs. After every step, each game of the library still has its moves,
// result, names, comments and finished review, but for what that step was an edit of.

import {
  choose,
  chooseFile,
  click,
  download,
  expect,
  library,
  manyGames,
  newGame,
  paste,
  press,
  ready,
  switchEngineOff,
  test,
} from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

const SEED = Number(process.env.CHUHE_SEED ?? 2024);
/** @typedef {"moves" | "result" | "names" | "comments" | "review"} Aspect */
/** @typedef {Record<Aspect, string> & {id: string}} Facts */

/** What the library holds once both tabs have written all that they have, read from the browser's store. @type {(page: Page) => Promise<{games: Facts[], files: string[]}>} */
const libraryOf = (page) =>
  page.evaluate(async () => {
    /** @type {(request: IDBRequest) => Promise<any>} */
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    while (Object.keys(localStorage).some((key) => key.startsWith("chuhe.unsaved."))) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    const database = await answer(indexedDB.open("chuhe"));
    /** @type {(name: string) => Promise<any[]>} */
    const all = (name) => answer(database.transaction(name).objectStore(name).getAll());
    const games = (await all("games")).map(({ id, game: { record, played, review } }) => {
      const line = [];
      for (let index = played ?? -1; index >= 0; index = record.nodes[index].parent)
        line.unshift(index);
      const verdicts = line.map((index) => new Map(review).get(index));
      const comments = [record, ...record.nodes].flatMap(({ notes }) => notes.comment || []);
      return {
        id,
        moves: line.map((index) => record.nodes[index].move.iccs).join(" "),
        result: record.result,
        names: JSON.stringify(
          record.tags.filter((/** @type {string[]} */ [name]) => name !== "Termination"),
        ),
        comments: comments.sort().join("|"),
        review: JSON.stringify(verdicts.filter(Boolean)),
      };
    });
    const files = (await all("files")).map(({ id, bytes }) => `${id} ${bytes.size}`);
    database.close();
    return { games, files };
  });

/** The game on a tab's board, as the tab has saved it. @type {(tab: Page) => Promise<any>} */
const gameIn = (tab) => tab.evaluate(() => JSON.parse(sessionStorage["chuhe.game"]));

test("a seeded walk over two tabs changes nothing but what each step edits", async ({
  page,
  context,
  request,
}) => {
  let seed = SEED;
  /** @param {number} limit */
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  await context.route("**/review", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), nodes: 300 + below(300) } }),
  );
  await paste(page, "1. h2e2 h9g7 1-0");
  await switchEngineOff(page);
  const other = await context.newPage();
  await other.goto("/");
  await ready(other);
  let words = 0;
  /** @type {Buffer | undefined} */
  let backup;

  /** Moves on the board as a person would, and says whether there was a move. @param {Page} tab */
  async function move(tab) {
    const { record, node } = await gameIn(tab);
    const moves = [];
    for (let index = node; index >= 0; index = record.nodes[index].parent)
      moves.unshift(record.nodes[index].move.iccs);
    const { legal } = await (await request.post("/api/v1/position", { data: { moves } })).json();
    const { iccs } = legal[below(legal.length)];
    await click(tab, iccs.slice(0, 2), iccs.slice(2));
    await expect.poll(async () => (await gameIn(tab)).node, { intervals: [10] }).not.toBe(node);
  }
  /** @type {(tab: Page, tool: string) => Promise<void>} */
  async function analyse(tab, tool) {
    await choose(tab, "Analyse");
    await choose(tab, tool);
  }
  /** So that the next step finds the game at rest. @param {Page} tab */
  const awaitOwnTurn = (tab) => expect(tab.locator("#status")).not.toContainText("thinking");

  /** Each gives the aspects of its tab's game that it has edited. @type {Record<string, (tab: Page) => Promise<Aspect[] | void>>} */
  const steps = {
    async paste(tab) {
      await paste(tab, `[Red "w${++words}x"]\n\n1. c3c4 {c${words}} g6g5 0-1`);
      await expect(tab.locator("#heading")).toContainText(`w${words}x`);
    },
    async comment(tab) {
      await analyse(tab, "Game");
      await tab.locator("#comment").fill(`c${++words}`);
      await tab.locator("#comment").blur();
      return ["comments"];
    },
    async tryMove(tab) {
      await choose(tab, "Analyse");
      await tab.keyboard.press(below(2) ? "End" : "ArrowLeft");
      await move(tab);
    },
    async play(tab) {
      const { seats, record } = await gameIn(tab);
      const goesOn = seats && seats.human !== "none" && record.result === "ongoing";
      if (seats?.human === "none") await newGame(tab);
      await choose(tab, "Play");
      if (await tab.locator("#pause").isVisible()) await press(tab, "Resume");
      if (!goesOn) await tab.keyboard.press("ArrowLeft");
      await awaitOwnTurn(tab);
      await move(tab);
      await expect(tab.locator("#status")).toContainText("Your move");
      return goesOn ? ["moves"] : [];
    },
    async resign(tab) {
      await steps.play?.(tab);
      await press(tab, "Resign");
      await press(tab, "Yes, resign");
      await expect(tab.locator("#rematch")).toBeVisible();
      return ["moves", "result"];
    },
    async watch(tab) {
      await newGame(tab, { side: "Watch", start: "here" });
      const { played } = await gameIn(tab);
      await expect
        .poll(async () => (await gameIn(tab)).played, { intervals: [20] })
        .not.toBe(played);
      await press(tab, "Pause");
    },
    async review(tab) {
      await analyse(tab, "Review");
      const reviewed = tab.waitForResponse("**/review");
      await tab.locator("#start-review").click();
      await reviewed;
      await expect(tab.locator("#start-review")).toHaveText("Review game");
      return ["review"];
    },
    // Of the edits that the walk makes, only a comment is among the aspects.
    async undo(tab) {
      await tab.keyboard.press(below(3) ? "Control+z" : "Control+y");
      return ["comments"];
    },
    async collect(tab) {
      const count = 2 + below(2);
      await chooseFile(tab, `${count}.pgn`, manyGames(count));
      await expect(tab.locator(".notice")).toContainText(`library: ${count}.`);
      await press(tab, "Close");
    },
    async browse(tab) {
      const rows = await library(tab);
      await rows
        .nth(below(await rows.count()))
        .locator(".entry-name")
        .click();
      await expect(tab.locator("#library-dialog")).toBeHidden();
    },
    reload: (tab) => tab.reload().then(() => ready(tab)),
    async backUp(tab) {
      await library(tab);
      backup = await download(tab, "Back up all");
      await tab.keyboard.press("Escape");
    },
    async restore(tab) {
      if (!backup) await steps.backUp?.(tab);
      await chooseFile(tab, "backup", backup ?? "");
      await expect(tab.locator(".notice")).toContainText("restored");
      await press(tab, "Close");
    },
  };

  // Each kind of step comes three times, in a shuffled order.
  const plan = Object.entries(steps).flatMap((step) => [step, step, step]);
  let before = await libraryOf(page);
  while (plan.length > 0) {
    const [[name, step] = []] = plan.splice(below(plan.length), 1);
    const tab = below(2) ? page : other;
    const { id } = await gameIn(tab);
    /** @type {string[]} */
    const edited = (await step?.(tab)) || [];
    const isSameGame = (await gameIn(tab)).id === id;
    const after = await libraryOf(tab);
    for (const game of before.games) {
      const kept = Object.entries(game).filter(
        ([aspect]) => game.id !== id || !isSameGame || !edited.includes(aspect),
      );
      const now = after.games.find((other) => other.id === game.id);
      expect(now, `after ${name}, with ${plan.length} steps to go`).toMatchObject(
        Object.fromEntries(kept),
      );
    }
    expect(after.files).toEqual(expect.arrayContaining(before.files));
    before = after;
  }
  expect(before.games.length).toBeGreaterThan(8);
});
