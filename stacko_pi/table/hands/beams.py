"""Two upright beams beside the tower give the side camera the depth that it lacks.

In the picture, a hand that guards the tower from in front or behind looks like one that leans on it. The beams stand
at the tower's own depth, so such a hand misses them. One that guards from the side breaks one, but shows its gap.
"""

from collections import deque
from collections.abc import Sequence
from math import inf

from stacko_pi.table.hands.tuning import BEAMS
from stacko_pi.vision.evidence import Hand

_ROUNDING = 0.005


def is_on_both_sides(hands: Sequence[Hand]) -> bool:
    return any(hand.side < -BEAMS.clearly_aside for hand in hands) and any(
        hand.side > BEAMS.clearly_aside for hand in hands
    )


class Beams:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._broken_at = seconds - _ROUNDING, inf
        self._chances: deque[tuple[float, float]] = deque(maxlen=64)

    def weigh(self, t: float, are_broken: bool, hands: Sequence[Hand], now: float) -> float:
        """The chance that two hands have touched for long enough, given the camera's that they touch `now`."""
        self._broken_at = min(self._broken_at, t) if are_broken else inf
        self._chances.append((t, now if is_on_both_sides(hands) else 0.0))  # One arm may break both.
        if t - self._broken_at < self._seconds:
            return 0.0
        recent = [chance for then, chance in self._chances if t - then <= self._seconds]
        # They must be touching still, or this could be a change of hands after which the first one hovered.
        chance = min(recent[-1], sum(recent) / len(recent)) if len(recent) >= BEAMS.fewest_frames else 0.0
        return BEAMS.odds * chance / (BEAMS.odds * chance + 1 - chance)
