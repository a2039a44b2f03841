"""What the hand rests say together: who is playing, and whose empty rest means anything.

A rest that was covered for this move is *fresh*. One covered since before it may hold a cup, a sleeve or someone
leaning, so it speaks only for a player who is up anyway.
"""

from collections.abc import Iterable, Sequence
from math import inf

from stacko_pi.devices.inputs import RESTS, Motion
from stacko_pi.messages.language import _
from stacko_pi.messages.troubles import REST_IS_BLOCKED, REST_IS_DEAD
from stacko_pi.table.hands.rest import Rest
from stacko_pi.table.hands.tuning import RESTING
from stacko_pi.table.hands.verdicts import Attribution


class Rests:
    def __init__(self, fitted: Iterable[str]) -> None:
        self._rests = {RESTS.index(name): Rest() for name in fitted}
        self._players = 0
        self._moved_at = -inf
        self._at_home: set[int] = set()
        """The players whose own rest has been used for a move."""
        self._borrowed: dict[int, int] = {}
        """By player: the other rest on which their last move was made."""
        self._in_step = True
        self._last_mover: int | None = None
        self._is_tidying = False

    def feel(self, motion: Motion) -> None:
        if (seat := RESTS.index(motion.sensor)) not in self._rests:  # Tracks from a file come with no wiring.
            self._rests = {each: self._rests.get(each, Rest()) for each in range(len(RESTS))}
        self._rests[seat].change(motion.t, motion.active, self._moved_at)

    @property
    def covered(self) -> dict[str, bool]:
        return {RESTS[seat]: rest.is_covered for seat, rest in self._rests.items()}

    def seat_players(self, players: int) -> None:
        self._players = players
        self._at_home.clear()
        self._borrowed.clear()
        for rest in self._rests.values():
            rest.missed_moves = 0

    def begin(self, t: float) -> None:
        """From here on, the referee is known to have the right player up."""
        self._moved_at, self._in_step = t, True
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
        return self._use(seat, until) > 0

    def was_brushed(self, seat: int, beside: int, until: float) -> bool:
        """In this move, if at all, while the other rest was in real use."""
        use = self._use(seat, until)
        return use <= RESTING.brush and 2 * use < self._use(beside, until)

    def is_outweighed(self, seat: int, by: int, up: Sequence[int], until: float) -> bool:
        """Brief cover yields to a rest in real use. If its owner is not up, it yields to any use at all."""
        is_stray = seat not in up and self._use(seat, until) <= RESTING.brush
        return self.was_brushed(seat, by, until) or (is_stray and self.was_used(by, until))

    def was_left_alone(self, seat: int, since: float, until: float) -> bool:
        """But for a passing sleeve."""
        return seat not in self._rests or self._rests[seat].cover(since, until) <= RESTING.brush

    def fresh(self) -> list[int]:
        return [
            seat
            for seat, rest in self._rests.items()
            if rest.began > self._moved_at - RESTING.report_lag or (self._is_tidying and seat == self._last_mover)
        ]

    def expect_tidying(self) -> None:
        """The last mover has a block to push back in, and may stay on their rest to do it."""
        self._is_tidying = True

    def is_expected(self, seat: int) -> bool:
        """This player has a rest, and no sign that it is dead or that they use another."""
        rest = self._rests.get(seat)
        return rest is not None and rest.missed_moves < RESTING.dead_moves and seat not in self._borrowed

    def works(self, seat: int) -> bool:
        return self.is_expected(seat) and self._rests[seat].works

    def rules_out_others(self, up: Sequence[int]) -> bool:
        """Anyone else who was playing by the rule would have shown on their rest."""
        others = [seat for seat in range(self._players) if seat not in up]
        return all(map(self.is_expected, others)) and not self.may_hide_another(up)

    def may_hide_another(self, up: Sequence[int]) -> bool:
        """Someone who is not up could be playing by the rule, on a rest that was covered already."""
        return any(rest.is_covered for seat, rest in self._rests.items() if seat < self._players and seat not in up)

    def can_name(self, seat: int, up: Sequence[int], until: float) -> bool:
        """A hand on this rest is its owner's, and nobody who is up can be playing instead."""
        rivals = [each for each in up if each != seat]
        is_contested = any(
            self.was_used(rival, until)
            and not self._had_left(rival, seat)
            and not (seat in up and (self._rests[rival].is_idle or self.was_brushed(rival, seat, until)))
            for rival in rivals
        )
        if seat >= self._players or seat in self._borrowed.values() or is_contested:
            return False
        return all(self.is_expected(rival) if seat in up else rival in self._at_home for rival in rivals)

    def player(self, up: Sequence[int], t: float) -> Attribution | None:
        """Who was playing at that time."""
        working = self._working(t) or self._stayed_down(up, t)
        if len(up) > 1:  # Someone may have begun to lean on theirs, and it matters which of these is playing.
            working = [seat for seat in working if seat in up] or working
        return (
            Attribution(working[0], self._in_step) if len(working) == 1 and self.can_name(working[0], up, t) else None
        )

    def mover(self, up: Sequence[int], t: float) -> Attribution | None:
        """Who made the move that is reported at `t`."""
        return self.player(up, t - RESTING.early)

    def note_move(self, seat: int | None, t: float) -> None:
        """`seat` is who the referee has put it down to: None for a move found after the fact."""
        working = self._working(t - RESTING.early)
        if len(working) == 1:  # So its owner was no borrower: that move was someone else's, out of turn.
            self._at_home.add(working[0])
            self._borrowed.pop(working[0], None)
        if seat is None:
            self._in_step = False
        elif seat in working:
            self._in_step = len(working) == 1
        elif working:  # They share that rest, or its owner has moved out of turn.
            self._in_step = self._borrowed.get(seat) == working[0]
            if seat not in self._at_home:
                self._borrowed[seat] = working[0]
        elif t - RESTING.early > self._moved_at + RESTING.leaving and not self.was_used(seat, t):
            self._in_step = False
            if seat in self._rests:
                self._rests[seat].missed_moves += 1
        for other, rest in self._rests.items():
            rest.is_idle |= seat in working and other != seat and self.has_held(other, RESTING.idle, t)
        self._moved_at, self._last_mover, self._is_tidying = t, seat, False

    def _working(self, t: float) -> list[int]:
        after = self._moved_at - RESTING.report_lag
        rests = self._rests.items()
        used = [
            seat
            for seat, rest in rests
            if rest.cover(t - RESTING.recent, t, after) and rest.cover(after, t, after) >= RESTING.working
        ]
        return [seat for seat in used if not any(self.was_brushed(seat, other, t) for other in used)]

    def _stayed_down(self, up: Sequence[int], t: float) -> list[int]:
        """Of several who may be up and who all use their rests, those who have been on theirs since the last move."""
        if len(up) < 2 or not self._at_home.issuperset(up):
            return []
        return [seat for seat in up if self._use(seat, t) > RESTING.brush]

    def _had_left(self, seat: int, before: int) -> bool:
        """It was only still covered from the last move, and was left before that other rest was covered."""
        return seat not in self.fresh() and self.covered_at(seat, inf) < self._rests[before].began

    def _use(self, seat: int, until: float) -> float:
        return self._rests[seat].cover(self._moved_at + RESTING.leaving, until) if seat in self._rests else 0
