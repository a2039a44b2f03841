"""From which directions the tower has been worked at, as the overhead view saw it."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stacko_pi.table.attribution.bearings import apart, commonest
from stacko_pi.table.attribution.tuning import REACHING
from stacko_pi.vision.evidence import Contact, Hand, OverheadSight


class Reach(NamedTuple):
    bearing: float | None
    """None for someone whom the view missed."""
    weight: float


class _Frame(NamedTuple):
    t: float
    work: tuple[tuple[float, float], ...]
    """By hand: its bearing, and the seconds of work that it counts for."""
    is_touched: bool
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
            work = tuple((hand.bearing, seconds * busyness(hand)) for hand in above.hands if hand.bearing is not None)
            missed = not above.hands if any(map(_is_plainly_at_work, side)) else None
            self._frames.append(_Frame(above.t, work, any(map(_is_at_work, above.hands)), missed))
        return True

    def is_live(self, t: float) -> bool:
        return bool(self._frames) and t - self._frames[-1].t <= REACHING.stale

    def last_touch(self, until: float) -> float:
        return max((frame.t for frame in self._frames if frame.is_touched and frame.t <= until), default=-inf)

    def between(self, since: float, until: float, ending: float) -> list[Reach]:
        """Who worked at the tower between those times, and was still at it after `ending`. Empty if unseen."""
        frames = [frame for frame in self._frames if max(since, until - REACHING.memory) < frame.t <= until]
        if not frames or until - frames[-1].t > REACHING.stale:
            return []
        work = [each for frame in frames for each in frame.work]
        last = [bearing for frame in frames if frame.t >= ending for bearing, _ in frame.work]
        checked = [frame.missed for frame in frames if frame.missed is not None]
        least, reaches = REACHING.unmistakable if sum(checked) > len(checked) / 2 else 0, []
        while work:
            middle = commonest(work, REACHING.spread)
            seconds = sum(each for bearing, each in work if apart(bearing, middle) <= REACHING.one_arm)
            work = [each for each in work if apart(each[0], middle) > REACHING.one_arm]
            is_there = any(apart(bearing, middle) <= REACHING.spread for bearing in last)
            if seconds > least:
                reaches.append(Reach(middle, seconds**REACHING.sharpness * (1 if is_there else REACHING.gone)))
        nobody = REACHING.brief**REACHING.sharpness + REACHING.mistaken * sum(reach.weight for reach in reaches)
        reaches = [reach for reach in reaches if reach.weight > REACHING.mistaken * nobody]
        return [*reaches, Reach(None, nobody)] if reaches else []


def busyness(hand: Hand) -> float:
    """A mover's hand keeps moving and mostly touches. One that points, or lies by the tower, may do either."""
    if hand.cues is None:
        return 1 if hand.contact is Contact.TOUCHING else REACHING.hovering
    touch = REACHING.hovering + (1 - REACHING.hovering) * hand.cues.touch
    return touch * hand.cues.sure**2 / (1 + hand.cues.still_for / REACHING.idle)


def _is_at_work(hand: Hand) -> bool:
    """A hand that lies on the table by the tower can seem to touch it all evening."""
    return hand.contact is Contact.TOUCHING and not (hand.cues and hand.cues.still_for > REACHING.idle)


def _is_plainly_at_work(hand: Hand) -> bool:
    """From the side, a fold of someone's shirt can pass faintly for a hand."""
    return _is_at_work(hand) and (hand.cues is None or hand.cues.sure > 0.5)
