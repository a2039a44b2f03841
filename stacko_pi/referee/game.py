"""A game is its log, folded.

The log only grows. Most entries are judged once, against the state before them. An overruling, a corrected block or a
changed answer instead amends the step that it is about, and every step from there on is judged again. So undo,
correction, recovery and replay are one mechanism. `Game.events` is the story as it now stands, and `Game.news` is only
what the last entry gives the players to hear.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from stacko_pi.referee.blocks import Block
from stacko_pi.referee.checks import Refused, block_at
from stacko_pi.referee.events import Corrected, Event, Foul, FoulKind, Stacked
from stacko_pi.referee.judge import begin, changes, judge
from stacko_pi.referee.observations import Identify, Move, NameColour, Observation, Overrule, Pull, Start
from stacko_pi.referee.state import Cause, Debt, State
from stacko_pi.referee.tower import Slot
from stacko_pi.referee.words import name_block


@dataclass(frozen=True)
class _Step:
    """An entry of the log as later ones have amended it, and what came of it."""

    seen: Observation
    state: State
    calls: tuple[Event, ...] = ()
    overruled: bool = False
    paid: int = 0
    """Blocks of its penalty that were drawn before it was overruled."""
    really: Block | None = None
    """What the stacked block turned out to be, too late to change the turn."""
    remark: Corrected | None = None

    @property
    def foul(self) -> Foul | None:
        return next((call for call in self.calls if isinstance(call, Foul)), None)

    @property
    def stacked(self) -> Stacked | None:
        return next((call for call in self.calls if isinstance(call, Stacked)), None)


_Steps = tuple[_Step, ...]


@dataclass(frozen=True)
class Game:
    """Immutable: `after` returns the game one observation on."""

    start: Start
    log: tuple[Observation, ...]
    news: tuple[Event, ...]
    _steps: _Steps

    @classmethod
    def begin(cls, start: Start) -> Game:
        state, calls = begin(start)
        news = _timed(calls, start)
        return cls(start, (start,), news, (_Step(start, state, news),))

    @classmethod
    def replay(cls, log: Iterable[Observation]) -> Game:
        entries = iter(log)
        if not isinstance(start := next(entries, None), Start):
            raise Refused("a game's log begins with its players and tower")
        game = cls.begin(start)
        for seen in entries:
            game = game.after(seen)
        return game

    @property
    def state(self) -> State:
        return self._steps[-1].state

    @property
    def events(self) -> tuple[Event, ...]:
        """Every call, with the corrections worked in."""
        return tuple(call for step in self._steps for call in (step.remark, *step.calls) if call)

    @property
    def fouls(self) -> tuple[Foul, ...]:
        """Those that stand, oldest first."""
        return tuple(foul for step in self._steps if (foul := step.foul))

    def after(self, seen: Observation) -> Game:
        """Raises `Refused` if that cannot have happened."""
        match seen:
            case Overrule():
                steps, news = self._overrule(seen)
            case Identify():
                steps, news = self._identify(seen)
            case NameColour(instead=True):
                steps, news = self._rename(seen)
            case _:
                steps = _extend(self._steps, _Step(seen, self.state))
                news = list(steps[-1].calls)
                if self.state.rules.play_on and (foul := steps[-1].foul) and foul.kind is FoulKind.MISMATCH:
                    steps, news = self._play_on(seen) or (steps, news)
        return Game(self.start, (*self.log, seen), _timed(news, seen), steps)

    def _overrule(self, seen: Overrule) -> tuple[_Steps, list[Event]]:
        if not (fouls := [foul for foul in self.fouls if seen.entry in (None, foul.entry)]):
            raise Refused("there is no foul to overrule")
        foul = fouls[-1]
        step = replace(self._steps[foul.entry], overruled=True)
        steps = _amend(self._steps, foul.entry, step)
        # Blocks drawn since were either the penalty, or the next players' moves in a family that shrugged it off.
        if draws := self._penalty_draws(foul):
            blames_others = any(new.foul and not old.foul for new, old in zip(steps, self._steps, strict=True))
            if draws[0].colour or blames_others:
                steps = _amend(self._steps, foul.entry, replace(step, paid=len(draws)))
        return self._conclude(steps, seen, _taken_back(foul))

    def _penalty_draws(self, foul: Foul) -> list[Debt]:
        """What was owed at each block stacked toward the penalty for this `two_hands`."""
        if foul.kind is not FoulKind.TWO_HANDS or _has_penalty(self._steps[foul.entry - 1].state):
            return []
        draws = []
        for before, step in pairwise(self._steps[foul.entry :]):
            if not _has_penalty(before.state):
                break
            if before.state.debt.cause is Cause.PENALTY and step.stacked and step.stacked.legal:
                draws.append(before.state.debt)
        return draws

    def _play_on(self, seen: Observation) -> tuple[_Steps, list[Event]] | None:
        """The game with a foul overruled, if that makes sense of what the players have done since."""
        for foul in reversed(self._fouls_in_force()):
            amended = _amend(self._steps, foul.entry, replace(self._steps[foul.entry], overruled=True))
            remark = replace(_taken_back(foul), silent=True, t=seen.t)
            steps = _extend(amended, _Step(seen, self.state, remark=remark))
            if not any(step.foul and step.foul.kind is FoulKind.MISMATCH for step in steps[foul.entry :]):
                turn = amended[-1].state.turn
                return steps, [remark, *([turn] if turn != self.state.turn else []), *steps[-1].calls]
        return None

    def _fouls_in_force(self) -> list[Foul]:
        """Those called on or since the last block, and the one whose penalty is still being paid."""
        since = self._last_pull()
        earlier = len(self._steps)
        while _has_penalty(self._steps[earlier - 1].state):
            earlier -= 1
        return [foul for foul in self.fouls if foul.entry >= since or foul.entry == earlier]

    def _identify(self, seen: Identify) -> tuple[_Steps, list[Event]]:
        was = block_at(self.state.tower, seen.slot)
        steps, entry = self._steps, self._stacking_of(seen.slot)
        if was == seen.block:
            return _extend(steps, _Step(seen, self.state)), []
        text = f"The block at {seen.slot} is {name_block(seen.block)}."
        remark = Corrected("block", text, seen.by_camera, entry, seen.slot, seen.block)
        if entry is None:
            return self._conclude(steps, seen, remark)
        step, is_newest = steps[entry], entry == self._last_pull()
        assert isinstance(step.seen, Pull)
        if not is_newest and (seen.by_camera or not was.is_known):
            return self._conclude(_amend(steps, entry, replace(step, really=seen.block)), seen, remark)
        steps = _amend(steps, entry, replace(step, seen=replace(step.seen, block=seen.block), really=None))
        foul = None if step.foul else steps[entry].foul
        if foul and seen.by_camera and was.is_known:  # Two sure views that disagree are a doubt.
            steps, foul = _amend(steps, entry, replace(steps[entry], overruled=True)), None
        steps, news = self._conclude(steps, seen, replace(remark, silent=remark.silent and not step.foul))
        return steps, [news[0], foul, *news[1:]] if foul and is_newest else news

    def _rename(self, seen: NameColour) -> tuple[_Steps, list[Event]]:
        for entry in range(len(self._steps) - 1, 0, -1):
            step = self._steps[entry]
            if isinstance(step.seen, NameColour) and not step.seen.instead and self._steps[entry - 1].state.unnamed:
                steps = _amend(self._steps, entry, replace(step, seen=replace(step.seen, colour=seen.colour)))
                return self._conclude(steps, seen, Corrected("colour", f"The colour is {seen.colour}.", entry=entry))
        raise Refused("no colour has been named yet, so there is none to replace")

    def _conclude(self, steps: _Steps, seen: Observation, remark: Corrected) -> tuple[_Steps, list[Event]]:
        steps = _extend(steps, _Step(seen, self.state, remark=replace(remark, t=seen.t)))
        return steps, [remark, *changes(self.state, steps[-1].state)]

    def _last_pull(self) -> int:
        return max((entry for entry, step in enumerate(self._steps) if isinstance(step.seen, Pull)), default=0)

    def _stacking_of(self, slot: Slot) -> int | None:
        """The entry that last stacked the block now in this slot."""
        for entry, step in reversed(list(enumerate(self._steps))):
            if isinstance(step.seen, Move) and step.seen.target == slot:
                slot = step.seen.source
            elif step.stacked and step.stacked.target == slot:
                return entry
        return None


def _extend(steps: _Steps, step: _Step) -> _Steps:
    """Judges the step as the next one."""
    state, calls = judge(steps[-1].state, step.seen, len(steps), step.overruled, step.paid)
    if step.really:
        calls = [replace(call, block=step.really) if isinstance(call, Stacked) else call for call in calls]
    return (*steps, replace(step, state=state, calls=_timed(calls, step.seen)))


def _amend(steps: _Steps, entry: int, amended: _Step) -> _Steps:
    reworked = steps[:entry]
    for step in (amended, *steps[entry + 1 :]):
        reworked = _extend(reworked, step)
    return reworked


def _timed(calls: Sequence[Event], seen: Observation) -> tuple[Event, ...]:
    return tuple(replace(call, t=seen.t) for call in calls)


def _has_penalty(state: State) -> bool:
    return bool(state.penalty) or state.debt.cause is Cause.PENALTY


def _taken_back(foul: Foul) -> Corrected:
    return Corrected("foul", f"The call against {foul.player} is overruled.", entry=foul.entry, slot=foul.slot)
