"""Buttons, sensors and outputs on gpiozero's mock pins, by a virtual clock."""

import pytest
from gpiozero.pins.mock import MockPin

from stacko_pi.devices.gpio.board import Board, MockBoard
from stacko_pi.devices.gpio.inputs import Motion
from stacko_pi.devices.gpio.mock_pins import mock_factory
from stacko_pi.settings import parse_settings
from tests.standin.timeline import Clock


def presses(*spans, seconds=8):
    """Each span is (button, down at, up at). The board is polled at 15 frames a second."""
    edges = [(t, button, t == down) for button, down, up in spans for t in (down, up)]
    frames = [(frame / 15, "", False) for frame in range(seconds * 15)]
    heard = []
    with MockBoard(parse_settings(""), clock := Clock()) as board:
        for clock.t, button, is_down in sorted(edges + frames):
            if button:
                board.set_button(button, is_down)
            else:
                heard += board.poll(clock.t)
    return [(round(press.t, 2), "ok+" * press.with_ok + press.button, round(press.held, 1)) for press in heard]


BOUNCING = [("red", 1 + n / 500, 1.001 + n / 500) for n in range(4)] + [("red", 1.01, 1.2), ("red", 1.202, 1.204)]


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        pytest.param([("red", 1, 1.04)], [(1.02, "red", 0)], id="a tap between two frames"),
        pytest.param(BOUNCING, [(1.03, "red", 0)], id="bouncing contacts"),
        pytest.param([("uno", 1, 1.01)], [], id="a spike of noise"),
        pytest.param([("red", 1, 6)], [(1.02, "red", 0), (3.02, "red", 2)], id="a held colour, once"),
        pytest.param([("red", 1, 5), ("yellow", 1.5, 5)], [(1.02, "red", 0), (1.52, "yellow", 0), (4.52, "lock", 3)]),
        pytest.param([("ok", 1, 5), ("red", 1.5, 5)], [(1.52, "ok+red", 0)], id="ok and a lingering colour"),
        pytest.param([("uno", 1, 1.05)], [(1.17, "uno", 0)], id="uno"),
        pytest.param([("ok", 1, 1.9)], [(1.92, "ok", 0)], id="short ok"),
        pytest.param([("ok", 1, 2.2)], [(2.22, "ok", 1.2)], id="long ok"),
        pytest.param([("ok", 1, 3), ("blue", 2.5, 2.6)], [(2.52, "ok+blue", 0)], id="ok and a colour overrule nothing"),
        pytest.param([("ok", 1, 5), ("uno", 1.5, 5)], [(4.52, "ok+uno", 3)], id="the chord"),
        pytest.param([("uno", 1, 5), ("ok", 1.1, 5)], [(4.12, "ok+uno", 3)], id="the chord, uno first, accuses nobody"),
        pytest.param([("ok", 1, 3.5), ("uno", 1, 3.4)], [], id="the chord, given up"),
        pytest.param([("ok", 1, 2.5), ("uno", 1.05, 2.5), ("red", 1.1, 2.5)], [(1.12, "red", 0)], id="a fist"),
    ],
)
def test_what_fingers_mean(spans, expected):
    assert presses(*spans) == expected


def test_a_button_that_is_stuck_from_the_start_presses_nothing():
    settings, factory = parse_settings(""), mock_factory()
    (pin := factory.pin(settings.buttons.ok)).drive_low()
    pin.drive_high = lambda: None  # No pull-up can lift it.
    with Board(settings, factory, clock := Clock()) as board:
        assert (board.active, board.poll(5)) == ({"ok"}, [])
        clock.t = 5
        MockPin.drive_high(pin)
        assert (board.active, board.poll(6)) == (set(), [])


@pytest.mark.parametrize(
    ("text", "pull"),
    [("", "up"), ("sensors.kind = 'pir'", "down"), ("sensors.active = 'high'", "down")],
)
def test_a_sensor_is_quiet_when_unwired_and_its_shortest_pulse_is_timed(text, pull):
    with MockBoard(settings := parse_settings(text), clock := Clock()) as board:
        pin = board.factory.pin(settings.sensors.left)
        assert (pin.pull, board.poll(0)) == (pull, [])
        trip, rest = (pin.drive_low, pin.drive_high) if pull == "up" else (pin.drive_high, pin.drive_low)
        for clock.t, change in ((1.0, trip), (1.005, rest), (1.1, trip)):
            change()
        assert board.poll(1.05) == [Motion(1.0, "left", True), Motion(1.005, "left", False)]
        assert board.poll(1.15) == [Motion(1.1, "left", True)]


@pytest.mark.parametrize(
    ("kind", "when", "states"),
    [
        ("passive", "high", [0, 0.5, 0]),
        ("passive", "low", [1, 0.5, 1]),
        ("active", "high", [0, 1, 0]),
        ("active", "low", [1, 0, 1]),
    ],
)
def test_each_kind_of_buzzer_rests_silent(kind, when, states):
    with MockBoard(settings := parse_settings(f"[buzzer]\nkind = '{kind}'\nsounds_when = '{when}'")) as board:
        pin, seen = board.factory.pin(settings.buzzer.pin), []
        for hz in (None, 440, None):
            board.sound(hz)
            seen.append(pin.state)
            assert bool(board.tone) == bool(hz)
    assert seen == states


def test_every_part_is_optional():
    keys = {key for key, _ in parse_settings("").wiring()}
    with MockBoard(parse_settings("\n".join(f"{key} = false" for key in keys))) as board:
        board.light({"red", "seat1"})
        board.sound(440)
        board.tap("ok")
        assert (board.lit, board.tone, board.poll(1e9), board.factory.pins) == (set(), None, [], {})


@pytest.mark.parametrize(("active", "level"), [("low", 0), ("high", 1)])
def test_a_rest_reports_a_hand_and_reads_as_covered_when_unplugged(active, level):
    settings = parse_settings(f"[rests]\nrest2 = 8\nactive = '{active}'")
    with MockBoard(settings, clock := Clock()) as board:
        assert (board.active, [each for each in board.poll(0) if each.active]) == (set(), [])
        clock.t = 1
        board.set_sensor("rest2", True)
        assert (board.poll(1), board.factory.pin(8).state) == ([Motion(1, "rest2", True)], level)
    with Board(settings, mock_factory(), clock) as unwired:
        assert (unwired.active, unwired.poll(1)) == ({"rest2"}, [Motion(1, "rest2", True)])
