"""Connects to a Pi or USB camera, and connects again when a live camera fails."""

from collections.abc import Callable

from stacko_pi.devices.cameras.camera import Camera, CameraError, CameraLost, CameraMissing, Frame
from stacko_pi.devices.cameras.claims import CameraKept, Claim, names_usb
from stacko_pi.devices.cameras.pi_camera import PiCamera
from stacko_pi.devices.cameras.usb_camera import UsbCamera
from stacko_pi.messages.language import _
from stacko_pi.settings.sections import CameraSettings

RETRY_SECONDS = 2.0
LOST_SECONDS = 60.0


def connect(settings: CameraSettings, claim: Claim | None = None) -> PiCamera | UsbCamera:
    if settings.source == "usb" or (settings.source == "auto" and names_usb(settings.device)):
        return UsbCamera(settings, claim=claim)
    try:
        return PiCamera(settings, claim)
    except CameraMissing as no_pi_camera:
        if settings.source == "pi":
            raise
        try:
            return UsbCamera(settings, claim=claim)
        except CameraKept as kept:
            raise CameraMissing(f"{no_pi_camera} {kept}") from None
        except CameraMissing:
            raise CameraMissing(f"{no_pi_camera} " + _("No USB camera was found either.")) from None


class Reconnecting:
    """A live camera that outlasts stalls and unplugging: each failed `read` says why, and a later one tries again."""

    live = True

    def __init__(self, connect: Callable[[], Camera], clock: Callable[[], float]) -> None:
        self._connect = connect
        self._clock = clock
        self._camera: Camera | None = None
        self._trouble = ""
        self._retry_at = float("-inf")
        self._lost_at = float("inf")

    def read(self) -> Frame | None:
        if self._clock() < self._retry_at:
            raise CameraError(self._trouble)
        try:
            self._camera = self._camera or self._connect()
            frame = self._camera.read()
        except CameraError as error:
            self.close()
            self._trouble, self._retry_at = str(error), self._clock() + RETRY_SECONDS
            if self._clock() >= self._lost_at:
                self._lost_at = float("inf")
                raise CameraLost(self._trouble) from error
            raise
        self._lost_at = self._clock() + LOST_SECONDS
        return frame

    def refocus(self) -> None:
        if self._camera:
            self._camera.refocus()

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera.close()
