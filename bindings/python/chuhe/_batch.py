"""Many games that are stepped in one call."""

import threading

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chuhe import _native
from chuhe._native import Game

ACTIONS = _native.ACTIONS

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class Batch:
    """Games that each take one action in a step. One that ends starts again at once."""

    def __init__(self, size: int, start: Game | None = None) -> None:
        if size < 1:
            raise ValueError(f"a batch needs at least one game, not {size}")
        self._size = size
        self._games = _native.Batch(size, start or Game())
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> Game:
        """A copy of one game, as far as it has come."""
        with self._lock:
            return self._games.game(range(self._size)[index])

    def reset(self) -> tuple[Observations, Flags]:
        """Starts every game again, and gives the observations and the masks of legal actions."""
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
        observations = np.empty((self._size, _native.PLANES, 10, 9), np.uint8)
        masks = np.empty((self._size, ACTIONS), np.bool_)
        self._games.observe(observations, masks)
        return observations, masks
