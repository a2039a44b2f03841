"""What the buttons put right in a game. Each of these takes a long press or two fingers."""

from stacko_pi.referee.blocks import Colour
from stacko_pi.referee.game import Game
from stacko_pi.referee.observations import FIRST_RULES, Overrule, Pull, Repair, Reseat, SetTurn, Undo


def overruling(game: Game) -> Overrule | None:
    """The button reaches only a foul of this move or the one before."""
    if game.start.rules_version == FIRST_RULES:
        return Overrule()
    is_recent = game.fouls and sum(isinstance(seen, Pull) for seen in game.log[game.fouls[-1].entry + 1 :]) <= 1
    return Overrule(game.fouls[-1].entry) if is_recent else None


def passing_on(game: Game, colour: Colour) -> SetTurn:
    """If that colour was owed already, its number or forced draw stands."""
    state = game.state
    seat = state.seat_after(state.debt.seat)
    if colour is state.debt.colour or game.start.rules_version == FIRST_RULES:
        return SetTurn(seat, colour)
    return SetTurn(seat, colour, number=0, draw=0)


def held_colour(game: Game, colour: Colour) -> Repair | None:
    """Green turns play round and blue undoes. Yellow lets the player who is up leave, or brings everyone back."""
    state = game.state
    repairs: dict[Colour, Repair] = {
        Colour.GREEN: SetTurn(direction=-state.direction),
        Colour.BLUE: Undo(),
        Colour.YELLOW: Reseat(state.players, () if state.away else (state.debt.seat,)),
    }
    return repairs.get(colour)
