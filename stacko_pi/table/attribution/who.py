"""Who is playing: the rests and the overhead view, heard together. Whatever is not sure is None."""

from collections.abc import Iterable, Sequence
from math import inf, isfinite

from stacko_pi.messages.language import _
from stacko_pi.referee.checks import Refused
from stacko_pi.table.attribution.habits import Habits
from stacko_pi.table.attribution.reaches import Reaches
from stacko_pi.table.attribution.rests import Rests
from stacko_pi.table.attribution.seats import Account, Clues, Seats, doubt, named
from stacko_pi.table.attribution.touches import Lull
from stacko_pi.table.attribution.tuning import ATTRIBUTING, REACHING, RESTING, SEATING
from stacko_pi.table.attribution.verdicts import Attribution
from stacko_pi.table.match import seat_players
from stacko_pi.vision.evidence import Hand, OverheadSight, Touch
from stacko_pi.vision.sight import Pulled


class Who:
    def __init__(self, fitted_rests: Iterable[str] = ()) -> None:
        self.rests, self.lull = Rests(fitted_rests), Lull()
        self.up: Sequence[int] = (0,)
        """The seats that may be up, the likeliest first."""
        self._players: Sequence[str] = ()
        self._seats = Seats(())
        self._reaches, self._habits = Reaches(), Habits(0)
        self._bumps: int | None = None
        self._moved_at = -inf
        self._has_played = False
        self._last_mover: int | None = None
        self._was_seen = False
        """A kit named the last mover."""
        self._unsure_for = 0
        """Changes of player."""

    @property
    def seats(self) -> tuple[float | None, ...]:
        return self._seats.bearings

    def seat_players(self, players: Sequence[str]) -> None:
        """The same players keep their seats. So do those who were seated on the page before they had names."""
        if players != self._players:
            if self._has_played or self._players != seat_players((), len(players)):
                self._seats = Seats([None] * len(players))
            self._players, self._has_played = players, False
            self.rests.seat_players(len(players))
            self._habits = Habits(len(players))

    def set_seats(self, bearings: Sequence[float | None]) -> None:
        if len(bearings) != len(self._players):
            raise Refused(
                _(
                    "There are {count} players, not {given}: give a seat for each.",
                    count=len(self._players),
                    given=len(bearings),
                )
            )
        if not all(bearing is None or isfinite(bearing) for bearing in bearings):
            raise Refused(_("A seat is a direction from the tower: give it in degrees, from 0 to 360."))
        self._seats, self._has_played = Seats(bearings), False

    def begin(self, t: float) -> None:
        self.lull, self._moved_at = Lull(), t
        if self._has_played:
            self._seats.allow_for_swaps()
        self.realign(t)

    def realign(self, t: float) -> None:
        """The referee is known to have the right player up."""
        self._seats.realign()
        self._habits.realign()
        self._unsure_for = 0
        self.rests.begin(t)

    def note_wrong_turn(self) -> None:
        self._seats.allow_for_wrong_names()

    def note_bumps(self, bumps: int) -> None:
        """Once the overhead camera has been moved, the next move shows which way the table now lies."""
        if self._bumps not in (None, bumps):
            self._seats.allow_for_a_turn()
            self._reaches.clear()
        self._bumps = bumps

    def update(self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None) -> None:
        is_news = above is not None and self._reaches.update(above, hands)
        self.lull.update(t, hands, touch, above if is_news else None)
        self._habits.update(t, hands)

    def is_anyone_unseen(self, t: float) -> bool:
        """The side view misses a hand behind the tower, which a rest gives away."""
        on_rests = (seat for seat in self.rests.fresh() if self.rests.has_held(seat, RESTING.working, t))
        return any(seat in self.up for seat in on_rests) and not self._reaches.is_live(t)

    def note_move(self, t: float, pulled: Pulled, play_on: bool) -> Attribution:
        """Says who made the move that is reported at `t`. Call it before `up` moves on."""
        landed_at = t - ATTRIBUTING.landed if pulled.landed_at is None else pulled.landed_at
        clues, grips = self._clues_to_move(min(t, landed_at + ATTRIBUTING.letting_go)), []
        if pulled.late:
            clues = Clues([], dict.fromkeys(clues.uses, 0.5))
        elif play_on:
            grips = self._habits.grips(pulled.source.layer, pulled.target.layer, landed_at)
        seen = named(self._seats.accounts(clues, self.up), self._may_be_up)
        by, seems_astray = self._habits.note_move(grips, self.up, seen)
        is_doubtful = by != seen or self._is_in_doubt(clues, seen)
        self._seats.learn(clues, self.up, by)
        credited = self.up[0] if by is None else by
        has_passed, self._last_mover = credited != self._last_mover, credited
        self._unsure_for = ATTRIBUTING.finding_the_place if is_doubtful else max(0, self._unsure_for - has_passed)
        self.rests.note_move(None if pulled.late else credited, seen is not None, clues.uses, t)
        self._moved_at, self._has_played, self._was_seen = t, True, seen is not None
        self.lull.let_go(-inf if pulled.late else t)
        return Attribution(by, seems_astray or bool(self._unsure_for))

    def accounts_of_touch(self, t: float, began: float = -inf) -> list[Account]:
        """Of whoever touched the tower last by that time, having come to it at `began`."""
        touched_at, reaches = self._reaches.last_touch(t), []
        if t - touched_at <= REACHING.stale:
            since = max(self._moved_at + ATTRIBUTING.leaving, touched_at - ATTRIBUTING.touch)
            reaches = self._reaches.between(since, touched_at, touched_at - REACHING.stale)
        uses = self.rests.uses(t, ATTRIBUTING.lifting, since=began - ATTRIBUTING.getting_ready)
        return self._seats.accounts(Clues(reaches, uses, bool(self._unsure_for)), self.up)

    def toucher(self, t: float) -> int | None:
        """Whose touch was the last by that time."""
        seat = named(self.accounts_of_touch(t), self._may_be_up)
        # The player who is up may not have reached their rest yet.
        is_early = not (self._reaches.is_live(t) or self.lull.was_broken_by(t - ATTRIBUTING.reaching_the_rest))
        return None if is_early and seat not in self.up else seat

    def seems_not_up(self, t: float) -> bool:
        """The last touch by that time was likelier someone else's than that of a player who may be up."""
        return sum(each.chance for each in self.accounts_of_touch(t) if each.is_seen and each.seat not in self.up) > 0.5

    def on_rest_at(self, t: float) -> float:
        """When a rest that may be the toucher's was last covered."""
        return max(self.rests.covered_at(seat, t) for seat in (*self.up, *self.rests.fresh()))

    @property
    def _may_be_up(self) -> Sequence[int]:
        return range(len(self.seats)) if self._unsure_for else self.up

    def _is_in_doubt(self, clues: Clues, seen: int | None) -> bool:
        if (
            seen is None and len(self.up) > 1 and self._was_seen
        ):  # A kit that is in use has missed which of them it was.
            return True
        # Weighed as if the last move was sure, or two who share a rest would keep the referee in doubt for good.
        accounts = self._seats.accounts(clues._replace(is_turn_unsure=False), self.up)
        return doubt(accounts, self.up, seen) > 1 - SEATING.sure

    def _clues_to_move(self, until: float) -> Clues:
        reaches = self._reaches.between(self._moved_at + ATTRIBUTING.leaving, until, until - ATTRIBUTING.setting_down)
        return Clues(reaches, self.rests.uses(until, ATTRIBUTING.setting_down), bool(self._unsure_for))
