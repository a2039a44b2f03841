"""OpenCV's V4L2 capture needs a kernel driver, so here a webcam stands in for it."""

import queue
from contextlib import closing

import cv2
import numpy as np
import pytest

from stacko_pi.devices.cameras import drain, usb_camera
from stacko_pi.devices.cameras.camera import CameraError, CameraMissing
from stacko_pi.devices.cameras.connecting import connect
from stacko_pi.devices.cameras.usb_camera import UsbCamera
from stacko_pi.settings.sections import CameraSettings


class Webcam:
    """Sends 30 frames a second, each filled with its own number."""

    def __init__(self):
        self.frames = self.decoded = 0
        self.opens, self.released = True, False
        self.autofocus, self.exposure, self.asked = [], [], {}
        self.sizes, self.level = [(640, 480), (1600, 1200), (1280, 720)], None
        self._sent, self._idle = queue.Queue(), queue.Queue()

    def __call__(self, path, backend):
        self.path = path
        return self

    def clock(self):
        return self.frames / 30

    def send(self, frames):
        """Returns when the camera's thread has dealt with them all."""
        for each in [True] * frames + ["idle"]:
            self._sent.put(each)
        self._idle.get(timeout=30)

    def unplug(self):
        self._sent.put(False)

    def isOpened(self):
        return self.opens

    def set(self, control, value):
        self.asked[control] = value
        if control == cv2.CAP_PROP_AUTO_EXPOSURE:
            self.exposure.append((round(self.clock()), value))
        if control == cv2.CAP_PROP_AUTOFOCUS:
            self.autofocus.append((round(self.clock()), value))

    def get(self, control):
        wanted = np.array([self.asked[cv2.CAP_PROP_FRAME_WIDTH], self.asked[cv2.CAP_PROP_FRAME_HEIGHT]])
        return min(self.sizes, key=lambda size: np.abs(wanted - size).sum())[control == cv2.CAP_PROP_FRAME_HEIGHT]

    def grab(self):
        while (sent := self._sent.get(timeout=30)) == "idle":
            self._idle.put(True)
        self.frames += 1
        return sent

    def retrieve(self):
        self.decoded += 1
        if self.level:
            return True, (self.level() * np.linspace(0.5, 1, 48).reshape(4, 4, 3)).astype(np.uint8)
        return True, np.full((2, 2, 3), self.frames % 256, np.uint8)

    def release(self):
        self.released = True


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    for name in ("usb-Cam-video-index1", "usb-Cam-video-index0"):
        (tmp_path / name).touch()
    monkeypatch.setattr(usb_camera, "BY_ID", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", webcam := Webcam())
    return webcam


@pytest.fixture
def camera(webcam):
    with closing(UsbCamera(CameraSettings("usb"), webcam.clock)) as camera:
        yield camera
        webcam.unplug()
    assert webcam.released


def test_gives_the_newest_frame_and_decodes_only_the_wanted_rate(webcam, camera):
    webcam.send(60)
    frame = camera.read()
    assert frame.image[0, 0, 0] >= 59
    assert frame.t == frame.image[0, 0, 0] / 30
    assert webcam.decoded == pytest.approx(30, abs=1)


def test_focuses_at_first_and_on_request_but_does_not_hunt(webcam, camera):
    for _ in range(3):
        webcam.send(150)
        camera.refocus()
    assert webcam.autofocus == [(0, 1), (3, 0), (10, 1), (13, 0)]


def test_a_stall_is_reported(webcam, camera, monkeypatch):
    monkeypatch.setattr(drain, "STALL_SECONDS", 0)
    webcam.send(1)
    camera.read()
    with pytest.raises(CameraError, match="no pictures"):
        camera.read()
    monkeypatch.setattr(drain, "STALL_SECONDS", 30)


def test_with_no_pi_camera_the_usb_one_is_taken(webcam):
    with closing(connect(CameraSettings())) as camera:
        webcam.unplug()
    assert isinstance(camera, UsbCamera)
    assert webcam.path.endswith("index0")


def test_a_number_means_a_usb_camera_and_never_part_of_a_pi_cameras_id():
    with pytest.raises(CameraMissing, match=r"^No USB camera was found at /dev/video88000"):
        connect(CameraSettings("auto", "88000"))


def test_one_that_will_not_open_gets_its_fix(webcam):
    webcam.opens = False
    with pytest.raises(CameraError, match="video group"):
        connect(CameraSettings("usb"))


def test_a_webcam_whose_nearest_size_is_four_to_three_is_asked_for_a_wide_one(webcam, camera):
    assert webcam.get(cv2.CAP_PROP_FRAME_WIDTH) == 1280


def test_exposure_is_held_until_a_lamp_is_switched(webcam, camera):
    for level in (100, 100, 200):
        webcam.level = lambda level=level: level
        webcam.send(150)
    assert webcam.exposure == [(0, 3), (3, 1), (11, 3), (14, 1)]


def test_a_webcam_whose_picture_jumps_when_it_is_held_is_left_automatic(webcam, camera):
    webcam.level = lambda: 40 if webcam.asked.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1 else 150
    webcam.send(900)
    assert [mode for _, mode in webcam.exposure] == [3, 1, 3, 1, 3]
