"""The last half minute of play, in memory, from which a recording can be made after the event."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from math import inf

import cv2

from stacko_pi.announcers.status import Phase
from stacko_pi.devices.cameras.camera import Frame
from stacko_pi.devices.gpio.inputs import Motion, Press
from stacko_pi.history.recording import Recorder
from stacko_pi.pictures import Image
from stacko_pi.referee.events import Event, Foul, Over, Started
from stacko_pi.table.commands import Command, Restore, SetSeats
from stacko_pi.table.snapshot import Snapshot
from stacko_pi.vision.reading.profile import Profile
from stacko_pi.vision.sight import Sight

SECONDS, MOST_FRAMES = 33.0, 600
"""A little over half a minute, since a replay must begin where no hand is at the tower."""
AFTER_SECONDS = 3.0
JPEG_QUALITY = 85
MOST_UNPACKED = 8
"""Past this, frames are left out, so that the referee never waits."""


@dataclass(frozen=True)
class Kept:
    """One frame, and how things stood just before it."""

    t: float
    jpegs: Future[tuple[bytes, bytes]]
    above_t: float | None
    inputs: Sequence[Press | Motion]
    commands: Sequence[Command]
    snapshot: Snapshot
    levels: dict[str, Motion]
    profile: Profile | None
    is_calm: bool
    calls: list[Event] = field(default_factory=list)


class LastSeconds:
    def __init__(self) -> None:
        self.enabled = True
        self._frames: deque[Kept] = deque(maxlen=MOST_FRAMES)
        self._accusation: list[Kept] = []
        self._accused_at = -inf
        self._inputs: list[Press | Motion] = []
        self._commands: list[Command] = []
        self._levels: dict[str, Motion] = {}
        self._profile: Profile | None = None
        self._above: Frame | None = None
        self._packer = ThreadPoolExecutor(1, "last-seconds")

    def see(
        self, image: Image, sight: Sight, inputs: Sequence[Press | Motion], above: Frame | None, snapshot: Snapshot
    ) -> None:
        """Before the table does. Nothing is taken between games or in a pause."""
        self._levels = self._levels | {each.sensor: each for each in inputs if isinstance(each, Motion)}
        self._inputs += inputs
        is_aftermath = sight.t - self._accused_at <= AFTER_SECONDS
        if not self.enabled:
            self._frames.clear()
            self._accusation = []
        elif snapshot.game and (snapshot.phase is Phase.PLAYING or is_aftermath):
            if len(self._frames) >= MOST_UNPACKED and not self._frames[-MOST_UNPACKED].jpegs.done():
                return
            self._keep(image, sight, None if above is self._above else above, snapshot)
            self._above = above
            if is_aftermath:
                self._accusation = list(self._frames)
        else:
            self._inputs = []
            return
        self._inputs, self._commands = [], []

    def hear(self, event: Event) -> None:
        if isinstance(event, Started):
            self._frames.clear()
            self._accusation, self._commands, self._accused_at = [], [], -inf
        elif self._frames:
            self._frames[-1].calls.append(event)
            if isinstance(event, Foul | Over):
                self._accused_at = self._frames[-1].t

    def note_command(self, command: Command) -> None:
        if self._frames:
            self._commands.append(command)

    def note_profile(self, profile: Profile | None) -> None:
        self._profile = profile

    def stretches(self) -> list[list[Kept]]:
        """The newest, and the one that led to the last foul or fall, since an argument can outlast half a minute."""
        return [_from_calm(frames) for frames in (list(self._frames), self._accusation) if frames]

    def finish(self) -> None:
        self._packer.submit(lambda: None).result()

    def close(self) -> None:
        self._packer.shutdown()

    def _keep(self, image: Image, sight: Sight, above: Frame | None, snapshot: Snapshot) -> None:
        jpegs = self._packer.submit(lambda: (_jpeg(image), _jpeg(above.image) if above else b""))
        is_calm = not sight.hands and not sight.changes
        standing = snapshot, self._levels, self._profile, is_calm
        self._frames.append(Kept(sight.t, jpegs, above.t if above else None, self._inputs, self._commands, *standing))
        while sight.t - self._frames[0].t > SECONDS:
            self._frames.popleft()


def record(frames: Sequence[Kept], recorder: Recorder) -> None:
    """As an evening that resumes the game as it stood at the first frame."""
    first, game = frames[0], frames[0].snapshot.game
    assert game
    recorder.profile(first.profile)
    recorder.command(Restore(game.log, True, (0,) * len(game.state.players), game.start.rules))
    if any(bearing is not None for bearing in first.snapshot.seats):
        recorder.command(SetSeats(first.snapshot.seats))
    has_overhead = any(frame.above_t is not None for frame in frames)
    for frame in frames:
        for command in () if frame is first else frame.commands:
            recorder.command(command)
        inputs = [replace(level, t=frame.t) for level in first.levels.values()] if frame is first else frame.inputs
        side, above = frame.jpegs.result()
        from_above = [] if frame.above_t is None else [(frame.above_t, above)]
        recorder.packed(side, frame.t, inputs, from_above if has_overhead else None)


def _from_calm(frames: list[Kept]) -> list[Kept]:
    """A replay needs a few clear frames to find the tower in."""
    starts = range(len(frames) // 2)
    return frames[next((at for at in starts if all(frame.is_calm for frame in frames[at : at + 4])), 0) :]


def _jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
