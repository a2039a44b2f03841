from types import SimpleNamespace

import pytest

from stacko_pi.demo.running import DESERTED_SECONDS, Lifetime, run

GAME_SECONDS, FOR_EVER = 60, 1000


class StillRunning(Exception):
    pass


class Pretend:
    """A second a step."""

    def __init__(self):
        self.tabletop, self.robots, self.verdict = SimpleNamespace(t=0), SimpleNamespace(are_playing=True), None

    def step(self):
        self.tabletop.t += 1
        self.verdict = self.robots.are_playing and self.tabletop.t >= GAME_SECONDS
        if self.tabletop.t == FOR_EVER:
            raise StillRunning


@pytest.mark.parametrize(
    ("stay", "visit", "ends_at"),
    [
        (Lifetime.WHILE_WANTED, (), GAME_SECONDS),
        (Lifetime.WHILE_WANTED, range(10, 300), 300 + DESERTED_SECONDS),
        (Lifetime.ONE_GAME, range(10, 300), GAME_SECONDS),
    ],
)
def test_unattended_it_ends_by_itself_but_not_on_a_visitor(stay, visit, ends_at):
    simulation = Pretend()
    run(simulation, stay, lambda: simulation.tabletop.t in visit, lambda: None)
    assert simulation.tabletop.t == ends_at


def test_at_a_terminal_it_stays_and_hands_the_table_to_the_first_visitor():
    simulation = Pretend()
    with pytest.raises(StillRunning):
        run(simulation, Lifetime.FOR_EVER, lambda: simulation.tabletop.t == 100, lambda: None)
    assert not simulation.robots.are_playing
