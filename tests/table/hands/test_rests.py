"""Hand rests: the veto, who is playing, and Spare hand down, with real sensors and children."""

from collections import Counter

import pytest

from stacko_pi.announcers.status import Fault
from stacko_pi.referee.events import Over
from stacko_pi.referee.layers import available
from stacko_pi.referee.tower import Slot
from stacko_pi.vision.sight import LeftOut
from tests.table.evenings import with_rests
from tests.table.family import SPARE_HAND_DOWN, Family
from tests.table.scripted import HOVERING, LEFT, RIGHT, Scene, calls

ANN, BO, CY = range(3)
CHIRP, FOUL = "warning two_hands Ann", "foul two_hands Ann"
FOR_EVER = 1000


@pytest.fixture
def family():
    """Everyone has had a move, and Ann is up."""
    return Family(SPARE_HAND_DOWN).go_round()


@pytest.fixture
def either_up():
    """Ann is up if she pays her penalty, and Bo if she does not."""
    family = Family(SPARE_HAND_DOWN + "play_on = true").go_round()
    family.move(ANN, seconds=5, covers=[(0, 0.5), (2.5, 5.4)])
    assert family.snapshot.game.seats_up >= {ANN, BO}
    return family


def fouls(events):
    return [call for call in calls(events) if call.startswith("foul")]


class TestFitting:
    def test_wired_rests_are_shown_and_one_in_a_file_stands_for_all(self):
        wired, filed = Scene("[rests]\nrest1 = 7\nrest2 = 8"), Scene()
        for scene in (wired, filed):
            scene.sense(rest2=True)
            scene.run()
        assert (wired.snapshot.rests, wired.snapshot.status.covered) == ({"rest1": False, "rest2": True}, {1})
        assert list(filed.snapshot.rests.values()) == [False, True, False, False]

    def test_the_rule_does_nothing_without_rests(self):
        assert calls(Scene(SPARE_HAND_DOWN).begin().run(5, LEFT)) == []

    @pytest.mark.parametrize("settings", ["", SPARE_HAND_DOWN + '[hands]\nmode = "off"'])
    def test_an_empty_rest_is_no_foul_without_the_rule(self, settings):
        assert calls(Family(settings).go_round().move(ANN, covers=[])) == []


class TestVeto:
    @pytest.mark.parametrize(("mode", "expected"), [("both", []), ("sensors", []), ("camera", [FOUL])])
    def test_a_covered_rest_proves_one_hand(self, mode, expected):
        scene = Scene(f'[hands]\nmode = "{mode}"').begin()
        scene.sense(rest1=True, left=True, right=True)
        assert calls(scene.run(3, LEFT, RIGHT)) == expected

    def test_a_cup_on_another_rest_does_not(self):
        family = Family()
        family.cover(ANN, 0, FOR_EVER)
        family.move(ANN)
        assert calls(family.run(2, LEFT, RIGHT)) == ["foul two_hands Bo"]


