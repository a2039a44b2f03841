"""Who is playing, as far as the side camera can tell: by the end at which they hold their blocks.

People take the end that is nearer to them, and the layers lie two ways, so each player has two habits that together
give their quarter of the table. One move proves little, so this only helps the referee to find its place, and it
accuses nobody.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from math import prod

from stacko_pi.table.attribution.reaches import busyness
from stacko_pi.table.attribution.tuning import HABIT, REACHING
from stacko_pi.table.attribution.verdicts import Attribution
from stacko_pi.vision.evidence import Hand

Grip = tuple[int, bool]
"""Which way the layer lies, and whether the hand was to the right of the tower."""


class Habits:
    def __init__(self, players: int) -> None:
        self._grips: list[dict[Grip, float]] = [{} for _ in range(players)]
        self._frames: deque[tuple[float, float, float]] = deque(maxlen=256)
        """The time, the seconds of work, and those to the right less those to the left."""
        self.realign()

    def realign(self) -> None:
        """The referee is known to have the right player up."""
        self._ahead = [float(seats == 0) for seats in range(len(self._grips))]
        """The chance that the table is so many seats ahead of the referee."""

    def update(self, t: float, hands: Sequence[Hand]) -> None:
        seconds = min(t - self._frames[-1][0], REACHING.longest_frame) if self._frames else 0
        work = [(seconds * busyness(hand), max(-1, min(1, hand.side))) for hand in hands]
        self._frames.append((t, sum(each for each, _ in work), sum(each * side for each, side in work)))

    def grips(self, source: int, target: int, landed_at: float) -> list[Grip]:
        """Those that were plain, in a move between these layers."""
        grips = []
        for layer, (first, last) in ((source, HABIT.pulling), (target, HABIT.stacking)):
            frames = [frame for frame in self._frames if first <= frame[0] - landed_at <= last]
            work, right = (sum(frame[field] for frame in frames) for field in (1, 2))
            if abs(right) > max(HABIT.glimpse, HABIT.one_sided * work):
                grips.append((layer % 2, right > 0))
        return grips

    def note_move(self, grips: Sequence[Grip], up: Sequence[int], seen: int | None) -> Attribution:
        """Learns from a move that a kit has `seen` someone make. If none has, it may say that the referee is wrong."""
        if seen is not None:
            self._learn(grips, [float(seat == seen) for seat in range(len(self._grips))], seen)
            return Attribution(seen)
        chances = self._chances(grips, up)
        by = next((seat for seat, chance in enumerate(chances) if seat != up[0] and chance > HABIT.sure), None)
        self._learn(grips, chances, up[0] if by is None else by)
        return Attribution(by, bool(grips) and sum(chances[seat] for seat in up) < 1 - HABIT.doubt)

    def _chances(self, grips: Sequence[Grip], up: Sequence[int]) -> list[float]:
        """By seat: that this move was theirs."""
        size = len(self._grips)
        odds = [
            (self._ahead[(seat - up[0]) % size] + (HABIT.other_reading if seat in up else HABIT.slip))
            * prod(self._chance_of(seat, grip) for grip in grips)
            for seat in range(size)
        ]
        return [each / sum(odds) for each in odds]

    def _learn(self, grips: Iterable[Grip], chances: Sequence[float], credited: int) -> None:
        for way, is_right in grips:
            for counts, chance in zip(self._grips, chances, strict=True):
                for side in (False, True):
                    kept = counts.get((way, side), 0) * (1 - chance / HABIT.memory)
                    counts[way, side] = kept + chance * (side == is_right)
        self._ahead = [*chances[credited:], *chances[:credited]]

    def _chance_of(self, seat: int, grip: Grip) -> float:
        same, other = (self._grips[seat].get((grip[0], side), 0) + HABIT.unseen for side in (grip[1], not grip[1]))
        return same / (same + other)
