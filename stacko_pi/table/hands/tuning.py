"""What judging hands takes for granted: each threshold, with its unit and its reason."""

from dataclasses import dataclass, field
from math import inf


@dataclass(frozen=True)
class Calling:
    """What is done about the chance of two hands."""

    foul_at: dict[str, float] = field(default_factory=lambda: {"lenient": 0.95, "normal": 0.9, "strict": 0.8})
    """By strictness: `Chance.held` from which a foul is called. The side camera accuses one near miss in 100 at
    0.9, and one in 25 at 0.8."""
    warn_at: dict[str, float] = field(default_factory=lambda: {"lenient": inf, "normal": 0.5, "strict": 0.5})
    """By strictness: `Chance.now` which, if it lasts, earns a warning."""
    episode_at: float = 0.3
    """`Chance.now` below which the hands may have parted."""


@dataclass(frozen=True)
class Judging:
    """One episode of two hands."""

    foul_seconds: dict[str, float] = field(default_factory=lambda: {"lenient": 0.9, "normal": 0.6, "strict": 0.6})
    """By strictness. The rules say 0.6."""
    warning_seconds: dict[str, float] = field(default_factory=lambda: {"lenient": inf, "normal": 1.2, "strict": 0.8})
    """By strictness: longer than a change of hands takes."""
    settling: float = 1.5
    """Seconds after letting go, which the rules leave to the players."""
    episode_gap: float = 1.0
    """Seconds for which hands must be apart after a letting go, or one on its rest, to end an episode."""
    parted: float = 4.0
    """Seconds, the same within a move, where the second hand may only be hidden behind the tower."""
    longest_reach: float = 20.0
    """Seconds. A sensor that has been on for longer may be stuck, well before it is reported so."""


@dataclass(frozen=True)
class Beaming:
    """The left and right sensors, beside what the side camera sees."""

    clearly_aside: float = 0.25
    """Tower widths from its middle, at which a hand belongs to that side's sensor."""
    odds: float = 9.0
    """By which two broken beams multiply the camera's odds, so that likelier than not becomes nearly sure.
    An estimate: the calls that it lets through are right about as often as the camera's own."""
    fewest_frames: int = 3
    """In the time of a foul, however slow the camera."""


@dataclass(frozen=True)
class Flicker:
    """What a camera may miss of something that lasts."""

    misses: int = 2
    """Frames in a row."""
    missing_seconds: float = 0.15
    """In a row."""
    frame_gap: float = 0.5
    """Seconds with no frame, after which nothing is known."""
    fewest_hits: int = 3
    """Frames, however slow the camera."""
    least_share: float = 0.7
    """Of all its frames."""


@dataclass(frozen=True)
class Sensing:
    """A motion sensor that is not sound."""

    chatter_edges: int = 20
    """Changes, more than any hand makes in the time below."""
    chatter_seconds: float = 3.0
    """In which they come."""
    calm: float = 10.0
    """Seconds without chatter before it is believed again."""
    fast_stuck: float = 90.0
    """Seconds, longer than the slowest pull."""
    pir_stuck: float = 900.0
    """Seconds. A PIR stays on for as long as anyone near it keeps moving."""


@dataclass(frozen=True)
class SpareHandRule:
    """The house rule Spare hand down."""

    chirp: float = 0.6
    """Seconds, from the rules."""
    foul: float = 1.2
    """Seconds, from the rules."""
    hidden: float = 2.0
    """Seconds, the longest that a touch may be out of sight and still be one touch."""
    pause: float = 0.4
    """Seconds with no touch, after which the hand may have left and another come."""
    paired: float = 0.4
    """Seconds of a second hand at the tower that back a broken touch."""
    memory: float = 3.5
    """Seconds of frames that are kept: a foul's, with a hidden spell in it."""
    unbroken: float = 0.85
    """The share of the time for which a lone hand must seem to touch."""
    mostly: float = 0.6
    """The same, when something else backs it."""
    sure: float = 0.9
    """The chance that the toucher's rest is the empty one, for a foul."""
    theirs: float = 0.75
    """And that it is the rest of whoever would be charged. With every rest empty, that is the player who is up."""
    likeliest: float = 0.6
    """The same for a chirp, and for choosing between players who may be up."""
    late: float = 1.5
    """Seconds for which a foul may wait until it is sure whose touch it was."""


CALLING = Calling()
JUDGING = Judging()
BEAMS = Beaming()
FLICKER = Flicker()
SENSING = Sensing()
SPARE_HAND = SpareHandRule()
