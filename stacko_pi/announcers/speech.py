"""What is said aloud, by the Pi's speaker or by a phone. Players watch the tower, so only what they need is said."""

import re

from stacko_pi.referee.events import Corrected, Event, Stacked, Started, Turn
from stacko_pi.referee.words import describe, name_debt

_NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four"}


def sentence(event: Event) -> str | None:
    match event:
        case Started():
            return "The game begins."
        case Turn():
            debt = re.sub("[1-4]", lambda digit: _NUMBERS[digit[0]], name_debt(event))
            return f"{event.player}: {'nothing fits, so ' * event.nothing_fits}{debt}"
        case Stacked() | Corrected(silent=True):
            return None
    return describe(event) or None
