"""One frame's hand evidence as a row of numbers, for the two-hands model. Training uses the same code."""

from collections.abc import Sequence
from math import cos, hypot, log, radians

import numpy as np

from stacko_pi.pictures import Array
from stacko_pi.vision.evidence import Cues, Hand

_A_HAND, _A_PAIR = 10, 4
A_VIEW = 1 + 2 * _A_HAND + _A_PAIR
FEATURES = 2 * A_VIEW + 1
MOVING = 2.0
"""Millimetres of drift. What tells is whether one hand is still, and not what the other does with its block."""


def features(side: Sequence[Hand], above: Sequence[Hand] | None, both_sensors: bool) -> Array:
    """`above` is None while that camera cannot see the tower."""
    return np.array([*_view(side), *_view(above), both_sensors], np.float32)


def _view(hands: Sequence[Hand] | None) -> list[float]:
    """The two hands that look most like touching ones, and how they stand to each other."""
    if hands is None:
        return [0.0] * A_VIEW
    cued = [(hand, hand.cues) for hand in hands if hand.cues]
    ranked = sorted(cued, key=lambda each: -each[1].sure * each[1].close_up)
    still_for = max((cues.still_for for _, cues in ranked[:2]), default=0.0)
    row = [1.0, *(number for hand, cues in ranked[:2] for number in _hand(hand, cues, still_for))]
    if len(ranked) > 1:
        (first, one), (second, other) = ranked[:2]
        known = first.bearing is not None and second.bearing is not None
        row += [
            min(3, hypot(first.side - second.side, one.height - other.height)) / 2,
            _log_odds(one.close_up * other.close_up),
            2 - 2 * cos(radians((first.bearing or 0) - (second.bearing or 0))) if known else 0,
            sum(cues.sure * cues.close_up for _, cues in ranked[2:]),
        ]
    return row + [0.0] * (A_VIEW - len(row))


def _hand(hand: Hand, cues: Cues, still_for: float) -> list[float]:
    return [
        cues.sure,
        _log_odds(cues.close_up),
        _log_odds(cues.touch),
        cues.clear,
        _log_odds(cues.paired),
        log(min(cues.drift, MOVING) + 0.3),
        min(still_for, 4) / 2,
        min(cues.travelled, 40) / 40,
        min(abs(hand.side), 2.5) / 2,
        min(abs(cues.height), 2) / 2,
    ]


def _log_odds(chance: float) -> float:
    return log((chance + 0.003) / (1.003 - chance)) / 3
