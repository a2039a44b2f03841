"""The command around the pipeline, with the camera's sightings scripted."""

import os

import pytest

from stacko_pi.referee.tower import Tower
from stacko_pi.runtime import overhead
from stacko_pi.vision import watcher as vision
from tests.cli.running import stacko, write_video
from tests.runtime.above import FROM_ABOVE, ScriptedOverhead
from tests.table.scripted import PICTURE, TOWER, ScriptedWatcher

PLAYERS = ("--players", "Ann,Bo")


class Film(ScriptedWatcher):
    """A Wild is stacked at 2 s, and the tower falls at 7 s."""

    def see(self, image, t):
        if t >= 2 and self.tower and self.tower.height == 15:
            self.pull("W")
        if t >= 7 and self.tower:
            self.topple(t)
        return super().see(image, t)


@pytest.fixture
def film(monkeypatch):
    film = Film()
    monkeypatch.setattr(vision, "Watcher", lambda: film)
    return film


@pytest.fixture
def video(tmp_path):
    return write_video(tmp_path / "game.mp4", [PICTURE] * 150)


@pytest.mark.parametrize(("hands", "fouls"), [("sensors", [4.6]), ("both", []), ("OFF", [])])
def test_inputs_arrive_at_their_time_and_it_stops_at_the_fall(capsys, tmp_path, video, film, hands, fouls):
    (inputs := tmp_path / "inputs").write_text(
        '{"t": 0, "button": "blue"}\n{"t": 2.99, "button": "red"}\n'
        '{"t": 3.99, "sensor": "left", "active": true}\n{"t": 3.99, "sensor": "right", "active": true}\n'
    )
    result = stacko(capsys, "replay", video, *PLAYERS, "--inputs", inputs, "--hands", hands, "--json")
    turns = [(event["t"], event["player"], event["colour"]) for event in result.events if event["event"] == "turn"]
    assert turns == [(0, "Ann", None), (2, "Bo", None), (3, "Bo", "red")]
    assert [event["t"] for event in result.events if event["event"] == "foul"] == fouls
    assert (result.code, result.events[-1]["event"], film.times[-1]) == (0, "over", pytest.approx(7, abs=0.1))
    assert not os.path.lexists(os.environ["STACKO_DATA"])


def test_a_video_may_begin_with_a_short_tower_and_end_with_it_standing(capsys, tmp_path, film):
    film.tower = Tower(TOWER.layers[:12])
    result = stacko(capsys, "replay", write_video(tmp_path / "short.mp4", [PICTURE] * 5), *PLAYERS, "--json")
    assert (result.code, result.events[0]["tower"]) == (0, str(film.tower))
    assert "still standing" in result.err


def test_an_overhead_video_that_ends_early_costs_only_its_own_view(capsys, caplog, tmp_path, video, film, monkeypatch):
    monkeypatch.setattr(overhead, "OverheadWatcher", lambda: scripted)
    scripted, above = ScriptedOverhead(), write_video(tmp_path / "above.mp4", [FROM_ABOVE] * 90, fps=30)
    result = stacko(capsys, "replay", video, *PLAYERS, "--overhead", above, "--json")
    assert (result.code, result.events[-1]["event"], "ends at 3.0 s" in caplog.text) == (0, "over", True)
    assert [t for t, _ in scripted.seen] == pytest.approx([n / 15 for n in range(45)], abs=0.001)


def test_a_video_with_no_tower_says_so(capsys, video, film):
    film.tower = None
    assert stacko(capsys, "replay", video, *PLAYERS).refuses("No game began")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "does not exist"),
        (lambda path: os.truncate(path, 0), "is empty"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "truncated"),
        (lambda path: os.truncate(path, 21_000_000_000), "too large"),
        (lambda path: path.write_text("players: Ann, Bo"), "not a video"),
    ],
)
@pytest.mark.parametrize("command", [["replay"], ["play", "--no-pins", "--no-page", "--camera"]])
def test_a_bad_video_gets_one_message(capsys, video, film, spoil, words, command):
    spoil(video)
    assert stacko(capsys, *command, video, *PLAYERS, "--json").refuses(words)


def test_bad_options_get_one_message(capsys, video, tmp_path):
    assert stacko(capsys, "replay", video).refuses("add --players")
    assert stacko(capsys, "replay", video, "--players", "Ann").refuses("--players: a game takes 2 to 10")
    assert stacko(capsys, "replay", video, *PLAYERS, "--inputs", video).refuses("not a text file")
    assert stacko(capsys, "replay", video, *PLAYERS, "--overhead", "above.mp4").refuses("above.mp4 does not exist")
    assert stacko(capsys, "replay", video, *PLAYERS, "--overhead", "http://127.0.0.1").refuses("takes a video file")
    assert stacko(capsys, "replay", tmp_path, "--overhead", video).refuses("leave out --overhead")
    assert stacko(capsys, "replay", tmp_path).refuses("holds no journal.jsonl")
