"""Xiangqi: the rules, game records, a search, and batches of games for learning programs."""

from chuhe._tier import TIER, TIER_FOLDER

# Each tier's build of _native is in a folder of its own.
__path__.append(TIER_FOLDER)

from chuhe._batch import ACTIONS, FLIPPED_ACTIONS, MIRRORED_ACTIONS, Batch, observe
from chuhe._engine import Engine, Report, Variation
from chuhe._native import (
    Colour,
    Format,
    Game,
    Move,
    Notation,
    Piece,
    PieceType,
    Position,
    Reason,
    Result,
    Verdict,
)
from chuhe._native import version as __version__
from chuhe._records import Ply, Record, read_games

__all__ = [
    "ACTIONS",
    "FLIPPED_ACTIONS",
    "MIRRORED_ACTIONS",
    "TIER",
    "Batch",
    "Colour",
    "Engine",
    "Format",
    "Game",
    "Move",
    "Notation",
    "Piece",
    "PieceType",
    "Ply",
    "Position",
    "Reason",
    "Record",
    "Report",
    "Result",
    "Variation",
    "Verdict",
    "__version__",
    "observe",
    "read_games",
]

# So that a pickle or a repr names a class as its users do, whichever file holds it.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
