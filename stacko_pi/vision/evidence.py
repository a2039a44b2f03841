"""What is known of the hands at the tower. Both cameras say it in this one shape."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
"""Pixels, x and y, in the frame as the camera gave it."""


class Contact(StrEnum):
    TOUCHING = "touching"
    """On the standing tower, or on a block still in it."""
    UNSURE = "unsure"
    """At the tower in the picture, but perhaps only hovering, pointing or passing behind."""


@dataclass(frozen=True)
class Pose:
    """What a close-up makes of one hand, as odds."""

    touching: float
    close: float
    """That it is within 4 cm of the tower, or touches it."""
    working: float
    """That it has hold of a block that is still in the tower."""


@dataclass(frozen=True)
class Cues:
    """How a hand looks and moves. One camera cannot see depth, but a hand that leans stops dead."""

    sure: float
    """That it is a hand."""
    touch: float
    """The odds, from this picture alone, that it touches the tower."""
    paired: float
    """And that another hand touches it too."""
    still_for: float
    """Seconds."""
    travelled: float
    """Millimetres since it was first seen."""
    wander: float = 0.0
    """Millimetres: the spread of where it has been since it came to this place."""
    stayed: float = 0.0
    """Seconds over which that was measured."""
    pose: Pose | None = None
    """Its mean in this place. A hand that has been alone at the tower all that time has none."""


@dataclass(frozen=True)
class Hand:
    """A hand at the tower in one frame. One that rests on the table or is clear of the tower is not reported."""

    contact: Contact
    position: Point
    side: float
    """Tower widths from the tower's middle: negative to the camera's left."""
    bearing: float | None = None
    """From above only: where its owner sits. Degrees round the tower, clockwise from the picture's right."""
    cues: Cues | None = None
    """With none, `contact` is taken at its word."""


@dataclass(frozen=True)
class Touch:
    """What one view makes of the tower as a whole, as odds."""

    one: float
    """That a hand touches it, or more than one."""
    two: float
    """That two do."""
    crowded: float
    """That two are at it, whether they touch or hover."""
    lying: float = 0.0
    """How much hand is down on the table, in whole hands. From above, such a hand can seem to touch."""
    leaning: float = 0.0
    """How much is still, against the tower and off the table."""

    @property
    def is_likely(self) -> bool:
        return self.one > 0.5


UNTOUCHED = Touch(0.0, 0.0, 0.0)


def best_odds_of_two(hands: Iterable[Hand], touch: Touch) -> float:
    """That two hands touch, by the whole window or by their close-ups. Either may miss what the other sees."""
    poses = sorted(hand.cues.pose.touching for hand in hands if hand.cues and hand.cues.pose)
    return max([touch.two, *poses[:-1]])


class OverheadAdvice(StrEnum):
    """What would give the overhead camera a better view, most pressing first."""

    NO_PICTURE = "no_picture"
    COVERED = "covered"
    TOO_DARK = "too_dark"
    NO_TOWER = "no_tower"
    CENTRE = "centre"
    RAISE = "raise"
    LOWER = "lower"


@dataclass(frozen=True)
class OverheadSight:
    """All that one overhead frame told."""

    t: float
    """When it was taken."""
    tower: Point | None = None
    """The middle of the tower's top. None while it is not found, and then there are no hands either."""
    width: float = 0.0
    """Of the tower's top, in pixels."""
    hands: tuple[Hand, ...] = ()
    advice: tuple[OverheadAdvice, ...] = ()
    bumps: int = 0
    """How often the picture has jumped. Bearings from before a jump may be out by any angle."""
    touch: Touch | None = None
