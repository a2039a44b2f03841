"""Counts the two-hand fouls that each kit calls, and the near misses that it accuses, in short films of new tables.

python -m calibration.near_misses [TABLES]
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from multiprocessing import Pool
from typing import Annotated, NamedTuple

import cv2
import typer

from calibration.training.hands.episodes import Film, films, watched
from stacko_pi.devices.gpio.inputs import Motion
from stacko_pi.settings import parse_settings
from stacko_pi.table.hands.judge import HandJudge
from stacko_pi.table.hands.verdicts import Sanction
from stacko_pi.vision.sight import Sight

SEED = 0
"""Training's seeds begin at 1."""
SIDE, OVERHEAD, BEAMS, WIDE = KITS = "Side camera", "And the overhead view", "And two beams", "And two wide sensors"
LEVELS = "lenient", "normal", "strict"


class Verdict(NamedTuple):
    kit: str
    strictness: str
    is_a_foul: bool
    is_called: bool


def is_called(kit: str, strictness: str, film: Film, sights: Sequence[Sight]) -> bool:
    judge = HandJudge(parse_settings(f'hands.strictness = "{strictness}"'))
    judge.who.seat_players(["Ann", "Bo"])
    judge.power_on(film.times[0])
    for sight, beams, wide in zip(sights, film.beams, film.wide_sensors, strict=True):
        for side, is_on in {BEAMS: beams, WIDE: wide}.get(kit, {}).items():
            judge.feel(Motion(sight.t, side, is_on))
        if judge.weigh(sight.t, sight.hands, sight.above if kit == OVERHEAD else None, sight.touch) is Sanction.FOUL:
            return True
    return False


def verdicts_at(table: int) -> list[Verdict]:
    cv2.setNumThreads(1)
    return [
        Verdict(kit, strictness, film.antic == "two hands", is_called(kit, strictness, film, sights))
        for film, sights in ((film, list(watched(film))) for film in films((SEED, table)))
        for kit, strictness in product(KITS, LEVELS)
    ]


def report(verdicts: Iterable[Verdict]) -> Iterator[str]:
    """The lines of a Markdown table."""
    counts = Counter(verdicts)

    def cell(kit: str, strictness: str) -> str:
        return f"{counts[Verdict(kit, strictness, True, True)]}, {counts[Verdict(kit, strictness, False, True)]}"

    fouls, others = (
        sum(counts[Verdict(SIDE, "normal", foul, called)] for called in (False, True)) for foul in (True, False)
    )
    yield f"| Caught of {fouls}, and false of {others} | {' | '.join(f'`{level}`' for level in LEVELS)} |"
    yield "| --- " * (1 + len(LEVELS)) + "|"
    for kit in KITS:
        yield f"| {kit} | {' | '.join(cell(kit, level) for level in LEVELS)} |"


def main(tables: Annotated[int, typer.Argument(min=1)] = 300) -> None:
    with Pool() as pool:
        print(
            *report(verdict for each in pool.imap_unordered(verdicts_at, range(tables)) for verdict in each), sep="\n"
        )


if __name__ == "__main__":
    typer.run(main)
