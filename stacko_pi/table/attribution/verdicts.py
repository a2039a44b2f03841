"""What comes of weighing the players: who it was."""

from typing import NamedTuple


class Attribution(NamedTuple):
    """Of a move."""

    seat: int | None
    """None unless its player was seen."""
    is_turn_unsure: bool = False
    """The referee may have lost its place, so that the player was rightly up, or owed something else."""
