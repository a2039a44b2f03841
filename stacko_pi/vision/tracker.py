"""Turns looks into moves, by conservation: the block that appears on top is one that vanished below.

Every look is compared with the whole tower, so a missed move is caught up later. The rules play no part here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from stacko_pi.referee.layers import free_slots, highest_completed
from stacko_pi.referee.tower import Slot, Tower
from stacko_pi.vision.look import Glimpse, Look
from stacko_pi.vision.memory import Remembered
from stacko_pi.vision.sightings import Change, LeftOut, Pulled, Reread, Shifted

ALIKE, UNLIKE = 0.08, 0.02
SEATED = 0.3
"""Layers. An end higher than this above its place may still be in the air."""
WAIT_TO_SETTLE, WAIT_FOR_SOURCE, WAIT_FOR_ANY_SOURCE = 1.0, 1.5, 4.0
SURELY_OUT, PERHAPS_OUT = 0.9, 0.7
"""Block widths. A block is three long, so one width is the third of its length that makes a foul."""


class Tracker:
    def __init__(self, blocks: dict[Slot, Remembered]) -> None:
        self.blocks = blocks
        self.waiting: dict[Slot, float] = {}
        """Blocks seen in new places and not yet called, and since when."""
        self._pushed_out: dict[Slot, tuple[float, float]] = {}
        self._called_out: set[Slot] = set()
        self._last_call = -np.inf

    @property
    def tower(self) -> Tower:
        return Tower.of({slot: known.reported for slot, known in self.blocks.items()})

    def landings(self) -> list[Slot]:
        """Where a block may be stacked next, rightly or wrongly."""
        tower = self.tower
        return sorted({*free_slots(tower), *(Slot(tower.height + 1, column) for column in range(3))})

    def update(
        self, look: Look, t: float, is_handled: Callable[[Slot], bool], is_covered: Callable[[Slot], bool]
    ) -> list[Change]:
        """`is_handled` says that a hand is at a block; `is_covered`, that an arm is in front of its end."""
        changes: list[Change] = list(self._review(look, t, is_covered))
        arrivals = [slot for slot in sorted(look.blocks) if slot not in self.blocks and look.slots[slot].found]
        self.waiting = {slot: self.waiting.get(slot, t) for slot in arrivals}
        moves: list[Pulled | Shifted] = []
        together = [since for slot, since in self.waiting.items() if slot.layer >= self.tower.height]
        late = len(together) > len(set(together))
        while move := next(self._moves(look, t, is_handled, late), None):
            moves.append(move)
        for move in moves:
            if isinstance(move, Pulled) and not late:
                changes += self._left_out(t)
            changes.append(move)
            self._last_call = t
        return changes

    def _review(self, look: Look, t: float, is_covered: Callable[[Slot], bool]) -> Iterator[Reread]:
        for slot, known in self.blocks.items():
            if (glimpse := look.slots.get(slot)) is None or is_covered(slot):
                continue
            if glimpse.is_block and known.likeness(glimpse) > UNLIKE:
                known.gone_since = None
                self._pushed_out.pop(slot, None)
                self._called_out.discard(slot)
            elif (reach := self._protrusion(look, slot)) is not None:
                self._pushed_out[slot] = (self._pushed_out.get(slot, (t, 0))[0], reach)
            elif glimpse.is_gap:
                self._pushed_out.pop(slot, None)
            if glimpse.is_gap and known.gone_since is None:
                known.gone_since = t
        # While a block is on the move, the end seen in a slot may be that block passing by.
        if self._pushed_out or self.waiting or any(slot not in self.blocks for slot in look.blocks):
            return
        for slot, glimpse in look.blocks.items():
            if glimpse.found and not is_covered(slot) and (block := self.blocks[slot].watch(glimpse.naming)):
                yield Reread(slot, block)

    def _protrusion(self, look: Look, slot: Slot) -> float | None:
        """How far along its own axis this block's end is seen, if it is seen away from home."""
        seen = look.as_seen(slot)
        home = look.lattice.ends([seen])[0].mean(0)
        middle = (2.5 - seen.column, 0) if look.lattice.on_left(np.array(slot.layer)) else (0, seen.column + 0.5)
        reaches = np.arange(-1.5, 2.6, 0.05)
        axis = np.array([0, 1, 0] if middle[0] else [1, 0, 0])
        path = look.lattice.project((*middle, slot.layer - 0.5) - reaches[:, None] * axis)
        misplaced = [
            glimpse
            for other, glimpse in look.blocks.items()
            if abs(other.layer - slot.layer) <= 2
            and (other not in self.blocks or self.blocks[other].likeness(glimpse) < UNLIKE)
        ]
        for glimpse in (*look.strays, *misplaced):
            if glimpse.found and glimpse.is_block and self.blocks[slot].likeness(glimpse) > 0.3:
                misses = np.linalg.norm(path - glimpse.corners.mean(0), axis=1)
                if (
                    misses.min() < 0.4 * look.lattice.layer_height
                    and np.linalg.norm(glimpse.corners.mean(0) - home) > 2
                ):
                    return abs(float(reaches[misses.argmin()]))
        return None

    def _moves(
        self, look: Look, t: float, is_handled: Callable[[Slot], bool], late: bool
    ) -> Iterator[Pulled | Shifted]:
        tower = self.tower
        ready = []
        for target, since in self.waiting.items():
            glimpse = look.slots[target]
            settled = abs(glimpse.lift) < SEATED or t - since > WAIT_TO_SETTLE
            if target.layer > tower.height + 1 or not settled or is_handled(target):
                continue
            if source := self._source_of(look, target, t - since, tower):
                ready.append((target.layer, since, self.blocks[source].gone_since or t, source, target))
        for *_, source, target in sorted(ready):
            if target.layer > tower.height and any(slot.layer == tower.height for slot in self.waiting):
                continue  # The layer beneath may yet turn out to be complete.
            known = self.blocks[target] = self.blocks.pop(source)
            guess, since = known.restack(look.slots[target].naming), self.waiting.pop(target)
            self._pushed_out.pop(source, None)
            if look.slots[source].is_block and source.layer == target.layer:
                self.waiting[source] = since
            stays_on_top = source.layer > highest_completed(tower) or source.layer == tower.height
            if stays_on_top and target.layer <= source.layer:
                yield Shifted(source, target)
            else:
                yield Pulled(source, target, known.reported, guess, late)

    def _source_of(self, look: Look, target: Slot, waited: float, tower: Tower) -> Slot | None:
        arrival = look.slots[target]
        on_top = target.layer > highest_completed(tower) or target.layer >= tower.height
        gone, unseen = {}, {}
        for slot, known in self.blocks.items():
            # Low in the tower, only a block put back is believed: anything else is one half drawn from next door.
            if not on_top and slot.layer < tower.height:
                continue
            glimpse, likeness = look.slots.get(slot), known.likeness(arrival)
            if (known.gone_since is not None and slot not in self._pushed_out) or self._was_displaced(
                slot, target, glimpse
            ):
                gone[slot] = likeness
            elif glimpse is None or not glimpse.is_block or known.likeness(glimpse) < UNLIKE:
                unseen[slot] = likeness
        if alike := [slot for slot in gone if gone[slot] > ALIKE]:
            return max(alike, key=lambda slot: (gone[slot] > 0.5, self.blocks[slot].gone_since or np.inf))
        alike = [slot for slot in unseen if unseen[slot] > ALIKE]
        if alike and waited > (WAIT_FOR_SOURCE if len(alike) == 1 else WAIT_FOR_ANY_SOURCE):
            return max(
                alike, key=lambda slot: unseen[slot] * (look.slots[slot].naming.gap if slot in look.slots else 1)
            )
        # The two sightings disagree, yet nothing else can have happened. The block will be reported as in doubt.
        if gone and on_top and not alike and waited > (0.3 if len(gone) == 1 else WAIT_FOR_ANY_SOURCE):
            return max(gone, key=lambda slot: gone[slot])
        return None

    def _was_displaced(self, slot: Slot, target: Slot, glimpse: Glimpse | None) -> bool:
        """Whether the block was slid along the top layer, with another put in its place or nothing."""
        if glimpse is None or slot.layer != target.layer or slot.layer < max(self.blocks).layer:
            return False
        return glimpse.is_gap or (glimpse.is_block and self.blocks[slot].likeness(glimpse) < UNLIKE)

    def _left_out(self, t: float) -> Iterator[LeftOut]:
        for slot, known in self.blocks.items():
            since, reach = self._pushed_out.get(slot, (known.gone_since or t, None))
            if slot not in self._called_out and t - since > 1 and (reach is None or reach > PERHAPS_OUT):
                self._called_out.add(slot)
                # One that was pushed in has only vanished: it may as well have been dropped.
                yield LeftOut(slot, sure=reach is not None and reach > SURELY_OUT and since > self._last_call)
