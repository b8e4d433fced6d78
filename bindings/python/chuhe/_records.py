"""Games in files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from chuhe import _native
from chuhe._native import Format, Game, Move, Notation, Position, Result


@dataclass(slots=True)
class Ply:
    """A recorded move. Each of its variations is a line that could be played in its place."""

    move: Move
    comment: str = ""
    preface: str = ""
    marks: list[int] = field(default_factory=list)
    variations: list[list[Ply]] = field(default_factory=list)


@dataclass
class Record:
    """A game with its tags, notes and variations. As text it is PGN."""

    plies: list[Ply] = field(default_factory=list)
    start_fen: str = Position().fen
    tags: dict[str, str] = field(default_factory=dict)
    result: Result = Result.ONGOING
    comment: str = ""

    @staticmethod
    def from_game(game: Game) -> Record:
        """Its result is the game's verdict."""
        return Record([Ply(move) for move in game], game.start_fen, result=game.verdict.result)

    def game(self) -> Game:
        """The main line."""
        game = Game(self.start_fen)
        for ply in self.plies:
            game.play(ply.move)
        return game

    def to_bytes(self, format: Format = Format.PGN, notation: Notation = Notation.ICCS) -> bytes:
        """The content of a file. What the format cannot hold is a warning."""
        content, losses = _packed(self).write(format, notation)
        for loss in losses:
            warnings.warn(loss, stacklevel=2)
        return content

    def __iter__(self) -> Iterator[Ply]:
        return iter(self.plies)

    def __str__(self) -> str:
        return self.to_bytes().decode()


def _packed(record: Record) -> _native.Record:
    packed = _native.Record(Game(record.start_fen))
    packed.result, packed.comment = record.result, record.comment
    for name, value in record.tags.items():
        packed.set_tag(name, value)
    tree = []
    lines: list[tuple[int | None, list[Ply]]] = [(None, record.plies)]
    while lines:
        parent, line = lines.pop()
        for ply in line:
            tree.append((parent, ply.move, ply.comment, ply.preface, ply.marks))
            lines.extend((parent, variation) for variation in reversed(ply.variations))
            parent = len(tree) - 1
    packed.tree = tree
    return packed


def _unpacked(packed: _native.Record) -> Record:
    record = Record([], packed.game().start_fen, packed.tags(), packed.result, packed.comment)
    line_of: dict[int | None, list[Ply]] = {None: record.plies}
    first_after: dict[int | None, Ply] = {}
    for index, (parent, move, comment, preface, marks) in enumerate(packed.tree):
        ply = Ply(move, comment, preface, marks, [])
        first = first_after.setdefault(parent, ply)
        line = line_of[index] = line_of[parent] if first is ply else []
        line.append(ply)
        if first is not ply:
            first.variations.append(line)
    return record


def read_games(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Record]:
    """The games of any file that `chuhe convert` reads, one at a time.

    A bad game raises ValueError, unless `on_error` is there to be told of it instead. So does a
    text whose encoding cannot be told, unless `encoding` names it, as "gb18030" or "big5" do.
    """
    # Python names a missing or forbidden file in its own way, and does so before the first game.
    with open(path, "rb"):
        return _games_of(_native.Reader(path, encoding or ""), on_error)


def _games_of(
    reader: _native.Reader, on_error: Callable[[ValueError], object] | None
) -> Iterator[Record]:
    while True:
        try:
            packed = reader.next()
        except ValueError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if packed is None:
            return
        for warning in reader.warnings():
            warnings.warn(warning, stacklevel=2)
        yield _unpacked(packed)
