"""Where each player sits, learned from the directions that moves come from.

A move from a new direction may be a new player, a shifted chair or a slip, and only later moves tell which. So a few
plans of the table are kept, each weighted by how well it explains the moves so far, and a player is named only when
nearly all of that weight agrees.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp, prod
from typing import NamedTuple

from stacko_pi.table.hands.bearings import apart, go_round, turn
from stacko_pi.table.hands.reaches import Reach
from stacko_pi.table.hands.tuning import SEATING
from stacko_pi.table.hands.verdicts import Attribution


@dataclass(frozen=True)
class _Plan:
    bearings: tuple[float | None, ...]
    moves: tuple[int, ...]
    """By seat: how many its bearing rests on."""
    offset: int = 0
    """Seats by which the table is ahead of the referee, after a slip that was not seen."""

    def turned(self, degrees: float) -> "_Plan":
        bearings = tuple(None if bearing is None else (bearing + degrees) % 360 for bearing in self.bearings)
        return replace(self, bearings=bearings)

    def placing(self, seat: int, bearing: float, moves: int) -> "_Plan":
        bearings = (*self.bearings[:seat], bearing % 360, *self.bearings[seat + 1 :])
        return replace(self, bearings=bearings, moves=(*self.moves[:seat], moves, *self.moves[seat + 1 :]))


class _Account(NamedTuple):
    """One way to explain a touch."""

    weight: float
    seat: int
    plan: _Plan
    recognised: bool = False
    """It came from a seat that was known already."""
    newcomer: bool = False
    """It gave this player their seat."""


class Seats:
    def __init__(self, bearings: Sequence[float | None]) -> None:
        known = tuple(None if bearing is None else bearing % 360 for bearing in bearings)
        self._plans = [(1.0, _Plan(known, tuple(int(bearing is not None) for bearing in bearings)))]

    @property
    def bearings(self) -> tuple[float | None, ...]:
        return self._plans[0][1].bearings

    def realign(self) -> None:
        """The referee is known to have the right player up."""
        self._plans = [(weight, replace(plan, offset=0)) for weight, plan in self._plans]

    def allow_for_swaps(self) -> None:
        best, size = self._plans[0][1], len(self.bearings)
        if size <= SEATING.most_players:
            self._plans = [(1.0, best), (SEATING.swapped, _Plan((None,) * size, (0,) * size))]

    def allow_for_a_turn(self) -> None:
        """The picture may have turned by any angle, but people sit as they did."""
        best = self._plans[0][1]
        turns = range(SEATING.turn_step, 360, SEATING.turn_step)
        self._plans = [(1.0, best), *((SEATING.turned, best.turned(degrees)) for degrees in turns)]

    def name(self, reaches: Sequence[Reach], up: Sequence[int]) -> Attribution | None:
        accounts = list(self._accounts(reaches, up))
        total = sum(account.weight for account in accounts)
        for seat in range(len(self.bearings)):
            # A first move accuses nobody, but it may tell apart several players who could all be up.
            is_one_of_several = len(up) > 1 and seat in up
            theirs = [
                account
                for account in accounts
                if account.seat == seat and (account.recognised or (account.newcomer and is_one_of_several))
            ]
            if (weight := sum(account.weight for account in theirs)) > SEATING.sure * total:
                return Attribution(
                    seat, sum(each.weight for each in theirs if not each.plan.offset) > SEATING.sure * weight
                )
        return None

    def learn(self, reaches: Sequence[Reach], up: Sequence[int], by: int | None) -> None:
        """A move was made, which the referee has put down to `by`, or else to whoever was up."""
        credited = up if by is None else (by,)
        # Having named a newcomer is no proof of where they sit, so the other plans live on.
        is_proof = by is not None and (self.bearings[by] is not None or self.name(reaches, up) is None)
        weights: defaultdict[Hashable, float] = defaultdict(float)
        plans: dict[Hashable, _Plan] = {}
        for weight, seat, plan, *_ in sorted(self._accounts(reaches, up), key=lambda account: -account.weight):
            if seat == by or not is_proof:
                offset = 0 if seat in credited else (seat - credited[0]) % len(plan.bearings)
                key = offset, tuple(bearing and round(bearing / 10) for bearing in plan.bearings)
                weights[key] += weight
                plans.setdefault(key, replace(plan, offset=offset))
        if best := max(weights.values(), default=0):
            kept = sorted(weights, key=lambda key: -weights[key])[: SEATING.most_plans]
            self._plans = [
                (weights[key] / best, plans[key]) for key in kept if weights[key] > SEATING.negligible * best
            ]

    def _accounts(self, reaches: Sequence[Reach], up: Sequence[int]) -> Iterator[_Account]:
        size = len(self.bearings)
        if size > SEATING.most_players and None in self.bearings:
            return
        for weight, plan in self._plans:
            for seat in range(size):
                is_expected = (seat - plan.offset) % size in up
                if is_expected or any(plan.moves):  # Nothing could ever show that the very first move was a slip.
                    chance = weight * (1 if is_expected else SEATING.slip / (size - 1))
                    for reach in reaches or [Reach(None, 1.0)]:
                        yield _explain(plan, seat, reach.bearing, chance * reach.weight)


def _explain(plan: _Plan, seat: int, bearing: float | None, weight: float) -> _Account:
    """The weight is multiplied by the chance, for each degree, that this player would reach from there."""
    if bearing is None:
        return _Account(weight / 360, seat, plan)
    others = [other for index, other in enumerate(plan.bearings) if other is not None and index != seat]
    room = prod(1 - _within(apart(bearing, other), SEATING.elbow_room) for other in others)
    moved = plan.placing(seat, bearing, 1)
    if (known := plan.bearings[seat]) is None:
        order = 1 if go_round([each for each in moved.bearings if each is not None]) else SEATING.out_of_order
        return _Account(weight * room * order / 180, seat, moved, newcomer=True)
    stayed = _within(apart(bearing, known), SEATING.scatter) / (1.8 * SEATING.scatter)
    shifted = (
        SEATING.shift
        * room
        * exp(-((apart(bearing, known) / SEATING.shift_scatter) ** 2) / 2)
        / (2.5 * SEATING.shift_scatter)
    )
    if stayed > shifted:
        moves = min(plan.moves[seat] + 1, SEATING.memory)
        moved = plan.placing(seat, known + turn(known, bearing) / moves, moves)
    return _Account(weight * (stayed + shifted), seat, moved, recognised=True)


def _within(degrees: float, limit: float) -> float:
    """Near 1 well inside the limit and soon 0 beyond it, since an arm leans only so far."""
    return exp(-((degrees / limit) ** 4))
