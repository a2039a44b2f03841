"""Runs the overhead camera on a thread of its own, so that nothing it does can hold up the game."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import inf

from stacko_pi.announcers.status import Phase
from stacko_pi.devices.cameras.camera import Camera, CameraError, Frame
from stacko_pi.runtime.live import IDLE_SECONDS, MISSTAMPED_SECONDS, RETRY_SECONDS
from stacko_pi.runtime.overhead import STALE_SECONDS
from stacko_pi.runtime.rig import Rig
from stacko_pi.vision.evidence import OverheadAdvice

FAILURE_SECONDS = 5.0
"""The rest after a fault of our own, which keeps the journal from filling with it."""
STOP_SECONDS = 10.0
"""Longer than any source's time-out, and shorter than the service's."""

logger = logging.getLogger(__name__)


class OverheadFeed:
    """The camera hands over only its newest frame, so those that come while one is being watched are dropped."""

    def __init__(self, rig: Rig, camera: Camera, clock: Callable[[], float] = time.monotonic) -> None:
        self._rig, self._camera, self._clock = rig, camera, clock
        self._t = -inf
        self._bumps = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        """It closes the camera when it ends."""
        stopping = threading.Event()
        thread = threading.Thread(target=self._run, args=[stopping], name="overhead", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join(STOP_SECONDS)

    def step(self) -> float:
        """Watches one frame, and says how many seconds to rest."""
        view = self._rig.overhead
        try:
            frame = self._camera.read()
        except CameraError as error:
            view.trouble = str(error)
            return RETRY_SECONDS
        if frame is None:
            return RETRY_SECONDS
        view.trouble, now = None, self._clock()
        t = min(frame.t, now) if abs(frame.t - now) < MISSTAMPED_SECONDS else now
        if t > max(self._t, now - STALE_SECONDS):
            self._t = t
            self._rig.see_above(Frame(frame.image, t))
        self._mind_focus()
        return IDLE_SECONDS if view.is_still else 0.0

    def _run(self, stopping: threading.Event) -> None:
        rest = 0.0
        with closing(self._camera):
            while not stopping.wait(rest):
                try:
                    rest = self.step()
                except Exception:
                    logger.exception("The overhead view failed, and the game goes on without it.")
                    rest = FAILURE_SECONDS

    def _mind_focus(self) -> None:
        """It is being aimed between games. The cameras themselves keep from hunting."""
        if (newest := self._rig.overhead.newest) and self._rig.table.snapshot.phase not in (
            Phase.PLAYING,
            Phase.PAUSED,
        ):
            if OverheadAdvice.NO_TOWER in newest.sight.advice or newest.sight.bumps != self._bumps:
                self._camera.refocus()
            self._bumps = newest.sight.bumps
