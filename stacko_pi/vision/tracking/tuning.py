"""What following a game takes for granted: each threshold, with its unit and its reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scheduling:
    """When a scan is worth its cost."""

    soonest: float = 0.12
    """Seconds between scans that a move or a fall has asked for."""
    when_quiet: float = 0.6
    """Seconds between scans once a change has settled."""
    when_busy: float = 1.2
    """Seconds between scans while a change goes on, since a hand spoils most of them."""
    at_least_every: float = 6.0
    """Seconds, with no change, so that slow drift is caught."""
    search_every: float = 0.3
    """Seconds, while the tower is lost and may be falling."""
    slow_search_every: float = 1.0
    """Seconds, once it has stayed lost."""
    slow_search_after: float = 4.0
    """Seconds, by which any fall is over."""
    quiet: float = 0.25
    """Seconds with nothing stirring, for a change to count as settled."""
    upheaval: float = 0.4
    """The share of ends changed at which the tower or the camera is on the move."""
    upheaval_seconds: float = 0.65
    """For which a scan waits for that to stop, so that it is not blurred."""


@dataclass(frozen=True)
class Scanning:
    """The worker's job."""

    worth_a_scan: float = 0.4
    """The namer's odds of a block in an empty slot, or of a gap in a full one."""
    largest_search: int = 1200
    """Pixels, which bounds the time that one search takes."""


@dataclass(frozen=True)
class Patching:
    """The few pixels taken from each slot in every frame."""

    margin: float = 0.12
    """Of an end's width and height, on each side, so that a finger shows before it covers the print."""
    noise: int = 15
    """Hundredths of a patch's brightness by which a cell may differ with nothing having happened."""
    tremble: int = 30
    """The same from one frame to the next, for something that has all but come to rest."""


@dataclass(frozen=True)
class Standing:
    """A tower to start from."""

    lowest: int = 10
    """Layers. Anything lower is being built, or has fallen."""
    seconds: float = 0.5
    """With the same slots filled, so that two scans agree."""


@dataclass(frozen=True)
class Believing:
    """What is believed of each block."""

    alike: float = 0.08
    """Odds of being the same kind, above which two views may be of one block. Chance gives 0.035."""
    unlike: float = 0.02
    """The same, below which they are not."""
    sure: float = 0.96
    """Odds at which a block is named. Below them the referee asks."""
    still_sure: float = 0.85
    """Odds at which a block that had a name keeps it when it lands."""
    sure_enough_to_correct: float = 0.99
    """Odds at which a name that was given is taken back."""
    slip: float = 0.002
    """No single view is trusted more than this: the odds that it is wrong however sure it seems."""


@dataclass(frozen=True)
class Covering:
    """Slots behind an arm."""

    plainly_seen: float = 0.9
    """The namer's odds of a block, or of a gap, that outweigh an arm in the picture."""


@dataclass(frozen=True)
class Arriving:
    """When a block has been let go."""

    still: float = 0.15
    """Layers that an end may seem to move between scans."""
    seated: float = 0.3
    """Layers. An end higher than this above its place may still be in the air."""
    hand_gone: float = 0.1
    """Seconds with no hand at it, since one frame may miss a finger."""
    drawn_back: float = 2.5
    """Pixels of the hand window, about 9 mm, by which a hand that has let go has moved off."""
    after_a_hand: float = 0.12
    """Seconds of lying still, when the hand was seen to leave."""
    with_no_hand_seen: float = 0.45
    """The same, when the tower may hide the hand."""
    when_odd: float = 0.9
    """The same, in a place that would be a foul."""
    linger: float = 3.0
    """Seconds. A hand that has seemed to be at a still block for this long is only near it in the picture."""
    linger_when_odd: float = 5.0
    """The same, in a place that would be a foul."""
    linger_with_no_carrier: float = 1.0
    """The same, when no hand came with the block, so it may be a face."""
    carrying_distance: int = 40
    """Pixels of the hand window, from the middle of a hand to a block that it holds."""
    pending: float = 4.0
    """Seconds. A block that has lain this long uncalled no longer puts the turn in doubt."""


@dataclass(frozen=True)
class Matching:
    """Matching what appears with what vanished."""

    wait_for_source: float = 0.6
    """Seconds for its gap to come into view, when one hidden block is like it."""
    wait_for_any_source: float = 3.0
    """The same, when several are."""
    hidden_source: float = 10.0
    """How much more alike a hidden block must be, to be chosen over one that was seen to go."""
    most_gone: int = 4
    """Blocks. When more seem gone at once, the view is too poor for a move to be a foul."""
    carrying: float = 0.7
    """Seconds, the least in which a block gets from its slot to the top."""
    surely_out: float = 0.9
    """Block widths. A block is three long, so one width is the third of its length that makes a foul."""
    perhaps_out: float = 0.7
    """Block widths that earn a warning."""
    tail_seconds: float = 1.0
    """For which a tail must have stuck out, since a passing sleeve can look like one."""
    tail_memory: float = 2.5
    """Seconds within which it must last have been seen."""


@dataclass(frozen=True)
class Protruding:
    """A block that sticks out behind."""

    tail_steps: int = 3
    """Places in a row, a twentieth of a block width apart, that must have its colour."""
    backdrop: float = 1.6
    """Layers above and below, where a sleeve or a cup of the same colour would show too."""
    clear_of_tower: float = 0.08
    """Block widths, so that the tower's own edge is not sampled."""


