"""What comes of weighing the hands: who it was, and what to call."""

from enum import Enum, auto
from typing import NamedTuple


class Call(Enum):
    WARNING = auto()
    FOUL = auto()


class Attribution(NamedTuple):
    """Of a move."""

    seat: int | None
    """None unless its player was seen."""
    is_turn_unsure: bool = False
    """The referee may have lost its place, so that the player was rightly up, or owed something else."""
