import cv2
import numpy as np
import pytest

from stacko_pi.vision.hands import ring
from stacko_pi.vision.hands.change import looks_and_change
from stacko_pi.vision.hands.clear_table import ClearTable
from stacko_pi.vision.hands.detector import TowerTop

MIDDLE, WIDTH = np.array([160.0, 120.0]), 24.0
TABLE = np.random.default_rng(1).integers(90, 110, (240, 320, 3), np.uint8)


def at(degrees, widths):
    return MIDDLE + widths * WIDTH * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def with_a_spot(degrees=90, widths=2, level=220):
    return cv2.circle(TABLE.copy(), at(degrees, widths).round().astype(int).tolist(), 4, (level,) * 3, -1)


@pytest.mark.parametrize(("degrees", "widths"), [(30, 1), (135, 2), (280, 4)])
def test_a_row_is_a_direction_and_a_column_a_distance(degrees, widths):
    row, column = np.argwhere(ring.unrolled(with_a_spot(degrees, widths), MIDDLE, WIDTH)[..., 0] > 160).mean(0) + 0.5
    assert 360 * row / ring.DIRECTIONS == pytest.approx(degrees, abs=2)
    assert ring.NEAREST * (ring.FARTHEST / ring.NEAREST) ** (column / ring.DISTANCES) == pytest.approx(widths, rel=0.06)


@pytest.mark.parametrize("sector", [0, 9, ring.SECTORS - 1])
def test_a_peak_is_one_hand_even_at_the_seam_and_its_owner_turns_with_it(sector):
    scores = np.zeros((ring.SKIN.stop, ring.SECTORS), np.float32)
    scores[ring.HEAT] = np.roll([3, 0, *[-9] * (ring.SECTORS - 3), 0], sector)
    scores[ring.DISTANCE], scores[ring.OWNER.start] = np.log(1.5), 1
    (hand,) = ring.RingMaps(scores).hands(MIDDLE, WIDTH)
    assert hand.position == pytest.approx(at(360 * (sector + 0.5) / ring.SECTORS, 1.5), abs=0.01)
    assert hand.owner == pytest.approx((hand.position - MIDDLE) / (1.5 * WIDTH), abs=0.01)


def test_a_brighter_lamp_is_no_change_but_a_dark_hand_on_a_dark_table_is():
    assert np.abs(looks_and_change(TABLE * 2, TABLE)[3:]).max() < 0.1
    assert looks_and_change(with_a_spot(level=60) // 4, TABLE // 4)[3:].min() < -1


@pytest.mark.parametrize(("is_clear", "is_learned"), [(True, True), (False, False)])
def test_a_cup_becomes_part_of_the_table_within_seconds_but_a_hand_at_the_tower_does_not(is_clear, is_learned):
    tower, picture = TowerTop(MIDDLE, WIDTH, 1), with_a_spot()
    table = ClearTable(TABLE, tower, 0)
    for frame in range(90):
        table.learn(picture, frame / 15, is_clear)
    difference = cv2.absdiff(*table.rings(picture, tower)).max()
    assert difference < 15 if is_learned else difference > 80
