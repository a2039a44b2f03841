import pytest

from stacko_pi.messages.calls import describe
from stacko_pi.referee.checks import Refused
from stacko_pi.referee.events import Over
from stacko_pi.referee.house_rules import HouseRules
from stacko_pi.referee.record import play_record, write_record
from stacko_pi.referee.ways import Way
from tests.referee.playing import PLENTY, fouls, go_on, names, owed, play


def test_colours_only_ignores_numbers_and_actions_but_a_wild_still_names_a_colour():
    game = play("G4", "GS", "GR", "GD", colours_only=True)
    assert (owed(game), game.state.direction, game.news[0].action) == (("Bo", "green", None, 1), 1, None)
    assert owed(go_on(game, "W", "colour red")) == ("Cy", "red", None, 1)
    assert fouls(play("G4", "R4", colours_only=True)) == [("mismatch", "Bo")]
    assert play("G4 as G?", colours_only=True).state.questions == ()


def test_any_block_asks_nothing_and_keeps_the_layer_rules():
    game = play("G4", "RS", "W", "BD", "Y1 as ?", any_block=True)
    assert (owed(game), fouls(game)) == (("Cy", None, None, 1), [])
    assert "question" not in names(game.events)
    assert fouls(go_on(game, "pull 31a")) == [("top_layer", "Cy")]


def test_its_penalty_is_any_two_blocks():
    game = play("two-hands", "G4", any_block=True)
    assert (describe(game.state.turn), game.state.questions) == ("Ann: two blocks of any colour.", ())
    game = go_on(game, "R1", "W")
    assert (owed(game)[0], fouls(game)) == ("Bo", [("two_hands", "Ann")])


@pytest.mark.parametrize(("record", "words"), [(30, "A new record: everyone wins!"), (31, "The record is 31.")])
def test_together_is_played_against_the_record(record, words):
    *_, game = play_record(f"players: Ann, Bo\ntower: {PLENTY}\nrules: together\nto-beat: {record}\npull 1a\nfell")
    assert (game.state.outcome.winner, describe(game.state.outcome)) == (None, f"The tower fell at 31 layers. {words}")
    assert list(play_record(write_record(game.log)))[-1].events == game.events


def test_running_out_of_time_is_a_chirp_or_a_draw_of_two():
    assert describe(play("time-up", timer=10).news[0]) == "Careful, Ann: your time is up."
    game = play("time-up", "colour red", "G4", timer=10, timer_penalty=True)
    assert (fouls(game), owed(game)) == ([("too_slow", "Ann")], ("Ann", "red", None, 2))
    assert owed(go_on(game, "overrule")) == ("Bo", "green", 4, 1)
    assert list(play_record(write_record(game.log)))[-1].start == game.start


@pytest.mark.parametrize("play_on", [False, True])
def test_one_player_may_practise(play_on):
    game = play("GS", "GR", "GD", "G1", "G2", "R1", "G3", "fell", players=1, practice=True, play_on=play_on)
    assert (fouls(game), game.state.outcome) == ([("mismatch", "Ann")], Over(None, "Ann"))
    with pytest.raises(Refused, match="2 to 10 players"):
        play(players=1)


@pytest.mark.parametrize("way", Way)
def test_a_way_replaces_the_last_and_leaves_other_rules_alone(way):
    rules = way.applied_to(HouseRules(gentle=True, together=True, timer=45))
    assert (Way.of(rules), rules.gentle, rules.timer) == (way, True, 45 * (way is Way.TIMER))
