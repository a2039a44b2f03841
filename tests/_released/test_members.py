"""Code that was written against the first release."""

from dataclasses import replace

from stacko_pi.devices.inputs import Press

from stacko_pi.referee.events import Corrected, Foul, FoulKind, Question
from stacko_pi.referee.house_rules import STANDARD
from stacko_pi.referee.tower import Slot
from stacko_pi.settings import Settings
from stacko_pi.table.commands import StartGame
from stacko_pi.table.evening import Evening
from stacko_pi.table.hands import HandJudge
from tests.table.scripted import TOWER
from tests.vision.tracking.scans import believed, scan


def test_events_still_take_and_give_their_words():
    foul = Foul(FoulKind.MISMATCH, "Ann", "Because.", Slot(16, 0), 3)
    assert replace(foul, t=1.0).to_json() == {
        **{"event": "foul", "kind": "mismatch", "player": "Ann", "reason": "Because."},
        **{"slot": "16a", "entry": 3, "t": 1.0},
    }
    assert (Question("colour", text="Which?").text, Corrected("turn", "So.", True).silent) == ("Which?", True)
    match Question("colour"):
        case Question(about, text, None):
            assert (about, text) == ("colour", "Which colour for the Wild?")
        case other:
            raise AssertionError(other)


def test_a_renamed_method_takes_its_old_parameters():
    from stacko_pi.vision.tracker import Tracker

    tracker = Tracker(believed())
    for t in (1, 2):
        tracker.review(look=(look := scan("3a", at_8b="3a")), t=t, covered=())
    assert [move.source for move in tracker.changes(look=look, t=2)] == [Slot(3, 0)]


def test_an_evening_still_takes_presses():
    evening = Evening(STANDARD, HandJudge(Settings()), None, None)
    evening.press_between_games(Press(0, "ok"))
    assert [notice.about for notice in evening.take_news()] == ["no_tower"]
    evening.start(StartGame(("Ann", "Bo"), tower=TOWER))
    evening.press_in_game(evening.in_play, Press(9, "uno"))
    assert [foul.player for foul in evening.in_play.game.fouls] == ["Ann"]
