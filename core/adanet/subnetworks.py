"""The candidates: what a generator must give, and the dense and convolutional ones."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import Linear, dropout, uniform
from .settings import Settings


class Subnetwork(nn.Module):
    """A network that can join the ensemble. Subclass it, and write `forward`."""

    def __init__(self, widths: Sequence[int], reads: Sequence[int] = ()) -> None:
        super().__init__()
        self.widths = tuple(widths)  # the units in each hidden layer
        self.reads = tuple(reads)  # the earlier members whose last hidden layer it takes in

    @property
    def depth(self) -> int:
        return len(self.widths)

    def forward(
        self, x: Tensor, borrowed: list[Tensor], rng: torch.Generator | None
    ) -> tuple[Tensor, Tensor]:
        """The outputs, (rows, outputs), and the last hidden layer, (rows, widths[-1]).

        `borrowed` holds the hidden units of the members in `reads`. `rng` is None in prediction.
        """
        raise NotImplementedError


@dataclass(frozen=True)
class Request:
    """What a generator is told when the search asks it for candidates."""

    inputs: int
    outputs: int
    members: tuple[Subnetwork, ...]  # frozen, oldest first
    settings: Settings
    rng: torch.Generator  # draw starting weights from this, so that the seed fixes them

    @property
    def depths(self) -> tuple[int, int]:
        """The paper's choice: as deep as the newest member, and one layer deeper."""
        depth = self.members[-1].depth if self.members else 1
        return depth, depth + 1


Generator = Callable[[Request], Iterable[Subnetwork]]


class Dense(Subnetwork):
    """Each layer reads the one below it, and any earlier member that ends at that level."""

    def __init__(self, depth: int, request: Request) -> None:
        earlier, width, rng = request.members, request.settings.width, request.rng
        reads = [index for index, member in enumerate(earlier) if member.depth < depth]
        super().__init__([width] * depth, reads)
        self.levels = [earlier[index].depth for index in reads]
        self.dropout = request.settings.dropout
        sizes = [request.inputs, *self.widths[1:]]
        for index in reads:
            sizes[earlier[index].depth] += earlier[index].widths[-1]
        # One gain for each input lets weight decay silence a useless column all at once.
        self.gains = nn.Parameter(torch.ones(request.inputs, 1))
        self.layers = nn.ModuleList(Linear(size, width, rng) for size in sizes)
        self.output = Linear(width, request.outputs, rng)

    def forward(
        self, x: Tensor, borrowed: list[Tensor], rng: torch.Generator | None
    ) -> tuple[Tensor, Tensor]:
        first, *others = self.layers
        x = dropout(x, self.dropout, rng)
        hidden = torch.addmm(first.bias, x, self.gains * first.weight).relu()
        for level, layer in enumerate(others, start=1):
            beside = [units for units, at in zip(borrowed, self.levels, strict=True) if at == level]
            hidden = layer(dropout(torch.cat([hidden, *beside], dim=1), self.dropout, rng)).relu()
        return self.output(dropout(hidden, self.dropout, rng)), hidden


class Convolutional(Subnetwork):
    """Each layer halves the picture with 5 × 5 or 3 × 3 filters. A unit is one filter."""

    def __init__(self, depth: int, request: Request) -> None:
        filters, rng = max(request.settings.width // 8, 1), request.rng
        super().__init__([filters] + [2 * filters] * (depth - 1))
        self.side = side = math.isqrt(request.inputs)
        self.dropout = request.settings.dropout
        self.kernels, self.biases = nn.ParameterList(), nn.ParameterList()
        for before, after in zip([1, *self.widths], self.widths, strict=False):
            size = 3 if self.kernels else 5
            bound = (before * size**2) ** -0.5
            self.kernels.append(uniform((after, before, size, size), bound, rng))
            self.biases.append(uniform((after,), bound, rng))
            side = math.ceil(side / 2)
        self.output = Linear(self.widths[-1] * side**2, request.outputs, rng)

    def forward(
        self, x: Tensor, borrowed: list[Tensor], rng: torch.Generator | None
    ) -> tuple[Tensor, Tensor]:
        maps = dropout(x, self.dropout, rng).view(-1, 1, self.side, self.side)
        for kernel, bias in zip(self.kernels, self.biases, strict=True):
            maps = functional.conv2d(maps, kernel, bias, 2, kernel.shape[-1] // 2).relu()
        return self.output(dropout(maps.flatten(1), self.dropout, rng)), maps.mean(dim=(2, 3))


def dense(request: Request) -> list[Subnetwork]:
    return [Dense(depth, request) for depth in request.depths]


def convolutional(request: Request) -> list[Subnetwork]:
    return [Convolutional(depth, request) for depth in request.depths]
