"""Judges touch from the side, on a close-up of one hand and the tower beside it."""

import cv2
import numpy as np

from stacko_pi.pictures import Array, Image
from stacko_pi.vision.hands.change import looks_and_change
from stacko_pi.vision.networks import Network, softmax
from stacko_pi.vision.reading.crops import HAND_SIZE

SIZE = (80, 64)
AXIS = 24
"""The column of the tower's axis. A hand on the left is mirrored, so that every hand is to the right of it."""
CONTACT = slice(0, 3)
_X, _Y = np.arange(SIZE[0], dtype=np.float32), np.arange(SIZE[1], dtype=np.float32)[:, None]


def close_up(picture: Image, position: Array) -> Image:
    """From the window round the tower."""
    mirror = 1.0 if position[0] >= HAND_SIZE[0] / 2 else -1.0
    warp = np.array([(mirror, 0, AXIS - mirror * HAND_SIZE[0] / 2), (0, 1, SIZE[1] / 2 - round(position[1]))])
    return cv2.warpAffine(picture, warp, SIZE, flags=cv2.INTER_NEAREST)


def close_up_input(picture: Image, background: Image, position: Array) -> Array:
    """The last two planes say which hand is meant, and how high it is."""
    across, down = _from_foot(position)
    mark = np.exp(-((_X - AXIS - abs(across)) ** 2) / 128) * np.exp(-((_Y - SIZE[1] / 2) ** 2) / 128)
    height = np.broadcast_to((_Y - SIZE[1] / 2 + down) / 50 + 1, mark.shape)
    return np.concatenate([looks_and_change(picture, background), [2 * mark, height]])


class CloseUpNetwork:
    def __init__(self) -> None:
        self._network = Network("close-up")

    def __call__(self, picture: Image, background: Image, positions: list[Array]) -> Array:
        """For each hand, the odds that it touches the tower, hovers by it, or is clear of it."""
        batch = [close_up_input(close_up(picture, at), close_up(background, at), at) for at in positions]
        return softmax(self._network(np.array(batch))[:, CONTACT, 0, 0])


def _from_foot(position: Array) -> tuple[float, float]:
    return float(position[0]) - HAND_SIZE[0] / 2, float(position[1]) - 0.87 * HAND_SIZE[1]
