"""What the two-hands model makes of plain evidence."""

import pytest

from stacko_pi.table.hands.features import features
from stacko_pi.table.hands.model import TwoHandsModel
from stacko_pi.vision.evidence import Contact, Cues, Hand, OverheadSight, Pose, Touch


def hand(touching, working, wander, bearing=None):
    cues = Cues(0.8, touching, 0.5, 0.5, 60, wander, 1.0, Pose(touching, max(touching, 0.6), working))
    return Hand(Contact.TOUCHING, (0, 0), 1.0, bearing, cues)


WORKING, LEANING, GUARDING, LYING = hand(0.97, 0.9, 3), hand(0.95, 0, 0.3), hand(0.1, 0, 4), hand(0.01, 0, 0)


def held(side, above=None, two=0.9):
    model, touch = TwoHandsModel(0.6), Touch(0.99, two, 0.95)
    for frame in range(15):
        sight = above and OverheadSight(frame / 15, (0, 0), 40, above, touch=touch)
        chance = model.weigh(frame / 15, side, touch, sight, False)
    return chance.held


@pytest.mark.parametrize("has_overhead", [False, True])
def test_a_still_hand_that_plainly_touches_is_a_foul_and_a_guard_is_not(has_overhead):
    leaning, guarding = (
        held(hands, hands if has_overhead else None) for hands in ((WORKING, LEANING), (WORKING, GUARDING))
    )
    assert guarding < 0.9 < leaning


def test_close_ups_are_heard_though_the_whole_window_is_doubtful():
    assert held((WORKING, LEANING), (WORKING, LEANING), two=0.25) > 0.5


def test_neither_their_order_nor_a_hand_that_lies_by_matters():
    touch = Touch(0.99, 0.9, 0.95)
    assert (
        features((LYING, WORKING, LEANING), touch, None, False) == features((LEANING, WORKING), touch, None, False)
    ).all()
