"""The overhead view behind one call: a frame goes in, and the hands at the tower come out.

It needs no calibration. The detector finds the tower's top, whose width gives the scale of everything else,
and the hands are sought on the ring round it.
"""

from dataclasses import replace

import cv2
import numpy as np

from stacko_pi.pictures import Array, Image
from stacko_pi.vision.evidence import UNTOUCHED, Hand, OverheadAdvice, OverheadSight, Touch
from stacko_pi.vision.hands.clear_table import ClearTable
from stacko_pi.vision.hands.closeup import CloseUp
from stacko_pi.vision.hands.detector import HandDetector, TowerTop
from stacko_pi.vision.hands.motion import relit, share_changed
from stacko_pi.vision.hands.ring import RingNetwork
from stacko_pi.vision.hands.touch import TouchNetwork
from stacko_pi.vision.hands.tracker import Found, HandTracker
from stacko_pi.vision.hands.tracks import HandTrack
from stacko_pi.vision.hands.tuning import AIMING
from stacko_pi.vision.reading.crops import Window, shrunk

ZONE, TOP = np.s_[24:-24, 24:-24], np.s_[50:-50, 50:-50]


class OverheadWatcher:
    def __init__(self) -> None:
        self._tracker, self._detector, self._ring = HandTracker(ZONE), HandDetector(), RingNetwork()
        self._touches, self._closeup = TouchNetwork("above"), CloseUp("above")
        self._table: ClearTable | None = None
        self._window: Window | None = None
        self._tower: TowerTop | None = None
        """In frame pixels. It is remembered while lost, so that a jump can be told."""
        self._top = np.zeros((AIMING.side, AIMING.side, 3), np.uint8)[TOP]
        """How it looked when it was last seen."""
        self._scene: tuple[float, Image] = -np.inf, self._top
        """The whole frame then, and its time."""
        self._seen_at = self._searched_at = self._followed_at = self._doubted_at = -np.inf
        self._bumps = 0
        self._shape: tuple[int, ...] = ()

    def see(self, image: Image, t: float) -> OverheadSight:
        scale = min(1.0, AIMING.largest_frame / max(image.shape))
        image = shrunk(image, scale)
        if image.shape != self._shape:  # Another camera, or a phone that has been turned.
            self._bumps += self._tower is not None
            self._shape, self._tower, self._table, self._seen_at = image.shape, None, None, -np.inf
        if blindness := _blindness(image):
            return OverheadSight(t, advice=(blindness,), bumps=self._bumps)
        if t - self._seen_at > AIMING.lost_after and t - self._searched_at >= AIMING.search_every:
            self._search(image, t)
        if self._window and t - self._followed_at >= AIMING.follow_every:
            self._follow(self._window, image, t)
        if not (self._window and self._tower) or t - self._seen_at > AIMING.lost_after:
            return OverheadSight(t, advice=(OverheadAdvice.NO_TOWER,), bumps=self._bumps)
        touch, tracks = self._track(self._window, self._tower, image, t), self._tracker.near
        if t - self._doubted_at <= AIMING.follow_every:
            touch, tracks = UNTOUCHED, []
        hands = tuple(
            _evidence(track, self._window, self._tower, scale) for track in tracks if not track.is_lying_about
        )
        x, y = (self._tower.position / scale).tolist()
        advice = _advice(self._tower, image)
        return OverheadSight(t, (x, y), self._tower.width / scale, hands, advice, self._bumps, touch)

    def _search(self, image: Image, t: float) -> None:
        """Only aims the window. The tower counts as found once it is seen there, close up."""
        self._searched_at = t
        whole = _window_on(np.array(image.shape[1::-1]) / 2, 1.25 * AIMING.side / max(image.shape), AIMING.side + 32)
        if (top := self._detector(whole.cut(image)).tower()).sure > AIMING.found / 2:
            self._aim(_in_frame(top, whole))

    def _track(self, window: Window, tower: TowerTop, image: Image, t: float) -> Touch:
        table = self._table = self._table or ClearTable(image, tower, t)
        picture = window.cut(image)

        def detect() -> Found:
            maps, place = (
                self._ring(*table.rings(image, tower)),
                (window.inside(tower.position), tower.width * window.scale),
            )
            hands = self._closeup(maps.hands(*place), picture, table.through(window), lambda _: place[0])
            return hands, maps.skin(AIMING.side, *place)

        self._tracker.update(picture, t, detect)
        is_busy = self._tracker.is_anyone_about(t)
        table.learn(image, t, is_clear=not is_busy)
        return self._touches.update(picture, t, is_busy, lambda: table.through(window))

    def _follow(self, window: Window, image: Image, t: float) -> None:
        self._followed_at, picture = t, window.cut(image)
        if t - self._seen_at < AIMING.unchanged_for and share_changed(picture[TOP], self._top) < AIMING.changed:
            return
        if (top := self._detector(picture).tower()).sure < AIMING.found:
            return
        top, last = _in_frame(top, window), self._tower
        if last and np.hypot(*(top.position - last.position)) > AIMING.jump * last.width:
            if _stood_there(top, self._scene[1], image):  # A cup, say. So the camera has not moved, nor the tower.
                self._seen_at = min(t, self._scene[0] + AIMING.outshone_for)
                return
            self._doubted_at = t
            # One picture may have mistaken a block in hand for it.
            if t - self._seen_at < AIMING.unchanged_for + AIMING.settling:
                return
            self._bumps, self._table = self._bumps + 1, None
        elif last:
            top = replace(top, position=0.5 * (top.position + last.position), width=0.2 * top.width + 0.8 * last.width)
        self._tower, self._top, self._scene, self._seen_at = top, picture[TOP], (t, image), t
        off_centre = np.hypot(*(window.inside(top.position) - AIMING.side / 2)) / AIMING.tower_width
        off_size = 2 * abs(np.log(top.width * window.scale / AIMING.tower_width))
        # A step cannot be measured across a move of the window, so a small correction waits until the hands have left.
        if max(off_centre, off_size) > AIMING.slack * (3 if self._tracker.near else 1):
            self._aim(top)

    def _aim(self, top: TowerTop) -> None:
        window = _window_on(top.position, AIMING.tower_width / top.width, AIMING.side)
        shift = window.inside(top.position) - (self._window or window).inside(top.position)
        self._tracker.move_window(shift)
        self._touches.move_window(shift)
        self._window = window


