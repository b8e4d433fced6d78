"""The speed and memory of the installed Python package.

    python perf/python_benchmark.py [FOLDER]

FOLDER has ffish in its node_modules, for the same loop to be timed under Node. OpenSpiel is timed
too if it is installed. The exit status is 1 if a target is missed.
"""

import importlib.util
import os
import random
import statistics
import sys
import time

import numpy as np
from numpy.typing import NDArray
from support.ffish import ffish_speed
from support.program import (
    ROOT,
    ROUNDS,
    Figure,
    Figures,
    megabytes_of,
    ratio_in_turns,
    report,
    seconds_of,
)

import chuhe

BATCH_SIZE = 1024
MASTERS = ROOT.parent / "shared/data/master-games.tsv"


def loop_speed(least_steps: int) -> float:
    steps, start = 0, time.perf_counter()
    while steps < least_steps:
        game = chuhe.Game()
        while not game.is_over:
            game.play(random.choice(game.legal_moves()))
            steps += 1
    return steps / (time.perf_counter() - start)


def open_spiel_speed(steps: int = 20_000) -> float:
    xiangqi = importlib.import_module("pyspiel").load_game("xiangqi")
    state, start = xiangqi.new_initial_state(), time.perf_counter()
    for _ in range(steps):
        state.observation_tensor()
        state.apply_action(random.choice(state.legal_actions()))
        state = xiangqi.new_initial_state() if state.is_terminal() else state
    return steps / (time.perf_counter() - start)


def master_games() -> Figures:
    start = time.perf_counter()
    records = list(chuhe.read_games(MASTERS))
    yield Figure("seconds to list the master games", time.perf_counter() - start, 1.5)
    yield Figure("MB for that, with Python's own", megabytes_of(os.getpid()), 150)
    lines = [record.game().moves for record in random.sample(records, BATCH_SIZE)]
    games = [chuhe.Game(moves=line[: random.randint(0, len(line))]) for line in lines]
    seconds = statistics.median(seconds_of(chuhe.observe, games, 8, True) for _ in range(101))
    yield Figure("µs to observe one, with history=8 and mover_view", 1e6 * seconds / len(games), 3)
    searches = [search_microseconds(games) for _ in range(ROUNDS)]
    yield Figure("µs to search each to depth 1, once", statistics.median(searches))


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


def search_microseconds(games: list[chuhe.Game]) -> float:
    engine = chuhe.Engine()
    engine.new_game()
    seconds = seconds_of(lambda: [engine.search(game, depth=1).nodes for game in games])
    return 1e6 * seconds / len(games)


def measure() -> Figures:
    random.seed(1)
    print(f"tier {chuhe.TIER}; medians of {ROUNDS} rounds")
    if MASTERS.exists():
        yield from master_games()
    searches = [search_microseconds([chuhe.Game()] * 20_000) for _ in range(ROUNDS)]
    yield Figure(
        "µs for a search of depth 1, repeated from the start", statistics.median(searches), 30
    )
    batch = chuhe.Batch(BATCH_SIZE)
    rows = random_actions(batch, 2000)
    loops, ratios, batches, peaks = [], [], [], []
    for _ in range(ROUNDS):
        loops.append(loop_speed(2_000_000))
        ratios += [loops[-1] / ffish_speed(folder) for folder in sys.argv[1:]]
        batches.append(batch_speed(batch, rows))
        peaks.append(megabytes_of(os.getpid(), "VmRSS"))
    yield Figure("steps a second in a plain loop", statistics.median(loops), at_least=100_000)
    if ratios:
        yield Figure("that over ffish's", statistics.median(ratios), at_least=10)
    yield Figure("steps a second in a batch", statistics.median(batches), at_least=1_000_000)
    if importlib.util.find_spec("pyspiel"):
        ratio = ratio_in_turns(lambda: batch_speed(batch, rows), open_spiel_speed)
        yield Figure("that over OpenSpiel's, with observations", ratio, at_least=10)
    yield Figure("MB after 10 million steps of each", peaks[-1])
    yield Figure("memory over that after 2 million", peaks[-1] / peaks[0], 1.05)


if __name__ == "__main__":
    sys.exit(report(measure()))
