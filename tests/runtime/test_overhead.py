"""The overhead camera in a live game: its feed on a virtual clock, and what the table is told."""

import threading
from types import SimpleNamespace

import pytest

from stacko_pi.devices.cameras.camera import CameraError, Frame
from stacko_pi.devices.cameras.connecting import Reconnecting
from stacko_pi.runtime.live import IDLE_SECONDS
from stacko_pi.runtime.overhead import MOST_WAITING
from stacko_pi.runtime.overhead_feed import OverheadFeed
from stacko_pi.vision.evidence import OverheadAdvice
from tests.runtime.above import FAR, FROM_ABOVE, NEAR
from tests.runtime.rigged import RiggedScene
from tests.table.scripted import names

BLIND = (OverheadAdvice.NO_PICTURE,)


class Filmed(RiggedScene):
    """The feed gets one turn before each side frame."""

    def __init__(self):
        super().__init__(settings='[overhead]\nsource = "usb"')
        self.failure, self.late, self.refocused, self.sights = None, 0.0, 0, []
        self.view = self.rig.overhead
        self.rig.on_frame.append(lambda image, sight: self.sights.append(sight))
        lens = SimpleNamespace(read=self._read, refocus=self._refocus, close=lambda: None)
        self.feed = OverheadFeed(self.rig, Reconnecting(lambda: lens, lambda: self.t), lambda: self.t)

    def _step(self):
        self.rest = self.feed.step()
        super()._step()

    def _read(self):
        if self.failure:
            raise CameraError(self.failure)
        return Frame(FROM_ABOVE, self.t - self.late)

    def _refocus(self):
        self.refocused += 1


@pytest.fixture
def scene():
    with Filmed() as scene:
        yield scene.begin()


def test_with_no_such_camera_a_sight_says_nothing_of_it():
    with RiggedScene() as scene:
        assert scene.rig.step(FROM_ABOVE, 1.0).above is None
        assert scene.rig.step(FROM_ABOVE, 2.0, Frame(FROM_ABOVE, 2.0)).above.t == 2.0


def test_unplugged_with_two_hands_in_view_it_does_not_go_on_showing_them(scene):
    scene.overhead.hands, scene.overhead.bumps = (NEAR, FAR), 3
    scene.run()
    scene.failure, scene.overhead.hands, unplugged_at = "Plug it in.", (), scene.t
    scene.run(1)
    assert max(sight.t for sight in scene.sights if sight.above.hands) - unplugged_at == pytest.approx(0.5, abs=0.05)
    assert (scene.sights[-1].above.advice, scene.sights[-1].above.bumps, scene.view.notice) == (BLIND, 3, None)
    assert names(scene.play("R1")) == ["stacked", "turn"]
    assert scene.view.notice == "The overhead camera is sending no picture. Play goes on from the side view."
    assert scene.view.advice == ("Plug it in.",)
    scene.failure = None
    scene.run(2.1)
    assert (scene.sights[-1].above.t, scene.view.notice, scene.view.advice) == (scene.t, None, ())


@pytest.mark.parametrize(("late", "age"), [(0.3, 0.3), (0.8, None), (1e6, 0), (-1e6, 0), (-1, 0)])
def test_late_frames_are_dropped_and_absurd_stamps_are_not_believed(scene, late, age):
    scene.late = late
    scene.run(2)
    above = scene.sights[-1].above
    assert (None if above.advice == BLIND else round(scene.t - above.t, 3)) == age


def test_a_covered_lens_is_mentioned_once_it_has_lasted(scene):
    changes = []
    scene.view.on_change.append(lambda: changes.append(scene.view.notice))
    for seconds, advice in [(2, (OverheadAdvice.COVERED,)), (1, ()), (9, (OverheadAdvice.COVERED,)), (1, ())]:
        scene.overhead.advice = advice
        scene.run(seconds)
    assert changes == ["The overhead camera is covered. Play goes on from the side view.", None]


def test_both_views_rest_only_while_neither_sees_a_hand(scene):
    scene.watcher.still = True
    scene.run(0.2)
    assert (scene.sights[-1].still, scene.rest) == (True, IDLE_SECONDS)
    scene.overhead.hands = (NEAR,)
    scene.run(0.2)
    assert (scene.sights[-1].still, scene.rest) == (False, 0)


def test_frames_do_not_pile_up_while_the_side_camera_is_stalled(scene):
    for _ in range(100):
        scene.t += 0.05
        scene.feed.step()
    assert len(scene.view.catch_up(scene.t)) == MOST_WAITING
    assert scene.view.newest is None


def test_it_looks_for_focus_between_games_only(scene):
    scene.overhead.advice = (OverheadAdvice.NO_TOWER,)
    scene.run(1)
    assert scene.refocused == 0
    scene.topple()
    scene.run()
    assert scene.refocused == 1


def test_side_frames_do_not_wait_for_an_overhead_frame_that_is_being_watched():
    began, may_end, closed = threading.Event(), threading.Event(), threading.Event()
    with RiggedScene(settings='[overhead]\nsource = "usb"') as scene:
        scene.overhead.see = lambda image, t: (began.set(), may_end.wait(30))
        camera = SimpleNamespace(read=lambda: Frame(FROM_ABOVE, scene.t), close=closed.set)
        with OverheadFeed(scene.rig, camera, lambda: scene.t).running():
            assert began.wait(30)
            assert names(scene.begin().play("R1")) == ["stacked", "turn"]
            may_end.set()
        assert closed.is_set()
