"""The whole of vision behind one call: a frame goes in, and a `Sight` comes out."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from stacko_pi.pictures import Image
from stacko_pi.referee.blocks import Block
from stacko_pi.referee.tower import Slot, Tower
from stacko_pi.vision.advice import advise, is_dark
from stacko_pi.vision.arms import Arms
from stacko_pi.vision.crops import cut_ends
from stacko_pi.vision.fall import has_fallen
from stacko_pi.vision.gaze import Gaze
from stacko_pi.vision.look import Look
from stacko_pi.vision.memory import SURE, Remembered, aligned
from stacko_pi.vision.profile import Example, Profile
from stacko_pi.vision.reader import Reader
from stacko_pi.vision.sightings import Advice, Change, Fell, Reading, Sight
from stacko_pi.vision.tracker import Tracker

LOWEST_OPENING_TOWER = 10
STANDING_SECONDS = 0.5
FALL_SECONDS = 0.9
LOST_SECONDS = 2.0
STILL_SECONDS = 3.0
LINGER_SECONDS = 5.0
"""A hand that has seemed to be at a seated block for this long is only near it in the picture."""


class Watcher:
    def __init__(self, profile: Profile | None = None) -> None:
        self._reader, self._arms = Reader(profile), Arms()
        self._gaze = Gaze(self._reader, self._arms)
        self._tracker: Tracker | None = None
        self._reading: Reading | None = None
        self._advice: tuple[Advice, ...] = ()
        self._shape: tuple[frozenset[Slot], float] = (frozenset(), 0.0)
        self._standing: Tower | None = None
        self._fallen_since: float | None = None
        self._busy_at = -np.inf
        self._name_afresh = False

    def see(self, image: Image, t: float) -> Sight:
        moved = self._arms.see(image, t) if self._arms.window else 0.0
        lost_since = self._gaze.lost_since
        hands = self._arms.hands if self._arms.window and (self._tracker or lost_since is None) else ()
        if hands or moved > 0.08 or (self._tracker and self._tracker.waiting):
            self._busy_at = t
        changes: list[Change] = []
        if self._gaze.is_due(t, asked=self._wants_look(image, t)):
            changes = self._follow(image, t, self._tracker) if self._tracker else self._survey(image, t)
        return Sight(
            t,
            tuple(changes),
            hands,
            self._reading,
            None if self._tracker or hands else self._standing,
            self._advice,
            still=t - self._busy_at > STILL_SECONDS
            and self._fallen_since is None
            and bool(self._tracker or self._standing),
        )

    def follow(self, tower: Tower) -> None:
        """Believes this tower from now on. Where it differs from what was reported, people have spoken."""
        if self._tracker:
            before = self._tracker.blocks
        elif (look := self._gaze.look) and (read := look.reading(SURE).tower) and _slots(read) == _slots(tower):
            before = {
                slot: Remembered.seen(read[slot] or block, look.slots[slot].naming) for slot, block in tower.items()
            }
        else:
            before = {}
        blocks = {slot: before.get(slot) or Remembered.told(block) for slot, block in tower.items()}
        for slot, block in tower.items():
            if blocks[slot].reported != block:
                blocks[slot] = replace(blocks[slot], reported=block, vouched=block.is_known)
        self._tracker, self._standing, self._fallen_since = Tracker(blocks), None, None

    def unfollow(self) -> None:
        self._tracker = self._standing = self._fallen_since = None
        self._shape = (frozenset(), 0.0)

    def use(self, profile: Profile | None) -> None:
        self._reader.namer.profile, self._name_afresh = profile, True

    def lesson(self, slot: Slot, block: Block) -> Example | None:
        """The newest clear picture of this slot's block."""
        if self._tracker:
            naming = known.latest if (known := self._tracker.blocks.get(slot)) else None
        else:
            naming = look.slots[slot].naming if (look := self._gaze.look) and slot in look.slots else None
        return Example(naming.crop, block) if naming and block.is_known else None

    def _wants_look(self, image: Image, t: float) -> bool:
        """A glance at the top: has a block landed there, and been let go?"""
        look, tracker = self._gaze.look, self._tracker
        if self._name_afresh or look is None:
            return True
        if tracker is None:
            return STANDING_SECONDS <= t - self._shape[1] < 2 * STANDING_SECONDS and self._standing is None
        if t - self._busy_at > 1 or self._gaze.lost_since is not None:
            return False
        free = [slot for slot in tracker.landings() if slot in look.slots and not self._is_handled(look, slot, t)]
        fresh = [slot for slot in free if t - tracker.waiting.get(slot, t) < 2]
        crops = cut_ends(image, np.array([look.slots[slot].corners for slot in fresh]).reshape(-1, 4, 2))
        stirred = [
            slot in tracker.waiting or look.slots[slot].differs_from(crop)
            for slot, crop in zip(fresh, crops, strict=True)
        ]
        return any(naming.block > 0.4 for naming in self._reader.namer(crops[np.array(stirred, bool)]))

    def _is_handled(self, look: Look, slot: Slot, t: float) -> bool:
        assert self._tracker is not None
        lingering = t - self._tracker.waiting.get(slot, t) > LINGER_SECONDS and not self._arms.hands
        return not lingering and self._arms.hand_at(look.lattice.block_outline(look.as_seen(slot)))

    def _survey(self, image: Image, t: float) -> list[Change]:
        """Between games: is there a whole tower to start from?"""
        look = self._gaze.take_look(image, t, lambda look: look, afresh=True)
        self._name_afresh = False
        self._report(look, image, t)
        tower = look.reading(SURE).tower if look else Tower(())
        if _slots(tower) != self._shape[0]:
            self._shape = (_slots(tower), t)
        stands = all(middle or (left and right) for left, middle, right in tower.layers[:-1])
        whole = (
            look is not None and stands and tower.height >= LOWEST_OPENING_TOWER and _slots(tower) == set(look.blocks)
        )
        self._standing = tower if whole and t - self._shape[1] >= STANDING_SECONDS else None
        return []

    def _follow(self, image: Image, t: float, tracker: Tracker) -> list[Change]:
        last, scene = self._gaze.look, self._gaze.scene
        height = tracker.tower.height

        def accept(look: Look) -> Look | None:
            placed = aligned(look, tracker.blocks)
            # With its top missing, the tower may have fallen: keep the last whole look to judge that by.
            if (
                placed is None
                or sum(
                    slot.layer >= height - 2 and placed.slots[slot].is_gap
                    for slot in tracker.blocks
                    if slot in placed.slots
                )
                > 3
            ):
                return None
            return replace(placed, lattice=replace(placed.lattice, height=height))

        look = self._gaze.take_look(image, t, accept, self._name_afresh)
        self._name_afresh = False
        self._report(look, image, t)
        if look is None:
            return self._judge_fall(image, t, last, scene)
        self._fallen_since = None
        covered = dict(
            zip(
                look.slots,
                self._arms.cover(np.array([g.corners.mean(0) for g in look.slots.values()])) > 0.5,
                strict=True,
            )
        )
        changes = tracker.update(look, t, lambda slot: self._is_handled(look, slot, t), covered.__getitem__)
        if tracker.tower.height != height:
            self._gaze.settle(look, image, tracker.tower.height)
        return changes

    def _judge_fall(self, image: Image, t: float, last: Look | None, scene: Image) -> list[Change]:
        if last is None or not has_fallen(image, last, scene, self._arms, self._reader.namer):
            self._fallen_since = None
            return []
        self._fallen_since = t if self._fallen_since is None else self._fallen_since
        if t - self._fallen_since < FALL_SECONDS:
            return []
        self.unfollow()
        self._reading, self._advice = None, (Advice.NO_TOWER,)
        return [Fell(self._gaze.lost_since or t)]

    def _report(self, look: Look | None, image: Image, t: float) -> None:
        if look:
            self._reading, self._advice = look.reading(), advise(look, image, playing=self._tracker is not None)
        elif self._tracker is None or t - (self._gaze.lost_since or 0) > LOST_SECONDS:
            unseen = Advice.COVERED if self._tracker else Advice.NO_TOWER
            self._reading, self._advice = None, (Advice.TOO_DARK if is_dark(image) else unseen,)


def _slots(tower: Tower) -> frozenset[Slot]:
    return frozenset(slot for slot, _ in tower.items())
