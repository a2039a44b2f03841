import pytest

from tests.referee.playing import fouls, go_on, names, owed, play


class TestPlayOn:
    def test_an_ignored_call_is_overruled_silently(self):
        game = play("R3", "G2", "G4", play_on=True)
        assert (fouls(game), owed(game)) == ([], ("Ann", "green", 4, 1))
        assert names(game.news) == ["corrected", "turn", "stacked", "turn"]
        assert (game.news[0].silent, game.news[2].player) == (True, "Cy")

    def test_without_it_the_buzzer_sounds_again(self):
        assert fouls(play("R3", "G2", "G4")) == [("mismatch", "Bo")] * 2

    def test_a_call_that_is_heeded_stands(self):
        game = play("R3", "G2", "R2", play_on=True)
        assert (fouls(game), owed(game)) == ([("mismatch", "Bo")], ("Cy", "red", 2, 1))

    def test_a_block_that_fits_neither_way_is_a_foul(self):
        assert len(play("R3", "G2", "B1", play_on=True).fouls) == 2

    def test_an_ignored_penalty_is_dropped(self):
        game = play("two-hands", "R3", "G3", "B3", play_on=True)
        assert (fouls(game), owed(game)) == ([], ("Ann", "blue", 3, 1))

    def test_an_ignored_top_layer_call_is_dropped(self):
        game = play("R3", "pull 30b", "G4", play_on=True)
        assert (fouls(game), owed(game)) == ([], ("Ann", "green", 4, 1))


class TestLeafletDrawTwo:
    def test_the_two_blocks_must_be_numbers(self):
        game = play("RD", "RS", leaflet_draw_two=True)
        assert game.fouls[0].reason == "Bo stacked a red Skip but owed two red blocks with a number."

    def test_the_player_after_matches_the_second(self):
        assert owed(play("RD", "R1", "R4", leaflet_draw_two=True)) == ("Cy", "red", 4, 1)

    def test_a_penalty_still_takes_action_blocks(self):
        assert len(play("two-hands", "R1", "GS", "GR", leaflet_draw_two=True).fouls) == 1


@pytest.mark.parametrize("lines", [["RS", "GS"], ["RR", "GR"], ["RD", "R1", "R2", "GD"]])
def test_match_symbols(lines):
    assert (len(play(*lines).fouls), len(play(*lines, match_symbols=True).fouls)) == (1, 0)


def test_match_symbols_does_not_let_a_draw_two_be_passed_on():
    assert fouls(play("RD", "GD", match_symbols=True)) == [("mismatch", "Bo")]


@pytest.mark.parametrize(("players", "next_up"), [(2, "Ann"), (3, "Cy"), (4, "Di")])
def test_reverse_skips_with_two_players_only(players, next_up):
    assert play("RR", players=players, reverse_skips=True).state.turn.player == next_up


@pytest.mark.parametrize("lines", [["G2", "R1"], ["pull 30a", "R1"], ["R1", "not-restored 5a"]])
def test_foul_penalty_costs_a_draw_of_two(lines):
    game = play("R3", *lines, foul_penalty=True)
    assert owed(game) == ("Bo", None, None, 2)
    assert owed(go_on(game, "B1", "B2")) == ("Cy", "red", 1, 1)


def test_foul_penalty_spares_an_early_layer():
    assert owed(play("R3", "pull 1a 32a", "move 32a 31b", foul_penalty=True)) == ("Cy", "red", 1, 1)


def test_gentle_two_hands_is_announced_and_costs_nothing():
    game = play("two-hands", "R3", gentle=True)
    assert (fouls(game), owed(game)) == ([("two_hands", "Ann")], ("Bo", "red", 3, 1))


def test_gentle_can_be_for_one_player():
    game = play("two-hands", "R3", "two-hands", "R1", gentle_players=("ANN",))
    assert owed(game) == ("Bo", None, None, 2)
