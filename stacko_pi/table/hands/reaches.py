"""From which directions the tower has been touched, as the overhead view saw it."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stacko_pi.table.hands.bearings import apart, commonest
from stacko_pi.table.hands.tuning import REACHING
from stacko_pi.vision.evidence import Contact, Hand, OverheadSight


class Reach(NamedTuple):
    bearing: float | None
    """None for someone whom the view missed."""
    weight: float


class _Frame(NamedTuple):
    t: float
    seconds: float
    touching: tuple[float, ...]
    hovering: tuple[float, ...]
    missed: bool | None
    """It had no hand where the side view had a touch. None if that had none."""


class Reaches:
    def __init__(self) -> None:
        self._frames: deque[_Frame] = deque(maxlen=256)
        self._seen_at = -inf

    def clear(self) -> None:
        self._frames.clear()

    def update(self, above: OverheadSight, side: Sequence[Hand]) -> bool:
        """False if it has been seen before."""
        if above.t <= self._seen_at:
            return False
        seconds, self._seen_at = min(above.t - self._seen_at, REACHING.longest_frame), above.t
        if above.tower:
            hands = [hand for hand in above.hands if not (hand.cues and hand.cues.still_for > REACHING.lying)]
            touching, hovering = (
                tuple(hand.bearing for hand in hands if hand.contact is contact and hand.bearing is not None)
                for contact in (Contact.TOUCHING, Contact.UNSURE)
            )
            missed = not above.hands if any(map(_is_at_work, side)) else None
            self._frames.append(_Frame(above.t, seconds, touching, hovering, missed))
        return True

    def is_live(self, t: float) -> bool:
        return bool(self._frames) and t - self._frames[-1].t <= REACHING.stale

    def last_touch(self, until: float) -> float:
        return max((frame.t for frame in self._frames if frame.touching and frame.t <= until), default=-inf)

    def between(self, since: float, until: float, ending: tuple[float, float]) -> list[Reach]:
        """Who worked at the tower between those times, and was still at it within `ending`. Empty if unseen."""
        frames = [frame for frame in self._frames if max(since, until - REACHING.memory) < frame.t <= until]
        if not frames or until - frames[-1].t > REACHING.stale:
            return []
        checked = [frame.missed for frame in frames if frame.missed is not None]
        shortest = REACHING.unmistakable if sum(checked) > len(checked) / 2 else REACHING.brief
        touches = [(bearing, frame.seconds) for frame in frames for bearing in frame.touching]
        hovers = [(bearing, frame.seconds) for frame in frames for bearing in frame.hovering]
        last = [bearing for frame in self._frames if ending[0] <= frame.t <= ending[1] for bearing in frame.touching]
        reaches = []
        while touches:
            middle = commonest([bearing for bearing, _ in touches], REACHING.spread)
            seconds, hovered = (
                sum(s for b, s in seen if apart(b, middle) <= REACHING.one_arm) for seen in (touches, hovers)
            )
            touches = [touch for touch in touches if apart(touch[0], middle) > REACHING.one_arm]
            if seconds >= shortest:
                is_there = any(apart(bearing, middle) <= REACHING.spread for bearing in last)
                # A pointing finger seems to touch only now and then, and for far less time than the mover does.
                seconds *= min(1.0, seconds / (seconds + hovered) / REACHING.mostly_touching)
                reaches.append(Reach(middle, (seconds / REACHING.brief) ** 4 * (1 if is_there else REACHING.gone)))
        return [*reaches, Reach(None, 1.0)] if reaches else []


def _is_at_work(hand: Hand) -> bool:
    """From the side, a hand that lies on the table behind the tower can seem to touch it all evening."""
    return hand.contact is Contact.TOUCHING and not (hand.cues and hand.cues.still_for > REACHING.idle)
