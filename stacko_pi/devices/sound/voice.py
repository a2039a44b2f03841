"""Speaks through the Pi's speaker: words by espeak-ng, where that is installed, and ready sounds by aplay."""

import re
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Sequence

from stacko_pi.devices.sound import audio
from stacko_pi.messages.language import ENGLISH, language
from stacko_pi.settings.sections import VoiceSettings

MAX_CHARACTERS = 300
MAX_WAITING = 3
"""When play outruns speech, the oldest sentences go unsaid."""
SENTENCE_SECONDS = 30


class Voice:
    def __init__(self, settings: VoiceSettings) -> None:
        self.volume = settings.volume
        self.muted = False
        self.trouble = ""
        """What espeak-ng said when the last sentence failed."""
        self.pieces: Callable[[str], Sequence[str | bytes]] = lambda text: [text]
        """Parts a sentence into sounds, and words that there is no sound for."""
        self._settings = settings
        self._pieces_left: deque[str | bytes] = deque()
        self._program = shutil.which("espeak-ng") if settings.speaker else None
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._lock = threading.Lock()
        self._speaker: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def available(self) -> bool:
        return self._program is not None

    def say(self, text: str, interrupt: bool = False) -> None:
        """Returns at once. `interrupt` drops whatever is being said or is waiting."""
        if interrupt:
            self._hush()
        if not self.available or self.muted or self.volume <= 0:
            return
        with self._lock:
            # espeak-ng reads [[...]] as phonemes, and control characters as commands.
            self._waiting.append(re.sub(r"[\x00-\x1f\[\]]", " ", text[:MAX_CHARACTERS]))
            if self._speaker is None:
                self._speaker = threading.Thread(target=self._speak_all, name="voice", daemon=True)
                self._speaker.start()

    def wait(self) -> None:
        """Until everything has been said."""
        if speaker := self._speaker:
            speaker.join()

    def close(self) -> None:
        self._hush()
        self.wait()

    def _hush(self) -> None:
        with self._lock:
            self._waiting.clear()
            self._pieces_left.clear()
            if self._process:
                self._process.terminate()

    def _speak_all(self) -> None:
        while True:
            with self._lock:  # Held until the process is known, so that an interruption cannot miss it.
                if self.muted or not (self._waiting or self._pieces_left):
                    self._waiting.clear()
                    self._pieces_left.clear()
                    self._speaker = None
                    return
                try:
                    if not self._pieces_left:
                        self._pieces_left.extend(self.pieces(self._waiting.popleft()) or [""])
                    command, given = self._command(self._pieces_left.popleft())
                    self._process = process = subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
                    )
                except OSError as error:
                    self.trouble = str(error)
                    continue
            self.trouble = _speak(process, given)

    def _command(self, piece: str | bytes) -> tuple[list[str], bytes]:
        device = audio.usb_speaker() if self._settings.device.lower() == "usb" else self._settings.device
        volume, accent = min(self.volume, 100), self._settings.accent
        if isinstance(piece, bytes):
            command = ["aplay", "--quiet", *(("-D", device) if device else ()), "-"]
            return command, audio.to_wav(audio.quieter(piece, volume))
        command = [str(self._program), "--stdin", "-b", "1", "-s", "160", "-a", str(volume)]
        command += ["-v", accent if language() in (ENGLISH, accent.partition("-")[0]) else language()]
        return [*command, *(("-d", device) if device else ())], piece.encode(errors="ignore")


def _speak(process: subprocess.Popen[bytes], given: bytes) -> str:
    with process:
        try:
            _, complaints = process.communicate(given, SENTENCE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            return "it hung"
    # With no sound card it says "error" but still exits with 0.
    errors = re.findall(r"(?im)^error.*", complaints.decode(errors="replace"))
    return errors[-1] if errors else f"exit status {process.returncode}" if process.returncode > 0 else ""
