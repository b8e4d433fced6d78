#!/usr/bin/env python3
"""Measures the real program from outside: build/chuhe, or the one that CHUHE names.

    perf/tools_benchmark.py MEASURE [ARGUMENT...]

The exit status is 1 if a figure misses its target. The measures, with their defaults:
"""

import inspect
import os
import random
import re
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from support.program import (
    PROGRAM,
    ROOT,
    Figure,
    Figures,
    Process,
    Server,
    megabytes_of,
    ratio_in_turns,
    report,
    run,
    seconds_of,
    serving,
)

DATA = ROOT.parent / "shared/data"
# For games that are played only to have some, as fast as they can be.
HASTY = ("--nodes", 1, "--rating-interval", 0)


def sample_games(count: int) -> list[list[str]]:
    """Seeded games of up to 88 plies, which is as long as a master's."""
    played = run("selfplay", "--games", count, "--maxmoves", 40, "--hash", 1, *HASTY, "--json")
    return [game["moves"] for game in played.json()["games"]]


def tenfold(what: str, *command: object, time_limit: float | None = None) -> Figures:
    """Runs a command on the input `all`, and on `tenth`, in turns. INPUT stands for either."""

    def on(name: str) -> list[str]:
        return [str(word).replace("INPUT", name) for word in command]

    growth = ratio_in_turns(lambda: run(*on("all")).seconds, lambda: run(*on("tenth")).seconds)
    tenth, whole = run(*on("tenth")), run(*on("all"))
    yield Figure(f"{what}: seconds", whole.seconds, time_limit)
    yield Figure(f"{what}: time over that for a tenth", growth, 12)
    yield Figure(f"{what}: MB", whole.megabytes)
    yield Figure(f"{what}: memory over that for a tenth", whole.megabytes / tenth.megabytes)


def search(peer: str, milliseconds: str = "2000") -> Figures:
    """Chuhe's nodes a second from the start, over those of a UCI or UCCI engine"""

    def speed(engine: str) -> float:
        with serving("--engine", engine) as server:
            return float(server.call("search", {"movetime": int(milliseconds)})["nps"])

    own = f"cmd='{PROGRAM}'"
    yield Figure("Chuhe's nodes a second", speed(own))
    for option in ("Eval=nnue", "Eval=psqt", "Threads=2"):
        ratio = ratio_in_turns(partial(speed, f"{own} option.{option}"), partial(speed, peer))
        yield Figure(f"with {option}, over the peer's", ratio)


def scaling(flag: str = "threads", amount: str = "2", depth: str = "6") -> Figures:
    """Perft's speed with --threads or --hash, over that with one thread and no hash"""
    counts = set()

    def seconds(*flags: str) -> float:
        done = run("perft", depth, "--json", *flags)
        counts.add(done.json()["nodes"])
        return done.seconds

    yield Figure("speed-up", ratio_in_turns(seconds, lambda: seconds(f"--{flag}", amount)))
    yield Figure("different counts", len(counts), 1)


def mates(
    file: str, method: str = "solve", least: str = "1", most: str = "999", sample: str = "9999"
) -> Figures:
    """Mates found by `solve` or `search` in a second each, of rows with a FEN, a tab and a bound"""
    rows = [line.split("\t") for line in Path(file).read_text().splitlines()[1:]]
    fens = [row[0] for row in rows if int(least) <= int(row[1]) <= int(most)]
    fens = random.sample(fens, min(int(sample), len(fens)))

    def line_of(fen: str) -> str:
        if method == "solve":
            found = run("solve", "--fen", fen, "--checks-only", "--movetime", 1000, "--json")
            return " ".join(found.json()["pv"])
        with closing(Process()) as engine:
            said = engine.ask(f"position fen {fen}\ngo mate 120 movetime 1000", "bestmove")
            return str(["", *re.findall(r"score mate \d.* pv (.*)", said)][-1])

    def is_mate(fen: str, line: str) -> bool:
        reason = run("judge", "--fen", fen, "--moves", line, "--json").json()["reason"]
        return reason in ("checkmate", "stalemate") and len(line.split()) % 2 == 1

    replayed = [is_mate(fen, line) for fen in fens if (line := line_of(fen))]
    yield Figure(f"solved, of {len(fens)}", replayed.count(True))
    yield Figure("lines that end in no mate", replayed.count(False), 0)


