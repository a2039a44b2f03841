"""Whether anyone has touched the tower since the last player let go."""

from collections.abc import Sequence
from math import inf

from stacko_pi.table.hands.tuning import TOUCHING
from stacko_pi.vision.evidence import Contact, Hand, Touch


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
