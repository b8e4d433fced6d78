import itertools
import random

import numpy as np
import pytest

from chuhe import ACTIONS, Batch, Colour, Game, Move, Result


def test_the_numbering_is_the_manuals():
    points = [f"{file}{rank}" for rank in range(10) for file in "abcdefghi"]
    advisors = {"d0", "f0", "e1", "d2", "f2", "d9", "f9", "e8", "d7", "f7"}
    elephants = {"c0", "g0", "a2", "e2", "i2", "c4", "g4", "c9", "g9", "a7", "e7", "i7", "c5", "g5"}
    moves = []
    for pair in itertools.permutations(points, 2):
        short, long = sorted(abs(ord(one) - ord(other)) for one, other in zip(*pair, strict=True))
        if (
            short == 0
            or (short, long) == (1, 2)
            or (short == long == 1 and advisors.issuperset(pair))
            or (short == long == 2 and elephants.issuperset(pair))
        ):
            moves.append(Move("".join(pair)))
    assert [move.action for move in moves] == list(range(ACTIONS))
    assert [Move.from_action(action) for action in np.arange(ACTIONS)] == moves


def planes_of(position):
    planes = np.zeros((15, 10, 9), np.uint8)
    for (file, rank), piece in position.pieces().items():
        planes["KABNRCPkabnrcp".index(str(piece)), int(rank), "abcdefghi".index(file)] = 1
    planes[14] = position.turn == Colour.BLACK
    return planes


def test_a_batch_agrees_with_single_games_through_their_ends():
    chance = random.Random(1)
    games = [Game() for _ in range(8)]
    batch = Batch(len(games))
    seen = set()
    for _ in range(1200):
        moves = [chance.choice(game.legal_moves()) for game in games]
        observations, masks, rewards, ended = batch.step([move.action for move in moves])
        for index, game in enumerate(games):
            win = Result.RED_WINS if game.position.turn == Colour.RED else Result.BLACK_WINS
            game.play(moves[index])
            reward = {win: 1, Result.DRAW: 0, Result.ONGOING: 0}.get(game.verdict.result, -1)
            assert (rewards[index], ended[index]) == (reward, game.is_over)
            seen.add(game.verdict.result)
            now = games[index] = Game() if game.is_over else game
            assert (observations[index] == planes_of(now.position)).all()
            assert set(masks[index].nonzero()[0]) == {move.action for move in now.legal_moves()}
    assert seen == set(Result)
    assert list(batch) == games
    batch.reset()
    assert batch[-1] == Game()


def test_perpetual_check_costs_the_mover():
    start = Game("3k5/9/9/9/9/9/9/9/9/4K3R w", "i0i9 d9d8 i9i8 d8d9 i8i9 d9d8 i9i8 d8d9")
    batch = Batch(2, start)
    _, _, rewards, ended = batch.step([Move("i8i9").action, Move("i8i7").action])
    assert (list(rewards), list(ended), batch[0]) == ([-1, 0], [True, False], start)
    start.play("i8i9")
    with pytest.raises(ValueError, match="finished"):
        Batch(1, start)


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([Move("a0a9").action], "game 2: .*a0a9"),
        ([-1], "game 2: .*-1"),
        ([1.0], "float"),
        ([], "row of 3"),
    ],
)
def test_a_bad_action_is_named_and_no_game_moves(last, cause):
    batch = Batch(3)
    with pytest.raises(ValueError, match=cause):
        batch.step([Move("h2e2").action] * 2 + last)
    assert list(batch) == [Game()] * 3
