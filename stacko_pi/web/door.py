"""Pairing by the OK button: a phone knocks, and someone at the table lets it in."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import NamedTuple

from stacko_pi.errors import StackoError
from stacko_pi.store.pairings import Pairings, new_token

KNOCK_SECONDS = 60


class _Knock(NamedTuple):
    token: str
    name: str
    address: str
    t: float


class Door:
    """Only one phone may knock at a time, so that the button never lets in a phone other than the one in sight."""

    def __init__(self, pairings: Pairings, clock: Callable[[], float]) -> None:
        self._pairings, self._clock = pairings, clock
        self._knock: _Knock | None = None
        self._lock = threading.Lock()

    @property
    def waiting(self) -> str | None:
        """The token of the phone that is knocking."""
        knock = self._knock
        return knock.token if knock and self._clock() - knock.t < KNOCK_SECONDS else None

    def knock(self, name: str, address: str) -> str:
        """Returns a token that is worth nothing until `accept`."""
        with self._lock:
            if self.waiting and self._knock and self._knock.address != address:
                raise StackoError(
                    "Another phone is asking to pair. If it is not one of yours, do not hold OK: use a code instead."
                )
            self._knock = _Knock(new_token(), name, address, self._clock())
            return self._knock.token

    def accept(self) -> bool:
        with self._lock:
            if not (self.waiting and self._knock):
                return False
            self._pairings.add(self._knock.token, self._knock.name)
            self._knock = None
            return True

    def admit(self, name: str) -> str:
        self._pairings.add(token := new_token(), name)
        return token
