"""What each released module's classes have lost, and how it is put back."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from operator import attrgetter
from threading import RLock
from types import ModuleType
from typing import Any

Restorer = Callable[[ModuleType], None]


def _words_in_events(events: ModuleType) -> None:
    """Events once carried their English, as a `reason` or a `text`, and turned themselves into JSON."""

    def worded(function: str, event: object) -> Any:
        with import_module("stacko_pi.messages.language").speaking("en"):
            return getattr(import_module("stacko_pi.messages.calls"), function)(event)

    events._Call.to_json = lambda self: worded("event_json", self)
    for kind, name, place in ((events.Foul, "reason", 2), (events.Question, "text", 1), (events.Corrected, "text", 1)):
        _take_wording(kind, name, place)
        setattr(kind, name, property(partial(worded, "explain")))
        order, patterns = kind.__match_args__, "__match_args__"
        setattr(kind, patterns, (*order[:place], name, *order[place:]))


def _take_wording(kind: Any, name: str, place: int) -> None:
    """The constructor takes the words again, under that name and in that place."""
    make, signature = kind.__init__, inspect.signature(kind.__init__)

    @wraps(make)
    def make_as_before(self: object, *args: Any, **values: Any) -> None:
        if wording := args[place] if len(args) > place else values.pop(name, ""):
            values["wording"] = wording
        make(self, *args[:place], *args[place + 1 :], **values)

    parameters = list(signature.parameters.values())
    parameters.insert(place + 1, inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=""))
    vars(make_as_before)["__signature__"] = signature.replace(parameters=parameters)
    kind.__init__ = make_as_before


def _lock_in_table(module: ModuleType) -> None:
    """A table once brought its own lock."""
    make = module.Table.__init__

    @wraps(make)
    def make_with_a_lock(self: object, *args: Any, **values: Any) -> None:
        make(self, *args, **{"lock": RLock(), **values})

    module.Table.__init__ = make_with_a_lock


def _buttons_in_evening(module: ModuleType) -> None:
    """An evening once knew what each button meant."""

    def buttons(evening: object) -> Any:
        return import_module("stacko_pi.table.buttons").Buttons(evening)

    module.Evening.press_in_game = lambda self, playing, press: buttons(self).press_in_game(playing, press)
    module.Evening.press_between_games = lambda self, press: buttons(self).press_between_games(press)


def _members(kind: str, **renamed: str) -> Restorer:
    """Methods and attributes, by their old names."""

    def restore(module: ModuleType) -> None:
        owner = getattr(module, kind)
        for old, new in renamed.items():
            setattr(owner, old, getattr(owner, new, None) or property(attrgetter(new)))

    return restore


def _parameters(*paths: str) -> Restorer:
    """These functions and methods take a scan by its old name too."""

    def restore(module: ModuleType) -> None:
        for path in paths:
            *kind, name = path.split(".")
            owner = getattr(module, kind[0]) if kind else module
            setattr(owner, name, _with_old_parameters(getattr(owner, name)))

    return restore


def _with_old_parameters(function: Any) -> Any:
    signature, new_names = inspect.signature(function), {old: new for new, old in _OLD_PARAMETERS.items()}

    @wraps(function)
    def as_before(*args: Any, **values: Any) -> Any:
        return function(*args, **{new_names.get(name, name): value for name, value in values.items()})

    parameters = [each.replace(name=_OLD_PARAMETERS.get(name, name)) for name, each in signature.parameters.items()]
    vars(as_before)["__signature__"] = signature.replace(parameters=parameters)
    return as_before


_OLD_PARAMETERS = {"scan": "look", "slot_scan": "glimpse"}
RESTORERS: dict[str, list[Restorer]] = {
    "stacko_pi.devices.exposure": [_members("Exposure", see="update")],
    "stacko_pi.devices.focus": [_members("Focus", see="update")],
    "stacko_pi.referee.events": [_words_in_events],
    "stacko_pi.runtime.rig": [_members("Rig", replays="clip_maker")],
    "stacko_pi.table.evening": [_buttons_in_evening],
    "stacko_pi.table.round": [_members("Round", watch="update")],
    "stacko_pi.table.table": [_lock_in_table],
    "stacko_pi.table.touches": [_members("Touches", see="update")],
    "stacko_pi.vision.advice": [_parameters("advise")],
    "stacko_pi.vision.arrivals": [_members("Arrivals", see="update"), _parameters("Arrivals.see")],
    "stacko_pi.vision.gravity": [_parameters("uprightness")],
    "stacko_pi.vision.memory": [
        _members("Remembered", watch="update"),
        _parameters("Remembered.likeness", "agreement", "aligned"),
    ],
    "stacko_pi.vision.protrusion": [_parameters("protrusion")],
    "stacko_pi.vision.survey": [
        _members("Survey", see="update", wants_look="wants_scan", standing="tower"),
        _parameters("Survey.see"),
    ],
    "stacko_pi.vision.tracker": [
        _members("Tracker", review="update"),
        _parameters("Tracker.review", "Tracker.changes"),
    ],
    "stacko_pi.web.pairing_requests": [_members("PairingRequests", knock="ask")],
    "stacko_pi.web.site": [_members("Site", show_knock="show_request", door="requests")],
}
