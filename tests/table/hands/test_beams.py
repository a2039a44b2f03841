"""Two beams make a doubtful camera sure, and never a camera that sees a gap or one arm."""

from dataclasses import replace

import pytest

from stacko_pi.table.hands.model import TwoHandsModel
from stacko_pi.vision.evidence import OverheadSight, Touch
from tests.table.hands.test_model import GUARDING, WORKING, hand

LEFT, DOUBTFUL = replace(WORKING, side=-1.0), hand(0.5, 0, 1.0)
LIKELY, UNLIKELY = Touch(0.99, 0.7, 0.95), Touch(0.99, 0.35, 0.95)


def held(hands, touch=LIKELY, broken_for=1.0, above=None, last=None, fps=15):
    model = TwoHandsModel(0.6)
    for frame in range(-2 * fps, 1):
        t = frame / fps
        sight = above and OverheadSight(t, (0, 0), 40, above, touch=touch)
        seen = last if last and t > -0.3 else (hands, touch)
        chance = model.weigh(t, *seen, sight, t > -broken_for)
    return chance.held


def test_a_hand_that_may_be_in_front_of_the_tower_is_on_it_if_both_beams_are_broken():
    assert 0.5 < held((LEFT, DOUBTFUL), broken_for=0) < 0.9 < held((LEFT, DOUBTFUL))


@pytest.mark.parametrize(
    "evidence",
    [
        pytest.param({"hands": (LEFT, DOUBTFUL), "broken_for": 0.5}, id="too brief"),
        pytest.param({"hands": (WORKING, DOUBTFUL)}, id="one side"),
        pytest.param({"hands": (LEFT, GUARDING), "touch": UNLIKELY}, id="a gap"),
        pytest.param({"hands": (LEFT, DOUBTFUL), "last": ((LEFT, GUARDING), UNLIKELY)}, id="let go"),
        pytest.param({"hands": (LEFT, DOUBTFUL), "fps": 1}, id="too few frames"),
    ],
)
def test_broken_beams_are_not_enough(evidence):
    assert held(**evidence) < 0.9


def test_they_add_nothing_to_a_view_from_above():
    hands = LEFT, hand(0.3, 0, 2.0)
    assert held(hands, above=hands) == pytest.approx(held(hands, broken_for=0, above=hands), abs=0.05)
