"""One guess at where everyone sits and which rest they use, and how well it explains what was seen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, prod
from typing import TypeVar

from stacko_pi.table.attribution.bearings import apart, chance_in_order, turn
from stacko_pi.table.attribution.tuning import SEATING, SHARING

_T = TypeVar("_T")


@dataclass(frozen=True)
class Plan:
    bearings: tuple[float | None, ...]
    moves: tuple[int, ...]
    """By seat: how many its bearing rests on."""
    rests: tuple[int | None, ...]
    """By seat: the rest that its player was last seen to use."""
    offset: int = 0
    """Seats by which the table is ahead of the referee, after a slip that was not seen."""
    has_just_slipped: bool = False

    @classmethod
    def of(cls, bearings: tuple[float | None, ...]) -> Plan:
        return cls(bearings, tuple(int(bearing is not None) for bearing in bearings), (None,) * len(bearings))

    def turned(self, degrees: float) -> Plan:
        bearings = tuple(None if bearing is None else (bearing + degrees) % 360 for bearing in self.bearings)
        return replace(self, bearings=bearings)

    def renamed(self, seats: int) -> Plan:
        return replace(
            self, bearings=self.bearings[seats:] + self.bearings[:seats], moves=self.moves[seats:] + self.moves[:seats]
        )

    def using(self, seat: int, rest: int) -> Plan:
        return replace(self, rests=_with(self.rests, seat, rest))

    def rests_for(self, seat: int, uses: Mapping[int, float]) -> Iterator[tuple[int | None, float]]:
        """Each rest that this player may be on, or none, with its likelihood. `uses` is the odds of each rest."""
        usual = self.rests[seat] if self.rests[seat] is not None else seat if seat in uses else None
        yield usual, 1.0 if usual is None else uses[usual]
        is_at_home = self.rests[seat] == seat
        borrows = SHARING.with_no_rest if seat not in uses else SHARING.later if is_at_home else SHARING.at_first
        for rest, odds in uses.items():
            if rest != usual and odds > 1:
                yield rest, odds * (SHARING.going_back if rest == seat else borrows)

    def chance_to_play(self, seat: int, up: Sequence[int], is_turn_unsure: bool) -> float:
        slip = (
            SEATING.after_a_slip if self.has_just_slipped else SEATING.when_unsure if is_turn_unsure else SEATING.slip
        )
        return 1 - slip if self.expects(seat, up) else slip / (len(self.bearings) - 1)

    def expects(self, seat: int, up: Sequence[int]) -> bool:
        return (seat - self.offset) % len(self.bearings) in up

    def reached_from(self, seat: int, bearing: float | None) -> tuple[float, Plan]:
        """The chance, for each degree, that this player would reach from there, and the plan if they did."""
        if bearing is None:
            return 1 / 360, self
        others = [other for index, other in enumerate(self.bearings) if other is not None and index != seat]
        room = prod(1 - _within(apart(bearing, other), SEATING.elbow_room) for other in others)
        moved = self._placing(seat, bearing, 1)
        if (known := self.bearings[seat]) is None:
            return room * moved._chance / self._chance, moved
        stayed = _within(apart(bearing, known), SEATING.scatter) / (1.8 * SEATING.scatter)
        stayed += SEATING.stretch * _bell(apart(bearing, known), SEATING.stretch_scatter)
        shifted = SEATING.shift * room * _bell(apart(bearing, known), SEATING.shift_scatter)
        if stayed > shifted:
            moves = min(self.moves[seat] + 1, SEATING.memory)
            moved = self._placing(seat, known + turn(known, bearing) / moves, moves)
        return stayed + shifted, moved

    @cached_property
    def _chance(self) -> float:
        """Of its bearings, before any move. Play goes to the left, which is clockwise from above."""
        leftward, rightward = (chance_in_order(self.bearings[::way], SEATING.evenness) for way in (1, -1))
        anyhow = 360.0 ** -sum(bearing is not None for bearing in self.bearings)
        is_empty = not any(self.moves)
        return 1 if is_empty else (leftward + SEATING.anticlockwise * rightward) / 360 + SEATING.out_of_order * anyhow

    def _placing(self, seat: int, bearing: float, moves: int) -> Plan:
        return replace(self, bearings=_with(self.bearings, seat, bearing % 360), moves=_with(self.moves, seat, moves))


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _within(degrees: float, limit: float) -> float:
    """Near 1 well inside the limit and soon 0 beyond it, since an arm leans only so far."""
    return exp(-((degrees / limit) ** 4))


def _bell(degrees: float, scatter: float) -> float:
    return exp(-((degrees / scatter) ** 2) / 2) / (2.5 * scatter)
