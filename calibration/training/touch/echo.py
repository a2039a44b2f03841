"""Shows each moment two or three times, mirrored or turned, since making one costs more than learning from it."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from calibration.training.touch.cutouts import DrawnTable
from calibration.training.touch.lessons import row
from stacko_pi.pictures import Array
from stacko_pi.sim.model.chance import pick

FRESH, BATCH = 20, 48
KEPT = 16_000
"""A moment that comes round again soon is simply remembered."""
LEVELS = 24
"""To each unit of the input, which is kept in bytes."""


class Echo:
    def __init__(self) -> None:
        self._rows: deque[tuple[Array, ...]] = deque(maxlen=KEPT)

    def __call__(self, rng: Generator, tables: Sequence[DrawnTable]) -> tuple[Array, ...]:
        self._rows.extend(_packed(*row(rng, pick(rng, tables))) for _ in range(FRESH if self._rows else KEPT))
        chosen = (self._rows[index] for index in rng.choice(KEPT, BATCH, replace=False))
        rows = [_turned(rng, tables[0].view == "above", *each) for each in chosen]
        planes, answers, maps = (np.stack(column) for column in zip(*rows, strict=True))
        return planes / np.float32(LEVELS), answers, maps


def _packed(planes: Array, answers: Array, maps: Array) -> tuple[Array, ...]:
    return np.rint(planes * LEVELS).clip(-127, 127).astype(np.int8), answers, maps


def _turned(rng: Generator, may_turn: bool, planes: Array, answers: Array, maps: Array) -> tuple[Array, ...]:
    way, turns = pick(rng, (1, -1)), int(rng.integers(4)) * may_turn
    planes, maps = (np.rot90(each[..., ::way], turns, (1, 2)) for each in (planes, maps))
    return planes, answers, maps
