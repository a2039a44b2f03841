"""One hand or two: the evidence of the cameras, sensors and rests, weighed together.

As with a pinball machine's tilt, weak evidence earns a warning, one episode earns one foul, and there is a settling
time after each move.
"""

from collections.abc import Sequence
from math import inf

from stacko_pi.devices.gpio.inputs import RESTS, Motion
from stacko_pi.messages.language import _
from stacko_pi.messages.troubles import CHECK_THE_SENSOR, SENSOR_TROUBLES
from stacko_pi.settings import Settings
from stacko_pi.table.attribution.who import Who
from stacko_pi.table.hands.beams import is_on_both_sides
from stacko_pi.table.hands.model import TwoHandsModel
from stacko_pi.table.hands.sensors import Sensor
from stacko_pi.table.hands.spare_hand import SpareHand
from stacko_pi.table.hands.streak import Streak
from stacko_pi.table.hands.tuning import CALLING, JUDGING
from stacko_pi.table.hands.verdicts import Sanction
from stacko_pi.vision.evidence import Contact, Hand, OverheadSight, Touch, best_odds_of_two


class HandJudge:
    def __init__(self, settings: Settings) -> None:
        self.who = Who(settings.rests.pins)
        self.spare_hand_down = False
        """The house rule, for the game in play."""
        self.culprit: int | None = None
        """The seat that the last call was against, if that is sure."""
        self._mode, self._strictness = settings.hands.mode, settings.hands.strictness
        self._wiring = settings.sensors
        self._sensors: dict[str, Sensor] = {}
        self._foul_seconds = JUDGING.foul_seconds[self._strictness]
        self._model = TwoHandsModel(self._foul_seconds)
        self._likely = Streak(JUDGING.warning_seconds[self._strictness])
        self._spare_hand = SpareHand(self.who)
        self._let_go_at = self._evidence_at = self._called_at = self._agreed_at = -inf
        self._accused: int | None = None
        """While their episode lasts."""
        self._has_warned = False

    def power_on(self, t: float) -> None:
        if self._uses_sensors:
            self._sensors = {side: Sensor(self._wiring, t) for side in self._wiring.pins}

    def feel(self, motion: Motion) -> None:
        if motion.sensor in RESTS:
            self.who.rests.feel(motion)
        elif sensor := self._sensors.get(motion.sensor):
            sensor.change(motion.t, motion.active)

    def troubles(self, t: float) -> list[str]:
        return [
            f"{_(SENSOR_TROUBLES[side, trouble])} {_(CHECK_THE_SENSOR)}"
            for side, sensor in self._sensors.items()
            if (trouble := sensor.trouble(t))
        ] + self.who.rests.troubles(t, required=self._needs_rests)

    def settle(self, t: float) -> None:
        """A player let go, or play has just begun."""
        self._let_go_at = t
        self._has_warned = False
        self._spare_hand.settle(t, t + JUDGING.settling)
        self._model.reset()
        self._likely.reset()

    def note_call(self, t: float) -> None:
        """The players have called this episode themselves."""
        self._accused, self._called_at, self._evidence_at = self.who.up[0], t, t

    def weigh(
        self, t: float, hands: Sequence[Hand], above: OverheadSight | None = None, touch: Touch | None = None
    ) -> Sanction | None:
        if self._mode == "off":
            return None
        if self._accused is not None and self._have_parted(self._accused, t):
            self._accused = None
            self._spare_hand.end_episode()
        sure, likely = self._by_sensors(t) if self._mode == "sensors" else self._by_camera(t, hands, above, touch)
        if (sure or likely) and self._uses_sensors and t - self.who.on_rest_at(t) < self._foul_seconds:
            sure = likely = False  # The other hand was on its rest.
        by_rule = self._spare_hand.weigh(t, hands, above, touch) if self._needs_rests else None
        if by_rule is Sanction.FOUL:
            self._evidence_at = t
        if self._accused is not None or not (sure or by_rule or (likely and not self._has_warned)):
            return None
        self.culprit = self._spare_hand.culprit if by_rule else self.who.toucher(t)
        if sure and self.culprit is None and self.who.seems_not_up(t):
            sure = False  # It would be charged to the player who is up.
        if sure or by_rule is Sanction.FOUL:
            self.note_call(t)
            return Sanction.FOUL
        if self._has_warned and not by_rule:
            return None
        self._has_warned = True
        return Sanction.WARNING

    @property
    def _uses_sensors(self) -> bool:
        return self._mode in ("sensors", "both")

    @property
    def _needs_rests(self) -> bool:
        return self.spare_hand_down and self._uses_sensors

    def _have_parted(self, seat: int, t: float) -> bool:
        rests = self.who.rests
        if self._needs_rests and seat == self.who.up[0] and rests.covered_at(seat, t) < self._called_at:
            return False  # One uncovered spell is one episode.
        if (
            rests.has_held(seat, JUDGING.episode_gap, t)
            and t - self._called_at > JUDGING.episode_gap
            and self._uses_sensors
        ):
            return True
        return t - self._evidence_at > (JUDGING.episode_gap if self._let_go_at > self._called_at else JUDGING.parted)

    def _by_sensors(self, t: float) -> tuple[bool, bool]:
        if (overlap := self._overlap(t)) is None:
            return False, False
        self._evidence_at = t
        has_lasted = overlap >= self._foul_seconds
        # A PIR cannot tell a hand from its owner leaning in, so it accuses only when asked to be strict.
        return has_lasted and (self._wiring.kind == "fast" or self._strictness == "strict"), has_lasted

    def _by_camera(
        self, t: float, hands: Sequence[Hand], above: OverheadSight | None, touch: Touch | None
    ) -> tuple[bool, bool]:
        both_sensors = self._wiring.kind == "fast" and self._overlap(t) is not None
        chance = self._model.weigh(t, hands, touch, above, both_sensors)
        if chance.now >= CALLING.episode_at:
            self._evidence_at = t
        if not (above and above.tower) or _shows_two(above):
            self._agreed_at = t
        if (settled_for := t - self._let_go_at - JUDGING.settling) < 0:
            return False, False
        vetoed = is_on_both_sides(hands) and self._strictness != "strict" and self._a_side_was_quiet(t)
        vetoed |= t - self._agreed_at > self._foul_seconds  # The better view has not seen a second touch.
        is_sure = chance.held >= CALLING.foul_at[self._strictness] and settled_for >= self._foul_seconds and not vetoed
        return is_sure, self._likely.add(t, chance.now >= CALLING.warn_at[self._strictness])

    def _overlap(self, t: float) -> float | None:
        """For how long both sides have surely been busy at once. None unless both sensors are on."""
        rises = [rise for sensor in self._sensors.values() if (rise := sensor.active_since(t)) is not None]
        if len(rises) < 2:
            return None
        # A fast sensor that stayed on through the last move was not following a hand.
        if self._wiring.kind == "fast" and min(rises) < max(self._let_go_at, t - JUDGING.longest_reach):
            return None
        hold = max(sensor.hold for sensor in self._sensors.values())
        return t - max(*rises, self._let_go_at + JUDGING.settling) - hold

    def _a_side_was_quiet(self, t: float) -> bool:
        return any(
            sensor.was_quiet(t - self._foul_seconds - JUDGING.episode_gap, t) for sensor in self._sensors.values()
        )


def _shows_two(above: OverheadSight) -> bool:
    if above.touch:
        return best_odds_of_two(above.hands, above.touch) > 0.5
    return sum(hand.contact is Contact.TOUCHING for hand in above.hands) > 1
