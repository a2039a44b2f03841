"""Hands that come with no cues, as from a script or another detector, are taken at their word and simply counted."""

from collections.abc import Sequence

from stacko_pi.table.hands.streak import Streak
from stacko_pi.table.hands.verdicts import Chance
from stacko_pi.vision.evidence import Contact, Hand

GLIMPSES = 3
"""Frames with both hands plainly touching, before sensors may vouch for the frames between."""


class PlainCount:
    def __init__(self, seconds: float) -> None:
        self._streak = Streak(seconds)
        self._plain_frames = 0

    def weigh(self, t: float, hands: Sequence[Hand], both_sensors: bool) -> Chance:
        touching = sum(hand.contact is Contact.TOUCHING for hand in hands)
        is_pair = touching >= 1 and len(hands) >= 2
        self._plain_frames = self._plain_frames + (touching >= 2) if is_pair or both_sensors else 0
        # A hand that only hovers trips a sensor too, so the camera must have glimpsed it touching.
        vouched_for = is_pair and both_sensors and self._plain_frames >= GLIMPSES
        has_lasted = self._streak.add(t, touching >= 2 or vouched_for)
        # It must be touching still, or this could be a switch of hands after which the first one hovered.
        if touching >= 2:
            return Chance(1.0, float(has_lasted))
        return Chance(0.5 if is_pair or both_sensors else 0.0, 0.0)
