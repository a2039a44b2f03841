"""Whether anyone has touched the tower since the last player let go."""

from collections.abc import Sequence
from math import inf

from stacko_pi.table.attribution.tuning import TOUCHING
from stacko_pi.vision.evidence import Contact, Hand, OverheadSight, Touch


class Touches:
    """The mover's hand is often still at the tower in the picture just after letting go, and that is no new touch.

    A new touch is one that follows a moment with no hand there, or any hand once the mover has had time to leave.
    """

    def __init__(self) -> None:
        self.let_go_at = -inf
        self._touched_at = -inf
        self._empty_since = inf
        self._was_clear = False
        self._arrived_at: float | None = None

    def let_go(self, t: float) -> None:
        self.let_go_at, self._touched_at = t, inf
        self._was_clear, self._arrived_at = False, None

    def update(self, t: float, hands: Sequence[Hand], touch: Touch | None = None) -> None:
        is_touching = touch.is_likely if touch else any(hand.contact is Contact.TOUCHING for hand in hands)
        is_there = is_touching or bool(hands)
        is_clear = not (is_touching if touch else is_there)  # Idle hands may lie by the tower all evening.
        self._empty_since = min(self._empty_since, t) if is_clear else inf
        self._was_clear |= t - self._empty_since >= TOUCHING.clear
        if not ((is_touching and self._was_clear) or (is_there and t - self.let_go_at > TOUCHING.linger)):
            self._arrived_at = None
        elif self._arrived_at is None:  # One frame alone may be a flicker.
            self._arrived_at = t
        else:
            self._touched_at = min(self._touched_at, self._arrived_at)

    def touched_by(self, t: float) -> bool:
        return self._touched_at <= t


class Lull:
    """The time between a letting go and the next touch, by both views."""

    def __init__(self) -> None:
        self._side, self._above = Touches(), Touches()
        self._stirred_at = inf

    def let_go(self, t: float) -> None:
        self._side.let_go(t)
        self._above.let_go(t)
        self._stirred_at = inf

    def update(self, t: float, hands: Sequence[Hand], touch: Touch | None, above: OverheadSight | None) -> None:
        self._side.update(t, hands, touch)
        if above and above.tower and above.t > self._above.let_go_at:
            touching = [hand for hand in above.hands if hand.contact is Contact.TOUCHING]
            self._above.update(above.t, touching, above.touch)

    def note_stir(self, t: float) -> None:
        if t - self._side.let_go_at > TOUCHING.next_reach:
            self._stirred_at = min(self._stirred_at, t)

    def was_broken_by(self, t: float) -> bool:
        return self._side.touched_by(t) or self._above.touched_by(t)

    def lasted_until(self, t: float, is_anyone_unseen: bool) -> bool:
        """Surely nobody had touched the tower by then."""
        since = self._side.let_go_at
        return since > -inf and not self.was_broken_by(t) and not (is_anyone_unseen and t - since > TOUCHING.linger)

    def lasted_until_the_fall(self, began: float, is_anyone_unseen: bool) -> bool:
        """A hand that the detector misses still moves, so only a quiet picture clears the player who is up."""
        return self.lasted_until(began, is_anyone_unseen) and self._stirred_at > began - TOUCHING.toppling
