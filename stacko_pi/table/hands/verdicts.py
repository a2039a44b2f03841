"""What comes of weighing the hands: the chance of two, and what to call."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Chance:
    now: float
    """That one player's two hands touch the tower in this frame."""
    held: float
    """That they do, and have for long enough to be a foul."""


class Sanction(Enum):
    WARNING = auto()
    FOUL = auto()