def startup() -> Figures:
    """The time from before the process exists to its answer, and perft's memory"""
    for lines, answer in (("uci", "uciok"), ("uci\nisready\ngo depth 1", "bestmove")):
        times = []
        for _ in range(51):
            start = time.perf_counter()
            with closing(Process()) as engine:
                engine.ask(lines, answer)
                times.append(time.perf_counter() - start)
        yield Figure(f"ms to {answer}", 1000 * median(times), 20)
    yield Figure("MB for perft 6", run("perft", 6).megabytes, 20)


def stop(threads: str = "1") -> Figures:
    """The time from `stop` to the move, after searches of 0 to 99 ms"""
    uci = ("position startpos\ngo infinite", "stop", "bestmove")
    for protocol, option, go, halt, answer in (
        ("uci", "setoption name Threads value", *uci),
        ("ucci", "setoption threads", *uci),
        ("xboard", "cores", "st 1000\ngo", "?", "move "),
    ):
        with closing(Process()) as engine:
            # The first search also allocates the hash table, which is not what is measured.
            engine.ask(f"{protocol}\n{option} {threads}\n{go}\n{halt}", answer)
            waits = []
            for milliseconds in range(100):
                engine.ask(("new\n" if protocol == "xboard" else "") + go)
                time.sleep(milliseconds / 1000 + (0.02 if protocol == "xboard" else 0))
                waits.append(1000 * seconds_of(engine.ask, halt, answer))
        yield Figure(f"{protocol}: median ms", median(waits))
        yield Figure(f"{protocol}: worst ms", max(waits), 10)


