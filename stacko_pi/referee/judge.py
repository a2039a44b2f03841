"""One observation, judged: a state goes in, and the next state comes out with the calls.

`overruled` says that people have since taken back the foul that this observation caused, and `paid` how many
blocks of its penalty had been drawn by then.
"""

from dataclasses import replace

from stacko_pi.referee import turns
from stacko_pi.referee.blocks import Block
from stacko_pi.referee.checks import Refused, block_at, check_landing, check_seat, check_start, is_on_top
from stacko_pi.referee.events import Corrected, Event, Foul, FoulKind, Over, Question, Stacked, Started, Warned
from stacko_pi.referee.layers import free_slots, highest_completed, is_top_complete
from stacko_pi.referee.observations import (
    Fall,
    Identify,
    Move,
    NameColour,
    NotRestored,
    Observation,
    Overrule,
    Pull,
    SetTurn,
    Start,
    Suspect,
    TwoHands,
)
from stacko_pi.referee.state import Debt, State
from stacko_pi.referee.tower import Slot
from stacko_pi.referee.words import name_block, name_debt

Verdict = tuple[State, list[Event]]


def begin(start: Start) -> Verdict:
    check_start(start)
    state = State(start.players, start.rules, start.tower, (Debt(start.first),))
    return state, [Started(start.players, start.tower), state.turn]


def judge(before: State, seen: Observation, entry: int, overruled: bool = False, paid: int = 0) -> Verdict:
    if before.outcome and not isinstance(seen, Overrule | Identify):
        raise Refused("the tower has already fallen")
    state, calls = _apply(before, seen, entry, overruled, paid)
    if not state.outcome:
        state = turns.waive_what_cannot_be_paid(state)
    return state, calls + changes(before, state)


def changes(before: State, state: State) -> list[Event]:
    """What the players need to be told about how the game now stands."""
    if state.outcome:
        return [state.outcome] if state.outcome != before.outcome else []
    calls: list[Event] = [state.turn] if state.turn != before.turn else []
    asked, was_asked = (each.unnamed and each.unnamed.asked for each in (state, before))
    if state.colour_question and asked != was_asked:
        calls.append(state.colour_question)
    if state.doubt and state.doubt != before.doubt:
        calls.append(state.doubt)
    return calls


def _apply(state: State, seen: Observation, entry: int, overruled: bool, paid: int) -> Verdict:
    match seen:
        case Pull():
            return _pull(state, seen, entry, overruled)
        case Move():
            return _move(state, seen, entry)
        case NameColour(colour, instead=False):
            return turns.name_colour(state, colour), []
        case TwoHands(last_mover) if not overruled:
            player = state.players[_accused(state, last_mover)]
            foul = Foul(FoulKind.TWO_HANDS, player, f"{player} used two hands at once.", entry=entry)
            return state if state.rules.is_gentle_with(player) else _penalise(state, last_mover, entry), [foul]
        case TwoHands(last_mover) if paid:
            return _penalise(state, last_mover, entry, paid), []
        case NotRestored(slot) if not overruled:
            player = state.players[_accused(state, True)]
            reason = f"{player} left the block at {slot} pushed out, and pulled another."
            foul = Foul(FoulKind.NOT_RESTORED, player, reason, slot, entry)
            return _penalise(state, True, entry) if state.rules.foul_penalty else state, [foul]
        case Suspect(kind, last_mover):
            return state, [Warned(kind, state.players[_accused(state, last_mover)])]
        case Identify(slot, block):
            block_at(state.tower, slot)
            doubt = None if state.doubt and state.doubt.slot == slot and block.is_known else state.doubt
            return replace(state, tower=state.tower.with_block(slot, block), doubt=doubt), []
        case SetTurn(seat, colour):
            check_seat(seat, state.players)
            state = replace(state, debts=(Debt(seat, colour),), penalty=None, early=None, last_mover_done=True)
            return state, [Corrected("turn", f"The turn passes to {state.players[seat]}.")]
        case Fall(touched):
            loser = _accused(state, last_mover=not touched)
            winner = next((state.players[seat] for seat in state.legal_movers if seat != loser), None)
            return replace(state, outcome=Over(winner, state.players[loser])), []
        case Start():
            raise Refused("the game has already started")
        case _:  # It amends an earlier entry, or was overruled: nothing happens here.
            return state, []


