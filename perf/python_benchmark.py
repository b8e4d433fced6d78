"""The speed and memory of the installed Python package.

    python perf/python_benchmark.py [FOLDER]

FOLDER has ffish in its node_modules, for the same loop to be timed under Node. The exit status is 1
if a target is missed.
"""

import random
import resource
import statistics
import subprocess
import sys
import time

import numpy as np
from numpy.typing import NDArray

import chuhe

ROUNDS = 5
BATCH_SIZE = 1024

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


def loop_speed(least_steps: int) -> float:
    steps, start = 0, time.perf_counter()
    while steps < least_steps:
        game = chuhe.Game()
        while not game.is_over:
            game.play(random.choice(game.legal_moves()))
            steps += 1
    return steps / (time.perf_counter() - start)


def ffish_speed(folder: str) -> float:
    return float(subprocess.check_output(["node", "-e", FFISH_LOOP], cwd=folder))


def random_actions(batch: chuhe.Batch, steps: int) -> list[NDArray[np.int64]]:
    """They are chosen beforehand, since choosing is the user's cost and not the batch's."""
    batch.reset()
    rows = []
    for _ in range(steps):
        rows.append(
            np.array([random.choice(batch[i].legal_moves()).action for i in range(len(batch))])
        )
        batch.step(rows[-1])
    return rows


def batch_speed(batch: chuhe.Batch, rows: list[NDArray[np.int64]]) -> float:
    batch.reset()
    start = time.perf_counter()
    for actions in rows:
        _outcome = batch.step(actions)
    return len(rows) * len(batch) / (time.perf_counter() - start)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def meets(what: str, figure: float, least: float) -> bool:
    print(f"{what}: {figure:,.2f} (target: at least {least:,})")
    return figure >= least


def main() -> bool:
    random.seed(1)
    print(f"tier {chuhe.TIER}; medians of {ROUNDS} rounds")
    batch = chuhe.Batch(BATCH_SIZE)
    rows = random_actions(batch, 2000)
    loops, ratios, batches, peaks = [], [], [], []
    for _ in range(ROUNDS):
        loops.append(loop_speed(2_000_000))
        ratios += [loops[-1] / ffish_speed(folder) for folder in sys.argv[1:]]
        batches.append(batch_speed(batch, rows))
        peaks.append(peak_megabytes())
    print(
        f"peak memory after 2 and 10 million steps of each: {peaks[0]:.1f} and {peaks[-1]:.1f} MB"
    )
    return all(
        [
            meets("steps a second in a plain loop", statistics.median(loops), 100_000),
            not ratios or meets("that over ffish's", statistics.median(ratios), 10),
            meets("steps a second in a batch", statistics.median(batches), 1_000_000),
            peaks[-1] < 1.05 * peaks[0],
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
