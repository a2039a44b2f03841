"""Which way is up. Blocks lie either way up, so their print is no help."""

import numpy as np

from stacko_pi.referee.tower import Slot
from stacko_pi.vision.fitting import Fit

USUAL_LENS_HEIGHT = 16
"""Layers."""
FINDER_BIAS = 1.7
"""The finder's log odds for upright when it has nothing to go on."""


def uprightness(fit: Fit) -> float:
    """Log odds that the picture is the right way up: from the lens's height, the gaps, and the surroundings."""
    height, eye = fit.lattice.height, fit.lattice.eye_level
    layers = [[Slot(layer, column) in fit.slots for column in range(3)] for layer in range(1, height + 1)]
    surroundings = -float(fit.ends.upside_down[list(fit.slots.values())].mean()) - FINDER_BIAS
    return (
        _as_lens_height(eye)
        - _as_lens_height(height - eye)
        + _as_tower(layers)
        - _as_tower(layers[::-1])
        + surroundings
    )


def _as_lens_height(layers: float) -> float:
    return max(-6.0, -0.5 * float(np.log(max(layers, 0.1) / USUAL_LENS_HEIGHT) / 0.55) ** 2)


def _as_tower(layers: list[list[bool]]) -> float:
    """The bottom layer has to stand, and the layers just under the top are the last to lose blocks."""
    left, middle, right = layers[0]
    gaps = [3 - sum(layer) for layer in layers[-2::-1]]
    return -4 * (not (middle or (left and right))) - sum(
        weight * n for weight, n in zip((2, 0.7, 0.5, 0.3), gaps, strict=False)
    )
