import copy
import itertools
import pickle
import random

import numpy as np
import pytest

from chuhe import (
    ACTIONS,
    FLIPPED_ACTIONS,
    MIRRORED_ACTIONS,
    Batch,
    Colour,
    Game,
    Move,
    Position,
    Reason,
    Result,
    observe,
)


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


MATE_IN_ONE = "3k5/9/9/9/9/9/9/9/R8/4K4 w"


def random_game(seed, plies):
    chance, game = random.Random(seed), Game()
    while len(game.moves) < plies and game.legal_moves():
        game.play(chance.choice(game.legal_moves()))
    return game


def test_the_tables_reflect_every_action():
    for table, swap in (
        (FLIPPED_ACTIONS, str.maketrans("0123456789", "9876543210")),
        (MIRRORED_ACTIONS, str.maketrans("abcdefghi", "ihgfedcba")),
    ):
        moves = [str(Move.from_action(action)) for action in range(ACTIONS)]
        assert list(table) == [Move(move.translate(swap)).action for move in moves]


@pytest.mark.parametrize("mover_view", [False, True])
def test_observe_agrees_with_planes_made_by_hand(mover_view):
    games = [random_game(seed, seed) for seed in range(150)] + [Game(MATE_IN_ONE, "a1d1")]
    observations, masks = observe(games, history=8, mover_view=mover_view)
    for game, planes, mask in zip(games, observations, masks, strict=True):
        flips = mover_view and game.turn == Colour.BLACK
        expected = np.zeros((113, 10, 9), np.uint8)
        for age in range(min(8, len(game.moves) + 1)):
            board = planes_of(Game(game.start_fen, game.moves[: len(game.moves) - age]).position)
            pieces = np.roll(board[:14, ::-1], 7, axis=0) if flips else board[:14]
            expected[14 * age : 14 * age + 14] = pieces
        expected[112] = game.turn == Colour.BLACK
        assert (planes == expected).all()
        actions = [move.action for move in game.legal_moves()]
        assert set(mask.nonzero()[0]) == set(FLIPPED_ACTIONS[actions] if flips else actions)


def test_observe_shows_repetitions_and_the_clock_past_a_verdict():
    games = [Game(moves="a0a1 a9a8 a1a0 a8a9 " * rounds) for rounds in (0, 1, 2, 70)]
    observations, masks = observe(games, repetitions=True, clock=True)
    extras = [[0, 0, 0], [1, 0, 4], [1, 1, 8], [1, 1, 255]]
    assert (observations[:, 15:] == np.reshape(extras, (4, 3, 1, 1))).all()
    assert list(masks.sum(axis=1)) == [44] * 4
    assert observe([])[0].shape == (0, 15, 10, 9)
    assert (observe([Position()])[0] == observations[:1, :15]).all()


def test_bad_options_are_refused():
    for attempt, cause in (
        (lambda: observe([Game()], history=0), "history"),
        (lambda: Batch(1, history=-1), "history"),
        (lambda: Batch(1, threads=0), "threads"),
        (lambda: Batch([]), "at least one"),
        (lambda: Batch([Game()], Game()), "not both"),
        (lambda: Batch([Game(MATE_IN_ONE, "a1d1")]), "finished"),
    ):
        with pytest.raises(ValueError, match=cause):
            attempt()
    for games in (Game(), [None]):
        with pytest.raises(TypeError):
            observe(games)


def test_a_batch_of_different_games_keeps_their_ends_through_a_copy():
    batch = Batch([Game(moves="h2e2"), Game()], history=2, mover_view=True)
    batch[1] = Game(MATE_IN_ONE)
    _, _, rewards, _ = batch.step([FLIPPED_ACTIONS[Move("h9g7").action], Move("a1d1").action])
    assert (list(rewards), batch.finished(0)) == ([0, 1], None)
    pickled = pickle.loads(pickle.dumps(batch))
    for twin in (batch.copy(), copy.copy(batch), copy.deepcopy(batch), pickled):
        assert list(twin) == [Game(moves="h2e2 h9g7"), Game(MATE_IN_ONE)]
        assert twin.finished(1).verdict.reason == Reason.CHECKMATE
        assert (twin.observe()[0] == observe(twin, 2, True)[0]).all()
        twin.reset()
        assert (twin[0], twin.finished(1)) == (Game(moves="h2e2"), None)
    assert batch[0] == Game(moves="h2e2 h9g7")


def test_threads_change_nothing():
    options = {"history": 3, "mover_view": True, "repetitions": True, "clock": True}
    one, many = (Batch(300, Game(MATE_IN_ONE), threads=n, **options) for n in (1, 3))
    chance, masks, ends = np.random.default_rng(1), one.reset()[1], 0
    for _ in range(20):
        actions = np.where(masks, chance.random(masks.shape), -1).argmax(axis=1)
        outcome = one.step(actions)
        assert all(map(np.array_equal, outcome, many.step(actions)))
        masks, ends = outcome[1], ends + outcome[3].sum()
    assert ends > 0
