from dataclasses import replace

import numpy as np

from stacko_pi.sim.model.people import GRIPS, Arm, Person
from stacko_pi.sim.model.sensors import Beams
from stacko_pi.sim.model.view import UP, heading


def pointing_at_the_tower(bearing):
    person = replace(Person.random(np.random.default_rng(1), "left"), bearing=bearing)
    return Arm(person, True, heading(bearing) * 55 + UP * 100, -heading(bearing), np.array(GRIPS["flat"]))


def test_a_beam_is_broken_by_a_hand_from_its_side_and_not_by_one_in_front():
    from_the_left, from_the_front = map(pointing_at_the_tower, (135, 225))
    placings = [Beams(np.random.default_rng(seed)) for seed in range(50)]
    assert sum(beams.broken([from_the_left]) == {"left": True, "right": False} for beams in placings) > 45
    assert not any(all(beams.broken([from_the_front]).values()) for beams in placings)
