"""The ways in which a family may depart from the standard rules."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    """The defaults are the standard rules."""

    play_on: bool = False
    """A foul that the players shrug off is overruled silently."""
    leaflet_draw_two: bool = False
    """A Draw Two takes two numbers, and the player after matches the second."""
    match_symbols: bool = False
    """An action block may be answered by the same symbol in another colour."""
    reverse_skips: bool = False
    """With two players, Reverse acts as Skip."""
    foul_penalty: bool = False
    """`mismatch`, `top_layer` and `not_restored` also cost a forced draw of two."""
    gentle: bool = False
    """`two_hands` is announced and costs nothing."""
    gentle_players: tuple[str, ...] = ()
    """The same, for these players only."""
    rounds: int = 1
    """The wins that take a match."""

    def is_gentle_with(self, player: str) -> bool:
        return self.gentle or player.casefold() in map(str.casefold, self.gentle_players)


STANDARD = HouseRules()
