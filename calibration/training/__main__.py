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

from calibration.training.fit import export, fit
from calibration.training.hand_samples import hand_scene
from calibration.training.lessons import COURSES
from calibration.training.tower_samples import tower_sample
from calibration.training.typefaces import typefaces
from stacko_pi.vision.networks import WEIGHTS

WORK = Path("build/training")
SHARD = 250
SCENES = {"towers": 12_000, "arms": 6_000, "idlers": 2_500}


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
    fonts: Annotated[Path, typer.Option(help="Bold fonts found here lend their digits")] = Path("/usr/share/fonts"),
    work: Annotated[Path, typer.Option(help="Samples and checkpoints; delete it to start afresh")] = WORK,
    out: Path = WEIGHTS,
) -> None:
    """Train from rendered scenes. Run it again after an interruption, and it carries on."""
    if unknown := set(networks or ()) - set(COURSES):
        raise typer.BadParameter(f"there is no network called {min(unknown)}: choose from {', '.join(COURSES)}")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    folder, faces = work / f"seed-{seed}", typefaces(fonts)
    folder.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    renderers: dict[str, Callable[[int], Any]] = {
        "towers": lambda number: tower_sample((seed, 1, number), faces),
        "arms": lambda number: hand_scene((seed, 2, number)),
        "idlers": lambda number: hand_scene((seed, 3, number), with_idlers=True),
    }
    with Progress() as progress:
        for name in networks or COURSES:
            network = None
            for number, lesson in enumerate(COURSES[name], 1):
                pools = {
                    kind: rendered(kind, round(SCENES[kind] * effort), renderers[kind], folder, progress)
                    for kind in dict.fromkeys(lesson.samples)
                }
                samples = [sample for kind in lesson.samples for sample in pools[kind]]
                scaled = replace(lesson, steps=round(lesson.steps * effort))
                network = fit(scaled, network, samples, seed, folder / f"{name}-{number}.pt", progress)
                export(network, lesson.batch(np.random.default_rng(seed), samples)[0][:1], out / f"{name}.onnx")


if __name__ == "__main__":
    typer.run(train)
