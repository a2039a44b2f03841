"""How debts pass round the table.

`State.debts` is a queue. Paying off its head lets the next debt up, and an ordinary move writes those that follow it.
A penalty waits beside the queue and then jumps it, so play goes on as if its two blocks had not been stacked.
"""

from dataclasses import replace

from stacko_pi.referee.blocks import Block, Colour, Symbol
from stacko_pi.referee.state import Cause, Debt, State


def make_move(state: State, block: Block, entry: int) -> State:
    """The block counts as an ordinary move, with its effect, and ends whatever the player owed."""
    seat, rules = state.debt.seat, state.rules
    if block.symbol is Symbol.REVERSE:
        state = replace(state, direction=-state.direction)
    reverse_skips = rules.reverse_skips and len(state.players) == 2
    following, after = state.seat_after(seat), state.seat_after(seat, 2)
    symbol = block.symbol if block.number or rules.match_symbols else None
    debts: tuple[Debt, ...]
    match block.symbol:
        case None:
            debts = (Debt(following),)
        case Symbol.WILD:
            debts = (Debt(following, asked=entry),)
        case Symbol.DRAW_TWO:
            draw = Debt(following, block.colour, cause=Cause.DRAW_TWO, count=2, numbers_only=rules.leaflet_draw_two)
            debts = (draw, Debt(after, block.colour, symbol))
        case Symbol.SKIP:
            debts = (Debt(after, block.colour, symbol),)
        case Symbol.REVERSE if reverse_skips:
            debts = (Debt(after, block.colour, symbol),)
        case _:
            debts = (Debt(following, block.colour, symbol),)
    return _finish(_credit(replace(state, lost_track=False)), debts)


def draw(state: State, block: Block) -> State:
    """The block counts toward a forced draw."""
    debt, rest = state.debt, state.debts[1:]
    if debt.count > 1:
        remainder = replace(debt, count=debt.count - 1, colour=debt.colour or block.colour, asked=None)
        return replace(_credit(state), debts=(remainder, *rest))
    if debt.numbers_only:
        rest = (Debt(rest[0].seat, block.colour, block.symbol) if block.is_known else Debt(rest[0].seat),)
    return _finish(_credit(state), rest)


def penalise(state: State, seat: int, entry: int, count: int, *, at_once: bool) -> State:
    if state.penalty or state.debt.cause is Cause.PENALTY:
        return state
    penalty = Debt(seat, cause=Cause.PENALTY, count=count, asked=entry)
    return replace(state, debts=(penalty, *state.debts)) if at_once else replace(state, penalty=penalty)


def name_colour(state: State, colour: Colour) -> State:
    if not (unnamed := state.unnamed):
        return state
    named = replace(unnamed, colour=colour, asked=None)
    if unnamed is state.penalty:
        return replace(state, penalty=named)
    return replace(state, debts=tuple(named if debt is unnamed else debt for debt in state.debts))


def waive_what_cannot_be_paid(state: State) -> State:
    while state.debt.colour and not state.legal_slots:
        if state.debt.is_forced:
            state = _finish(state, state.debts[1:])
        else:
            state = replace(state, debts=(Debt(state.debt.seat, nothing_fits=True),))
    return state


def _credit(state: State) -> State:
    seat = state.debt.seat
    return replace(state, legal_movers=(seat, *(other for other in state.legal_movers if other != seat)))


def _finish(state: State, debts: tuple[Debt, ...]) -> State:
    return replace(
        state,
        debts=(state.penalty, *debts) if state.penalty else debts,
        penalty=None,
        last_mover_done=state.last_mover_done or state.last_mover == state.debt.seat,
    )
