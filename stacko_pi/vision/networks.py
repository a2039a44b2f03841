"""Runs the shipped networks with `cv2.dnn`."""

from pathlib import Path

import cv2
import numpy as np

from stacko_pi.pictures import Array

WEIGHTS = Path(__file__).with_name("weights")
STRIDE = 4
"""The finder and the hand network give one answer for each square of this many pixels."""


class Network:
    def __init__(self, name: str) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(WEIGHTS / f"{name}.onnx"))

    def __call__(self, batch: Array) -> Array:
        self._net.setInput(np.ascontiguousarray(batch, np.float32))
        return np.array(self._net.forward())


def sigmoid(scores: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(scores, -30, 30))))


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def peaks(heat: Array, least: float, reach: int = 1) -> tuple[Array, Array]:
    """The rows and columns of local maxima."""
    highest = cv2.dilate(heat, np.ones((2 * reach + 1,) * 2, np.uint8))
    rows, columns = np.nonzero((heat >= highest) & (heat > least))
    return rows, columns


def cell_centres(rows: Array, columns: Array) -> Array:
    return np.asarray(np.stack([columns, rows], -1) * STRIDE + (STRIDE - 1) / 2)


def peak_centres(heat: Array, rows: Array, columns: Array) -> Array:
    """As `cell_centres`, but finer than a cell."""
    padded, steps = np.pad(heat, 2) ** 2, np.arange(-2, 3)
    around = padded[rows[:, None, None] + 2 + steps[:, None], columns[:, None, None] + 2 + steps]
    total = around.sum((1, 2))
    return cell_centres(rows + around.sum(2) @ steps / total, columns + around.sum(1) @ steps / total)
