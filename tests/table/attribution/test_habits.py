"""Who is playing, from the side camera alone."""

import pytest

from tests.table.family import Family
from tests.table.scripted import calls

ANN, BO = range(2)


def facing(sides=(-1, 1), play_on="true"):
    """Two players who have had three moves each, and Ann is up."""
    family = Family(f"[rules]\nplay_on = {play_on}", players=2, rests=False)
    family.sides = sides
    return family.go_round().go_round().go_round()


def stackers(family, *seats):
    return [call.player for seat in seats for call in family.move(seat) if call.name == "stacked"]


def test_an_ordinary_game_is_left_to_the_order_of_play():
    assert set(facing().go_round().named) == {None}


def test_the_referee_finds_its_place_after_a_slip_that_it_missed_and_accuses_nobody():
    family = facing()
    assert stackers(family, BO, ANN, BO, ANN, BO)[-2:] == ["Ann", "Bo"]
    assert calls(family.heard) == []


def test_it_sees_that_a_penalty_is_not_being_paid():
    family = facing()
    family.touch(ANN, 0, 0.5)
    family.run(0.5)
    family.press("uno")
    assert stackers(family, ANN, BO, ANN, BO)[-2:] == ["Ann", "Bo"]


@pytest.mark.parametrize(("sides", "play_on"), [((-1, -1), "true"), ((0, 0), "true"), ((-1, 1), "false")])
def test_it_never_guesses_between_players_who_look_alike_or_under_the_standard_rules(sides, play_on):
    family = facing(sides, play_on)
    stackers(family, BO, ANN, BO, ANN, BO)
    assert set(family.named) == {None}
