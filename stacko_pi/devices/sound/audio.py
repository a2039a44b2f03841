"""Sound as plain samples: 16 bits, one channel, at one rate."""

import io
import wave
from pathlib import Path

import numpy as np

from stacko_pi.pictures import Array

RATE = 22_050
SILENCE, MARGIN_SECONDS = 0.03, 0.04
"""Whatever is below this share of the peak is cut from both ends, but for a margin."""
SOUND_CARDS = Path("/proc/asound")


def tidied(samples: Array, rate: int) -> bytes:
    """At our rate, with no silence at its ends, and as loud as any other. Empty if it holds only silence."""
    if not len(samples) or (peak := float(np.abs(samples).max())) < 0.003:
        return b""
    loud, margin = np.flatnonzero(np.abs(samples) > SILENCE * peak), round(MARGIN_SECONDS * rate)
    kept = samples[max(0, loud[0] - margin) : loud[-1] + margin]
    resampled = np.interp(np.arange(0, len(kept), rate / RATE), np.arange(len(kept)), kept)
    return bytes((resampled * 29_000 / peak).astype("<i2").tobytes())


def from_wav(data: bytes) -> bytes:
    """Raises `ValueError` for anything but 16-bit WAV."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            if file.getsampwidth() != 2 or not 8000 <= file.getframerate() <= 192_000:
                raise wave.Error("unusual samples")
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, file.getnchannels())
            return tidied(samples.mean(axis=1) / 32_768, file.getframerate())
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ValueError(error) from error


def to_wav(sound: bytes) -> bytes:
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound)
    return data.getvalue()


def pause(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def quieter(sound: bytes, percent: int) -> bytes:
    return bytes((np.frombuffer(sound, "<i2") * (percent / 100)).astype("<i2").tobytes())


def usb_speaker() -> str:
    """Its ALSA name, or nothing. A webcam is a USB sound card too, but cannot play."""
    cards = (path.parent for path in sorted(SOUND_CARDS.glob("card*/usbid")))
    return next((f"plughw:{card.name.removeprefix('card')},0" for card in cards if (card / "pcm0p").exists()), "")
