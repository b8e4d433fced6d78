"""The search."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from chuhe import _native
from chuhe._native import Game, Move, Position

_YEAR_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class Variation:
    """A line of play. Its score in points, and its moves to mate, are for the side to move."""

    score: int
    mate: int | None
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Report:
    """What a search has found. Its lines are best first, and there are none if no move is legal."""

    depth: int
    nodes: int
    seconds: float
    lines: tuple[Variation, ...]
    remarks: tuple[str, ...]

    @property
    def best_move(self) -> Move | None:
        return self.lines[0].moves[0] if self.lines else None


_Fields = tuple[int, int, float, Sequence[tuple[int, int | None, Sequence[Move]]], Sequence[str]]


def _report_of(fields: _Fields) -> Report:
    depth, nodes, seconds, lines, remarks = fields
    variations = [Variation(score, mate, tuple(moves)) for score, mate, moves in lines]
    return Report(depth, nodes, seconds, tuple(variations), tuple(remarks))


class Engine:
    """Chuhe's search. `book` is True for the built-in book, or the path of another."""

    def __init__(
        self,
        *,
        book: bool | str | os.PathLike[str] = False,
        tablebases: str | os.PathLike[str] | None = None,
    ) -> None:
        self._engine = _native.Engine()
        self._lock = threading.Lock()
        if not isinstance(book, bool):
            self.set_option("BookFile", book)
        self.set_option("OwnBook", book is not False)
        if tablebases is not None:
            self.set_option("TablebasePath", tablebases)

    def set_option(self, name: str, value: int | str | os.PathLike[str] = "") -> None:
        """Sets one of the UCI options, such as Hash, Threads, MultiPV or Skill Level."""
        text = os.fspath(value) if isinstance(value, str | os.PathLike) else str(value).lower()
        with self._idle() as engine:
            engine.set_option(name, text)

    def new_game(self) -> None:
        """Forgets earlier searches."""
        with self._idle() as engine:
            engine.new_game()

    def evaluate(self, position: Game | Position) -> int:
        """The score without a search, for the side to move."""
        with self._idle() as engine:
            return engine.evaluate(position.position if isinstance(position, Game) else position)

    def search(
        self,
        game: Game | Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        moves: Iterable[Move | str] | str | None = None,
        callback: Callable[[Report], object] | None = None,
    ) -> Report:
        """Searches until a limit is met, or stop() is called.

        It chooses among `moves`, if they are given. `callback` hears of each depth.
        """
        for name, limit in (("depth", depth), ("nodes", nodes), ("seconds", seconds)):
            if limit is not None and not limit > 0:
                raise ValueError(f"{name} must be above zero, not {limit}")
        milliseconds = None if seconds is None else max(1, int(1000 * min(seconds, _YEAR_SECONDS)))
        root = Game(game) if isinstance(game, Position) else game
        choices = []
        if moves is not None:
            words = moves.split() if isinstance(moves, str) else moves
            choices = [root.position.parse_move(m) if isinstance(m, str) else m for m in words]
            if not choices:
                raise ValueError("moves is empty, which leaves nothing to search")
        relay = None if callback is None else lambda fields: callback(_report_of(fields))
        with self._idle() as engine:
            return _report_of(engine.search(root, depth, nodes, milliseconds, choices, relay))

    def stop(self) -> None:
        """Ends the running search, from its callback or from any thread."""
        self._engine.stop()

    @contextmanager
    def _idle(self) -> Iterator[_native.Engine]:
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("this engine is in use; each search needs one of its own")
        try:
            yield self._engine
        finally:
            self._lock.release()
