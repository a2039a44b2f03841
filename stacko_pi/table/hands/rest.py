"""What one hand rest has felt."""

from collections import deque
from math import inf

from stacko_pi.table.hands.tuning import COVER


class Rest:
    def __init__(self) -> None:
        self.is_covered = False
        self.is_idle = False
        """Its latest spell of cover has lasted through someone else's move."""
        self.missed_moves = 0
        """Those that its player has made since it was last covered."""
        self._spells: deque[tuple[float, float]] = deque(maxlen=16)
        self._has_felt = False

    def change(self, t: float, covered: bool, moved_at: float) -> None:
        """A hand that leaves after a move, and comes back, has come for the next one."""
        if covered == self.is_covered:
            return
        self.is_covered = covered
        is_left_over = self.began < moved_at < t and not self.is_idle
        goes_on = self._spells and t - self._spells[-1][1] <= (COVER.bounce if is_left_over else COVER.lift)
        began = self._spells.pop()[0] if goes_on else t
        self.is_idle &= bool(goes_on) or not covered
        self._spells.append((began, inf if covered else t))
        if t - began >= COVER.glitch:
            self._has_felt, self.missed_moves = True, 0

    @property
    def works(self) -> bool:
        """A dead sensor looks just like an empty rest, so only one that keeps feeling a hand is believed."""
        return self._has_felt and not self.missed_moves

    @property
    def began(self) -> float:
        """When its latest spell of cover did."""
        return self._spells[-1][0] if self._spells else -inf

    def covered_at(self, t: float) -> float:
        """When it was last covered, which is `t` while it is."""
        return min(t, self._spells[-1][1]) if self._spells else -inf

    def cover(self, since: float, until: float, begun_after: float = -inf) -> float:
        """Seconds of it between those times."""
        return sum(max(0.0, min(end, until) - max(began, since)) for began, end in self._spells if began > begun_after)
