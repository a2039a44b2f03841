"""Tells a fallen tower from one that is merely out of sight."""

import cv2
import numpy as np

from stacko_pi.pictures import Array, Image
from stacko_pi.vision.arms import Arms, changed, relit
from stacko_pi.vision.crops import cut_ends
from stacko_pi.vision.look import Look
from stacko_pi.vision.namer import Namer

TOP_BLOCKS = 8


def has_fallen(image: Image, last: Look, scene_then: Image, arms: Arms, namer: Namer) -> bool:
    """The room looks as it did, no arm is in the way, and where the highest blocks were there is nothing."""
    assert arms.window is not None
    top: Array = np.array([glimpse.corners for _, glimpse in sorted(last.blocks.items())[-TOP_BLOCKS:]])
    if arms.cover(top.mean(1)).mean() > 0.25:
        return False
    room = (arms.window.mask(last.lattice.outline()) == 0) & scene_then.any(2)
    different = changed(arms.picture, relit(scene_then, arms.picture, most=1.5)) > 0
    if (
        not room.any()
        or different[room].mean() > 0.5
        or cv2.meanStdDev(arms.picture, mask=room.astype(np.uint8))[1].max() < 4
    ):
        return False
    namings = namer(cut_ends(image, top))
    return sum(naming.block > 0.5 for naming in namings) <= 1 and sum(naming.gap > 0.5 for naming in namings) >= 4
