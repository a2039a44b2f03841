"""Renders the samples, trains the networks and writes their weights into the package."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import cv2
import numpy as np
import torch
import typer
from rich.progress import Progress

from calibration.training.fit import fit
from calibration.training.hand_samples import hand_scene
from calibration.training.lessons import LESSONS
from calibration.training.tower_samples import tower_sample
from calibration.training.typefaces import typefaces
from calibration.training.weights import export, load
from stacko_pi.vision.networks import WEIGHTS

WORK = Path("build/training")
SHARD = 250
SCENES = {"towers": 12_000, "arms": 7_500}


def rendered(name: str, count: int, render: Callable[[int], Any], folder: Path, progress: Progress) -> list[Any]:
    samples: list[Any] = []
    for start in progress.track(range(0, count, SHARD), description=f"Rendering {name}"):
        shard = folder / f"{name}-{start}-{min(count, start + SHARD)}.pickle"
        if not shard.exists():
            partial = shard.with_suffix(".partial")
            partial.write_bytes(pickle.dumps([render(number) for number in range(start, min(count, start + SHARD))]))
            partial.replace(shard)
        samples += pickle.loads(shard.read_bytes())
    return samples


def train(
    networks: Annotated[list[str] | None, typer.Argument(help="finder, namer or hands; all three by default")] = None,
    seed: int = 1,
    effort: Annotated[float, typer.Option(min=0.001, help="Scales the number of scenes and of steps")] = 1.0,
    refine: Annotated[bool, typer.Option(help="Start from the shipped weights, not from random ones")] = False,
    fonts: Annotated[Path, typer.Option(help="Bold fonts found here lend their digits")] = Path("/usr/share/fonts"),
    work: Annotated[Path, typer.Option(help="Samples and checkpoints; delete it to start afresh")] = WORK,
    out: Path = WEIGHTS,
) -> None:
    """Train from rendered scenes. Run it again after an interruption, and it carries on."""
    if unknown := set(networks or ()) - set(LESSONS):
        raise typer.BadParameter(f"there is no network called {min(unknown)}: choose from {', '.join(LESSONS)}")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    folder, faces = work / f"seed-{seed}", typefaces(fonts)
    folder.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    renderers: dict[str, Callable[[int], Any]] = {
        "towers": lambda number: tower_sample((seed, 1, number), faces),
        "arms": lambda number: hand_scene((seed, 2, number)),
    }
    with Progress() as progress:
        for name in networks or LESSONS:
            lesson = replace(LESSONS[name], steps=round(LESSONS[name].steps * effort))
            kind = lesson.samples
            samples = rendered(kind, round(SCENES[kind] * effort), renderers[kind], folder, progress)
            torch.manual_seed(seed)
            network, example = lesson.network(), lesson.batch(np.random.default_rng(seed), samples)[0]
            if refine:
                load(network, example, WEIGHTS / f"{name}.onnx")
            network = fit(network, lesson, samples, seed, folder / f"{name}.pt", progress)
            export(network, example[:1], out / f"{name}.onnx")


if __name__ == "__main__":
    typer.run(train)
