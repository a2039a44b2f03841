"""Renders the samples, trains the networks and writes their weights into the package."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import cv2
import numpy as np
import torch
import typer
from rich.progress import Progress

from calibration.training.fit import fit
from calibration.training.hands.backbone import pretrain
from calibration.training.hands.episodes import films
from calibration.training.hands.network import Detector
from calibration.training.hands.real import real_pictures
from calibration.training.hands.rendered import hand_scene
from calibration.training.hands.two_hands import HELD_BACK, Model, calibrate, evidence_of
from calibration.training.lessons import LESSONS
from calibration.training.ring.samples import rings
from calibration.training.touch.cutouts import drawn_table
from calibration.training.tower_samples import tower_sample
from calibration.training.typefaces import typefaces
from calibration.training.weights import export, load
from stacko_pi.vision.networks import WEIGHTS

WORK, PICTURES = Path("build/training"), Path("build/pictures")
SHARDS = {"films": 10}
SHARD = 250
SCENES = {"towers": 12_000, "side": 1_500, "above": 1_500, "rings": 1_500, "films": 303}
SCENES |= {"side-arms": 2_000, "above-arms": 1_500}


def rendered(name: str, count: int, render: Callable[[int], Any], folder: Path, progress: Progress) -> list[Any]:
    samples: list[Any] = []
    for start in progress.track(range(0, count, size := SHARDS.get(name, SHARD)), description=f"Rendering {name}"):
        shard = folder / f"{name}-{start}-{(stop := min(count, start + size))}.pickle"
        if not shard.exists():
            partial = shard.with_suffix(".partial")
            partial.write_bytes(pickle.dumps([render(number) for number in range(start, stop)]))
            partial.replace(shard)
        samples += pickle.loads(shard.read_bytes())
    return samples


def train(
    networks: Annotated[
        list[str] | None, typer.Argument(help="Any of " + ", ".join(LESSONS) + "; all by default")
    ] = None,
    seed: int = 1,
    effort: Annotated[float, typer.Option(min=0.001, help="Scales the number of scenes and of steps")] = 1.0,
    refine: Annotated[bool, typer.Option(help="Start from the shipped weights, not from random ones")] = False,
    fonts: Annotated[Path, typer.Option(help="Bold fonts found here lend their digits")] = Path("/usr/share/fonts"),
    work: Annotated[Path, typer.Option(help="Samples and checkpoints; delete it to start afresh")] = WORK,
    pictures: Annotated[Path, typer.Option(help="The open sets of real hands are downloaded here")] = PICTURES,
    out: Path = WEIGHTS,
) -> None:
    """Train from rendered scenes and real hands. Run it again after an interruption, and it carries on."""
    if unknown := set(networks or ()) - set(LESSONS):
        raise typer.BadParameter(f"there is no network called {min(unknown)}: choose from {', '.join(LESSONS)}")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    folder, faces = work / f"seed-{seed}", typefaces(fonts)
    folder.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    renderers: dict[str, Callable[[int], Any]] = {
        "towers": lambda number: tower_sample((seed, 1, number), faces),
        "side": lambda number: hand_scene((seed, 2, number), above=False),
        "above": lambda number: hand_scene((seed, 3, number), above=True),
        "rings": lambda number: rings((seed, 5, number)),
        "side-arms": lambda number: drawn_table((seed, 6, number), "side"),
        "above-arms": lambda number: drawn_table((seed, 7, number), "above"),
        "films": lambda number: films((seed, 4, number)),
    }

    def scenes(kind: str) -> list[Any]:
        return rendered(kind, max(2, round(SCENES[kind] * effort)), renderers[kind], folder, progress)

    def samples_of(kind: str) -> Any:
        if kind == "films":
            return [list(map(evidence_of, table)) for table in progress.track(scenes(kind), description="Watching")]
        if kind == "hands":
            return real_pictures(pictures) | {view: list(chain(*scenes(view))) for view in ("side", "above")}
        return list(chain(*scenes(kind))) if kind == "rings" else scenes(kind)

    with Progress() as progress:
        for name in networks or LESSONS:
            lesson = replace(LESSONS[name], steps=round(LESSONS[name].steps * effort))
            samples, rng = samples_of(lesson.samples), np.random.default_rng(seed)
            torch.manual_seed(seed)
            network, example = lesson.network(), np.concatenate([lesson.batch(rng, samples)[0] for _ in range(4)])
            if refine and not isinstance(network, Model):
                load(network, example, WEIGHTS / f"{name}.onnx")
            elif isinstance(network, Detector):
                pretrain(network, torch.from_numpy(example))
            held_back = [samples.pop() for _ in samples[::HELD_BACK]] if isinstance(network, Model) else []
            fit(network, lesson, samples, seed, folder / f"{name}.pt", progress)
            if isinstance(network, Model):
                calibrate(network, held_back, rng)
            export(network, example[:1], out / f"{name}.onnx")


if __name__ == "__main__":
    typer.run(train)
