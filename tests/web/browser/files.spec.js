import { readFile } from "node:fs/promises";
import { choose, drop, expect, load, mainLine, press, test } from "./fixtures.js";

/** Node only decodes GBK, so each character is found among all pairs of bytes. @param {string} text */
function toGbk(text) {
  const decoder = new TextDecoder("gbk");
  const pairs = new Map();
  for (let code = 0xb0a1; code <= 0xf7fe; code++) {
    const pair = [code >> 8, code & 0xff];
    pairs.set(decoder.decode(new Uint8Array(pair)), pair);
  }
  return Buffer.from([...text].flatMap((letter) => pairs.get(letter) ?? letter.charCodeAt(0)));
}

/** An XQF 1.0 file of 炮二平五 马8进7, made here so that our writer has no part in it. */
function xqfFile() {
  const header = Buffer.alloc(1024);
  header.write("XQ\n");
  const red = [80, 70, 60, 50, 40, 30, 20, 10, 0, 72, 12, 83, 63, 43, 23, 3];
  header.set([...red, ...red.map((point) => 89 - point)], 16);
  /** @type {(from: number, to: number, flags: number, comment?: string) => Buffer} */
  const move = (from, to, flags, comment = "") => {
    const text = toGbk(comment);
    return Buffer.from([from + 24, to + 32, flags, 0, text.length, 0, 0, 0, ...text]);
  };
  return Buffer.concat([header, move(0, 0, 0xf0), move(72, 42, 0xf0, "当头炮"), move(79, 67, 0)]);
}

test("a GBK file of two games is chosen from the dialog", async ({ page }) => {
  const buffer = toGbk(
    '[Red "红方棋手"]\r\n\r\n1. 炮二平五 马8进7 {屏风马的起手} *\r\n\r\n' +
      '[Red "第二局"]\r\n\r\n1. 兵七进一 *\r\n',
  );
  await press(page, "Open a game");
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Choose files…");
  await (await chooser).setFiles({ name: "two.pgn", mimeType: "text/plain", buffer });
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7"]);
  await expect(page.locator("#heading")).toContainText("红方棋手");
  await expect(page.locator("#moves .comment")).toHaveText("屏风马的起手");
  await press(page, "Next game");
  await expect(mainLine(page)).toHaveText(["P7+1"]);
});

test("a file whose encoding is in doubt opens in the one that is chosen", async ({ page }) => {
  await drop(page, {
    "short.pgn": Buffer.from('[Red "\xAC\x78\xB4\xBC"]\n\n1. h2e2 *\n', "latin1"),
  });
  await page.getByRole("button", { name: /Big5.*洪智/ }).click();
  await expect(page.locator("#heading")).toContainText("洪智");
});

test("an XQF file is dropped, and comes back whole from both downloads", async ({ page }) => {
  await drop(page, { "game.xqf": xqfFile() });
  await expect(mainLine(page)).toHaveText(["C2.5", "H8+7"]);
  await choose(page, "Game");
  for (const format of ["PGN", "XQF"]) {
    const started = page.waitForEvent("download");
    await press(page, `Download ${format}`);
    const download = await started;
    expect(download.suggestedFilename()).toBe(`chuhe.${format.toLowerCase()}`);
    await load(page, "1. c3c4");
    await expect(mainLine(page)).toHaveText(["P7+1"]);
    await drop(page, { again: await readFile(await download.path()) });
    await expect(mainLine(page)).toHaveText(["C2.5", "H8+7"]);
    await expect(page.locator("#moves .comment")).toHaveText("当头炮");
  }
});

test("markup in a comment or a name stays text", async ({ page }) => {
  const script = "<script>document.title='ran'</script>";
  const image = "<img src=x onerror=document.title='ran'>";
  await load(page, `[Red "${image}"]\n[Site "${image}"]\n\n1. h2e2 {${script}} *`);
  await choose(page, "Game");
  for (const _ of ["as loaded", "as saved"]) {
    await expect(page.locator("#moves .comment")).toHaveText(script);
    await expect(page.locator("#heading")).toContainText(image);
    await expect(page.locator("#other-tags")).toContainText(image);
    await expect(page.locator("main script, main img")).toHaveCount(0);
    await expect(page).toHaveTitle("Chuhe 楚河");
    await page.reload();
  }
});

test("a bad file is explained, and the game stays", async ({ page }) => {
  await load(page, "1. h2e2");
  await drop(page, { "bad.pgn": "1. h2e2 a0a9" });
  await expect(page.locator(".notice.error")).toContainText("a0a9");
  await expect(mainLine(page)).toHaveText(["C2.5"]);
});

test("a saved game of version 1 is read, and one of a later version is kept", async ({ page }) => {
  /** @param {object} saved */
  const reloadWith = async (saved) => {
    await expect(page.locator("#status")).toContainText("move");
    await page.evaluate(
      (text) => sessionStorage.setItem("chuhe.game", text),
      JSON.stringify(saved),
    );
    await page.reload();
  };
  const later = { version: 3, game: "of the future" };
  await reloadWith(later);
  await expect(page.locator(".notice.error")).toContainText("chuhe.game.unread");
  expect(JSON.parse(await page.evaluate(() => localStorage["chuhe.game.unread"]))).toEqual(later);

  const move = { iccs: "a1a2", wxf: "R9+1", chinese: "车九进一" };
  const nodes = [{ parent: -1, move, notes: { comment: "kept" } }];
  const fen = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 7";
  const record = { fen, tags: [], result: "ongoing", notes: {}, nodes };
  await reloadWith({ version: 1, mode: "analyse", record, node: 0, live: null, review: [] });
  await expect(page.locator("#moves")).toHaveText("7R9+1kept");
});
