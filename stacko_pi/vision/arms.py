"""The cheap pass over every frame: what moved, where the arms are, and which hands touch the tower."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from stacko_pi.pictures import Array, Image
from stacko_pi.vision.crops import HAND_SIZE, Window, hand_input
from stacko_pi.vision.lattice import Lattice
from stacko_pi.vision.networks import STRIDE, Network, cell_centres, peaks, sigmoid, softmax
from stacko_pi.vision.sightings import Contact, Hand

HAND_AT_LEAST, CLEAR_HAND = 0.3, 0.45
TOUCHING_AT_LEAST = 0.6
SAME_HAND = 14
"""Window pixels that a hand can move between frames and still be itself."""
IDLE_INTERVAL = 0.19
BACKGROUND_SECONDS, ARM_SECONDS = 1.0, 25.0
"""How long the scene takes to become background, and how long whatever seems to be an arm takes."""


@dataclass(frozen=True, eq=False)
class _Track:
    position: Array
    strength: float
    contact: Array
    """The odds that it touches, hovers, or is clear."""


def changed(picture: Image, other: Image) -> Array:
    """255 where two pictures differ by more than noise."""
    blue, green, red = cv2.split(cv2.absdiff(picture, other))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), 18, 255, cv2.THRESH_BINARY)[1]


def relit(background: Array, picture: Image, most: float = 8.0) -> Array:
    """The background under the picture's light."""
    before, now = background[2::6, 2::6].reshape(-1, 3), picture[2::6, 2::6].reshape(-1, 3)
    inside = before.max(1) > 0
    if not inside.any():
        return background
    gain = np.clip(np.median((now[inside] + 2.0) / (before[inside] + 2.0), 0), 1 / most, most)
    return cv2.transform(background, np.diag(gain))


class Arms:
    def __init__(self) -> None:
        self._network = Network("hands")
        self.window: Window | None = None
        self.picture = np.zeros((*HAND_SIZE[::-1], 3), np.uint8)
        self._background: Array | None = None
        self._tower = self._arms = self._hands = np.zeros(HAND_SIZE[::-1], np.float32)
        self._tracks: list[_Track] = []
        self._studied, self._studied_at = self.picture, -np.inf

    def aim(self, lattice: Lattice, image: Image) -> None:
        """Keeps the window on the tower, moving it only when the tower has moved in the picture."""
        window, anchors = Window.for_hands(lattice), np.stack([lattice.middle(0), lattice.middle(lattice.height)])
        if self.window is None or np.abs(self.window.inside(anchors) - window.inside(anchors)).max() > 3:
            old, self.window = self.picture, window
            self.picture, self._studied_at = window.cut(image), -np.inf
            fresh = self.picture.astype(np.float32)
            arms = cv2.dilate(self._arms, np.ones((9, 9), np.uint8))[..., None] > 0.3
            self._background = (
                fresh if self._background is None or not old.any() else np.where(arms, self._background, fresh)
            )
        self._tower = self.window.mask(lattice.outline())

    def see(self, image: Image, t: float) -> float:
        """Returns the share of the window that moved."""
        assert self.window is not None
        before, self.picture = self.picture, self.window.cut(image)
        elapsed = t - self._studied_at
        if self._tracks or elapsed > IDLE_INTERVAL:
            if elapsed > 1 or cv2.countNonZero(changed(self.picture, self._studied)) > 6:
                self._study(min(elapsed, 1))
                self._studied, self._studied_at = self.picture, t
        return cv2.countNonZero(changed(self.picture, before)) / self._tower.size

    @property
    def hands(self) -> tuple[Hand, ...]:
        assert self.window is not None
        hands = []
        for track in self._tracks:
            touching, hovering, _ = track.contact
            if touching + hovering > 0.5:
                sure = touching > TOUCHING_AT_LEAST and track.strength > CLEAR_HAND
                x, y = self.window.outside(track.position).tolist()
                side = float(track.position[0] - HAND_SIZE[0] / 2) / max(1, cv2.boundingRect(self._tower)[2])
                hands.append(Hand(Contact.TOUCHING if sure else Contact.UNSURE, (x, y), side))
        return tuple(hands)

    def hand_at(self, outline: Array) -> bool:
        """Whether a hand touches this outline in the picture."""
        assert self.window is not None
        near = cv2.dilate(self.window.mask(outline), np.ones((5, 5), np.uint8))
        return bool(cv2.minMaxLoc(self._hands, near)[1] > 0.4)

    def cover(self, points: Array) -> Array:
        """The odds of an arm at each of these frame pixels."""
        assert self.window is not None
        x, y = np.clip(np.round(self.window.inside(points)), 0, np.array(HAND_SIZE) - 1).astype(int).T
        return np.asarray(self._arms[y, x])

    def _study(self, elapsed: float) -> None:
        assert self._background is not None
        background = relit(self._background, self.picture)
        maps = self._network(hand_input(self.picture, background, self._tower)[None])[0]
        heat, arms, hands = sigmoid(maps[:3])
        self._arms, self._hands = (cv2.resize(mask, None, fx=STRIDE, fy=STRIDE) for mask in (arms, hands))
        rows, columns = peaks(heat, HAND_AT_LEAST, reach=3)
        found = zip(cell_centres(rows, columns), heat[rows, columns], softmax(maps[3:, rows, columns].T), strict=True)
        self._tracks = [
            self._continued(_Track(position, float(strength), contact)) for position, strength, contact in found
        ]

        under_arm = cv2.dilate(self._arms, np.ones((7, 7), np.uint8)) > 0.2
        rate = np.where(
            under_arm, np.float32(elapsed / ARM_SECONDS), np.float32(min(0.5, elapsed / BACKGROUND_SECONDS))
        )
        self._background = cv2.blendLinear(self.picture.astype(np.float32), background, rate, 1 - rate)

    def _continued(self, track: _Track) -> _Track:
        for old in self._tracks:
            if np.linalg.norm(old.position - track.position) < SAME_HAND:
                return _Track(
                    track.position, (track.strength + old.strength) / 2, 0.6 * track.contact + 0.4 * old.contact
                )
        return track
