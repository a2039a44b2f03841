"""One frame's hand evidence as a row of numbers, for the two-hands model. Training uses the same code.

Where a hand is round the tower plays no part: the simulator's players have habits that real ones do not.
"""

from collections.abc import Sequence
from math import cos, log, radians, sqrt

import numpy as np

from stacko_pi.pictures import Array
from stacko_pi.vision.evidence import Hand, OverheadSight, Touch

A_VIEW = 13
FEATURES = 2 * A_VIEW + 1
MOVING = 2.0
"""Millimetres of drift. What tells is whether one hand is still, and not what the other does with its block."""
JOURNEY = 40.0
"""Millimetres that show a hand to have come from somewhere, and not to be lying behind the tower."""


def features(hands: Sequence[Hand], touch: Touch | None, above: OverheadSight | None, both_sensors: bool) -> Array:
    from_above = _view(above.hands, above.touch) if above else _view((), None)
    return np.array([*_view(hands, touch), *from_above, both_sensors], np.float32)


def _view(hands: Sequence[Hand], touch: Touch | None) -> list[float]:
    """The tower as a whole, and then the two hands that look most like touching ones."""
    if touch is None:
        return [0.0] * A_VIEW
    row = [1.0, *map(_log_odds, (touch.one, touch.two, touch.crowded)), sqrt(touch.lying), sqrt(touch.leaning)]
    ranked = sorted(((hand, hand.cues) for hand in hands if hand.cues), key=lambda each: -each[1].sure * each[1].touch)
    if len(ranked) > 1:
        (first, one), (second, other) = ranked[:2]
        known = first.bearing is not None and second.bearing is not None
        row += [
            1.0,
            other.sure,
            _log_odds(other.touch),
            _log_odds(other.paired),
            log(min(one.drift, other.drift, MOVING) + 0.3),
            min(one.travelled, other.travelled, JOURNEY) / JOURNEY,
            1 - cos(radians((first.bearing or 0) - (second.bearing or 0))) if known else 0,
        ]
    return row + [0.0] * (A_VIEW - len(row))


def _log_odds(chance: float) -> float:
    return log((chance + 0.003) / (1.003 - chance)) / 3
