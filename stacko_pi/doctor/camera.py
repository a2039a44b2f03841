"""Does the camera send pictures, how many a second, and can the tower in them be read?"""

from collections.abc import Iterator
from contextlib import closing
from threading import RLock

from stacko_pi.devices.cameras.camera import Camera
from stacko_pi.devices.cameras.claims import share_out
from stacko_pi.devices.cameras.connecting import connect
from stacko_pi.devices.cameras.side import open_camera
from stacko_pi.doctor.visit import Finding, Visit, failure, ok, warning
from stacko_pi.messages.troubles import CAMERA_ADVICE
from stacko_pi.runtime.sets import Sets
from stacko_pi.store import Store
from stacko_pi.vision.sight import Sight
from stacko_pi.vision.watcher import Watcher

SETTLING_SECONDS = 2.0
MEASURING_SECONDS = 3.0
ENOUGH_FRAMES = 0.85
ENOUGH_BLOCKS = 0.9


def check(visit: Visit) -> Iterator[Finding]:
    settings, (claim, _) = visit.settings.camera, share_out(visit.settings.camera, visit.settings.overhead)
    camera: Camera = open_camera(settings) if settings.source == "file" else connect(settings, claim)
    with closing(camera):
        yield ok(f"Opened {camera if camera.live else settings.device}.")
        sights = _watch(camera, _watcher(visit))
    if len(sights) < 2:
        yield failure("It sent too few pictures to judge.", "Check the camera's cable, or name a longer video.")
        return
    rate = (len(sights) - 1) / (sights[-1].t - sights[0].t)
    words = f"{rate:.1f} of {settings.fps} frames a second, with the referee watching."
    fix = "Switch on more light, plug a USB camera straight into the Pi, and see the speed and power checks."
    yield ok(words) if rate >= ENOUGH_FRAMES * settings.fps else warning(f"Only {words}", fix)
    yield from _view(sights[-1])


def _watcher(visit: Visit) -> Watcher:
    """It reads with the family's learned set, as it would in a game."""
    watcher = Watcher()
    with Store(visit.settings.data.path, visit.settings.replays.max_megabytes) as store:
        Sets(store.profiles, watcher, RLock()).use_active()
    return watcher


def _watch(camera: Camera, watcher: Watcher) -> list[Sight]:
    """What was seen once focus and exposure had settled."""
    sights: list[Sight] = []
    for frame in iter(camera.read, None):
        sights.append(watcher.see(frame.image, frame.t))
        if frame.t - sights[0].t > SETTLING_SECONDS + MEASURING_SECONDS:
            break
    return [sight for sight in sights if sight.t - sights[0].t >= SETTLING_SECONDS]


def _view(sight: Sight) -> Iterator[Finding]:
    if sight.reading:
        tower = sight.reading.tower
        known = [block.is_known for _, block in tower.items()]
        words = f"It reads {sum(known)} of {len(known)} blocks, in {tower.height} layers."
        fix = "Light the tower evenly. If your blocks are printed differently, run `stacko calibrate`."
        yield ok(words) if sum(known) >= ENOUGH_BLOCKS * len(known) else warning(words, fix)
    for advice in sight.advice:
        yield warning(CAMERA_ADVICE[advice])
