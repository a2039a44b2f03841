"""The chance that one player has two hands on the tower: a small learned model over the last second of evidence."""

from collections import deque
from collections.abc import Sequence
from math import inf

import numpy as np

from stacko_pi.pictures import Array
from stacko_pi.table.hands.beams import Beams
from stacko_pi.table.hands.count import PlainCount
from stacko_pi.table.hands.features import features
from stacko_pi.table.hands.verdicts import Chance
from stacko_pi.vision.evidence import UNTOUCHED, Hand, OverheadSight, Touch, best_odds_of_two
from stacko_pi.vision.networks import Network, sigmoid

STEPS, STEP_SECONDS = 15, 1 / 15
LEARNED_SECONDS = 0.6
"""The foul that the model knows."""
STALE_SECONDS = 0.3
"""A frame stands for the time until the next, but no longer than this."""
WORTH_WEIGHING = 0.3
"""The odds of two touches that some view must give."""
NOTHING = features((), UNTOUCHED, None, False)


class TwoHandsModel:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._network = seconds, Network("two-hands")
        self.reset()

    def reset(self) -> None:
        self._frames: deque[tuple[float, Array]] = deque(maxlen=4 * STEPS)
        self._count, self._beams, self._likely_since = PlainCount(self._seconds), Beams(self._seconds), inf

    def weigh(
        self, t: float, hands: Sequence[Hand], touch: Touch | None, above: OverheadSight | None, both_sensors: bool
    ) -> Chance:
        """Takes every frame."""
        self._frames.append((t, features(hands, touch, above, both_sensors)))
        views = [(hands, touch), (above.hands, above.touch)] if above else [(hands, touch)]
        odds = [best_odds_of_two(its_hands, its_touch) for its_hands, its_touch in views if its_touch]
        if not (odds and all(hand.cues for hand in hands)):
            self._beams, self._likely_since = Beams(self._seconds), inf
            return self._count.weigh(t, hands, both_sensors)
        may_be_two = max(odds) > WORTH_WEIGHING
        now, held = sigmoid(self._network(self._last_second(t))).ravel().tolist() if may_be_two else (0.0, 0.0)
        self._likely_since = min(self._likely_since, t) if held > 0.5 else inf
        held *= t - self._likely_since >= self._seconds - LEARNED_SECONDS
        # A view from above has given the network the depth already.
        return Chance(now, max(held, self._beams.weigh(t, both_sensors and len(odds) == 1, hands, now)))

    def _last_second(self, t: float) -> Array:
        times = np.array([then for then, _ in self._frames])
        steps = t + 0.005 - STEP_SECONDS * np.arange(STEPS)[::-1]
        rows = [
            self._frames[index][1] if index >= 0 and step - times[index] < STALE_SECONDS else NOTHING
            for step, index in zip(steps, np.searchsorted(times, steps) - 1, strict=True)
        ]
        return np.array(rows).T[None, :, :, None]
