"""Directions round the tower, in degrees."""

from collections.abc import Sequence
from statistics import fmean


def turn(start: float, end: float) -> float:
    """The shorter way round: from -180 to 180."""
    return (end - start + 180) % 360 - 180


def apart(one: float, other: float) -> float:
    return abs(turn(one, other))


def commonest(weighted: Sequence[tuple[float, float]], spread: float) -> float:
    """The middle of the heaviest bunch of these bearings, which wild values do not move."""

    def bunch(middle: float) -> list[tuple[float, float]]:
        return [(turn(middle, bearing), weight) for bearing, weight in weighted if apart(middle, bearing) <= spread]

    tried = (bearing for bearing, _ in weighted[:: 1 + len(weighted) // 24])
    middle = max(tried, key=lambda each: sum(weight for _, weight in bunch(each)))
    for _ in range(3):
        middle += fmean(*zip(*bunch(middle), strict=True))
    return middle % 360


def way_round(bearings: Sequence[float]) -> int:
    """1 if they are in order clockwise, -1 if the other way, and 0 if neither."""
    falls = sum(bearing < bearings[index - 1] for index, bearing in enumerate(bearings))
    return 1 if falls <= 1 else -1 if falls == len(bearings) - 1 else 0
