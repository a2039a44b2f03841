"""A USB camera, through OpenCV, which reaches the focus control that libcamera does not."""

import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import cv2

from stacko_pi.devices.camera import STALL_SECONDS, CameraError, CameraMissing, Frame
from stacko_pi.settings.sections import CameraSettings

SIZE = (1600, 900)
FOCUS_SECONDS = 3.0
FIRST_FRAME_SECONDS = 5.0
BY_ID = Path("/dev/v4l/by-id")
"""Lists USB cameras alone. On a Pi, /dev/video0 is as likely to be a decoder."""


class UsbCamera:
    """A thread drains the driver's queue, so that `read` never gets a frame that has been waiting in it."""

    live = True

    def __init__(self, settings: CameraSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self._device = _find(settings.device)
        self._capture = cv2.VideoCapture(self._device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise CameraError(
                f"The USB camera {self._device} would not open. Stop any program that is using it, "
                "and check that this user is in the video group."
            )
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # USB 2 is too slow for raw frames.
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._clock = clock
        self._interval = 1 / settings.fps
        self._patience = FIRST_FRAME_SECONDS
        self._focus_until = clock() + FOCUS_SECONDS
        self._newest: queue.Queue[Frame] = queue.Queue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, name="usb-camera", daemon=True)
        self._thread.start()

    def __str__(self) -> str:
        return f"USB camera {self._device}"

    def read(self) -> Frame:
        try:
            frame = self._newest.get(block=self._thread.is_alive(), timeout=self._patience)
        except queue.Empty:
            raise CameraError("The USB camera is sending no pictures. Unplug it and plug it in again.") from None
        self._patience = STALL_SECONDS
        return frame

    def refocus(self) -> None:
        if self._clock() > self._focus_until + 2 * FOCUS_SECONDS:
            self._focus_until = self._clock() + FOCUS_SECONDS

    def close(self) -> None:
        self._closing.set()
        self._thread.join(STALL_SECONDS)  # If it is stuck in the driver, it lets go of the camera when it returns.

    def _drain(self) -> None:
        with suppress(cv2.error):  # Then `read` finds no frame, and says so.
            self._take_frames()
        self._capture.release()

    def _take_frames(self) -> None:
        due, focusing = float("-inf"), None
        while not self._closing.is_set() and self._capture.grab():
            t = self._clock()
            if focusing != (t < self._focus_until):
                focusing = t < self._focus_until
                self._capture.set(cv2.CAP_PROP_AUTOFOCUS, int(focusing))
            if t < due:
                continue  # Decoding is the cost, so frames above the wanted rate are left packed.
            due = max(due + self._interval, t + self._interval / 2)
            decoded, image = self._capture.retrieve()
            if decoded:
                with suppress(queue.Empty):
                    self._newest.get_nowait()
                self._newest.put(Frame(image, t))


def _find(device: str) -> str | int:
    if sys.platform != "linux":
        return int(device) if device.isdecimal() else 0
    if not device:
        path = min(BY_ID.glob("*-video-index0"), default=None)
    else:
        path = Path(f"/dev/video{device}" if device.isdecimal() else device)
    if path is None or not path.exists():
        raise CameraMissing(
            f"No USB camera was found{f' at {path}' if path else ''}. Plug it in, or set camera.device."
        )
    return str(path)
