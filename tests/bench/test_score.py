import pytest

from stacko_pi.bench.score import Score, bounds


def stacked(t, block="R1"):
    return {"event": "stacked", "block": block, "from": "3a", "to": "16a", "t": t}


def test_a_call_in_time_is_right_and_has_a_delay():
    score = Score.of([([stacked(10)], [stacked(10.4)])])
    assert score.is_flawless
    assert score.delay(0.5) == pytest.approx(0.4)


@pytest.mark.parametrize("call", [stacked(9.5), stacked(14.5), stacked(10.4, "R?")])
def test_a_call_too_early_too_late_or_in_doubt_is_both_a_miss_and_false(call):
    score = Score.of([([stacked(10)], [call])])
    assert (len(score.right), len(score.missed), len(score.false)) == (0, 1, 1)


def test_a_foul_against_the_wrong_player_is_false():
    deed = {"event": "foul", "kind": "two_hands", "player": "Ann", "t": 5}
    assert len(Score.of([([deed], [deed | {"player": "Bo"}])]).where(event="foul").false) == 1


def test_bounds_are_wilsons():
    assert bounds(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert bounds(600, 600) == pytest.approx((0.9936, 1), abs=1e-4)


def test_a_real_foul_against_the_wrong_player_is_told_apart_from_an_invented_one():
    deed = {"event": "foul", "kind": "two_hands", "player": "Ann", "t": 5}
    score = Score.of([([deed], [deed | {"player": "Bo"}, deed | {"t": 30}])])
    assert (len(score.false), score.misattributed) == (2, 1)
