"""What is owed is worded from what the referee would take, so a new house rule needs no words of its own."""

from dataclasses import replace

import pytest

from stacko_pi.messages.blocks import name_choice, name_every_choice
from stacko_pi.referee.blocks import Colour
from stacko_pi.referee.events import Turn
from stacko_pi.referee.record import play_record

HEAD = "players: Ann, Bo\ntower: R1 G2 BD / B4 W B1 / GD B1 Y2 / B3 R3 G3\n"


@pytest.mark.parametrize(
    ("lines", "spoken", "shown"),
    [
        ("", "any block", "any block"),
        ("pull 1a", "red, or a 1", "red, or a 1, or a Wild"),
        ("pull 1c", "two blue blocks", "two blue blocks"),
        ("rules: leaflet-draw-two\npull 1c", "two blue blocks with a number", "two blue blocks with a number"),
    ],
)
def test_what_is_owed(lines, spoken, shown):
    *_, game = play_record(HEAD + lines)
    assert (name_choice(game.state.turn), name_every_choice(game.state.turn)) == (spoken, shown)


def test_a_wild_that_will_not_do_is_not_offered():
    assert name_every_choice(Turn("Bo", Colour.RED, 1, takes_wild=False)) == "red, or a 1"


def test_a_draw_of_more_than_two_is_counted():
    turn = Turn("Bo", Colour.BLUE, count=3, forced=True, takes_wild=False)
    assert (name_choice(turn), name_choice(replace(turn, colour=None))) == ("3 blue blocks", "3 blocks")
