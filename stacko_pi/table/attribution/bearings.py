"""Directions round the tower, in degrees."""

from collections.abc import Sequence
from itertools import pairwise
from math import gamma, prod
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


def chance_in_order(bearings: Sequence[float | None], evenness: float) -> float:
    """For each degree of all but one: that players who sit clockwise in this order have these bearings.

    The gaps between neighbours share out the circle by a Dirichlet law, so a wide one likely holds someone unseen.
    """
    known = [(seat, bearing) for seat, bearing in enumerate(bearings) if bearing is not None]
    if len(known) < 2:
        return 1
    gaps = [
        ((seat - before) % len(bearings) * evenness, (bearing - earlier) % 360 / 360)
        for (before, earlier), (seat, bearing) in pairwise([known[-1], *known])
    ]
    if round(sum(share for _, share in gaps)) != 1:
        return 0
    density = gamma(len(bearings) * evenness) * prod(share ** (shape - 1) / gamma(shape) for shape, share in gaps)
    return float(density / 360 ** (len(known) - 1))
