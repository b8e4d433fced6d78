"""Every name that the manual of release 0.1.0 gives the Python package, keywords included."""

from pathlib import Path

import numpy as np
import pytest

import chuhe

FILES = Path(__file__).parent / "files"
MATE_IN_ONE = "3k5/9/9/9/9/9/9/9/R8/4K4 w"

# An enum's members are listed by value, from 0.
ENUMS = {
    "Colour": "RED BLACK",
    "PieceType": "GENERAL ADVISOR ELEPHANT HORSE CHARIOT CANNON SOLDIER",
    "Result": "ONGOING RED_WINS BLACK_WINS DRAW",
    "Reason": "NONE CHECKMATE STALEMATE PERPETUAL_CHECK PERPETUAL_CHASE REPETITION MOVE_LIMIT "
    "INSUFFICIENT_MATERIAL",
    "Notation": "ICCS WXF CHINESE TRADITIONAL VIETNAMESE",
    "Format": "PGN XQF DHTMLXQ",
}


@pytest.mark.parametrize("name", ENUMS)
def test_enums(name: str) -> None:
    for value, member in enumerate(ENUMS[name].split()):
        assert getattr(chuhe, name)[member].value == value


def test_moves_and_positions() -> None:
    assert isinstance(chuhe.TIER, str)
    move = chuhe.Move("a1d1")
    assert (move.from_square, move.to_square, str(move)) == ("a1", "d1", "a1d1")
    assert chuhe.Move.from_action(move.action) == move
    position = chuhe.Position(fen=MATE_IN_ONE)
    assert position.fen.startswith(MATE_IN_ONE)
    assert position.turn == chuhe.Colour.RED
    piece = position.pieces()["a1"]
    assert isinstance(piece, chuhe.Piece)
    assert (piece.colour, piece.type) == (chuhe.Colour.RED, chuhe.PieceType.CHARIOT)
    assert position.after(move=move).in_check
    assert position.parse_move(text="R9.6") == move
    assert position.move_text(move=move, notation=chuhe.Notation.WXF) == "R9.6"
    assert position.perft(depth=1) == len(position.legal_moves())


def test_games() -> None:
    game = chuhe.Game(start=MATE_IN_ONE, moves="a1d1")
    assert game.is_over
    assert isinstance(game.verdict, chuhe.Verdict)
    assert game.verdict.result == chuhe.Result.RED_WINS
    assert game.verdict.reason == chuhe.Reason.CHECKMATE
    assert game.verdict.explanation
    assert game.legal_moves() == []
    assert game.position == chuhe.Position(game.fen) != chuhe.Position(game.start_fen)
    assert "<svg" in game.svg(at_bottom=chuhe.Colour.BLACK)
    other = game.copy()
    assert [other.undo()] == game.moves == list(game)
    other.play(move="a1d1")
    assert other == game


def test_records() -> None:
    (read,) = chuhe.read_games(FILES / "records/labelled-big5.pgn", on_error=pytest.fail)
    assert read.tags["Red"] == "趙國榮"
    assert chuhe.Record.from_game(read.game()).plies == read.plies
    other = chuhe.Ply(chuhe.Move("b2e2"), preface="Or")
    ply = chuhe.Ply(chuhe.Move("h2e2"), comment="Usual", marks=[1], variations=[[other]])
    record = chuhe.Record(
        plies=[ply], start_fen=read.start_fen, tags={}, result=chuhe.Result.DRAW, comment="First"
    )
    written = record.to_bytes(chuhe.Format.PGN, chuhe.Notation.ICCS).decode()
    assert written == str(record)
    assert "{First} 1. H2-E2! {Usual} ({Or} 1. B2-E2) 1/2-1/2" in written


def test_the_engine() -> None:
    engine = chuhe.Engine(book=FILES / "book.obk", tablebases=FILES / "tables")
    engine.set_option("Hash", 1)
    engine.new_game()
    position = chuhe.Position("3ak4/9/9/9/9/4N4/9/9/9/4K4 w")
    assert isinstance(engine.evaluate(position), int)
    report = engine.search(
        position, depth=2, nodes=10_000, seconds=60, callback=lambda _: engine.stop()
    )
    assert isinstance(report, chuhe.Report)
    assert min(report.depth, report.nodes) > 0 <= report.seconds
    line = report.lines[0]
    assert isinstance(line, chuhe.Variation)
    assert (line.mate, line.moves[0], line.score > 0) == (17, report.best_move, True)
    assert "book move" in engine.search(chuhe.Game(), depth=1).remarks


def test_batches() -> None:
    assert chuhe.ACTIONS == 2086
    assert [str(chuhe.Move.from_action(action)) for action in (0, 2085)] == ["a0b0", "i9h9"]
    batch = chuhe.Batch(size=2, start=chuhe.Game(MATE_IN_ONE))
    observations, masks = batch.reset()
    assert (observations.shape, observations.dtype) == ((2, 15, 10, 9), np.uint8)
    assert (masks.shape, masks.dtype) == ((2, 2086), np.bool_)
    assert np.argwhere(observations[0]).tolist() == [[0, 0, 4], [4, 1, 0], [7, 9, 3]]
    _, _, rewards, ended = batch.step([chuhe.Move(move).action for move in ("a1d1", "a1a2")])
    assert (rewards.tolist(), rewards.dtype, ended.tolist()) == ([1, 0], np.float32, [True, False])
    assert batch[1].moves == [chuhe.Move("a1a2")]
