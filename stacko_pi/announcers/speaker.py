"""Speaks each call, through the Pi's speaker if it has one. Hand rests are explained as their first game begins."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from stacko_pi.announcers.status import Status
from stacko_pi.messages.speech import explain_rests, sentence
from stacko_pi.referee.events import Event, Foul, Over, Started

if TYPE_CHECKING:
    from stacko_pi.devices.sound.voice import Voice


class Speaker:
    def __init__(self, voice: Voice | None) -> None:
        self.voice, self._status = voice, Status()
        self._explained_at: Event | None = None
        self._has_explained_the_rule = False

    def show(self, status: Status, t: float) -> None:
        self._status = status

    def hear(self, event: Event, t: float) -> None:
        needs_rests = self._status.needs_rests
        is_news = self._explained_at is None or (needs_rests and not self._has_explained_the_rule)
        if isinstance(event, Started) and self._status.has_rests and is_news:
            self._explained_at, self._has_explained_the_rule = event, needs_rests
        if self.voice and (words := self.words(event)):
            self.voice.say(words, interrupt=isinstance(event, Foul | Over))

    def restore(self, events: Iterable[Event]) -> None:
        """What has been said is not said again."""

    def words(self, event: Event) -> str | None:
        """A phone that speaks says the same."""
        if event is self._explained_at:
            return f"{sentence(event)} {explain_rests(self._has_explained_the_rule)}"
        return sentence(event)
