"""What one hand rest has felt."""

from collections import deque
from math import exp, inf

import numpy as np

from stacko_pi.table.attribution.tuning import COVER, USING


class Rest:
    def __init__(self) -> None:
        self.is_covered = False
        self.is_idle = False
        """Its latest spell of cover has lasted through someone else's move."""
        self.missed_moves = 0
        """Those that its player has made since it was last covered."""
        self._neglect = USING.neglect_at_first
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

    def note_move(self, was_used: bool) -> None:
        """One of its own player's."""
        self.missed_moves += not was_used
        self._neglect = max(USING.least_neglect, self._neglect + USING.learning * ((not was_used) - self._neglect))

    @property
    def works(self) -> bool:
        """A dead sensor looks just like an empty rest, so only one that keeps feeling a hand is believed."""
        return self.is_covered or (self._has_felt and not self.missed_moves)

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

    def odds_of_use(self, since: float, until: float, recent: float, begun_after: float) -> float:
        """How much likelier its cover is if the player at the tower is using it than if nobody is.

        Cover that began too early may be a cup, so it says little.
        """
        empty = USING.neglect_again if self.missed_moves else self._neglect
        seconds, odds = zip((0, empty), *USING.odds, strict=True)
        use = exp(np.interp(self.cover(since, until, begun_after), seconds, np.log(odds)))
        use *= USING.still_there ** (self.cover(max(since, until - recent), until, begun_after) / recent)
        if self.cover(max(since, until - recent), until) > recent / 2:
            return max(use, 1.0 if self.is_idle else USING.stayed_down)
        has_stayed = self.cover(max(since, begun_after + USING.lingering), until) and not self.is_idle
        return max(use, 1.0) if has_stayed else use
