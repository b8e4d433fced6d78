"""The speed and memory of the npm package in build/wasm, under Node.

    CHUHE=SSE2_BUILD python3 perf/js_benchmark.py FOLDER_WITH_FFISH [UCI_ENGINE...]

The exit status is 1 if a target is missed.
"""

import json
import re
import statistics
import subprocess
import sys
from contextlib import closing
from functools import partial

from support.ffish import ffish_speed
from support.program import PROGRAM, ROOT, ROUNDS, Figure, Figures, Process, ratio_in_turns, report

FENS = re.findall(r'"(\w+/[\w/]+ [wb])"', (ROOT / "engine/bench.cpp").read_text())[:6]

LOOP = """
// What is alive in JavaScript, and the whole memory of the module.
const held = () => (gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
for (let million = 1, steps = 0, start = performance.now(); million <= 10; ++million) {
  while (steps < million * 1e6) {
    for (const game = new Game(); !game.isOver; ++steps) {
      const moves = game.legalMoves();
      game.play(moves[Math.floor(Math.random() * moves.length)]);
    }
  }
  console.log((1000 * steps) / (performance.now() - start), held());
}"""
SEARCH = f"""
const engine = new Engine();
for (const fen of {json.dumps(FENS)}) {{
  const {{ nodes, seconds }} = await engine.search(new Game(fen), {{ seconds: 0.5 }});
  console.log(nodes / seconds);
}}"""


def numbers_from(script: str) -> list[float]:
    head = 'const { Engine, Game } = await (await import("./index.js")).load();'
    command = ["node", "--expose-gc", "--input-type=module", "-e", head + script]
    return list(map(float, subprocess.check_output(command, cwd=ROOT / "build/wasm/npm").split()))


def search_speed(engine: str | None = None) -> float:
    """The first search is left out, because Node optimises the code while that runs."""
    if engine is None:
        return statistics.geometric_mean(numbers_from(SEARCH)[1:])
    with closing(Process(program=engine)) as process:
        said = [
            process.ask(f"uci\nposition fen {fen}\ngo movetime 500", "bestmove") for fen in FENS
        ]
    return statistics.geometric_mean(int(re.findall(r"nps (\d+)", text)[-1]) for text in said[1:])


def measure(ffish: str, *peers: str) -> Figures:
    loops = [(numbers_from(LOOP), ffish_speed(ffish)) for _ in range(ROUNDS)]
    yield Figure("steps a second in a loop", statistics.median(own[-2] for own, _ in loops))
    ratio = statistics.median(own[-2] / other for own, other in loops)
    yield Figure("that over ffish's", ratio, at_least=10)
    growth = max(own[-1] / own[3] for own, _ in loops)
    yield Figure("memory after 10 million steps, over that after 2 million", growth, 1.05)
    for engine, target in [(PROGRAM, 0.5), *((peer, 2) for peer in peers)]:
        ratio = ratio_in_turns(search_speed, partial(search_speed, engine))
        yield Figure(f"nodes a second over those of {engine}", ratio, at_least=target)


if __name__ == "__main__":
    sys.exit(report(measure(*sys.argv[1:])))
