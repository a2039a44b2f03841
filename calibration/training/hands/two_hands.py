"""The two-hands model. It learns from what the hand detector made of short films, and is calibrated on others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from calibration.training.hands.episodes import LEAD_IN, Film, watched
from stacko_pi.pictures import Array
from stacko_pi.sim.model.chance import pick
from stacko_pi.table.hands.features import A_VIEW, FEATURES, features
from stacko_pi.table.hands.model import NOTHING, STEPS

VOTERS, BATCH = 4, 256
SIDE, ABOVE = slice(0, A_VIEW), slice(A_VIEW, 2 * A_VIEW)
HELD_BACK = 5
"""One table in this many is kept for calibration."""


@dataclass(frozen=True)
class Evidence:
    rows: Array
    """For each frame, after a second of nothing."""
    truth: Array


def evidence_of(film: Film) -> Evidence:
    frames = zip(watched(film), film.wide_sensors, strict=True)
    rows = [features(sight.hands, sight.touch, sight.above, all(sensors.values())) for sight, sensors in frames]
    return Evidence(np.array([NOTHING] * STEPS + rows[len(LEAD_IN) :]), film.truth[len(LEAD_IN) :])


class Model(nn.Module):
    """A few small networks, whose mean is steadier than any one. Each sums up a frame, then five spans of them."""

    def __init__(self) -> None:
        super().__init__()
        self.voters = nn.ModuleList(
            nn.Sequential(
                *(nn.Conv2d(FEATURES, 24, 1), nn.ReLU(), nn.Dropout(0.25), nn.Conv2d(24, 8, 1), nn.ReLU()),
                *(nn.AvgPool2d((3, 1)), nn.Conv2d(8, 16, (STEPS // 3, 1)), nn.ReLU(), nn.Conv2d(16, 2, 1)),
            )
            for _ in range(VOTERS)
        )
        self.calibration = nn.Conv2d(2, 2, 1)

    def forward(self, seconds: Tensor) -> Tensor:
        """In training each voter answers for itself."""
        first, *others = (voter(seconds) for voter in self.voters)
        return torch.cat([first, *others], 3) if self.training else self.calibration(sum(others, first))


def batch(rng: Generator, tables: Sequence[Sequence[Evidence]], size: int = BATCH) -> tuple[Array, Array]:
    seconds, truths = zip(*(_second(rng, pick(rng, pick(rng, tables))) for _ in range(size)), strict=True)
    return np.stack(seconds).transpose(0, 2, 1)[..., None], np.array(truths, np.float32)


def loss(scores: Tensor, truth: Tensor) -> Tensor:
    truth = truth[:, :, None, None].expand_as(scores)
    return binary_loss(scores[~truth.isnan()], truth[~truth.isnan()])


def calibrate(model: Model, tables: Sequence[Sequence[Evidence]], rng: Generator) -> None:
    """Fits a slope and an offset to each answer, so that it is right as often as it claims."""
    seconds, truth = map(torch.from_numpy, batch(rng, tables, 100 * BATCH))
    with torch.no_grad():
        summed = torch.stack([voter(seconds) for voter in model.eval().voters]).sum(0)
    slope, offset = torch.full((2, 1, 1), 1 / VOTERS, requires_grad=True), torch.zeros(2, 1, 1, requires_grad=True)
    optimiser = torch.optim.Adam([slope, offset], 0.01)
    for _ in range(300):
        optimiser.zero_grad()
        loss(summed * slope + offset, truth).backward()
        optimiser.step()
    assert model.calibration.bias is not None
    model.calibration.weight.data = torch.diag(slope.detach().flatten())[:, :, None, None]
    model.calibration.bias.data = offset.detach().flatten()


def _second(rng: Generator, evidence: Evidence) -> tuple[Array, Array]:
    """As some table would have it: frames dropped, the cameras out of step, and a view or the sensors missing."""
    frame, luck = int(rng.integers(len(evidence.truth))), rng.random(6)
    steps = frame + 1 + np.arange(STEPS)
    second = evidence.rows[steps // (every := 1 + (luck[0] < 0.15)) * every]
    late = steps - (int(rng.integers(-3, 5)) if luck[1] < 0.4 else 0)
    second[:, ABOVE] = evidence.rows[
        np.clip(late // (every := 1 + (luck[2] < 0.25)) * every, 0, len(evidence.rows) - 1), ABOVE
    ]
    if luck[3] < 0.55:
        cut = int(rng.integers(STEPS))
        second[pick(rng, (np.s_[:],) * 10 + (np.s_[:cut], np.s_[cut:])), ABOVE] = 0
    elif luck[4] < 0.1:
        second[:, SIDE] = NOTHING[SIDE] * (luck[4] < 0.05)
    second[:, -1] *= luck[5] < 0.3
    return second, evidence.truth[frame]
