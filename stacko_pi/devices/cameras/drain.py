"""Keeps an OpenCV capture's queue empty, so that its reader never gets a frame that has been waiting in it."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress

import cv2

from stacko_pi.devices.cameras.camera import STALL_SECONDS, Frame

FIRST_FRAME_SECONDS = 5.0


class Drain:
    """From now on the capture belongs to its thread, on which `on_grab` is told the time of every frame."""

    def __init__(
        self,
        capture: cv2.VideoCapture,
        fps: int,
        clock: Callable[[], float],
        on_grab: Callable[[float], None] = lambda _: None,
        on_frame: Callable[[Frame], None] = lambda _: None,
    ) -> None:
        self._capture, self._interval, self._clock, self._on_grab = capture, 1 / fps, clock, on_grab
        self._on_frame, self._patience = on_frame, FIRST_FRAME_SECONDS
        self._newest: queue.Queue[Frame | None] = queue.Queue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="drain", daemon=True)
        self._thread.start()

    def newest(self) -> Frame | None:
        """None if the frames have stopped."""
        try:
            frame = self._newest.get(block=self._thread.is_alive(), timeout=self._patience)
        except queue.Empty:
            return None
        self._patience = STALL_SECONDS
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(STALL_SECONDS)  # If it is stuck in the driver, it lets go of the camera when it returns.

    def _run(self) -> None:
        with suppress(cv2.error):  # Then the reader finds no frame, and says so.
            self._take_frames()
        self._capture.release()
        self._newest.put(None)

    def _take_frames(self) -> None:
        due = float("-inf")
        while not self._closing.is_set() and self._capture.grab():
            self._on_grab(t := self._clock())
            if t < due:
                continue  # Decoding is the cost, so frames above the wanted rate are left packed.
            due = max(due + self._interval, t + self._interval / 2)
            decoded, image = self._capture.retrieve()
            if decoded:
                self._on_frame(Frame(image, t))
                with suppress(queue.Empty):
                    self._newest.get_nowait()
                self._newest.put(Frame(image, t))
