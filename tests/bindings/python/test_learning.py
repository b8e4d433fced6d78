import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from chuhe import Colour, Game, Move, Record

EXAMPLE = Path(__file__).resolve().parents[3] / "docs/example/policy.py"


def make(**options):
    gymnasium = pytest.importorskip("gymnasium")
    return gymnasium.make("chuhe.gym:chuhe/Xiangqi-v0", **options).unwrapped


@pytest.mark.parametrize(
    "options",
    [{}, {"skill": 0}, {"skill": 3, "colour": Colour.BLACK, "history": 2, "clock": True}],
)
def test_gymnasiums_checker_passes(options):
    pytest.importorskip("gymnasium.utils.env_checker").check_env(make(**options))


@pytest.mark.parametrize("colour", list(Colour))
def test_random_play_loses_to_the_engine(colour):
    env = make(skill=20, nodes=500, colour=colour, mover_view=True)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    over = False
    while not over:
        assert env.game.turn == colour
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert (reward, env.game.is_over, "illegal_action" in info) == (-1, True, False)


def test_self_play_rewards_the_mover_and_an_illegal_action_forfeits():
    env = make()
    env.reset()
    assert env.action_masks().sum() == 44
    _, reward, over, _, info = env.step(Move("a0a9").action)
    assert (reward, over, "a0a9" in info["illegal_action"]) == (-1, True, True)
    env.game = Game("3k5/9/9/9/9/9/9/9/R8/4K4 w")
    assert env.step(np.int64(Move("a1d1").action))[1:3] == (1, True)


@pytest.mark.skipif("CHUHE" not in os.environ, reason="CHUHE does not name the program")
def test_the_example_learns_a_game_and_plays_it_in_a_match(tmp_path):
    def run(*words):
        return subprocess.check_output(words, cwd=tmp_path)

    moves = ["h2e2", "b9c7", "h0g2", "a9b9"]
    (tmp_path / "games.pgn").write_text(str(Record.from_game(Game(moves=moves))))
    (tmp_path / "start.epd").write_text(Game().fen)
    run(sys.executable, EXAMPLE, "train", "games.pgn", "weights.npy", "20")
    engine = f"cmd='{sys.executable}' arg='{EXAMPLE}' arg=play arg=weights.npy proto=uci"
    flags = ["--each", engine, "--engine=name=A", "--engine=name=B", "--openings", "start.epd"]
    match = run(os.environ["CHUHE"], "match", *flags, "--games=2", "--depth=1", "--json")
    assert [game["moves"][:4] for game in json.loads(match)["games"]] == [moves, moves]
