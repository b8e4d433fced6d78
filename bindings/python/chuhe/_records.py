"""Games in files."""

from __future__ import annotations

import io
import os
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING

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

    # A Ply takes thirty times the memory of a shared Move. So a game that is read without notes or
    # variations has `_moves` in place of `plies`, until those are asked for.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "plies":
                return object.__getattribute__(self, name)
            return vars(self).setdefault(name, [Ply(move) for move in self._moves])

    @staticmethod
    def from_game(game: Game) -> Record:
        """Its result is the game's verdict."""
        return Record([Ply(move) for move in game], game.start_fen, result=game.verdict.result)

    def game(self) -> Game:
        """The main line."""
        held = vars(self)
        moves = [ply.move for ply in self.plies] if "plies" in held else held["_moves"]
        return Game(self.start_fen, moves)

    def to_bytes(self, format: Format = Format.PGN, notation: Notation = Notation.ICCS) -> bytes:
        """The content of a file. What the format cannot hold is a warning."""
        head = (self.start_fen, list(self.tags.items()), self.result, self.comment)
        held = vars(self)
        tree = _tree_of(self.plies) if "plies" in held else _line_of(held["_moves"])
        content, losses = _native.write_record(*head, tree, format, notation)
        for loss in losses:
            warnings.warn(loss, stacklevel=2)
        return content

    def __iter__(self) -> Iterator[Ply]:
        return iter(self.plies)

    def __str__(self) -> str:
        return self.to_bytes().decode()


# The index of the move before it, the move, its comment, its preface and its marks.
_Node = tuple[int | None, Move, str, str, list[int]]


def _line_of(moves: list[Move]) -> list[_Node]:
    return [(ply - 1 if ply else None, move, "", "", []) for ply, move in enumerate(moves)]


def _tree_of(plies: list[Ply]) -> list[_Node]:
    tree = []
    lines: list[tuple[int | None, list[Ply]]] = [(None, plies)]
    while lines:
        parent, line = lines.pop()
        for ply in line:
            tree.append((parent, ply.move, ply.comment, ply.preface, ply.marks))
            lines.extend((parent, variation) for variation in reversed(ply.variations))
            parent = len(tree) - 1
    return tree


def _plies_of(tree: Sequence[_Node]) -> list[Ply]:
    line_of: dict[int | None, list[Ply]] = {None: []}
    first_after: dict[int | None, Ply] = {}
    for index, (parent, move, comment, preface, marks) in enumerate(tree):
        ply = Ply(move, comment, preface, marks, [])
        first = first_after.setdefault(parent, ply)
        line = line_of[index] = line_of[parent] if first is ply else []
        line.append(ply)
        if first is not ply:
            first.variations.append(line)
    return line_of[None]


def read_games(
    path: str | os.PathLike[str] | bytes | IO[bytes] | IO[str],
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file or folder that `chuhe convert` reads, or of an open file or its bytes.

    A bad game raises ValueError, unless `on_error` is there to be told of it instead. So does a
    text whose encoding cannot be told, unless `encoding` names it, as "gb18030" or "big5" do.
    """
    if isinstance(path, bytes | bytearray | memoryview):
        path = io.BytesIO(path)
    if not isinstance(path, str | os.PathLike):
        return _games_of(_reader_of_copy(path, encoding or ""), on_error)
    if os.path.isdir(path):
        return _games_of(_native.Reader(path, encoding or ""), on_error)
    # Python names a missing or forbidden file in its own way, and does so before the first game.
    with open(path, "rb"):
        return _games_of(_native.Reader(path, path, encoding or ""), on_error)


def _reader_of_copy(file: IO[bytes] | IO[str], encoding: str) -> _native.Reader:
    # On disk a copy takes no memory, and can be read without the GIL.
    with tempfile.NamedTemporaryFile() as copy:
        while block := file.read(1 << 16):
            if isinstance(block, str):
                block, encoding = block.encode(), "utf-8"
            copy.write(block)
        copy.flush()
        return _native.Reader(copy.name, str(getattr(file, "name", "")), encoding)


def _games_of(
    reader: _native.Reader, on_error: Callable[[ValueError], object] | None
) -> Iterator[Record]:
    while True:
        try:
            fields = reader.next()
        except ValueError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        finally:
            for warning in reader.warnings():
                warnings.warn(warning, stacklevel=2)
        if fields is None:
            return
        start_fen, tags, result, comment, moves, tree = fields
        record = Record(_plies_of(tree), start_fen, dict(tags), result, comment)
        if moves:
            del record.plies
            vars(record)["_moves"] = moves
        yield record
