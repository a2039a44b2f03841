"""Random games with every nuisance, scored. `python -m tests.table.evenings GAMES` prints the figures."""

import sys
from collections import Counter

from tests.table.family import NAMES, SPARE_HAND_DOWN, Family
from tests.table.scripted import calls

MOVES = 14


def with_rests(seed):
    """A fifth of the moves are cheats. In half of the games, someone's rest is leaned on or holds a cup."""
    players = 2 + seed % 3
    family = Family(SPARE_HAND_DOWN + "gentle = true", players, seed=seed, flaws=0.1)
    dice, score = family.dice, Counter()
    if seed % 2:
        leaner, start, length = dice.randrange(players), dice.uniform(0, 60), dice.uniform(10, 60)
        family.cover(leaner, start, start + length)
        leaning = family.t + start, family.t + start + length
    for _ in range(MOVES):
        seat, arrival = family.up, dice.uniform(-0.3, 0.3)
        is_blocked = seed % 2 and seat == leaner and leaning[0] - 8 < family.t < leaning[1]
        cheats, seconds, covers = dice.random() < 0.2 and not is_blocked, 3.5, [(arrival, 3.9)]
        if cheats:
            start, length = dice.choice((0, 0.4, 1.5)), dice.uniform(2, 4)
            seconds = start + length + 1.6
            covers = [(0, start), (start + length, seconds + 0.4)]
            if dice.random() < 0.45:  # The side view shows both hands no more often than this.
                family.touch(seat, start, start + length)
        elif dice.random() < 0.2:
            covers = [(arrival, 1), (1 + dice.uniform(0.3, 1), 3.9)]
        elif dice.random() < 0.2:
            family.touch((seat + 1) % players, start := dice.uniform(-1.5, 1), start + 2, seems=0.3)
        if dice.random() < 0.2:
            family.hide(start := dice.uniform(0, 2), start + dice.uniform(0.5, 1.5))
        heard = family.move(seat, seconds=seconds, covers=covers, lag=dice.uniform(0.2, 1), then=dice.uniform(1.5, 3))
        _tally(score, heard, seat, [f"foul two_hands {NAMES[seat]}"] if cheats else [])
    return score


def from_above(seed):
    """After the first round, one move in ten is out of turn, and is shrugged off."""
    players = 2 + seed % 4
    family = Family('[hands]\nmode = "off"', players, [0] * players, rests=False, seed=seed, flaws=0.1)
    dice, score = family.dice, Counter()
    cuts = sorted(dice.uniform(0, 360 - 55 * players) for _ in range(players))
    way, first = dice.choice((-1, 1)), dice.uniform(0, 360)
    family.chairs = [first + way * (cut + 55 * seat) for seat, cut in enumerate(cuts)]
    for move in range(MOVES):
        others = sorted(set(range(players)) - family.snapshot.game.seats_up)
        slips = move >= players and others and dice.random() < 0.1
        seat = dice.choice(others) if slips else family.up
        if dice.random() < 0.2:
            family.touch((seat + 1) % players, start := dice.uniform(0, 2), start + 2, seems=0.3)
        if dice.random() < 0.2:
            family.touch((seat + 1) % players, 3.3, 5)
        heard = family.move(seat, lag=dice.uniform(0.2, 1))
        _tally(score, heard, seat, [f"foul out_of_turn {NAMES[seat]}"] if slips else [])
    return score


def _tally(score, heard, seat, due):
    fouls = [call for call in calls(heard) if call.startswith(("foul two_hands", "foul out_of_turn"))]
    caught = bool(due) and due[0] in fouls
    right = [call.player for call in heard if call.name == "stacked"] == [NAMES[seat]]
    score.update(moves=1, right_player=right, fouls=len(due), caught=caught, false=len(fouls) - caught)


if __name__ == "__main__":
    for kit in (with_rests, from_above):
        total = Counter()
        for seed in range(1000, 1000 + int(sys.argv[1])):
            total.update(kit(seed))
        print(kit.__name__, dict(total))
