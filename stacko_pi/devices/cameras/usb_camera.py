"""A USB camera, through OpenCV, which reaches the focus control that libcamera does not."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from stacko_pi.devices.cameras.camera import CameraError, CameraMissing, Frame
from stacko_pi.devices.cameras.claims import Claim
from stacko_pi.devices.cameras.controls.usb_exposure import UsbExposure
from stacko_pi.devices.cameras.drain import Drain
from stacko_pi.messages.language import _
from stacko_pi.settings.sections import CameraSettings

SIZES, OVERHEAD_SIZE = ((1600, 900), (1920, 1080), (1280, 720)), (640, 480)
"""A webcam gives its nearest size, which may be 4:3 and so see less of a tall tower. These are asked for in turn."""
FOCUS_SECONDS = 3.0
BY_ID = Path("/dev/v4l/by-id")
"""Lists USB cameras alone. On a Pi, /dev/video0 is as likely to be a decoder."""


class UsbCamera:
    live = True

    def __init__(
        self, settings: CameraSettings, clock: Callable[[], float] = time.monotonic, claim: Claim | None = None
    ) -> None:
        claim = claim or Claim(settings)
        if (device := claim.take("usb", _find)) is None:
            if not settings.device:
                raise CameraMissing(_("No USB camera was found. Plug it in."))
            place = _path(settings.device)
            raise CameraMissing(f"No USB camera was found at {place}. Plug it in, or set {claim.section}.device.")
        self._device = device
        self._capture = (
            cv2.VideoCapture(device, cv2.CAP_V4L2)
            if sys.platform == "linux"
            else cv2.VideoCapture(int(device), cv2.CAP_ANY)
        )
        if not self._capture.isOpened():
            raise CameraError(
                f"The USB camera {self._device} would not open. Stop any program that is using it, "
                "and check that this user is in the video group."
            )
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # USB 2 is too slow for raw frames.
        for width, height in (*SIZES, SIZES[0]) if claim.is_side else (OVERHEAD_SIZE,):
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            across, down = map(self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
            if across > 1.5 * down >= 1.5 * SIZES[-1][1]:
                break
        self._clock = clock
        self._focus_until = clock() + FOCUS_SECONDS
        self._is_focusing: bool | None = None
        self._drain = Drain(self._capture, settings.fps, clock, self._steer_focus, UsbExposure(self._capture).update)

    def __str__(self) -> str:
        return f"USB camera {self._device}"

    def read(self) -> Frame:
        if (frame := self._drain.newest()) is None:
            raise CameraError(_("The USB camera is sending no pictures. Unplug it and plug it in again."))
        return frame

    def refocus(self) -> None:
        if self._clock() > self._focus_until + 2 * FOCUS_SECONDS:
            self._focus_until = self._clock() + FOCUS_SECONDS

    def close(self) -> None:
        self._drain.close()

    def _steer_focus(self, t: float) -> None:
        if self._is_focusing != (t < self._focus_until):
            self._is_focusing = t < self._focus_until
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, int(self._is_focusing))


def _find(device: str) -> list[str]:
    if sys.platform != "linux":
        return [device] if device.isdecimal() else ["0", "1"]
    paths = [_path(device)] if device else sorted(BY_ID.glob("*-video-index0"))
    return [str(path) for path in paths if path.exists()]


def _path(device: str) -> Path:
    return Path(f"/dev/video{device}" if device.isdecimal() else device)
