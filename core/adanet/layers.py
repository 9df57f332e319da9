"""What the dense and convolutional networks compute, apart from how their weights are held.

A candidate runs these on torch parameters as it trains, and a member on plain arrays afterwards.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

Dropout = Callable[[Tensor], Tensor]


@dataclass(frozen=True)
class Dense:
    """Each layer reads the one below it, and any earlier member that ends at that level."""

    levels: tuple[int, ...]  # the depth of each member that it reads

    def __call__(
        self, weights: Sequence[Tensor], x: Tensor, borrowed: list[Tensor], drop: Dropout
    ) -> tuple[Tensor, Tensor]:
        gains, first, first_bias, *middle, last, last_bias = weights
        # One gain for each input lets weight decay silence a useless column all at once.
        hidden = torch.addmm(first_bias, drop(x), gains * first).relu()
        for level, (weight, bias) in enumerate(_pairs(middle), start=1):
            beside = [units for units, at in zip(borrowed, self.levels, strict=True) if at == level]
            hidden = torch.addmm(bias, drop(torch.cat([hidden, *beside], dim=1)), weight).relu()
        return torch.addmm(last_bias, drop(hidden), last), hidden


@dataclass(frozen=True)
class Convolutional:
    """Each layer halves a square picture. A unit is one filter."""

    def __call__(
        self, weights: Sequence[Tensor], x: Tensor, borrowed: list[Tensor], drop: Dropout
    ) -> tuple[Tensor, Tensor]:
        *filters, last, last_bias = weights
        side = math.isqrt(x.shape[1])
        maps = drop(x).reshape(-1, 1, side, side)
        for kernel, bias in _pairs(filters):
            maps = functional.conv2d(maps, kernel, bias, 2, kernel.shape[-1] // 2).relu()
        return torch.addmm(last_bias, drop(maps.flatten(1)), last), maps.mean(dim=(2, 3))


@dataclass(frozen=True, eq=False)
class Frozen:
    """A trained network as plain data. It is called as a Subnetwork is."""

    layers: Dense | Convolutional
    arrays: tuple[np.ndarray, ...]

    def __call__(self, x: Tensor, borrowed: list[Tensor], rng: None) -> tuple[Tensor, Tensor]:
        # In single precision, the other rows in a batch would sway a row's last digits.
        weights = [torch.tensor(array, dtype=torch.float64) for array in self.arrays]
        borrowed = [units.double() for units in borrowed]
        outputs, hidden = self.layers(weights, x.double(), borrowed, lambda values: values)
        return outputs.float(), hidden.float()


def _pairs(weights: Sequence[Tensor]) -> list[tuple[Tensor, Tensor]]:
    return list(zip(weights[::2], weights[1::2], strict=True))
