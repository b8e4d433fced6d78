"""The steps a second of a loop of random moves on ffish, under Node."""

import subprocess

# It is spared the test for the end of a game.
FFISH_LOOP = """
delete globalThis.fetch;
const ffish = require("ffish");
ffish.onRuntimeInitialized = () => {
  const board = new ffish.Board("xiangqi");
  const start = performance.now();
  let steps = 0;
  while (performance.now() - start < 2000) {
    board.reset();
    for (let ply = 0, moves; ply < 300 && (moves = board.legalMoves()); ply++, steps++) {
      const list = moves.split(" ");
      board.push(list[Math.floor(Math.random() * list.length)]);
    }
  }
  console.log((1000 * steps) / (performance.now() - start));
};
"""


def ffish_speed(folder: str) -> float:
    return float(subprocess.check_output(["node", "-e", FFISH_LOOP], cwd=folder))
