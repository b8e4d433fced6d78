// .ci/wasm runs these in an empty project that has installed the packed package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "chuhe";

const { Engine, Game, InputError, Position, readGames } = await load();
const ROOT = process.env.CHUHE_ROOT;
const SHARED = `${ROOT}/../shared/data`;
const withShared = { skip: !existsSync(SHARED) };
const ENDING = "3k5/9/9/9/9/9/9/9/R8/4K4 w";

const refusal = (cause) => (error) => error instanceof InputError && cause.test(error.message);

function rowsOf(path) {
  const [names, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  return rows.map((row) => {
    const cells = row.split("\t");
    return Object.fromEntries(names.split("\t").map((name, index) => [name, cells[index]]));
  });
}

async function recordsOf(...given) {
  const records = [];
  for await (const record of readGames(...given)) records.push(record);
  return records;
}

test("the manual's examples have the right types, and print what they say", () => {
  const manual = readFileSync(`${ROOT}/docs/javascript.md`, "utf8");
  const code = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join("");
  const said = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
  assert.ok(said.length > 5);
  writeFileSync("manual.mts", `${code}// @ts-expect-error\ngame.position.moveText("h0g2", "wfx");`);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
  execFileSync(`${ROOT}/web/node_modules/.bin/tsc`, [...options, "manual.mts"], {
    stdio: "inherit",
  });
  const printed = execFileSync(process.execPath, ["--input-type=module"], { input: code });
  assert.equal(String(printed), said.join(""));
});

test("the rules are under 200 KB gzipped, and need no other file", () => {
  const script = `
    const { promises } = process.getBuiltinModule("fs"), { readFile } = promises;
    promises.readFile = (url) => (console.log(url.pathname.split("/").pop()), readFile(url));
    new (await (await import("chuhe")).load()).Game().play("h2e2");`;
  const read = execFileSync(process.execPath, ["--input-type=module"], { input: script });
  assert.deepEqual(String(read).match(/\S+\.(wasm|nnue|bin)/g), ["rules.wasm"]);
  const names = ["index", "rules", "instance", "encodings", "engine", "channel", "records"];
  const files = ["rules.wasm", ...names.map((name) => `${name}.js`)];
  const sizes = files.map((name) => gzipSync(readFileSync(`node_modules/chuhe/${name}`)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 200_000, String(sizes));
});

test("a position counts, spells and plays its moves", () => {
  const start = new Position();
  assert.equal(start.perft(5), 133_312_995);
  assert.equal(start.legalMoves().length, 44);
  assert.equal(Object.keys(start.pieces()).length, 32);
  assert.deepEqual(start.pieces().h7, { colour: "black", type: "cannon" });
  for (const notation of ["iccs", "wxf", "chinese", "traditional", "vietnamese"]) {
    assert.equal(start.parseMove(start.moveText("h0g2", notation)), "h0g2");
  }
  const mated = new Position(ENDING).after("R9.6");
  assert.deepEqual([mated.turn, mated.inCheck, mated.legalMoves()], ["black", true, []]);
  assert.equal(start.turn, "red");
});

test("games that take turns keep their own moves and history", () => {
  const games = [new Game(), new Game("3k5/9/9/9/9/9/9/9/9/4K3R w")];
  const lines = ["h0g2 h9g7 g2h0 g7h9", "i0i9 d9d8 i9i8 d8d9 i8i9 d9d8 i9i8 d8d9 i8i9"];
  lines[0] = `${lines[0]} ${lines[0]}`;
  for (let ply = 0; ply < 9; ++ply) {
    for (const [index, game] of games.entries()) {
      game.legalMoves();
      game.play(lines[index].split(" ")[ply] ?? "");
    }
    // More positions than the module has slots, so both games must be replayed.
    if (ply % 2) Array.from({ length: 1100 }, () => new Position());
  }
  assert.deepEqual(
    games.map((game) => game.moves.join(" ")),
    lines,
  );
  assert.deepEqual(
    games.map((game) => game.verdict.reason),
    ["repetition", "perpetual check"],
  );
  const copy = games[1].copy();
  assert.equal(games[1].undo(), "i8i9");
  assert.deepEqual([copy.isOver, games[1].isOver], [true, false]);
  assert.match(copy.svg("black"), /<svg/);
});

test("bad input names its cause, and changes nothing", () => {
  const game = new Game(undefined, ["h2e2"]);
  new Game().legalMoves();
  // Enough to use up the stack, if a refusal left anything on it.
  for (let round = 0; round < 20_000; ++round)
    assert.throws(() => game.play("h9g7 a0a5"), InputError);
  assert.throws(() => game.play("h0g2"), refusal(/Black is to move/));
  assert.throws(() => game.play(null), refusal(/null/));
  assert.throws(() => new Game().undo(), refusal(/no move to take back/));
  assert.throws(() => new Position("9/9/9/9/9/9/9/9/9/4K4 w"), refusal(/general/));
  assert.throws(() => new Position().perft(21), refusal(/0 to 20/));
  assert.throws(() => new Position().moveText("h2e2", "wfx"), refusal(/wfx/));
  assert.deepEqual([game.moves, game.fen], [["h2e2"], new Position().after("h2e2").fen]);
});

test("the rulings are the published ones", withShared, () => {
  const rows = rowsOf(`${SHARED}/rulings.tsv`).filter((row) => row.spec_agrees === "yes");
  assert.ok(rows.length > 100);
  for (const { id, fen, moves, result } of rows) {
    assert.equal(new Game(fen, moves).verdict.result, result, id);
  }
});

test("every format and encoding is read", withShared, async () => {
  for (const row of rowsOf(`${SHARED}/records/expected.tsv`)) {
    const records = await recordsOf(readFileSync(`${SHARED}/records/${row.file}`), {
      onError() {},
    });
    assert.equal(records[0]?.game().moves.join(" "), row.main_line, row.file);
  }
});

test("each note stays with its own move", async () => {
  const [{ plies }] = await recordsOf("1. h2e2 $1 h9g7 ({Or} 1... h7e7 {Same side} 2. h0g2) *");
  const bare = { comment: "", preface: "", marks: [], variations: [] };
  const ply = (move, rest) => ({ move, ...bare, ...rest });
  const other = [ply("h7e7", { preface: "Or", comment: "Same side" }), ply("h0g2")];
  assert.deepEqual(plies, [ply("h2e2", { marks: [1] }), ply("h9g7", { variations: [other] })]);
});

test("a bad game throws, or is told of, and readings do not disturb each other", async () => {
  const text = '[Red "A"]\n1. h2e2 *\n\n[Red "B"]\n1. a0a5 *\n\n[Red "C"]\n1. c3c4 *\n';
  await assert.rejects(recordsOf(text), refusal(/a0a5/));
  const heard = [];
  for await (const { tags } of readGames(new Blob([text]), { onError: () => heard.push("bad") })) {
    heard.push(tags.Red + (await recordsOf("1. b0c2"))[0].plies[0].move);
  }
  assert.deepEqual(heard, ["Ab0c2", "bad", "Cb0c2"]);
});

test("a named encoding is used", async () => {
  const samples = {
    gb18030: ["d0ed8130843695328236", "许¥𠀀"],
    big5: ["b35cbbc8a474", "許銀川"],
    "windows-1252": ["8a80e9", "Š€é"],
  };
  for (const [encoding, [hex, name]] of Object.entries(samples)) {
    const parts = ['[Red "', Buffer.from(hex, "hex"), '"]\n1. h2e2 *'];
    assert.equal((await recordsOf(new Blob(parts), { encoding }))[0].tags.Red, name);
  }
  const wide = Buffer.from('\ufeff[Red "𠀀"]\n1. 炮二平五 *', "utf16le");
  assert.equal((await recordsOf(wide))[0].tags.Red, "𠀀");
  await assert.rejects(recordsOf(wide, { encoding: "ebcdic" }), refusal(/ebcdic/));
});

test("the bench has the native count", async () => {
  const count = Number(readFileSync(`${ROOT}/tests/bench_count.txt`, "utf8"));
  assert.equal((await new Engine().bench()).nodes, count);
});

test("a search reports each depth, and stops with a move", async () => {
  const [engine, game, stopper, depths] = [new Engine(), new Game(), new AbortController(), []];
  const onProgress = ({ depth }) => depths.push(depth) === 3 && stopper.abort();
  for (const options of [{ onProgress }, {}]) {
    const report = await engine.search(game, { ...options, signal: stopper.signal });
    assert.ok(game.legalMoves().includes(report.bestMove));
  }
  assert.deepEqual(depths.slice(0, 3), [1, 2, 3]);
  assert.equal((await engine.search(game, { seconds: 1e-9, moves: ["R1+1"] })).bestMove, "i0i1");
  assert.equal((await engine.search(new Game(ENDING, "a1d1"), { depth: 1 })).bestMove, null);
  assert.ok((await engine.evaluate(new Position(ENDING))) > 0);
  assert.deepEqual((await new Engine({ book: true }).search(game)).remarks, ["book move"]);
});

test("an engine refuses bad input, and goes on", async () => {
  const [engine, game] = [new Engine(), new Game()];
  const limits = [{ depth: 0 }, { nodes: Number.NaN }, { seconds: -1 }, { moves: [] }, { time: 1 }];
  for (const limit of limits) {
    await assert.rejects(engine.search(game, limit), refusal(new RegExp(Object.keys(limit)[0])));
  }
  await assert.rejects(engine.setOption("Hash", 4096), refusal(/Hash/));
  await assert.rejects(engine.setOption("Threads", 2), refusal(/one thread/));
  await assert.rejects(engine.setOption("EvalFile", "absent"), refusal(/absent/));
  const onProgress = () => assert.fail("from the callback");
  await assert.rejects(engine.search(game, { onProgress }), /from the callback/);
  await engine.newGame();
  assert.equal((await engine.search(game, { depth: 2 })).depth, 2);
});

test("an engine whose worker was ended for being idle keeps its options", async () => {
  const engine = new Engine();
  await engine.setOption("MultiPV", 3);
  for (let count = 0; count < 8; ++count) await new Engine().newGame();
  assert.ok(process.report.getReport().workers.length <= 7);
  assert.equal((await engine.search(new Game(), { depth: 2 })).lines.length, 3);
});