def runner(games: str = "10000") -> Figures:
    """A match's time for a move, pipes and two engines' depth 1 included, and its memory"""
    engines = ("--each", f"cmd='{PROGRAM}' option.Hash=1", "--engine=name=A", "--engine=name=B")
    flags = (*engines, *HASTY, "--maxmoves", 60, "--json")
    tenth, whole = (
        run("match", *flags, "--games", count, "--out", count, "--pgn", f"{count}.pgn")
        for count in (int(games) // 10, int(games))
    )
    moves = sum(len(game["moves"]) - game["opening_plies"] for game in whole.json()["games"])
    yield Figure("ms a move", 1000 * whole.seconds / moves, 0.2)
    yield Figure("MB", whole.megabytes)
    yield Figure("memory over that for a tenth", whole.megabytes / tenth.megabytes, 1.05)


def ratings(games: str = "100000") -> Figures:
    """`merge --ratings` on the games of five engines, which are played first"""
    engines = [f"--engine=name=E{number} option.Hash=1" for number in range(5)]
    flags = (*engines, *HASTY, "--maxmoves", 46, "--concurrency", os.cpu_count())
    for name, count in (("all", int(games)), ("tenth", int(games) // 10)):
        run("match", *flags, "--games", count // 10, "--out", name)
    for what, source in (("from PGN", "INPUT/games.pgn"), ("from a folder", "INPUT")):
        yield from tenfold(what, "merge", "--ratings", source, time_limit=int(games) / 10_000)


def records() -> Figures:
    """`convert` on 20,000 games in Chinese notation, and `annotate` on 10,000 plies"""
    tags = "".join(f'[{tag} "全國象棋甲級聯賽"]\n' for tag in ("Event", "Site", "Red", "Black"))
    text = "".join(f"{tags}\n{' '.join(moves)} *\n\n" for moves in sample_games(500))
    Path("games.pgn").write_text(text, "utf-8")
    for encoding in ("utf-8", "gbk", "big5"):
        done = run("convert", "games.pgn", "--notation", "chinese", "--output-encoding", encoding)
        Path("all").write_bytes(done.output * 40)
        Path("tenth").write_bytes(done.output * 4)
        yield from tenfold(f"20,000 games in {encoding}", "convert", "INPUT")
    # Without captures, so that every earlier position could come back.
    Path("all").write_text("a0a1 a9a8 a1a0 a8a9 " * 2500)
    Path("tenth").write_text("a0a1 a9a8 a1a0 a8a9 " * 250)
    yield from tenfold("annotating", "annotate", "INPUT", "--depth", 1, "--hash", 1)


def book(games: str = str(DATA / "master-games.tsv")) -> Figures:
    """`book build` on a table with a header and a game to a line, and a look-up in that book"""
    header, *lines = Path(games).read_text().splitlines(keepends=True)
    Path("all").write_text("".join([header, *lines]))
    Path("tenth").write_text("".join([header, *lines[::10]]))
    yield from tenfold(f"{len(lines):,} games", "book", "build", "INPUT", "-o", "INPUT.obk")
    sample = run("convert", "tenth", "--json").json()["games"]
    asked = [{"fen": g["start_fen"], "moves": g["moves"][: random.randrange(40)]} for g in sample]
    with serving("--book", "all.obk") as server:
        times = [seconds_of(server.call, "book", body) for body in asked]
    yield Figure("ms for a look-up, HTTP included", 1000 * median(times), 1)


def tablebase(material: str = "KRKAABB", threads: str = "1") -> Figures:
    """Generating a set of tables, and what having them costs a middlegame search"""
    done = run("tablebase", "generate", material, "--threads", threads, "--out", "tables")
    yield Figure("seconds", done.seconds, 2 if material == "KRKAABB" else None)
    yield Figure("MB of memory", done.megabytes)
    yield Figure("MB of disk", sum(f.stat().st_size for f in Path("tables").iterdir()) / 2**20)
    with closing(Process()) as engine:

        def seconds(folder: str, moves: list[str]) -> float:
            engine.ask(f"setoption name TablebasePath value {folder}\nucinewgame\nisready", "ready")
            go = f"position startpos moves {' '.join(moves[:20])}\ngo nodes 50000"
            return seconds_of(engine.ask, go, "bestmove")

        ratios = [
            ratio_in_turns(partial(seconds, "tables", moves), partial(seconds, "<empty>", moves))
            for moves in sample_games(20)
        ]
    yield Figure("a search's time over that without tables", median(ratios), 1.02)


def with_a_piece_moved(fen: str) -> str:
    """Any piece goes to any empty point, so the position may be one that no game can reach."""
    board, side = fen.split()[:2]
    points = list(re.sub(r"\d", lambda run: "." * int(run[0]), board))
    piece = random.choice([index for index, mark in enumerate(points) if mark.isalpha()])
    empty = random.choice([index for index, mark in enumerate(points) if mark == "."])
    points[piece], points[empty] = ".", points[piece]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "".join(points)) + " " + side


def draws(tables: str, copies: str = "3", seed: str = "1") -> Figures:
    """Drawn endings that score level without tables: the public ones, with their pieces shuffled"""
    random.seed(seed)
    rows = [line.split("\t") for line in (DATA / "endgames/positions.tsv").read_text().splitlines()]

    def is_within(points: int, engine: Process, fen: str, limit: str) -> bool:
        """Whether the score is that near to zero. A FEN that the engine refuses has no score."""
        said = engine.ask(f"position fen {fen}\ngo {limit}", "bestmove")
        scores = re.findall(r"score (cp|mate) -?(\d+)", said)
        return bool(scores) and scores[-1][0] == "cp" and int(scores[-1][1]) <= points

    level = []
    with closing(Process()) as judge, closing(Process()) as engine:
        if "error" in judge.ask(f"setoption name TablebasePath value {tables}\nisready", "readyok"):
            raise RuntimeError(f"{tables} holds no tables")
        for fen in [row[0] for row in rows if row[1] == "draw"] * int(copies):
            drawn = fen
            # The judge has the tables, so a change is kept only if it leaves a legal draw.
            for _ in range(300):
                moved = with_a_piece_moved(drawn)
                drawn = moved if is_within(0, judge, moved, "depth 1") else drawn
            engine.ask("ucinewgame")
            level.append(is_within(25, engine, drawn, "nodes 100000"))
    yield Figure("positions", len(level))
    yield Figure("percent within 25 points of zero", 100 * sum(level) / len(level), at_least=90)


def status_at_first_line(server: Server, route: str, body: object, headers: dict[str, str]) -> int:
    with server.post(route, body, **headers) as response:
        next((line for line in response if b"pv" in line), None)
        return response.status


# Good, bad and abandoned requests: the status that is due, the route, the body and the headers.
MIXED_REQUESTS: list[tuple[int, str, object, dict[str, str]]] = [
    (200, "position", {"moves": ["h2e2", "h9g7"]}, {}),
    (200, "move", {"text": "C2.5"}, {}),
    (200, "search", {"depth": 4, "multipv": 3}, {}),
    (200, "search", {}, {}),
    (200, "review", {"moves": ["h2e2", "h9g7"], "depth": 3}, {}),
    (200, "eval", {}, {}),
    (200, "tree", {"depth": 3}, {}),
    (200, "import", b"1. C2.5 H8+7 (1... C8.5) {a comment} 2. H2+3", {}),
    (200, "export", {"record": {"nodes": [{"move": {"iccs": "h2e2"}}]}, "format": "xqf"}, {}),
    (400, "position", {"fen": "not a position"}, {}),
    (400, "position", b"[" * 50_000, {}),
    (400, "search", {"moves": ["a0a9"]}, {}),
    (400, "search", {"movetime": 99_999_999}, {}),
    (400, "import", b"\xff" * 2000, {}),
    (404, "nothing", b"", {}),
    (403, "position", {}, {"Host": "example.test"}),
    (403, "search", {}, {"Origin": "http://example.test"}),
]


def web(requests: str = "60000") -> Figures:
    """The time from a move to the server's first line of analysis, and the server's memory"""
    moves = max(sample_games(5), key=len)[:-1]
    for stalled in (0, 100):
        with serving() as server, ExitStack() as connections:
            for _ in range(stalled):
                connection = socket.create_connection(("127.0.0.1", server.port))
                connections.enter_context(connection).send(b"POST /api")
            times = []
            for ply in range(len(moves)):
                start = time.perf_counter()
                server.call("position", {"moves": moves[:ply]})
                analysis = {"moves": moves[:ply], "multipv": 3}
                if status_at_first_line(server, "search", analysis, {}) != 200:
                    raise RuntimeError("a request for analysis failed")
                times.append(1000 * (time.perf_counter() - start))
        yield Figure(f"with {stalled} stalled connections: median ms", median(times))
        yield Figure(f"with {stalled} stalled connections: worst ms", max(times), 200)

    def held(server: Server) -> float:
        time.sleep(2)  # The server gives its free memory back once a second.
        return megabytes_of(server.id, "VmRSS")

    with serving() as server:
        before = held(server)
        for _ in range(12):
            server.call("import", b'[Red "A"]\n\n1. h2e2 {%s} *\n\n' % (b"x" * 400) * 35_000)
        yield Figure("MB kept after 12 imports of 15 MB", held(server) - before, 30)
    with serving() as server:
        # All four engines allocate their tables now, so that none's first use passes for a leak.
        with ExitStack() as searches:
            for _ in range(4):
                searches.enter_context(server.post("search", {})).readline()
            time.sleep(1)
        time.sleep(1)
        wrong, sizes = 0, []
        for _ in range(4):
            mixed = random.choices(MIXED_REQUESTS, k=int(requests) // 4)
            for status, route, body, headers in mixed:
                wrong += status_at_first_line(server, route, body, headers) != status
            sizes.append(held(server))
    yield Figure("wrong answers to mixed requests", wrong, 0)
    yield Figure("MB after them", sizes[-1])
    yield Figure("memory over that after a quarter", sizes[-1] / sizes[0], 1.05)


MEASURES: list[Callable[..., Figures]] = [search, scaling, mates, startup, stop, runner, ratings]
MEASURES += [records, book, tablebase, draws, web]


def main(name: str = "", *words: str) -> int:
    random.seed(1)
    # Measures work in a scratch folder.
    arguments = [os.path.abspath(word) if os.path.exists(word) else word for word in words]
    try:
        figures = {measure.__name__: measure for measure in MEASURES}[name](*arguments)
    except (KeyError, TypeError):
        print(__doc__, file=sys.stderr)
        for measure in MEASURES:
            usage = re.sub(r": str|'|[(),]| ->.*", "", str(inspect.signature(measure)))
            print(measure.__name__, usage.replace(" = ", "="), file=sys.stderr)
            print("   ", measure.__doc__, file=sys.stderr)
        return 2
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        return report(figures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