def _accused(state: State, last_mover: bool) -> int:
    return state.last_mover if last_mover and state.last_mover is not None else state.debt.seat


def _penalise(state: State, last_mover: bool, entry: int, count: int = 2) -> State:
    at_once = last_mover and state.last_mover_done
    return turns.penalise(state, _accused(state, last_mover), entry, count, at_once=at_once)


def _pull(before: State, pull: Pull, entry: int, overruled: bool) -> Verdict:
    held = block_at(before.tower, pull.source)
    block, target = pull.block or held, pull.target or free_slots(before.tower)[0]
    check_landing(before.tower, pull.source, target)
    if not pull.late and not is_on_top(before.tower, target):
        raise Refused(f"{target} is not on top: the next free slot is {free_slots(before.tower)[0]}")
    state = replace(
        before,
        tower=before.tower.moved(pull.source, target).with_block(target, block),
        last_mover=before.debt.seat,
        last_mover_done=False,
        early=None,
        doubt=None if before.doubt and before.doubt.slot == pull.source else before.doubt,
    )
    stacked = Stacked(before.turn.player, block, pull.source, target, late=pull.late)
    if not overruled and not pull.late and (foul := _foul(before, stacked, entry)):
        if foul.kind is FoulKind.EARLY_LAYER:
            state = replace(state, early=target)
        elif state.rules.foul_penalty:
            state = _penalise(state, False, entry)
        return state, [replace(stacked, legal=False), foul]
    if not block.is_known:
        state = replace(state, doubt=_ask_about(target, pull.guess))
    if before.debt.is_forced and before.debt.may_take(block) and not overruled:
        state = turns.draw(state, block)
    else:
        state = turns.make_move(state, block, entry)
        stacked = replace(stacked, action=None if block.number else block.symbol)
    return replace(state, lost_track=state.lost_track or pull.late), [stacked]


def _foul(state: State, stacked: Stacked, entry: int) -> Foul | None:
    player, block, target, tower = stacked.player, stacked.block, stacked.target, state.tower
    if stacked.source.layer >= (limit := highest_completed(tower)):
        kind = FoulKind.TOP_LAYER
        reason = f"{player} pulled from layer {stacked.source.layer}, but blocks must come from below layer {limit}."
    elif target.layer > tower.height and not is_top_complete(tower):
        kind = FoulKind.EARLY_LAYER
        reason = f"{player} began layer {target.layer} before layer {tower.height} had three blocks."
    elif _is_mismatch(state, block):
        kind = FoulKind.MISMATCH
        owed = name_debt(state.turn) + (" with a number" if state.debt.numbers_only else "")
        reason = f"{player} stacked {name_block(block)} but owed {owed}."
    else:
        return None
    return Foul(kind, player, reason, target, entry)


def _is_mismatch(state: State, block: Block) -> bool:
    if state.debt.may_take(block) or state.lost_track:
        return False
    # If only blocks in doubt might fit, then perhaps nothing does, and the player was free to take any.
    return not state.debt.colour or any(map(state.debt.surely_takes, state.available_blocks().values()))


def _ask_about(slot: Slot, guess: Block | None) -> Question:
    text = f"Was that {name_block(guess)}?" if guess and guess.is_known else "Which block was that?"
    return Question("block", text, slot, guess)


def _move(state: State, move: Move, entry: int) -> Verdict:
    source, target = move.source, move.target
    block = block_at(state.tower, source)
    check_landing(state.tower, source, target)
    if not is_on_top(state.tower, source) and source.layer != target.layer:
        raise Refused(f"{source} is not on top: a block taken from lower down is a pull, not a move")
    state = replace(state, tower=state.tower.moved(source, target))
    if state.doubt and state.doubt.slot == source:
        state = replace(state, doubt=replace(state.doubt, slot=target))
    if state.early != source:
        return state, []
    if target.layer == source.layer:
        return replace(state, early=target), []
    state = replace(state, early=None)
    if target.layer < source.layer - 1:  # Put back where it came from.
        return state, []
    if not state.debt.may_take(block):  # It has had its one foul.
        text = f"That is {name_block(block)}, so {state.turn.player} still owes {name_debt(state.turn)}."
        return state, [Corrected("turn", text, slot=target, block=block)]
    if not block.is_known:
        state = replace(state, doubt=_ask_about(target, None))
    return turns.draw(state, block) if state.debt.is_forced else turns.make_move(state, block, entry), []
