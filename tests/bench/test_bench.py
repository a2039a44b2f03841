from itertools import islice

import pytest

from stacko_pi.bench.slowed import SlowedPi
from stacko_pi.sim.game import SimGame
from tests.cli.running import stacko


def test_the_slowed_pi_starts_a_game_and_keeps_every_frame_that_costs_it_nothing(monkeypatch):
    monkeypatch.setattr("stacko_pi.bench.slowed.process_time", lambda: 0.0)
    game = SimGame(2, moves=1)
    pi = SlowedPi(game)
    for moment in islice(game, 20):
        pi.offer(moment.image, game.stage.frame_above(moment.t), moment.sensors, moment.t)
    assert [call["event"] for call in pi.kit.calls] == ["started", "turn"]
    assert (pi.frames, pi.overhead_frames) == (20, 20)


@pytest.mark.long
def test_a_short_cut_of_the_bench_has_every_move_right_and_no_false_foul(capsys):
    result = stacko(capsys, "bench", "--games", 1, "--moves", 7, "--seed", 500, "--no-slowed", "--json")
    calls = result.events[0]["Calls"]
    assert (calls["moves right"]["count"], calls["moves right"]["false"]) == (7, 0)
    assert calls["false fouls"]["count"] == 0
    assert result.events[0]["With the overhead view"]["falls, with the right winner"]["count"] == 1
    assert calls["seconds to call a move"]["median"] <= 0.6
    assert result.events[0]["Two slips a game, every player seen"]["right winner and loser"]["count"] == 13
    assert calls["falls, with the right winner"]["count"] == 1
