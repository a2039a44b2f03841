"""Follows each hand from picture to picture. It knows nothing of the detector, nor of which camera this is."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from stacko_pi.pictures import Array, Image
from stacko_pi.vision.evidence import Contact, Cues
from stacko_pi.vision.hands.detector import Detection
from stacko_pi.vision.hands.tuning import HOLDING, TRACKING

MM_A_PIXEL = 3.5


@dataclass(frozen=True, eq=False)
class HandTrack:
    seen: Detection
    seen_at: float
    contact: Array
    """The odds of touching, hovering and being clear, smoothed."""
    owner: Array
    anchor: Array
    """Where it last came to rest."""
    stirred_at: float
    travelled: float = 0.0
    drift: float = TRACKING.most_drift

    @property
    def position(self) -> Array:
        return self.seen.position

    @property
    def is_near(self) -> bool:
        return bool(self.contact[2] < TRACKING.near)

    @property
    def verdict(self) -> Contact:
        """What has never been seen to move may be a picture of a hand, or one that lies behind the tower."""
        is_hand = self.travelled > 0 or self.seen.sure * self.contact[0] > 0.6
        return Contact.TOUCHING if is_hand and self.contact[0] > TRACKING.touching else Contact.UNSURE

    @property
    def is_lying_about(self) -> bool:
        has_never_moved = self.travelled == 0 and self.seen_at - self.stirred_at >= HOLDING.pause
        return has_never_moved and self.verdict is Contact.UNSURE

    @property
    def cues(self) -> Cues:
        motion = self.drift * MM_A_PIXEL, self.seen_at - self.stirred_at, self.travelled * MM_A_PIXEL
        return Cues(self.seen.sure, float(self.seen.contact[0]), self.seen.paired, *motion)


class HandTracks:
    def __init__(self) -> None:
        self.present: list[HandTrack] = []
        self._missing: list[HandTrack] = []
        self._pictures: deque[tuple[float, Image]] = deque(maxlen=12)

    def move_window(self, shift: Array) -> None:
        """Everything in the window seems to move by this much."""
        self._pictures.clear()
        self.present, self._missing = (
            [_shifted(each, shift) for each in some] for some in (self.present, self._missing)
        )

    def update(self, found: Iterable[Detection], picture: Image, skin: Array, t: float) -> None:
        known = self.present + [track for track in self._missing if t - track.seen_at < _patience(track)]
        fresh = [HandTrack(each, t, each.contact, each.owner, each.position, t) for each in found]
        pairs = sorted((_apart(new, old), i, j) for i, new in enumerate(fresh) for j, old in enumerate(known))
        matches: dict[int, int] = {}
        for distance, i, j in pairs:
            if distance < TRACKING.same_hand and i not in matches and j not in matches.values():
                matches[i] = j
        tracks = [_carried_on(new, known[matches[i]]) if i in matches else new for i, new in enumerate(fresh)]
        earlier = next((old for then, old in reversed(self._pictures) if t - then >= TRACKING.drift_seconds), None)
        are_several = sum(track.is_near for track in tracks) > 1
        self.present = [
            replace(track, drift=drift(earlier, picture, skin, track.position))
            if earlier is not None and track.is_near and are_several
            else track
            for track in tracks
        ]
        self._missing = [old for j, old in enumerate(known) if j not in matches.values()]
        self._pictures.append((t, picture))


def drift(before: Image, now: Image, skin: Array, position: Array) -> float:
    """How far the hand here has moved, by least squares on its own pixels, allowing for a change of light."""
    x, y = np.round(position).astype(int)
    patch = np.s_[max(0, y - TRACKING.patch) : y + TRACKING.patch, max(0, x - TRACKING.patch) : x + TRACKING.patch]
    if len(inside := np.flatnonzero(skin[patch] > 0.4)) < 20:
        return TRACKING.most_drift
    old, new = (cv2.GaussianBlur(image[patch].astype(np.float32), (3, 3), 0) for image in (before, now))
    mean = (old + new) / 2
    slopes = [cv2.Sobel(mean, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1))]
    rows = np.array([*slopes, mean, new - old]).reshape(4, -1, 3).take(inside, 1).reshape(4, -1)
    terms, change = rows[:3], rows[3]
    fitted = np.linalg.solve(terms @ terms.T + np.eye(3), terms @ change)
    return min(TRACKING.most_drift, float(np.hypot(*fitted[:2])))


def _apart(one: HandTrack, other: HandTrack) -> float:
    return float(np.hypot(*(one.position - other.position)))


def _patience(track: HandTrack) -> float:
    return min(TRACKING.longest_memory, max(TRACKING.memory, track.seen_at - track.stirred_at))


def _shifted(track: HandTrack, shift: Array) -> HandTrack:
    return replace(track, seen=replace(track.seen, position=track.position + shift), anchor=track.anchor + shift)


def _carried_on(new: HandTrack, old: HandTrack) -> HandTrack:
    smoothed = replace(new, contact=0.6 * new.contact + 0.4 * old.contact, owner=0.5 * (new.owner + old.owner))
    if (step := float(np.hypot(*(new.position - old.anchor)))) > TRACKING.stir:
        return replace(smoothed, travelled=old.travelled + step)
    return replace(smoothed, anchor=old.anchor, stirred_at=old.stirred_at, travelled=old.travelled)