class TestSpareHandDown:
    def test_a_chirp_and_then_the_foul_come_on_time(self, family):
        touched = family.t + 1 / 15
        chirp, foul, *_ = family.run(3, LEFT)
        assert calls([chirp, foul]) == [CHIRP, FOUL]
        assert (chirp.t - touched, foul.t - touched) == pytest.approx((0.6, 1.2), abs=0.07)

    @pytest.mark.parametrize(
        ("covers", "expected"),
        [
            ([(0.3, 3.9)], []),
            ([(0, 1), (1.05, 1.1), (1.2, 2), (2.4, 3.9)], []),
            ([(0, 1), (2, 3.9)], [CHIRP]),
            ([(0, 0.2), (1.2, 1.3), (2.3, 3.9)], [CHIRP, CHIRP]),
        ],
        ids=["late", "bouncing and lifted", "changing hands", "and back again"],
    )
    def test_fair_play_is_no_foul(self, family, covers, expected):
        assert calls(family.move(ANN, covers=covers)) == expected

    def test_a_lingering_hand_is_not_the_next_players(self, family):
        family.touch(ANN, 3, 9)
        assert calls(family.move(ANN, lag=1, then=5)) == []

    def test_going_straight_back_in_a_forced_draw_is_fair(self, family):
        family.run(0.3, LEFT)
        family.press("uno")
        assert calls([call for _ in range(3) for call in family.move(ANN, lag=0.3, then=0.1)]) == []

    def test_a_pointing_finger_that_flickers_is_no_foul(self, family):
        for _ in range(4):
            family.touch(CY, 0, 3, seems=0.4)
            family.run(3.5)
        assert fouls(family.heard + family.move(ANN)) == []

    def test_a_cheat_hidden_behind_the_tower_for_a_while_is_caught(self, family):
        family.hide(1.1, 2.5)
        assert fouls(family.move(ANN, seconds=5, covers=[(0, 0.5), (3.3, 5.4)])) == [FOUL]

    def test_two_hands_that_mostly_seem_to_hover_count_once_the_rest_was_left_for_them(self, family):
        family.cover(ANN, 0, 0.5)
        family.run(0.5)
        heard = [
            call for _ in range(3) for call in family.run(0.3, LEFT, HOVERING) + family.run(0.7, HOVERING, HOVERING)
        ]
        assert calls(heard) == [CHIRP, FOUL]

    def test_camera_and_rest_call_one_uncovered_spell_once(self, family):
        family.touch(ANN, 0, 1.5)
        family.touch(ANN, 7, 9)
        assert fouls(family.move(ANN, seconds=12, covers=[(3, 3.2), (10, 12.4)])) == [FOUL]

    def test_someone_who_begins_to_lean_does_not_get_one_spell_called_twice(self):
        assert with_rests(1023)["false"] == 0

    def test_with_every_rest_empty_it_is_against_whoever_is_up_though_they_never_forgot_before(self):
        family = Family(SPARE_HAND_DOWN)
        for seat in (BO, CY):
            family.cover(seat, 0, 0.5)
        family.run(3)
        family.move(ANN, seconds=5, covers=[(0, 0.5), (2.5, 5.4)])
        family.move(ANN)
        assert fouls(family.move(ANN, covers=[])) == [FOUL]

    def test_a_second_spell_is_a_second_foul(self, family):
        assert fouls(family.move(ANN, seconds=9, covers=[(2, 4), (6, 9.4)])) == [FOUL, FOUL]

    def test_a_cheat_out_of_turn_is_named_by_the_rest_that_they_left(self, family):
        assert fouls(family.move(BO, seconds=5, covers=[(0, 1), (3, 5.4)]))[0] == "foul two_hands Bo"

    @pytest.mark.parametrize("covers", [[(0, 0.3)], [(2.5, 5.4)]], ids=["before", "after"])
    def test_a_cup_on_another_rest_does_not_hide_a_cheat(self, covers):
        family = Family(SPARE_HAND_DOWN)
        family.cover(BO, 0, FOR_EVER)
        assert fouls(family.go_round().move(ANN, seconds=5, covers=covers)) == [FOUL]

    @pytest.mark.parametrize("brush", [(1.6, 1.7), (1.2, 2.1)])
    def test_nor_does_a_sleeve_that_brushes_one(self, family, brush):
        family.cover(BO, *brush)
        assert fouls(family.move(ANN, seconds=6, covers=[(0, 1), (2.8, 6.4)])) == [FOUL]

    def test_nor_one_that_brushes_as_long_as_the_cheat_had_used_their_own(self, family):
        family.cover(BO, 1, 1.9)
        assert fouls(family.move(ANN, seconds=6, covers=[(0, 0.9), (4.5, 6.4)])) == [FOUL]

    def test_a_brushed_rest_does_not_take_the_blame_when_either_may_be_up(self, either_up):
        either_up.cover(ANN, 2.1, 2.5)
        assert fouls(either_up.move(BO, seconds=8, covers=[(0, 2), (5, 8.4)])) == ["foul two_hands Bo"]

    def test_nor_does_one_that_was_left_well_before(self, either_up):
        either_up.cover(ANN, 0, 1.5)
        either_up.run(3)
        assert fouls(either_up.move(BO, seconds=6, covers=[(0, 0.3), (3, 6.4)])) == ["foul two_hands Bo"]

    def test_a_cup_on_one_rest_does_not_take_the_move_from_another_who_may_be_up(self):
        family = Family(SPARE_HAND_DOWN + "play_on = true").go_round()
        family.cover(BO, 0, FOR_EVER)
        family.go_round()
        family.move(ANN, seconds=5, covers=[(0, 0.5), (2.5, 5.4)])
        assert family.snapshot.game.seats_up >= {ANN, BO}
        family.move(ANN)
        assert family.named[-1] == ANN

    def test_two_hands_at_the_tower_may_be_a_cup_owners_and_a_siblings(self, family):
        family.cover(CY, -5, FOR_EVER)
        family.move(ANN)
        family.touch(ANN, 0, 3, seems=0)
        assert fouls(family.move(CY, covers=[])) == []

    def test_pushing_a_block_back_in_is_not_the_next_players_touch(self, family):
        family.watcher.changes.append(LeftOut(Slot(2, 0), sure=True))
        family.touch(ANN, 5.5, 8)
        assert fouls(family.move(ANN, covers=[(0, 7.5)], then=6)) == ["foul not_restored Ann"]

    def test_nor_if_a_sleeve_has_brushed_the_next_players_rest(self, family):
        family.touch(ANN, 5.5, 7.3)
        family.cover(BO, 5.2, 5.8)
        family.touch(BO, 8.3, 12)
        family.cover(BO, 8.6, 12)
        assert fouls(family.move(ANN, covers=[(0, 7.5)], then=8)) == []

    def test_on_a_first_move_the_call_waits_until_the_rest_is_known_to_work(self):
        family = Family(SPARE_HAND_DOWN)
        began = family.t
        heard = family.move(ANN, seconds=5, covers=[(2.5, 5.4)])
        assert (calls(heard), heard[1].t - began) == ([CHIRP, FOUL], pytest.approx(2.5, abs=0.1))


