"""What telling the players apart takes for granted: each threshold, with its unit and its reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Touching:
    """A new touch, after the mover has let go."""

    clear: float = 0.25
    """Seconds with no hand at the tower, which show that the mover has left."""
    linger: float = 3.0
    """Seconds by which the mover has had time to leave."""
    next_reach: float = 2.0
    """Seconds from which any movement beside the tower may be the next player's hand."""
    toppling: float = 0.3
    """Seconds before a fall is noticed in which the movement is the tower's own."""


@dataclass(frozen=True)
class Cover:
    """One hand rest."""

    lift: float = 1.1
    """Seconds. Bounce, a hand lifted for a moment or a change of hands does not end a spell of cover."""
    bounce: float = 0.2
    """Seconds. Once its move is over, only a gap this short does not."""
    glitch: float = 0.1
    """Seconds. A spell shorter than this is no hand."""


@dataclass(frozen=True)
class Using:
    """The odds that one rest is the player's. Estimates."""

    odds: tuple[tuple[float, float], ...] = ((0.15, 1), (1.0, 3), (1.8, 10))
    """Seconds of fresh cover, and their odds. A sleeve brushes a rest for up to a second, and few begin to lean."""
    still_there: float = 10.0
    """By which they are multiplied if it is covered at the very time."""
    stayed_down: float = 2.0
    """The odds of one that its player has not left since their own move, as many children do not."""
    lingering: float = 1.5
    """Seconds for which a hand may stay on its rest after a move, and not be there for the next."""
    neglect_at_first: float = 0.1
    """The odds of an empty rest: that its player has forgotten it."""
    neglect_again: float = 0.95
    """The same, for someone who left it empty last time. At 1, an empty rest would name its player."""
    least_neglect: float = 0.03
    """The same, for someone who has never forgotten it."""
    learning: float = 0.4
    """The weight of a player's last move in those odds."""


@dataclass(frozen=True)
class Resting:
    """The rests together."""

    report_lag: float = 1.0
    """Seconds after the letting go within which a move is reported."""
    leaving: float = 0.5
    """Seconds after that in which the mover leaves their rest."""
    shortest_move: float = 1.7
    """Seconds. A move that is reported sooner than this after the last was made before it."""
    working: float = 0.5
    """Seconds of cover that show someone to be playing."""
    brush: float = 1.1
    """Seconds. Cover this brief may be a passing sleeve."""
    idle: float = 3.0
    """Seconds of cover during another's move that show a cup or an elbow, and not the next player getting ready."""
    blocked: float = 180.0
    """Seconds. Nobody keeps a hand down for this long."""
    dead_moves: int = 2
    """Moves with no cover before a rest is taken for dead. One may be forgetfulness."""


@dataclass(frozen=True)
class Sharing:
    """The chance that a player is on a given rest other than their usual one. Estimates."""

    with_no_rest: float = 0.1
    """If they have none of their own."""
    at_first: float = 0.008
    """If they have, but have not been seen to use it."""
    later: float = 0.0002
    """If they have been."""
    going_back: float = 0.1
    """If it is their own, and they had been borrowing."""
    plain_use: float = 3.0
    """The odds of use at which a rest becomes a player's usual one."""


@dataclass(frozen=True)
class Reaching:
    """Arms, from above."""

    spread: float = 28.0
    """Degrees from its middle that hold most of an arm's bearings. They scatter by about 15 from frame to frame."""
    one_arm: float = 40.0
    """Degrees that hold nearly all."""
    stale: float = 0.6
    """Seconds, no longer than a foul, after which the view says nothing."""
    longest_frame: float = 0.2
    """Seconds that one frame may stand for."""
    memory: float = 5.0
    """Seconds before a move in which its mover is looked for."""
    hovering: float = 0.17
    """The share of its time that counts as work, for a hand that does not touch. It may be carrying the block."""
    idle: float = 1.0
    """Seconds of stillness at which a hand counts for half, and is no proof of a touch."""
    sharpness: int = 4
    """The power of its seconds of work by which a direction is weighed."""
    brief: float = 0.12
    """Seconds of work that are as likely to be a mistake, with the real mover hidden, as not."""
    unmistakable: float = 0.7
    """Seconds of work that count even if the side view says that the mover was missed, as a face can make it."""
    mistaken: float = 0.005
    """The chance that no direction is the mover's, however plain they are."""
    gone: float = 0.02
    """The weight left to someone who was touching earlier, but not at the end."""


