import math

import cv2
import numpy as np
import pytest

from hardware.generate import optics


def project(view, distance, points):
    """Rows from the picture's middle, by OpenCV's pinhole, of points given as (nearer than the middle, height)."""
    focal = view.pixels / 2 / math.tan(math.radians(view.degrees) / 2)
    in_camera = np.array([(0, optics.LENS_HEIGHT - height, distance - nearer) for nearer, height in points], float)
    pixels, _ = cv2.projectPoints(in_camera, np.zeros(3), np.zeros(3), np.diag([focal, focal, 1.0]), None)
    return pixels.reshape(-1, 2)[:, 1]


def fits(view, distance):
    return abs(project(view, distance, [(53, 0), (53, 30 * 15 + 50)])).max() <= view.pixels / 2


def block_pixels(view, distance):
    bottom, top = project(view, distance, [(0, 0), (0, 15)])
    return bottom - top


@pytest.mark.parametrize("camera", optics.CAMERAS, ids=lambda camera: camera.name)
def test_the_advised_distance_holds_thirty_layers_large_enough_to_read(camera):
    view = camera.sideways
    assert fits(view, view.best)
    assert block_pixels(view, view.best) >= 20


@pytest.mark.parametrize("camera", optics.CAMERAS, ids=lambda camera: camera.name)
def test_each_range_ends_where_the_tower_is_cut_off_or_too_small(camera):
    for view in (camera.sideways, camera.upright):
        assert fits(view, view.nearest + 1)
        assert not fits(view, view.nearest - 1)
        assert block_pixels(view, view.farthest) == pytest.approx(20)
