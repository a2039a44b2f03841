"""One hand in a strip, and whether it reaches the tower."""

import numpy as np
import pytest

from stacko_pi.referee.tower import Slot
from stacko_pi.sim.players.gestures import Hand
from stacko_pi.sim.stage import Stage
from stacko_pi.vision.hands.closeup import AXIS, CloseUp, strip
from stacko_pi.vision.hands.detector import Detection
from stacko_pi.vision.hands.overhead import OverheadWatcher

ROOM = np.full((144, 112, 3), 120, np.uint8)
AT_THE_TOWER, CLEAR = np.array((0.5, 0.4, 0.1)), np.array((0, 0.1, 0.9))


@pytest.mark.parametrize("hand", [(86, 70), (26, 70), (56, 40), (38, 94)])
def test_a_hand_lies_to_the_right_of_the_tower_wherever_it_comes_from(hand):
    affine = strip(np.array((56.0, 70)), np.array(hand))
    assert affine @ (*hand, 1) == pytest.approx((AXIS + 30, 32))


@pytest.mark.parametrize("column", [26, 86])
def test_from_the_side_up_stays_up(column):
    assert strip(np.array((56.0, 70)), np.array((column, 70))) @ (column, 60, 1) == pytest.approx((AXIS + 30, 22))


@pytest.mark.parametrize(
    ("contacts", "posed"),
    [
        ([AT_THE_TOWER, CLEAR], [False, False]),
        ([AT_THE_TOWER, CLEAR, AT_THE_TOWER], [True, False, True]),
        ([AT_THE_TOWER] * 4, [True, True, True, False]),
    ],
)
def test_only_the_surest_few_get_one_and_a_lone_hand_costs_nothing(contacts, posed):
    hands = [Detection(np.array((20.0 * n, 70)), 0.9 - n / 10, each, 0, np.ones(2)) for n, each in enumerate(contacts)]
    judged = CloseUp("side")(hands, ROOM, ROOM, lambda hand: np.array((56, hand[1])))
    assert [hand.pose is not None for hand in judged] == posed


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_from_above_a_hand_that_guards_is_told_from_one_that_leans(seed):
    weaker = []
    for gap in (55, -2):
        stage, overhead = Stage(seed, above=(320, 240)), OverheadWatcher()
        hand = Hand(stage.world, stage.seat(2)[0], True, 1).grasp(Slot(9, 1))
        hand.other(1).approach(gap, "flat")
        sight = [overhead.see(stage.frame_above(t), t) for t in np.arange(0, 2.6, 0.2)][-1]
        weaker.append(sorted(each.cues.pose.touching for each in sight.hands if each.cues.pose)[-2])
    assert weaker[0] < 0.5 < weaker[1]
