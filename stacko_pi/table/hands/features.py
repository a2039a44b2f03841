"""One frame's hand evidence as a row of numbers, for the two-hands model. Training uses the same code.

Where a hand is round the tower plays no part: the simulator's players have habits that real ones do not.
"""

from collections.abc import Sequence
from math import cos, log, radians, sqrt

import numpy as np

from stacko_pi.pictures import Array
from stacko_pi.vision.evidence import Cues, Hand, OverheadSight, Pose, Touch

A_HAND = 10
A_VIEW = 7 + 2 * A_HAND
FEATURES = 2 * A_VIEW + 1
MOVING = 6.0
"""Millimetres of wander. What tells is whether one hand is still, and not what the other does with its block."""
PROVEN = 0.8
"""Seconds of a stay. That a hand has been there longer says only what habits its owner has."""
JOURNEY = 40.0
"""Millimetres that show a hand to have come from somewhere, and not to be lying behind the tower."""


def features(hands: Sequence[Hand], touch: Touch | None, above: OverheadSight | None, both_sensors: bool) -> Array:
    from_above = _view(above.hands, above.touch) if above else _view((), None)
    return np.array([*_view(hands, touch), *from_above, both_sensors], np.float32)


def _view(hands: Sequence[Hand], touch: Touch | None) -> list[float]:
    """The tower as a whole, and then the two hands that look most like touching ones, with the working one last."""
    if touch is None:
        return [0.0] * A_VIEW
    row = [1.0, *map(_log_odds, (touch.one, touch.two, touch.crowded)), sqrt(touch.lying), sqrt(touch.leaning)]
    posed = [(hand.cues, hand.cues.pose, hand.bearing) for hand in hands if hand.cues and hand.cues.pose]
    pair = sorted(posed, key=lambda each: -each[0].sure * each[1].touching)[:2]
    for cues, pose, _ in sorted(pair, key=lambda each: each[1].working):
        row += _hand(cues, pose)
    if len(bearings := [bearing for *_, bearing in pair if bearing is not None]) == 2:
        row.append(1 - cos(radians(bearings[0] - bearings[1])))
    return row + [0.0] * (A_VIEW - len(row))


def _hand(cues: Cues, pose: Pose) -> list[float]:
    odds = map(_log_odds, (pose.touching, pose.close, pose.working, cues.touch, cues.paired))
    stay = log(min(cues.wander, MOVING) + 0.2), min(cues.stayed / PROVEN, 1)
    return [1.0, cues.sure, *odds, *stay, min(cues.travelled / JOURNEY, 1)]


def _log_odds(chance: float) -> float:
    return log((chance + 0.003) / (1.003 - chance)) / 3
