"""The house rule Spare hand down: a touch with the player's rest uncovered.

The rest's part is exact, but the side view's touch flickers, hides behind the tower, and may be a pointing finger. So a
lone hand must touch almost without a break. A broken touch counts when something else backs it: a second hand at the
tower, or the rest being left as it began or covered as it went on.
"""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stacko_pi.table.hands.tuning import REACHING, SPARE_HAND
from stacko_pi.table.hands.verdicts import Call
from stacko_pi.table.hands.who import Who
from stacko_pi.vision.evidence import Contact, Hand, OverheadSight, Touch

_ROUNDING = 0.005


class _Frame(NamedTuple):
    t: float
    seconds: float
    hands: int
    touching: bool


class _Touch:
    """The latest run of touches among these frames."""

    def __init__(self, frames: Sequence[_Frame], longest_gap: float) -> None:
        times = [frame.t for frame in frames if frame.touching]
        self.began = self.ended = times[-1] if times else -inf
        for t in reversed(times):
            if self.began - t > longest_gap:
                break
            self.began = t
        self._frames = [frame for frame in frames if self.began <= frame.t <= self.ended]

    def has_lasted(self, seconds: float, may_hover: bool = False) -> bool:
        """`may_hover` excuses any amount of seeming only to hover, between the touches."""
        touching = sum(frame.seconds for frame in self._frames if frame.touching)
        in_sight = 0 if may_hover else sum(frame.seconds for frame in self._frames if frame.hands)
        return self.ended - self.began >= seconds - _ROUNDING and touching >= SPARE_HAND.mostly * max(seconds, in_sight)

    @property
    def is_unbroken(self) -> bool:
        last = (frame.seconds for frame in self._frames if frame.touching and frame.t > self.ended - SPARE_HAND.foul)
        return sum(last) >= SPARE_HAND.unbroken * SPARE_HAND.foul

    @property
    def is_paired(self) -> bool:
        return sum(frame.seconds for frame in self._frames if frame.hands >= 2) >= SPARE_HAND.paired


class SpareHand:
    def __init__(self, who: Who) -> None:
        self.culprit: int | None = None
        """Of the last call, if that is sure."""
        self._who = who
        self._frames: deque[_Frame] = deque()
        self._covered_at = self._touched_at = self._seen_at = self._settled_at = -inf
        self._has_left = self._has_chirped = False
        self._last_on: dict[int, float] = {}
        """By seat: when its rest was last covered in this move."""

    def settle(self, t: float, until: float) -> None:
        """A player let go. Nothing counts until then, nor until their hand has left."""
        self._frames.clear()
        self._last_on.clear()
        self._touched_at, self._settled_at = t, until
        self._has_left = self._has_chirped = False

    def weigh(self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None) -> Call | None:
        seat, covered_at = self._who.on_rest(t)
        call = None
        if covered_at > self._covered_at:
            call = self._on_covering(seat, t)
            self._last_on[seat], self._has_chirped = covered_at, False
        self._covered_at = covered_at
        frame = self._frame(t, hands, above, touch)
        self._has_left |= t - self._touched_at >= SPARE_HAND.pause or self._who.rests.was_used(seat, t)
        if frame.touching:
            self._touched_at = t
        if t < self._settled_at or not self._has_left:
            return call
        self._frames.append(frame)
        while self._frames[0].t < t - SPARE_HAND.memory:
            self._frames.popleft()
        return call or (self._on_touch(seat, t) if frame.touching and covered_at < t else None)

    def _since(self, start: float) -> list[_Frame]:
        return [frame for frame in self._frames if frame.t > start]

    def _frame(self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None) -> _Frame:
        seconds, self._seen_at = min(t - self._seen_at, REACHING.longest_frame), t
        above = above if above and t - above.t <= REACHING.stale else None
        if touch := (above and above.touch) or touch:
            return _Frame(t, seconds, 2 if touch.crowded > 0.5 else int(touch.is_likely), touch.is_likely)
        from_above = above.hands if above else ()
        touching = any(hand.contact is Contact.TOUCHING for hand in from_above or hands)
        return _Frame(t, seconds, max(len(hands), len(from_above)), touching)

    def _on_touch(self, seat: int, t: float) -> Call | None:
        who, rests, touch = self._who, self._who.rests, _Touch(self._since(self._covered_at), SPARE_HAND.hidden)
        was_lifted = rests.was_used(seat, t) and touch.began - self._covered_at <= SPARE_HAND.hidden
        may_hover = was_lifted and touch.is_paired  # Two hands that overlap are the hardest to see touching.
        if not touch.has_lasted(SPARE_HAND.chirp, may_hover) or not all(map(rests.is_expected, who.up)):
            return None
        if was_lifted or (seat in who.up and rests.was_used(seat, t)):
            is_theirs = rests.works(seat) and (seat in who.up or rests.can_name(seat, who.up, t))
            self.culprit = seat if is_theirs else None
        else:
            self.culprit = seen.seat if (seen := who.seen_touching(t)) else None
            suspects = who.up if self.culprit is None else [self.culprit]
            is_plain = touch.is_paired and not rests.may_hide_another(who.up)
            is_known = self.culprit is not None or is_plain or rests.rules_out_others(who.up)
            is_theirs = is_known and all(rests.works(each) and rests.covered_at(each, t) < t for each in suspects)
        if (
            is_theirs
            and touch.has_lasted(SPARE_HAND.foul, may_hover)
            and (was_lifted or touch.is_paired or touch.is_unbroken)
        ):
            return Call.FOUL
        has_chirped, self._has_chirped = self._has_chirped, True
        return None if has_chirped else Call.WARNING

    def _on_covering(self, seat: int, t: float) -> Call | None:
        """A rest that is covered while the touch goes on shows that it works, and whose touch that was."""
        if seat not in self._who.up or t - self._touched_at > SPARE_HAND.pause:
            return None
        rests, left_at = self._who.rests, self._last_on.get(seat, self._covered_at)
        if not all(rests.was_left_alone(other, left_at, t) for other in self._last_on if other != seat):
            left_at = self._covered_at
        before = [frame for frame in self._since(left_at) if frame.t <= t - SPARE_HAND.arriving]
        last = _Touch(before, SPARE_HAND.pause)
        if last.ended < t - SPARE_HAND.arriving - SPARE_HAND.pause or not (
            last.has_lasted(SPARE_HAND.pause) and _Touch(before, SPARE_HAND.hidden).has_lasted(SPARE_HAND.foul)
        ):
            return None
        self.culprit = seat
        return Call.FOUL
