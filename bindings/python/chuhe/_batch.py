"""Games as arrays of numbers, and many games that are stepped in one call."""

import threading
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chuhe import _native
from chuhe._native import Game, Position

ACTIONS = _native.ACTIONS
# What each action becomes when the ranks are reversed, and when the files are.
FLIPPED_ACTIONS = np.array(_native.reflected_actions(True))
MIRRORED_ACTIONS = np.array(_native.reflected_actions(False))
FLIPPED_ACTIONS.flags.writeable = MIRRORED_ACTIONS.flags.writeable = False

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]


def _as_game(game: Game | Position) -> Game:
    return game if isinstance(game, Game) else Game(game)


def _arrays_for(size: int, planes: _native.Planes) -> tuple[Observations, Flags]:
    return np.empty((size, planes.count(), 10, 9), np.uint8), np.empty((size, ACTIONS), np.bool_)


def observe(
    games: Iterable[Game | Position],
    history: int = 1,
    mover_view: bool = False,
    repetitions: bool = False,
    clock: bool = False,
) -> tuple[Observations, Flags]:
    """The planes of any games, finished or not, and the masks of their legal actions."""
    if isinstance(games, Game | Position):
        raise TypeError("observe() takes a list of games; for one, write observe([game])")
    listed = [_as_game(game) for game in games]
    planes = _native.Planes(history, mover_view, repetitions, clock)
    arrays = _arrays_for(len(listed), planes)
    _native.observe(listed, planes, *arrays)
    return arrays


class Batch:
    """Games that each take one action in a step. One that ends starts again at once.

    `size` is a number of games that begin at `start`, or the games themselves. The options for the
    planes are observe()'s. With `mover_view`, the actions of a step are in that view too.
    """

    def __init__(
        self,
        size: int | Iterable[Game | Position],
        start: Game | Position | None = None,
        history: int = 1,
        mover_view: bool = False,
        repetitions: bool = False,
        clock: bool = False,
        threads: int = 1,
    ) -> None:
        games = list(size) if isinstance(size, Iterable) else []
        if games and start is not None:
            raise ValueError("a batch is made from a size and a start, or from games, not both")
        count = len(games) if isinstance(size, Iterable) else size
        if count < 1:
            raise ValueError(f"a batch needs at least one game, not {count}")
        self._size = count
        self._options = (history, mover_view, repetitions, clock, threads)
        self._planes = _native.Planes(history, mover_view, repetitions, clock)
        self._games = _native.Batch(count, _as_game(start or Position()), self._planes, threads)
        self._lock = threading.Lock()
        for index, game in enumerate(games):
            self[index] = game

    def __reduce__(self) -> tuple[object, ...]:
        with self._lock:
            slots = [self._games.slot(index) for index in range(self._size)]
        return type(self), (self._size, None, *self._options), slots

    def __setstate__(self, slots: list[tuple[Game, Game, Game | None]]) -> None:
        for index, slot in enumerate(slots):
            self._games.set(index, slot)

    def copy(self) -> "Batch":
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _games=_native.Batch(self._games), _lock=threading.Lock())
        return twin

    __copy__ = copy

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> Game:
        """A copy of one game, as far as it has come."""
        with self._lock:
            return self._games.game(range(self._size)[index])

    def __setitem__(self, index: int, game: Game | Position) -> None:
        """Puts a copy of `game` at that index, which from now on also starts again from it."""
        start = _as_game(game)
        with self._lock:
            self._games.set(range(self._size)[index], (start, start, None))

    def finished(self, index: int) -> Game | None:
        """The last game that ended at that index, with its last position and its verdict."""
        with self._lock:
            return self._games.slot(range(self._size)[index])[2]

    def observe(self) -> tuple[Observations, Flags]:
        """The observations and the masks of legal actions, as the games stand."""
        with self._lock:
            return self._observe()

    def reset(self) -> tuple[Observations, Flags]:
        """Starts every game again, and observes them."""
        with self._lock:
            self._games.reset()
            return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Observations, Flags, NDArray[np.float32], Flags]:
        """Gives the next observations and masks, each mover's reward, and which games ended."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self._size,):
            raise ValueError(
                f"this batch needs a row of {self._size} whole numbers, "
                f"not {numbers.dtype} of shape {numbers.shape}"
            )
        rewards = np.empty(self._size, np.float32)
        ended = np.empty(self._size, np.bool_)
        with self._lock:
            self._games.step(np.ascontiguousarray(numbers, np.int64), rewards, ended)
            return *self._observe(), rewards, ended

    def _observe(self) -> tuple[Observations, Flags]:
        arrays = _arrays_for(self._size, self._planes)
        self._games.observe(*arrays)
        return arrays
