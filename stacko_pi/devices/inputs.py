"""What the buttons and motion sensors did. Each is one line of an `--inputs` file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Press:
    t: float
    button: str
    """red, green, blue, yellow, uno or ok."""
    held: float = 0.0
    """Seconds, for a long press."""
    with_ok: bool = False
    """OK was being held too."""


@dataclass(frozen=True)
class Motion:
    t: float
    sensor: str
    """left or right."""
    active: bool
