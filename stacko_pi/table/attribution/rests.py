"""What the hand rests say together: which is in use, and whose empty rest means anything.

A rest that was covered for this move is *fresh*. One covered since before it may hold a cup, a sleeve or someone
leaning, so it speaks only for a player who is up anyway.
"""

from collections.abc import Iterable, Mapping
from math import inf

from stacko_pi.devices.gpio.inputs import RESTS, Motion
from stacko_pi.messages.language import _
from stacko_pi.messages.troubles import REST_IS_BLOCKED, REST_IS_DEAD
from stacko_pi.table.attribution.rest import Rest
from stacko_pi.table.attribution.tuning import COVER, RESTING, SHARING


class Rests:
    def __init__(self, fitted: Iterable[str]) -> None:
        self._rests = {RESTS.index(name): Rest() for name in fitted}
        self._players = 0
        self._moved_at = -inf
        self._last_used: int | None = None

    def feel(self, motion: Motion) -> None:
        if (seat := RESTS.index(motion.sensor)) not in self._rests:  # Tracks from a file come with no wiring.
            self._rests = {each: self._rests.get(each, Rest()) for each in range(len(RESTS))}
        self._rests[seat].change(motion.t, motion.active, self._moved_at)

    @property
    def covered(self) -> dict[str, bool]:
        return {RESTS[seat]: rest.is_covered for seat, rest in self._rests.items()}

    def seat_players(self, players: int) -> None:
        self._players = players
        for rest in self._rests.values():
            rest.missed_moves = 0

    def begin(self, t: float) -> None:
        self._moved_at, self._last_used = t, None
        for rest in self._rests.values():  # It may only have gone unused, so its player is chirped at again.
            rest.missed_moves = min(rest.missed_moves, RESTING.dead_moves - 1)

    def troubles(self, t: float, required: bool) -> list[str]:
        troubles = []
        for seat, rest in self._rests.items():
            if seat < self._players and rest.is_covered and t - rest.began > RESTING.blocked:
                troubles.append(_(REST_IS_BLOCKED, number=seat + 1))
            elif required and not rest.is_covered and rest.missed_moves >= RESTING.dead_moves:
                troubles.append(_(REST_IS_DEAD, number=seat + 1))
        return troubles

    def covered_at(self, seat: int, t: float) -> float:
        return self._rests[seat].covered_at(t) if seat in self._rests else -inf

    def has_held(self, seat: int, seconds: float, t: float) -> bool:
        rest = self._rests.get(seat)
        return rest is not None and rest.is_covered and t - rest.began >= seconds

    def was_used(self, seat: int, until: float) -> bool:
        """In this move."""
        rest = self._rests.get(seat)
        return rest is not None and rest.cover(self._moved_at + RESTING.leaving, until) > COVER.glitch

    def fresh(self) -> list[int]:
        return [seat for seat, rest in self._rests.items() if rest.began > self._fresh_from(seat)]

    def others_left_at(self, seat: int, t: float) -> float:
        """When the last of the other rests to be in use was left. Its player may have stayed to tidy the tower."""
        others = (rest for other, rest in self._rests.items() if other != seat and not rest.is_idle)
        return max(
            (rest.covered_at(t) for rest in others if rest.covered_at(t) - rest.began > RESTING.brush), default=-inf
        )

    def is_expected(self, seat: int) -> bool:
        """This player has a rest, and no sign that it is dead."""
        return seat in self._rests and self._rests[seat].missed_moves < RESTING.dead_moves

    def works(self, seat: int) -> bool:
        return seat in self._rests and self._rests[seat].works

    def uses(self, until: float, recent: float, since: float = -inf) -> dict[int, float]:
        """By rest: the odds that whoever was playing by `until` was using it. They would have been on it lately."""
        left = {self._last_used: self._moved_at + RESTING.leaving}
        return {
            seat: rest.odds_of_use(max(since, left.get(seat, since)), until, recent, self._fresh_from(seat))
            for seat, rest in self._rests.items()
        }

    def note_move(self, seat: int | None, is_sure: bool, uses: Mapping[int, float], t: float) -> None:
        """`seat` is who the referee has put it down to: None for a move found after the fact."""
        plainest = max(uses, key=uses.__getitem__, default=None)
        used = seat if seat is not None and self.was_used(seat, t) else None
        if plainest is not None and uses[plainest] >= SHARING.plain_use and used is None:
            used = plainest  # It was borrowed, or the move was out of turn.
        elif seat in self._rests and t - self._moved_at > RESTING.shortest_move:
            self._rests[seat].note_move(was_used=used is not None)
        for other, rest in self._rests.items():
            is_unused = other != used and (is_sure or uses[other] < SHARING.plain_use)
            rest.is_idle |= is_unused and self.has_held(other, RESTING.idle, t)
        self._moved_at, self._last_used = t, used

    def _fresh_from(self, seat: int) -> float:
        """The next player may be ready before a move is reported."""
        return self._moved_at - (0 if seat == self._last_used else RESTING.report_lag)