@dataclass(frozen=True)
class Seating:
    """Learning where people sit."""

    slip: float = 0.05
    """The chance, for each move, that it is out of turn."""
    after_a_slip: float = 0.4
    """The same, after one that was not called: the family may carry on from either player."""
    when_unsure: float = 0.2
    """The same, while the referee is finding its place."""
    stretch: float = 0.03
    """That an arm seems to come from well beside its seat."""
    stretch_scatter: float = 20.0
    """Degrees, of such an arm."""
    shift: float = 0.02
    """That its player has moved their chair."""
    evenness: float = 2.5
    """How evenly people space themselves round a table, where 1 is at random."""
    anticlockwise: float = 0.2
    """That play goes to the right, or the picture is mirrored."""
    out_of_order: float = 0.02
    """That people do not sit in the order of play."""
    swapped: float = 0.1
    """That people have changed places between two games."""
    misnamed: float = 0.3
    """That the seats have the wrong names, when people have had to say whose turn it is."""
    turned: float = 0.6
    """The weight of each turn of a bumped camera, beside 1 for none. It must far outweigh a slip, which looks alike."""
    turn_step: int = 24
    """Degrees between the turns that are tried."""
    sure: float = 0.9
    """The share of the weight that must agree, for a player to be named."""
    likeliest: float = 0.7
    """The same, for one who may be up anyway. While the referee is finding its place, anyone may be."""
    scatter: float = 24.0
    """Degrees, of a player's moves about their seat: a change of arms moves the bearing by up to 30."""
    shift_scatter: float = 40.0
    """Degrees, of a chair that has moved."""
    elbow_room: float = 38.0
    """Degrees. Neighbours sit 55 or more apart, less what their arms lean toward each other."""
    memory: int = 4
    """Moves that a seat is averaged over, so that it follows a creeping chair."""
    most_players: int = 6
    """More sit too close together for their seats to be learned."""
    most_plans: int = 40
    """Plans of the table that are kept, which bounds the work for each move."""
    negligible: float = 1e-05
    """Of the best plan's weight."""


@dataclass(frozen=True)
class Habit:
    """The end at which a player holds a block, from the side."""

    pulling: tuple[float, float] = (-3.2, -1.2)
    """Seconds from a block's landing between which it was being pulled."""
    stacking: tuple[float, float] = (-0.7, 0.6)
    """The same, for setting it down."""
    glimpse: float = 0.04
    """Seconds of work on one side that are too few to go by."""
    one_sided: float = 0.4
    """Tower widths from its middle at which that work must have been, on average."""
    unseen: float = 0.4
    """Moves with which each end is credited before any is seen, so that no habit is ever certain."""
    memory: float = 12.0
    """Moves over which a habit is learned."""
    other_reading: float = 0.15
    """The odds, for each move, of another player who may be up."""
    slip: float = 0.01
    """The same, of one who may not."""
    sure: float = 0.9
    """The chance at which the referee changes its mind about who is up."""
    doubt: float = 0.6
    """The chance of a player who may not be up, at which no `mismatch` is called."""


@dataclass(frozen=True)
class Attributing:
    """Whose touch it was."""

    finding_the_place: int = 2
    """Changes of player, after a move that is in doubt, until which neither `out_of_turn` nor `mismatch` is called.
    Counting moves would let one forced draw end the doubt."""
    landed: float = 0.5
    """Seconds before its report at which a block landed, if the camera does not say."""
    letting_go: float = 0.2
    """Seconds after that in which it is let go."""
    setting_down: float = 1.3
    """Seconds before that in which the mover was surely at the tower, and on their rest."""
    lifting: float = 0.3
    """Seconds for which a rest that has just been left still counts as covered."""
    getting_ready: float = 1.3
    """Seconds before a touch in which cover on a rest may be for it."""
    leaving: float = 0.3
    """Seconds after a move in which a hand at the tower is still the mover's."""
    touch: float = 2.0
    """Seconds for which a touch is followed back, to see whose it is."""
    reaching_the_rest: float = 1.2
    """Seconds that the player who is up may take to cover theirs."""


TOUCHING = Touching()
COVER = Cover()
USING = Using()
RESTING = Resting()
SHARING = Sharing()
REACHING = Reaching()
SEATING = Seating()
HABIT = Habit()
ATTRIBUTING = Attributing()
