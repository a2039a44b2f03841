"""What the ring and the close-up are shown of each moment, with the right answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan

import cv2
import numpy as np
from numpy.random import Generator

from calibration.training.hands.picture import CLEAR, TOUCHING
from calibration.training.hands.rendered import Camera, at_the_side, place_of
from calibration.training.touch.moments import Moment, Table
from stacko_pi.pictures import Array, Image
from stacko_pi.sim.model.chance import pick
from stacko_pi.sim.model.people import Arm, Part
from stacko_pi.sim.model.reach import from_tower
from stacko_pi.sim.model.view import View, heading
from stacko_pi.vision.hands.close_up import close_up
from stacko_pi.vision.hands.ring import unrolled
from stacko_pi.vision.reading.crops import HAND_SIZE, Window

WITHIN_REACH = 130.0
"""Millimetres. From above, a hand that is further from the tower is of no interest."""


@dataclass(frozen=True)
class Ring:
    picture: Image
    background: Image
    skin: Image
    hands: Array
    """A row a hand: its direction in radians, the log of its distance, its contact, and its owner's direction."""
    paired: float


@dataclass(frozen=True)
class CloseUp:
    picture: Image
    background: Image
    position: Array
    contact: int
    fingertip: Array
    """The nearest, in hundreds of millimetres: out from the tower's axis, away from the camera, and its gap."""


def rings(seed: Sequence[int]) -> list[Ring]:
    table = Table(rng := np.random.default_rng(seed))
    view = View.overhead(rng, pick(rng, ((320, 240), (320, 240), (352, 198))))
    view = replace(view, focal=view.focal * rng.uniform(0.8, 1.3))
    top = np.array([*table.build.drift[table.layers, :2], table.tall])
    width = float(table.build.blocks.size[0] * view.focal / view.depth(top))
    return [_ring(rng, moment, view, view.project(top), width, table.tall) for moment in table.moments(view)]


def close_ups(seed: Sequence[int]) -> list[CloseUp]:
    table = Table(rng := np.random.default_rng(seed))
    camera = at_the_side(rng, table.build, table.layers)
    shift = [(0, 0, (HAND_SIZE[0] - camera.window.size[0]) / 2), (0, 0, 0)]
    camera = replace(camera, window=Window(camera.window.affine + shift, HAND_SIZE))
    return [each for moment in table.moments(camera.view) for each in _close_ups(rng, moment, camera, table.tall)]


def _ring(rng: Generator, moment: Moment, view: View, middle: Array, width: float, tall: float) -> Ring:
    middle, width = middle + rng.normal(0, pick(rng, (0.04, 0.04, 0.1)) * width, 2), width * rng.normal(1, 0.06)
    hands = []
    for arm, contact in moment.poses:
        if _nearest(arm, tall)[1] < WITHIN_REACH:
            place = complex(*(view.project(arm.limbs.ends[:4, 1].mean(0)) - middle)) / width
            owner = complex(*view.axes[:2] @ heading(arm.person.bearing))
            hands.append((np.angle(place), np.log(abs(place) + 0.02), contact, np.angle(owner)))
    contacts = np.array([contact for _, contact in moment.poses[-2:]])
    paired = 0.0 if (contacts > TOUCHING).any() else nan if np.isnan(contacts).any() else 1.0
    skin = (np.stack(moment.parts) == Part.HAND).any(0).astype(np.uint8) * np.uint8(255)
    picture, background, skin = (unrolled(each, middle, width) for each in (moment.image, moment.background, skin))
    return Ring(picture, background, skin, np.array(hands).reshape(-1, 4), paired)


def _close_ups(rng: Generator, moment: Moment, camera: Camera, tall: float) -> list[CloseUp]:
    window = replace(camera.window, affine=camera.window.affine + np.c_[np.zeros((2, 2)), rng.normal(0, 0.8, 2)])
    camera, frame = replace(camera, window=window), camera.frame.view(np.uint8)
    picture, background = (window.cut(cv2.copyTo(each, frame)) for each in (moment.image, moment.background))
    hands = [
        (np.array(place) + rng.normal(0, 2, 2), contact, *_nearest(arm, tall))
        for parts, (arm, contact) in zip(moment.parts, moment.poses, strict=True)
        if (place := place_of(camera, parts * frame, moment.depth, arm))
    ]
    mistake = rng.uniform((25, 15), (87, 130))  # The detector also marks faces, elbows and cups.
    if rng.random() < 0.2 and all(np.hypot(*(hand[0] - mistake)) > 20 for hand in hands):
        hands.append((mistake, CLEAR, np.full(3, nan), nan))
    made = []
    for at, contact, tip, gap in hands:
        is_dull = contact == CLEAR and abs(at[0] - HAND_SIZE[0] / 2) > 35 and rng.random() < 0.8
        if not (np.isnan(contact) or is_dull) and (at > 0).all() and (at < HAND_SIZE).all():
            out = camera.view.axes[0] @ tip * np.sign(at[0] - HAND_SIZE[0] / 2)
            away = tip[:2] @ camera.view.axes[2, :2]
            fingertip = np.clip(np.array([out, away, gap], np.float32) / 100, -1.5, 1.5)
            made.append(CloseUp(close_up(picture, at), close_up(background, at), at, int(contact), fingertip))
    return made


def _nearest(arm: Arm, tall: float) -> tuple[Array, float]:
    """The joint that is nearest to the tower, and its gap."""
    hand = arm.limbs.hand
    gaps = (from_tower(hand.ends, tall) - hand.radii).ravel()
    return hand.ends.reshape(-1, 3)[gaps.argmin()], float(gaps.min())