@dataclass(frozen=True)
class Following:
    """Calling moves and the end."""

    signs_of_a_collapse: int = 2
    """Scans that must show it."""
    collapse_seconds: float = 0.75
    """In which a bumped camera would have come to rest."""
    under_an_arm: float = 0.87
    """The mean odds of an arm where the top layers were, at which no sign of a collapse counts. The chest of someone
    behind a fallen tower can reach 0.8."""
    under_a_hand: float = 0.3
    """The same, of a hand, which a chest is not taken for."""
    no_arm: float = 0.15
    """The odds of an arm at an end, below which nothing is in front of it."""
    hidden_seconds: float = 4.0
    """For which they do not, since what stays longer may be someone's chest behind the tower."""
    eager_seconds: float = 0.7
    """For which a block that was let go, and cannot be explained yet, is worth extra scans."""
    reach_seconds: float = 1.0
    """For which a hand that is merely close to a new block is taken to be holding it."""
    same_end: float = 0.6
    """The correlation of its print, with a finger or its shadow gone."""
    same_place: int = 2
    """Pixels of a crop, about 1.5 mm."""
    doubt_seconds: float = 10.0
    """After blocks leave the top, in which the room is still compared with how it looked before."""


@dataclass(frozen=True)
class Collapsing:
    """A tower that is down, and not just hidden."""

    top_blocks: int = 8
    """Blocks that stand for the top: an arm seldom hides them all."""
    layers_in_a_hand: int = 5
    """More layers than this, gone at once, were not lifted off."""
    many_layers: int = 7
    """Layers, more than a sleeve covers."""
    weak_sign: float = 0.7
    """Of a full sign, when someone near the top spoils the view."""
    faint_sign: float = 0.25
    """Of a full sign, when only one thing points to a fall."""
    debris_layers: int = 6
    """Layers below which fallen blocks come to rest in the picture."""
    debris_area: float = 4.0
    """Square block widths of new colour there."""
    vivid: int = 140
    """Saturation, of 255, that plastic has and skin lacks."""
    least_bump: float = 1.0
    """Window pixels. Less moves no end out of its slot."""
    still_aloft: int = 6
    """Ends about where the top was, which show that it stands. A poster may pass for one or two."""
    fewest_strewn: int = 3
    """Ends on the table, since one or two may be spare blocks."""
    band: int = 7
    """Window pixels round the top in which whatever hides it would show."""


@dataclass(frozen=True)
class Losing:
    """Blocks gone from the top while the rest stands."""

    when_dropped: float = 0.7
    """Seconds for which they must stay away to have fallen, if they were seen to drop."""
    when_alone: float = 1.2
    """The same, if nothing came near the top."""
    when_unclear: float = 2.8
    """The same, if they may have been carried."""
    when_crowded: float = 4.5
    """The same, if something may be in front of the top."""
    played_on: float = 3.0
    """Seconds after they went. A block that is stacked later than this shows that the family saw no fall."""
    hands_off: float = 1.0
    """Seconds for which work at the tower must have stopped, to call a fall that was not seen."""
    unnoticed: float = 1.5
    """Seconds, more than lie between two scans. An end that changed longer before its gap was seen was hidden first."""
    uncovered: float = 0.5
    """Seconds before its gap was seen at which such a block is taken to have left."""
    one_loss: float = 0.8
    """Seconds within which blocks that go went together."""
    move: float = 8.0
    """Seconds for which a block that has left a lower slot is taken to be on its way up."""
    taken_down: int = 7
    """Blocks lifted off that end the game: more than two layers."""
    left_off: int = 3
    """Blocks, one layer, that end it if they stay off."""
    left_off_seconds: float = 15.0
    """Longer than straightening the top takes."""
    many_lifts: int = 3
    """A take-down that has been seen this often needs no open view."""
    no_block: float = 0.05
    """The namer's odds of a block, below which a slot with no arm before it is empty."""
    same_print: float = 0.6
    """The correlation at which an end is still there, whatever the networks make of it in a new light."""


@dataclass(frozen=True)
class Departing:
    """How blocks left the top."""

    footage: float = 3.0
    """Seconds of the hand window that are kept, since a loss is noticed late."""
    grasp: float = 0.5
    """Seconds before a block leaves, in which the hand that takes it must have been there."""
    fallen_by: float = 0.5
    """Seconds after leaving, when a falling block can no longer be near the top."""
    over_by: float = 0.7
    """Seconds after leaving, when all has been seen."""
    low: float = 0.6
    """The share of its height below which a block has dropped."""
    high: float = 2.5
    """Layers from the top within which a block is aloft."""
    smallest: float = 0.3
    """Square block widths, the least of a block that counts."""
    largest: float = 6.0
    """Square block widths, the most that one block can show. A sleeve is larger."""
    upheaval: float = 0.35
    """The share of the window that changes with the light, or an arm across the lens."""
    sway: int = 9
    """Window pixels across which a colour that was already in the room may have moved."""


SCHEDULING = Scheduling()
SCANNING = Scanning()
PATCHING = Patching()
STANDING = Standing()
BELIEVING = Believing()
COVERING = Covering()
ARRIVING = Arriving()
MATCHING = Matching()
PROTRUDING = Protruding()
FOLLOWING = Following()
COLLAPSING = Collapsing()
LOSING = Losing()
DEPARTING = Departing()
