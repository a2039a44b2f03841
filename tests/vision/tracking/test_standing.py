from dataclasses import replace

import numpy as np
import pytest

from stacko_pi.referee.blocks import KINDS
from stacko_pi.referee.tower import Slot
from stacko_pi.vision.reading.scan import Scan
from stacko_pi.vision.tracking.standing import StandingTower
from tests.vision.tracking.scans import LATTICE, scan


@pytest.mark.parametrize(("unread", "height"), [((), 12), ((0,), 12), ((0, 1), 11)])
def test_a_top_layer_that_is_begun_counts_only_if_a_colour_is_read_in_it(unread, height):
    ends = list(scan().blocks.values())
    seen = {Slot(1 + n // 3, n % 3): ends[n % len(ends)] for n in range(35)}
    seen = {slot: replace(end, naming=replace(end.naming, crop=plastic(slot))) for slot, end in seen.items()}
    for slot in (Slot(12, column) for column in unread):
        seen[slot] = replace(seen[slot], naming=replace(seen[slot].naming, kinds=np.full(len(KINDS), 1 / len(KINDS))))
    standing = StandingTower()
    for t in (0, 5):
        standing.update(Scan(LATTICE, seen), t)
    assert standing.tower.height == height


def plastic(slot):
    return np.full((32, 40, 3), 200 * np.eye(3)[slot.column], np.uint8)
