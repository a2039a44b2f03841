"""Text files, however an editor saved them."""

import codecs
from pathlib import Path

from stacko_pi.errors import StackoError

MEGABYTE = 1_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class TextFileError(StackoError):
    """A file that cannot be read as text."""


def read_text(path: Path, what: str = "file", max_bytes: int = MEGABYTE) -> str:
    """`what` names the kind of file in messages."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise TextFileError(f"Cannot open the {what} {path}: {error.strerror}. Check the path.") from error
    if len(data) > max_bytes:
        raise TextFileError(f"{path} is over the limit of {max_bytes / MEGABYTE:g} MB: is it really the {what}?")
    try:
        return decode(data)
    except UnicodeError as error:
        raise TextFileError(f"{path} is not a text file: save the {what} as plain text, in UTF-8.") from error


def decode(data: bytes) -> str:
    """Lines end in `\\n`. Raises `UnicodeError` for what is not text."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252")
    if "\0" in text:
        raise UnicodeError("binary data")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows in the zero half of its first letter.
    if data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
