"""The house rule Spare hand down: a touch with the player's rest uncovered.

The rest's part is exact, but the side view's touch flickers, hides behind the tower, and may be a pointing finger. So a
lone hand must touch almost without a break. A broken touch counts when something else backs it: a second hand at the
tower, or the rest being left as it began.
"""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stacko_pi.devices.gpio.inputs import RESTS
from stacko_pi.table.attribution.tuning import REACHING
from stacko_pi.table.attribution.who import Who
from stacko_pi.table.hands.tuning import SPARE_HAND
from stacko_pi.table.hands.verdicts import Sanction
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
    """Each rest is judged as if its owner were the one at the tower, and then weighed by the chance that they are."""

    def __init__(self, who: Who) -> None:
        self.culprit: int | None = None
        """Of the last call, if that is sure."""
        self._who = who
        self._frames: deque[_Frame] = deque()
        self._touched_at = self._seen_at = self._settled_at = self._chirped_at = -inf
        self._has_left = False
        self._lapsed_at: dict[int, float] = {}
        """By seat: when a touch with that rest empty last amounted to a foul."""

    def settle(self, t: float, until: float) -> None:
        """A player let go. Nothing counts until then, nor until their hand has left."""
        self._frames.clear()
        self._lapsed_at.clear()
        self._touched_at, self._settled_at, self._chirped_at = t, until, -inf
        self._has_left = False

    def end_episode(self) -> None:
        """It has had its foul, so none of it may be called late."""
        self._lapsed_at.clear()

    def weigh(
        self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None
    ) -> Sanction | None:
        rests, frame = self._who.rests, self._frame(t, hands, above, touch)
        self._has_left |= t - self._touched_at >= SPARE_HAND.pause or any(
            rests.was_used(seat, t) for seat in (*self._who.up, *rests.fresh())
        )
        if frame.touching:
            self._touched_at = t
        if t < self._settled_at or not self._has_left:
            return None
        self._frames.append(frame)
        while self._frames[0].t < t - SPARE_HAND.memory:
            self._frames.popleft()
        seats = [seat for seat in range(len(RESTS)) if rests.is_expected(seat) and rests.covered_at(seat, t) < t]
        calls = {seat: self._due(seat, t) for seat in seats} if frame.touching else {}
        self._lapsed_at |= {seat: t for seat, call in calls.items() if call is Sanction.FOUL}
        empty = {seat for seat, call in calls.items() if call}
        lapsed = {seat for seat, at in self._lapsed_at.items() if t - at <= SPARE_HAND.late and rests.works(seat)}
        return self._call(t, empty, lapsed) if empty or lapsed else None

    def _call(self, t: float, empty: set[int], lapsed: set[int]) -> Sanction | None:
        who = self._who
        if any(who.rests.has_held(seat, SPARE_HAND.memory, t) and seat in who.up for seat in who.rests.fresh()):
            return None  # Plainly fair, and nearly every frame, so not worth weighing.
        accounts = who.accounts_of_touch(t, _Touch(self._frames, SPARE_HAND.hidden).began)
        own = [account for account in accounts if account.rest == account.seat]
        chances = {seat: sum(each.chance for each in own if each.seat == seat) for seat in empty | lapsed}
        likeliest = max(chances, key=chances.__getitem__)
        is_seen = any(each.is_seen for each in accounts if each.seat == likeliest)
        needed = SPARE_HAND.likeliest if likeliest in who.up else SPARE_HAND.sure
        self.culprit = likeliest if is_seen and chances[likeliest] > needed else None
        accused = who.up if self.culprit is None or self.culprit in who.up else [self.culprit]
        is_a_foul = sum(chances[seat] for seat in lapsed) > SPARE_HAND.sure
        if is_a_foul and sum(chances[seat] for seat in lapsed.intersection(accused)) > SPARE_HAND.theirs:
            self._lapsed_at.clear()
            return Sanction.FOUL
        is_new = self._chirped_at <= who.rests.covered_at(likeliest, t) < t
        if is_new and sum(chances[seat] for seat in empty) > SPARE_HAND.likeliest:
            self._chirped_at = t
            return Sanction.WARNING
        return None

    def _frame(self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None) -> _Frame:
        seconds, self._seen_at = min(t - self._seen_at, REACHING.longest_frame), t
        above = above if above and t - above.t <= REACHING.stale else None
        if touch := (above and above.touch) or touch:
            return _Frame(t, seconds, 2 if touch.crowded > 0.5 else int(touch.is_likely), touch.is_likely)
        from_above = above.hands if above else ()
        touching = any(hand.contact is Contact.TOUCHING for hand in from_above or hands)
        return _Frame(t, seconds, max(len(hands), len(from_above)), touching)

    def _due(self, seat: int, t: float) -> Sanction | None:
        """For the touch since this rest was left, if it is that player's."""
        rests = self._who.rests
        was_used, left_at = rests.was_used(seat, t), rests.covered_at(seat, t)
        touch, others_left_at = self._touch_since(left_at), rests.others_left_at(seat, t)
        # A sleeve may have brushed this rest while the last mover, still on theirs, tidied the tower.
        if not (was_used and touch.is_paired) or self._paused_at(others_left_at):
            touch = self._touch_since(max(left_at, others_left_at))
        was_lifted = was_used and touch.began - left_at <= SPARE_HAND.hidden
        may_hover = was_lifted and touch.is_paired  # Two hands that overlap are the hardest to see touching.
        is_leaving = was_lifted and seat not in rests.fresh()  # The last mover, perhaps after tidying the tower.
        is_backed = touch.is_paired or (not is_leaving and (was_lifted or touch.is_unbroken))
        if is_backed and touch.has_lasted(SPARE_HAND.foul, may_hover):
            return Sanction.FOUL
        return Sanction.WARNING if touch.has_lasted(SPARE_HAND.chirp, may_hover) else None

    def _touch_since(self, t: float) -> _Touch:
        return _Touch([frame for frame in self._frames if frame.t > t], SPARE_HAND.hidden)

    def _paused_at(self, t: float) -> bool:
        return not any(frame.touching for frame in self._frames if t <= frame.t <= t + SPARE_HAND.pause)