def _window_on(middle: Array, scale: float, side: int) -> Window:
    return Window(np.column_stack([np.eye(2) * scale, side / 2 - middle * scale]), (side, side))


def _in_frame(top: TowerTop, window: Window) -> TowerTop:
    return TowerTop(window.outside(top.position), top.width / window.scale, top.sure)


def _stood_there(thing: TowerTop, earlier: Image, image: Image) -> bool:
    window = _window_on(thing.position, AIMING.tower_width / thing.width, round(AIMING.tower_width))
    now = window.cut(image)
    return share_changed(now, relit(window.cut(earlier), now, AIMING.shaded)) < AIMING.replaced


def _evidence(track: HandTrack, window: Window, tower: TowerTop, scale: float) -> Hand:
    position = window.outside(track.position)
    (x, y), across = (position / scale).tolist(), float(position[0] - tower.position[0]) / tower.width
    bearing = float(np.degrees(np.arctan2(track.owner[1], track.owner[0])) % 360)
    return Hand(track.verdict, (x, y), across, bearing if np.hypot(*track.owner) > AIMING.owned else None, track.cues)


def _blindness(image: Image) -> OverheadAdvice | None:
    sample = np.ascontiguousarray(image[::12, ::12])
    if cv2.meanStdDev(sample)[1].max() < AIMING.flattest:
        return OverheadAdvice.COVERED
    return OverheadAdvice.TOO_DARK if np.count_nonzero(sample > AIMING.darkest) < 0.003 * sample.size else None


def _advice(tower: TowerTop, image: Image) -> tuple[OverheadAdvice, ...]:
    size = np.array(image.shape[1::-1])
    if size.min() / 2 < AIMING.elbow_room * tower.width:
        return (OverheadAdvice.RAISE,)
    if min(*tower.position, *(size - tower.position)) < 0.8 * AIMING.elbow_room * tower.width:
        return (OverheadAdvice.CENTRE,)
    return (OverheadAdvice.LOWER,) if tower.width < AIMING.smallest_tower else ()
