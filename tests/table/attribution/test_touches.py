import pytest

from stacko_pi.table.attribution.touches import Touches
from stacko_pi.vision.evidence import Touch
from tests.table.scripted import HOVERING


@pytest.mark.parametrize(("between", "is_new"), [(0.1, True), (0.9, False)], ids=["after a pause", "never left"])
def test_a_new_touch_is_told_from_the_movers_though_a_hand_lies_by_the_tower(between, is_new):
    touches = Touches()
    touches.let_go(0)
    for frame in range(30):
        touches.update(frame / 15, [HOVERING], Touch(between if 5 < frame < 20 else 0.9, 0, 0))
    assert touches.touched_by(2) is is_new
