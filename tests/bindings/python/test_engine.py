import os
import pickle
import subprocess
import sys
import threading

import pytest

from chuhe import Engine, Game, Move, Position


def test_a_callback_runs_on_the_callers_thread_and_can_stop_the_search():
    engine = Engine()
    engine.set_option("MultiPV", 2)
    threads = set()

    def hear(report):
        threads.add(threading.current_thread())
        if report.depth >= 3:
            engine.stop()

    report = engine.search(Game(), callback=hear)
    assert threads == {threading.current_thread()}
    assert (report.depth >= 3, len(report.lines)) == (True, 2)
    assert report.best_move in Game().legal_moves()
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_failing_callback_ends_the_search_and_the_engine_goes_on():
    engine = Engine()
    with pytest.raises(RuntimeError, match="in use"):
        engine.search(Game(), callback=lambda _: engine.new_game())
    assert engine.search(Game(), depth=2).depth == 2


@pytest.mark.usefixtures("ctrl_c")
def test_a_search_answers_ctrl_c():
    with pytest.raises(KeyboardInterrupt):
        Engine().search(Game())


def test_another_thread_can_stop_a_search_and_the_next_one_is_whole():
    engine = Engine()
    engine.set_option("Threads", 2)
    timer = threading.Timer(0.05, engine.stop)
    report = engine.search(Game(), callback=lambda step: step.depth == 1 and timer.start())
    assert report.best_move in Game().legal_moves()
    engine.stop()
    assert engine.search(Game(), depth=9).depth == 9


def test_limits_and_options_are_checked(tmp_path):
    for attempt, cause in (
        (lambda: Engine().search(Game(), nodes=-1), "nodes"),
        (lambda: Engine().search(Game(), seconds=float("nan")), "seconds"),
        (lambda: Engine().search(Game(), depth=999), "depth"),
        (lambda: Engine().set_option("Hush", 1), "Hush"),
        (lambda: Engine(book=tmp_path / "absent.obk"), "absent.obk"),
        (lambda: Engine(tablebases=tmp_path), "no table"),
    ):
        with pytest.raises(ValueError, match=cause):
            attempt()
    assert Engine().search(Position("3k5/9/9/9/9/9/9/9/3R5/4K4 b"), seconds=0.01).best_move is None


def test_the_book_is_used_only_when_asked_for():
    assert Engine(book=True).search(Game(), depth=5).remarks == ("book move",)
    assert Engine().search(Game(), depth=5).remarks == ()


@pytest.mark.skipif("CHUHE" not in os.environ, reason="CHUHE does not name the program")
def test_tablebases_give_a_distant_mate_at_once(tmp_path):
    subprocess.run(
        [os.environ["CHUHE"], "tablebase", "generate", "KNKA", "--out", tmp_path], check=True
    )
    position = Position("3ak4/9/9/9/9/4N4/9/9/9/4K4 w")
    assert Engine().search(position, depth=1).lines[0].mate is None
    assert Engine(tablebases=tmp_path).search(position, depth=1).lines[0].mate > 6


def test_a_search_keeps_to_the_moves_given():
    engine, game = Engine(book=True), Game()
    for moves in ("a0a1 i0i1", [Move("a0a1"), "车一进一"]):
        assert str(engine.search(game, depth=3, moves=moves).best_move) in ("a0a1", "i0i1")
    for moves, cause in (([], "empty"), ([Move("a0a9")], "a0a9")):
        with pytest.raises(ValueError, match=cause):
            engine.search(game, depth=3, moves=moves)
    assert engine.evaluate(game) == engine.evaluate(Position())


DAEMON = """
import threading, time
from chuhe import *

def work():
    engine = Engine()
    engine.set_option("Threads", 2)
    batch = Batch(512, threads=2)
    started.set()
    while True:
        WORK

# It is destroyed during the exit, which gives the daemon time to ask for the GIL.
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.05)

time.slow = Slow()
started = threading.Event()
threading.Thread(target=work, daemon=True).start()
started.wait()
time.sleep(0.02)
"""


@pytest.mark.parametrize(
    "work",
    [
        "engine.search(Game())",
        "engine.search(Game(), callback=lambda _: time.sleep(0.01))",
        "Position().perft(12)",
        "batch.reset()",
        "list(read_games(b'1. h2e2 *\\n' * 1000))",
    ],
)
def test_the_interpreter_exits_while_a_daemon_is_in_native_code(work):
    command = [sys.executable, "-c", DAEMON.replace("WORK", work)]
    ended = subprocess.run(command, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
