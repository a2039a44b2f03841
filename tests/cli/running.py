"""Runs `stacko` in this process."""

import json
from typing import NamedTuple

import cv2
import pytest

from stacko_pi.cli import main


class Result(NamedTuple):
    code: int | str
    out: str
    err: str

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refuses(self, words):
        return (self.code, self.out, self.err.count("\n")) == (2, "", 1) and words in self.err


def stacko(capsys, *words):
    with pytest.raises(SystemExit) as ending:
        main([str(word) for word in words])
    return Result(ending.value.code or 0, *capsys.readouterr())


def write_video(path, pictures, fps=15):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path
