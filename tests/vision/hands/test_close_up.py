import numpy as np

from stacko_pi.vision.hands.close_up import close_up
from stacko_pi.vision.reading.crops import HAND_SIZE


def test_a_hand_on_the_left_is_shown_as_its_mirror_image_on_the_right():
    picture = np.random.default_rng(1).integers(1, 255, (*HAND_SIZE[::-1], 3), np.uint8)
    mirrored = np.ascontiguousarray(np.roll(picture[:, ::-1], 1, 1))
    left, right = close_up(picture, np.array([30, 70])), close_up(mirrored, np.array([HAND_SIZE[0] - 30, 70]))
    assert left.all()
    assert np.array_equal(left, right)
