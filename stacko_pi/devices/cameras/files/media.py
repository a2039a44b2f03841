"""The checks that a picture or a video must pass before a decoder sees it."""

import stat
from pathlib import Path
from typing import BinaryIO

from stacko_pi.errors import StackoError

UNWRITTEN_BYTES = 1_000_000
"""A copy that was interrupted can leave a file of the right size that ends in this many zeros."""
_MATROSKA, _SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"


class MediaError(StackoError):
    """A picture or video that cannot be used."""


def check_file(path: Path, kind: str, max_megabytes: int) -> None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise MediaError(f"{path} is not a file: give the path of one {kind}")
        path.open("rb").close()
    except FileNotFoundError:
        raise MediaError(f"{path} does not exist: check the {kind}'s name and folder") from None
    except OSError as error:
        raise MediaError(f"{path} cannot be read ({error.strerror}): check its name and permissions") from None
    if status.st_size == 0:
        raise MediaError(f"{path} is empty: copy the {kind} again")
    if status.st_size > max_megabytes * 1_000_000:
        raise MediaError(f"{path} is too large: a {kind} may be {max_megabytes} MB at most")


def is_cut(path: Path) -> bool:
    """MP4, Matroska and AVI each state their length in bytes.

    Their length in seconds proves nothing: an editor hides the frames that it trims, and sound may outlast the picture.
    """
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(1024)
        file.seek(max(0, size - UNWRITTEN_BYTES))
        if size > UNWRITTEN_BYTES and not any(file.read()):
            return True
        if start.startswith(b"RIFF"):
            return int.from_bytes(start[4:8], "little") + 8 > size
        return (_matroska_length(start) if start.startswith(_MATROSKA) else _mp4_length(file)) > size


def _matroska_length(start: bytes) -> int:
    """0 for a live stream, which does not know."""
    at = start.find(_SEGMENT) + len(_SEGMENT)
    width = 9 - int.from_bytes(start[at : at + 1]).bit_length()
    length = int.from_bytes(start[at : at + width]) & (unknown := (1 << 7 * width) - 1)
    return 0 if length == unknown else at + width + length


def _mp4_length(file: BinaryIO) -> int:
    offset = file.seek(0)
    while (header := file.read(16))[4:8] in (b"ftyp", b"moov", b"moof", b"mdat", b"free", b"wide"):
        length = int.from_bytes(header[:4])
        if (length := int.from_bytes(header[8:]) if length == 1 else length) < 8:
            break
        offset = file.seek(min(offset + length, 2**40))
    return offset