class TestWho:
    def test_the_one_covered_rest_names_the_mover(self, family):
        assert calls(family.move(CY)) == ["foul out_of_turn Cy"]
        assert family.named == [ANN, BO, CY, CY]

    def test_so_does_one_that_was_left_for_most_of_the_move(self, family):
        family.move(ANN, seconds=6, covers=[(0, 0.4), (4.6, 6.4)], lag=0.2)
        assert family.named[-1] == ANN

    def test_the_next_player_getting_ready_is_not_the_mover(self, family):
        family.cover(BO, 3.3, 8)
        family.move(ANN, lag=1)
        assert family.named[-1] == ANN

    @pytest.mark.parametrize("brush", [(1, 1.1), (1, 1.9)])
    def test_a_sleeve_does_not_hide_which_of_two_is_playing(self, either_up, brush):
        either_up.cover(ANN, *brush)
        either_up.move(BO)
        assert either_up.named[-1] == BO

    def test_a_hand_that_stays_down_between_moves_names_its_owner(self):
        family = Family(SPARE_HAND_DOWN + "play_on = true").go_round()
        family.move(ANN, seconds=5, covers=[(0, 0.5), (2.5, 12)])
        family.move(ANN, covers=[])
        assert family.named[-2:] == [ANN, ANN]

    def test_one_doubtful_move_is_no_sign_of_sharing_a_rest(self, family):
        family.cover(ANN, 0, 0.3)
        family.move(BO)
        family.go_round()
        assert family.named[-4] is None
        assert None not in family.named[-3:]

    def test_the_last_mover_who_comes_straight_back_is_out_of_turn(self, family):
        family.move(ANN, covers=[(0.2, 4.6)], then=1)
        assert calls(family.move(ANN)) == ["foul out_of_turn Ann"]

    def test_a_hand_that_lingered_from_the_last_move_is_no_rival(self):
        family = Family(SPARE_HAND_DOWN + "play_on = true").go_round()
        family.move(ANN, seconds=5, covers=[(0, 0.5), (2.5, 9)], then=4)
        family.move(BO)
        assert family.named[-1] == BO

    def test_a_slip_in_the_first_round_is_not_taken_for_sharing_for_long(self):
        family = Family(SPARE_HAND_DOWN + "play_on = true", players=2)
        for seat in (ANN, ANN, BO, ANN, BO):
            family.move(seat)
        assert family.named[-2:] == [ANN, BO]

    def test_a_cup_does_not_hide_who_is_playing(self, family):
        family.cover(CY, 0, FOR_EVER)
        family.go_round()
        assert calls(family.move(BO)) == ["foul out_of_turn Bo"]

    @pytest.mark.parametrize(("covers", "named"), [(None, ANN), ([(0, 0.3)], None)])
    def test_someone_who_leans_on_theirs_is_not_accused(self, covers, named):
        family = Family().go_round()
        family.cover(CY, 0, 6)
        assert (calls(family.move(ANN, covers=covers)), family.named[-1]) == ([], named)

    def test_two_players_may_share_one(self):
        family = Family(SPARE_HAND_DOWN)
        for seat in (ANN, BO, CY) * 3:
            family.move(seat, rest=CY if seat == CY else ANN)
        assert (calls(family.heard), family.named[-3:]) == ([], [ANN, BO, CY])
        assert not family.snapshot.game.log[-1].turn_unsure

    @pytest.mark.parametrize(("rest", "named"), [(4, None), (ANN, 4)], ids=["with none", "borrowing"])
    def test_there_may_be_more_players_than_rests(self, rest, named):
        family = Family(SPARE_HAND_DOWN, players=5)
        for seat in [*range(5)] * 2:
            family.move(seat, rest=rest if seat == 4 else seat)
        assert (calls(family.heard), family.named[-4:]) == ([], [1, 2, 3, named])

    def test_a_slip_that_was_not_seen_is_not_blamed_on_the_next_player(self, family):
        family.cover(ANN, 0, 4)
        for seat in (BO, CY, ANN):
            family.move(seat)
        assert (calls(family.heard), family.named[4:], family.up) == ([], [CY, ANN], BO)

    def test_two_hands_that_are_likelier_anothers_earn_the_player_who_is_up_only_a_chirp(self):
        family = Family(players=2).go_round()
        family.cover(BO, 0, 1.2)
        family.touch(BO, 0, 2.4)
        family.touch(BO, 1.2, 2.4)
        assert calls(family.run(3)) == [CHIRP]

    def test_rests_that_nobody_uses_name_nobody_and_raise_no_doubt(self):
        family = Family("rules.play_on = true")
        family.move(ANN, covers=[])
        family.press("uno")
        for _ in range(8):
            family.move(family.up, covers=[])
        pulls = [seen for seen in family.snapshot.game.log if seen.name == "pull"]
        assert {(pull.by, pull.turn_unsure) for pull in pulls} == {(None, False)}

    def test_a_move_that_the_rests_miss_is_a_doubt_if_either_of_two_may_have_made_it(self, either_up):
        either_up.move(BO, covers=[])
        assert either_up.snapshot.game.log[-1].turn_unsure

    def test_a_doubt_outlasts_one_players_forced_draw(self, family):
        for seat in (BO, CY):
            family.cover(seat, 0.2, 3.9)
        family.move(CY, covers=[])
        family.move(BO)
        family.press("uno")
        for seat in (BO, BO, CY, ANN):
            family.move(seat)
        assert [seen.turn_unsure for seen in family.snapshot.game.log if seen.name == "pull"][-2:] == [True, False]

    def test_while_in_doubt_a_fair_clue_names_a_player_who_is_not_up(self):
        family = Family().go_round()
        for seat in (BO, CY):
            family.cover(seat, 0.2, 3.9)
        family.move(CY, covers=[])
        family.cover(BO, 2, 3.5)
        assert (family.up, calls(family.move(CY)), family.named[-1]) == (BO, [], CY)

    def test_no_mismatch_is_called_while_it_is_in_doubt_who_stacked_what(self, family):
        for seat in (BO, CY):
            family.cover(seat, 0.2, 3.9)
        family.move(CY, covers=[])
        debt, tower = family.snapshot.game.state.debt, family.watcher.tower
        wrong = next(tower[slot] for slot in available(tower) if slot.column != 1 and not debt.may_take(tower[slot]))
        assert calls(family.move(BO, str(wrong))) == []

    @pytest.mark.parametrize(("touched", "over"), [(2, Over("Cy", "Bo")), (0.3, Over("Cy", "Ann"))])
    def test_a_fall_is_put_down_to_the_covered_rest_unless_the_touch_had_just_begun(self, family, touched, over):
        family.cover(BO, 0, 3)
        family.touch(BO, 2 - touched, 3)
        family.run(2)
        family.watcher.topple(family.t)
        assert family.run()[-1] == over

    def test_a_rest_gives_away_a_touch_that_the_side_view_missed(self, family):
        family.cover(ANN, 0, 4)
        family.run(3)
        family.watcher.topple(family.t)
        assert family.run() == [Over("Cy", "Ann")]


class TestFaultyRests:
    def test_a_dead_one_accuses_nobody_and_is_reported(self):
        family = Family(SPARE_HAND_DOWN, players=2)
        for _ in range(3):
            family.move(ANN, covers=[])
            family.move(BO)
        assert set(calls(family.heard)) == {CHIRP}
        assert "Hand rest 1 feels no hand" in family.snapshot.faults[Fault.SENSOR]
        family.move(ANN)
        assert family.snapshot.faults == {}

    def test_one_that_dies_in_mid_game_costs_one_call_at_most(self, family):
        for _ in range(9):
            family.move(family.up, covers=[] if family.up == ANN else None)
        assert fouls(family.heard) == [FOUL]

    def test_one_that_comes_unplugged_reads_as_covered_and_is_reported(self, family):
        family.cover(BO, 0, FOR_EVER)
        family.go_round().run(180, fps=1)
        assert calls(family.heard) == []
        assert "Hand rest 2 has been covered for minutes" in family.snapshot.faults[Fault.SENSOR]


def test_games_with_every_nuisance_have_no_false_call():
    score = sum(map(with_rests, range(6)), Counter())
    assert (score["false"], score["right_player"]) == (0, score["moves"])
    assert score["caught"] >= 0.9 * score["fouls"] > 0
