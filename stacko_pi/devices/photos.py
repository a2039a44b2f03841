"""Loads one picture, the way up that a viewer would show it."""

import struct
import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from stacko_pi.devices.media import MediaError, check_file
from stacko_pi.pictures import Image

MAX_MEGABYTES = 200
MAX_MEGAPIXELS = 70
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def load_photo(path: Path | str) -> Image:
    check_file(Path(path), "picture", MAX_MEGABYTES)
    try:
        # Pillow, because OpenCV fills the missing part of a truncated JPEG with grey and carries on.
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise Pillow.DecompressionBombError
            picture.load()
            return _blue_green_red(_upright(picture))
    except Pillow.DecompressionBombError:
        raise MediaError(f"{path} is too large: scale it down to {MAX_MEGAPIXELS} megapixels or less") from None
    except UnidentifiedImageError:
        if Path(path).suffix.lower() in (".heic", ".heif", ".avif"):
            raise MediaError(f"{path} is in a format that cannot be read here: export it as JPEG") from None
        raise MediaError(f"{path} is damaged, or not a picture: save it as JPEG, PNG or WebP") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise MediaError(f"{path} is truncated or damaged: copy the picture again") from None


def _upright(picture: Pillow.Image) -> Pillow.Image:
    try:
        return ImageOps.exif_transpose(picture) or picture
    except (SyntaxError, ValueError, TypeError, struct.error):  # Broken EXIF spoils no pixel.
        return picture


def _blue_green_red(picture: Pillow.Image) -> Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling.
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if "A" in picture.getbands() or "transparency" in picture.info:
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    pixels = bytearray(picture.convert("RGB").tobytes("raw", "BGR"))
    return np.frombuffer(pixels, np.uint8).reshape(picture.height, picture.width, 3)
