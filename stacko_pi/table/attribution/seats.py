"""Who sits where, learned from the moves, and so who is playing now.

A move from a new direction, or on another rest, may be a new player, a shifted chair, a shared rest or a slip, and only
later moves tell which. So a few plans of the table are kept, each weighted by how well it explains the moves so far,
and a player is named only when nearly all of that weight agrees.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from stacko_pi.table.attribution.plan import Plan
from stacko_pi.table.attribution.reaches import Reach
from stacko_pi.table.attribution.tuning import SEATING, SHARING


class Clues(NamedTuple):
    """To who made a touch or a move."""

    reaches: Sequence[Reach]
    uses: Mapping[int, float]
    """By rest: the odds that it was the player's."""
    is_turn_unsure: bool = False
    """The referee has only just found its place, and may not know what is owed."""


class Account(NamedTuple):
    """One way to explain them."""

    chance: float
    seat: int
    rest: int | None
    plan: Plan
    """With what this account teaches."""
    is_seen: bool
    """Something shows this player, besides its being their turn."""


class Seats:
    def __init__(self, bearings: Sequence[float | None]) -> None:
        self._plans = [(1.0, Plan.of(tuple(None if bearing is None else bearing % 360 for bearing in bearings)))]

    @property
    def bearings(self) -> tuple[float | None, ...]:
        return self._plans[0][1].bearings

    def realign(self) -> None:
        """The referee is known to have the right player up."""
        self._plans = [(weight, replace(plan, offset=0, has_just_slipped=False)) for weight, plan in self._plans]

    def allow_for_swaps(self) -> None:
        best, size = self._plans[0][1], len(self.bearings)
        if size <= SEATING.most_players:
            self._plans = [(1.0, best), (SEATING.swapped, Plan.of((None,) * size))]

    def allow_for_wrong_names(self) -> None:
        """People had to put the turn right. If the very first move was a slip, every seat has its neighbour's name."""
        best = self._plans[0][1]
        shifts = range(1, len(best.bearings)) if any(best.moves) else ()
        self._plans = [*self._plans, *((SEATING.misnamed, best.renamed(seats)) for seats in shifts)]

    def allow_for_a_turn(self) -> None:
        """The picture may have turned by any angle, but people sit as they did."""
        best = self._plans[0][1]
        turns = range(SEATING.turn_step, 360, SEATING.turn_step)
        self._plans = [(1.0, best), *((SEATING.turned, best.turned(degrees)) for degrees in turns)]

    def accounts(self, clues: Clues, up: Sequence[int]) -> list[Account]:
        """Their chances add up to 1."""
        accounts = list(self._accounts(clues, up))
        total = sum(account.chance for account in accounts)
        return [account._replace(chance=account.chance / total) for account in accounts]

    def learn(self, clues: Clues, up: Sequence[int], by: int | None) -> None:
        """A move was made, which the referee has put down to `by`, or else to whoever was up."""
        credited = up if by is None else (by,)
        weights: defaultdict[Hashable, float] = defaultdict(float)
        plans: dict[Hashable, Plan] = {}
        for chance, seat, _, plan, *_ in sorted(self._accounts(clues, up), key=lambda account: -account.chance):
            offset = 0 if seat in credited else (seat - credited[0]) % len(plan.bearings)
            slipped = bool(offset) and not plan.expects(seat, up)
            key = (
                offset,
                slipped,
                plan.rests,
                tuple(bearing and round(bearing / SEATING.scatter) for bearing in plan.bearings),
            )
            weights[key] += chance
            plans.setdefault(key, replace(plan, offset=offset, has_just_slipped=slipped))
        best, kept = max(weights.values()), sorted(weights, key=lambda key: -weights[key])[: SEATING.most_plans]
        self._plans = [(weights[key] / best, plans[key]) for key in kept if weights[key] > SEATING.negligible * best]

    def _accounts(self, clues: Clues, up: Sequence[int]) -> Iterator[Account]:
        size, uses = len(self.bearings), clues.uses
        is_crowded = size > SEATING.most_players and None in self.bearings
        reaches = clues.reaches if clues.reaches and not is_crowded else [Reach(None, 1.0)]
        for (weight, plan), seat, (bearing, plainness) in product(self._plans, range(size), reaches):
            if not (plan.expects(seat, up) or uses or any(plan.moves)):
                continue  # From above alone, nothing could ever show that the very first move was a slip.
            fit, moved = plan.reached_from(seat, bearing)
            # A first move accuses nobody, but it may tell apart several players who could all be up.
            is_seen = bearing is not None and (plan.bearings[seat] is not None or (len(up) > 1 and seat in up))
            for rest, odds in plan.rests_for(seat, uses):
                use = 0.0 if rest is None else uses[rest]
                taught = moved.using(seat, rest) if rest is not None and use >= SHARING.plain_use else moved
                chance = weight * plan.chance_to_play(seat, up, clues.is_turn_unsure) * plainness * fit * odds
                yield Account(chance, seat, rest, taught, is_seen or use >= 1)


def named(accounts: Sequence[Account], up: Sequence[int]) -> int | None:
    """Choosing between players who may all be up accuses nobody, so it takes less."""
    seen = defaultdict[int, float](float)
    for account in accounts:
        seen[account.seat] += account.chance * account.is_seen
    seat = max(seen, key=seen.__getitem__)
    return seat if seen[seat] > (SEATING.likeliest if seat in up else SEATING.sure) else None


def doubt(accounts: Sequence[Account], up: Sequence[int], by: int | None) -> float:
    """The chance, from what was seen, that the referee goes astray with this move or had already."""
    credited = up if by is None else (by,)
    heard = (each for each in accounts if each.is_seen or by not in (None, *up))
    return sum(each.chance for each in heard if each.plan.offset or each.seat not in credited)
