import copy
import doctest
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import chuhe
from chuhe import Colour, Game, Move, Notation, Piece, PieceType, Position, Reason, Result


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    manual = Path(__file__).resolve().parents[3] / "docs/python.md"
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_perft_gives_the_published_counts():
    counts = [Position().perft(depth) for depth in range(6)]
    assert counts == [1, 44, 1920, 79666, 3290240, 133312995]


@pytest.mark.usefixtures("ctrl_c")
def test_perft_answers_ctrl_c():
    with pytest.raises(KeyboardInterrupt):
        Position().perft(12)


@pytest.mark.parametrize("notation", list(Notation))
def test_each_move_reads_back_from_each_notation(notation):
    position = Game(moves="h2e2 h9g7").position
    for move in position.legal_moves():
        assert position.after(position.move_text(move, notation)) == position.after(move)


def test_transpositions_are_one_key():
    one, other = Game(moves="h2e2 h9g7 c3c4"), Game(moves="c3c4 h9g7 h2e2")
    assert one != other
    assert len({one.position, other.position, Position()}) == 2
    assert {Move("h2e2"), *one.moves} == set(other)
    assert Move("h2e2") != "h2e2"
    with pytest.raises(TypeError):
        hash(one)


def test_values_survive_pickle_copy_and_repr():
    game = Game("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 7 30", "a1d1")
    for value in (game, game.position, game.verdict, game.moves[0], game.position.pieces()["d1"]):
        assert b"_native" not in pickle.dumps(value)
        assert pickle.loads(pickle.dumps(value)) == value
        assert copy.deepcopy(value) == value
        assert eval(repr(value), vars(chuhe)) == value
    for twin in (game.copy(), copy.copy(game)):
        twin.undo()
        assert game.is_over


def test_a_board_describes_and_draws_itself():
    position = Position("3k5/9/9/9/9/9/9/9/3R5/4K4 b")
    assert (position.turn, position.in_check) == (Colour.BLACK, True)
    assert position.pieces()["d1"] == Piece(Colour.RED, PieceType.CHARIOT)
    assert {point: str(piece) for point, piece in position.pieces().items()} == {
        "e0": "K",
        "d1": "R",
        "d9": "k",
    }
    assert str(position).splitlines()[8] == ". . . R . . . . ."
    assert position._repr_svg_().count("俥") == 1


def test_the_referee_rules_on_perpetual_check():
    game = Game("3k5/9/9/9/9/9/9/9/9/4K3R w", "i0i9 d9d8 i9i8 d8d9 i8i9 d9d8 i9i8 d8d9")
    assert not game.is_over
    game.play("i8i9")
    assert (game.verdict.result, game.verdict.reason) == (Result.BLACK_WINS, Reason.PERPETUAL_CHECK)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda game: game.play("h2e2 h2e2"), "ply 2"),
        (lambda game: game.play(Move("a0b3")), "cannot go to b3"),
        (lambda game: game.play([Move("h2e2"), "H8+7", Move("a0a9")]), "ply 3"),
        (lambda game: game.undo(), "no move"),
        (lambda game: game.position.perft(21), "from 0 to 20"),
        (lambda game: game.position.perft(-1), "from 0 to 20"),
        (lambda _: Position("9/9/9/9/9/9/9/9/9/4K4 w"), "no general"),
        (lambda _: Game("炮"), "FEN"),
        (lambda _: Move("z9z9"), "z9z9"),
        (lambda _: Move("a0c5").action, "a0c5"),
        (lambda _: Move.from_action(2086), "from 0 to 2085"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(attempt, cause):
    game = Game()
    with pytest.raises(ValueError, match=cause):
        attempt(game)
    assert game == Game()


@pytest.mark.skipif(chuhe.TIER == "neon", reason="there is one tier")
def test_a_tier_can_be_forced():
    def run(tier):
        command = [sys.executable, "-c", "import chuhe; print(chuhe.TIER)"]
        return subprocess.run(command, env=os.environ | {"CHUHE_ISA": tier}, capture_output=True)

    assert run(chuhe.TIER.upper()).stdout.decode().strip() == chuhe.TIER
    assert b"ImportError: CHUHE_ISA must be" in run("mmx").stderr


def test_a_game_is_made_again_from_its_moves():
    game = Game(moves=["炮二平五", Move("h9g7"), "h0g2"])
    assert Game(game.start_fen, game.moves) == game == Game(moves="h2e2 h9g7 h0g2")
    assert game.turn == Colour.BLACK


def test_a_position_keeps_its_counters_as_a_game_does():
    fen = "3k5/9/9/9/9/9/p8/9/R8/4K4 b - - 7 30"
    game, position = Game(fen), Position(fen)
    assert position.fen == Game(position).fen == pickle.loads(pickle.dumps(position)).fen == fen
    for move in ("d9d8", "a1a3", "d8d9"):
        game.play(move)
        position = position.after(move)
        assert position.fen == game.fen == game.position.fen
    assert len({Position(fen), Position(fen.replace("7 30", "0 1"))}) == 1
