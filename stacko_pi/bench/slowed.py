"""Our estimate of a Pi 4 with both cameras: a core for each thread, and all work ten times slower."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from time import process_time
from typing import Generic, TypeVar

from stacko_pi.bench.kits import KITS, OVERHEAD, Kit
from stacko_pi.pictures import Image
from stacko_pi.runtime.overhead import STALE_SECONDS
from stacko_pi.sim.game import FPS, SimGame
from stacko_pi.vision.evidence import OverheadSight
from stacko_pi.vision.hands.overhead import OverheadWatcher
from stacko_pi.vision.watcher import Watcher

SLOWDOWN = 10
T = TypeVar("T")


class SlowCore:
    """A worker that does its job at once, and owns up to it only when a slow core would have finished."""

    def __init__(self) -> None:
        self.now = self.free_at = self.spent = 0.0

    def submit(self, work: Callable[[], T], /) -> "_SlowJob[T]":
        start = process_time()
        value = work()
        self.spent += (seconds := process_time() - start)
        self.free_at = max(self.free_at, self.now) + SLOWDOWN * seconds
        return _SlowJob(self, value, self.free_at)


@dataclass(frozen=True)
class _SlowJob(Generic[T]):
    core: SlowCore
    value: T
    ready_at: float

    def done(self) -> bool:
        return self.core.now >= self.ready_at

    def result(self) -> T:
        return self.value


class SlowedPi:
    """Each camera's thread takes the newest frame whenever it is free, and is heard when it has finished."""

    def __init__(self, game: SimGame) -> None:
        self._reader, self._above_core = SlowCore(), SlowCore()
        self._eyes, self._overhead = Watcher(worker=self._reader), OverheadWatcher()
        self.kit = Kit(KITS[OVERHEAD], game, self._eyes)
        self.frames = self.overhead_frames = 0
        self._free_at = 0.0
        self._above: list[_SlowJob[OverheadSight]] = []

    def offer(self, image: Image, from_above: Image, near: Mapping[str, bool], t: float) -> None:
        self._above_core.now = t
        if self._above_core.free_at < t + 1 / FPS:
            self._above = [*self._above[-3:], self._above_core.submit(lambda: self._overhead.see(from_above, t))]
            self.overhead_frames += 1
        if self._free_at < t + 1 / FPS:
            self._step(image, near, t)
            self.frames += 1

    def _step(self, image: Image, near: Mapping[str, bool], t: float) -> None:
        began = self._reader.now = self._above_core.now = max(self._free_at, t)
        start, spent = process_time(), self._reader.spent
        above = next(
            (job.value for job in reversed(self._above) if job.done() and t - job.value.t < STALE_SECONDS), None
        )
        known = len(self.kit.calls)
        self.kit.see(replace(self._eyes.see(image, t), above=above), near, {}, t)
        self._free_at = began + SLOWDOWN * (process_time() - start - (self._reader.spent - spent))
        for call in self.kit.calls[known:]:
            call["t"] = self._free_at
        if not self.kit.calls:  # Players wait for the lamps, so finding the tower costs the game no time.
            self._free_at = self._reader.free_at = t
