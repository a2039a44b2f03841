"""Muon for a network's inner kernels, and AdamW for the rest of it."""

from typing import Any

import torch
from torch import Tensor, nn


class Muon:
    def __init__(self, network: nn.Module) -> None:
        """The network must be laid out with its channels last."""
        inner = (layer for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None)
        self._kernels = [layer.weight for layer in inner]
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        rest = [each for each in network.parameters() if all(each is not kernel for kernel in self._kernels)]
        self._network = network
        self._parts = (
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0, fused=True),
        )

    @property
    def param_groups(self) -> list[dict[str, Any]]:
        return [group for part in self._parts for group in part.param_groups]

    def zero_grad(self) -> None:
        self._network.zero_grad()

    def step(self) -> None:
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            matrix.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        for part in self._parts:
            part.step()

    def state_dict(self) -> Any:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: Any) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


def _as_matrix(kernel: Tensor) -> Tensor:
    """The same memory, a row for each output."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
