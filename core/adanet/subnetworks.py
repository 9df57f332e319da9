"""The candidates: what a generator must give, and the dense and convolutional generators."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from ..networks import Linear, count_parameters, dropout, uniform
from .layers import Convolutional, Dense, Frozen
from .settings import Settings


@dataclass(frozen=True)
class Shape:
    """A subnetwork without its weights."""

    widths: tuple[int, ...]  # the units in each hidden layer
    reads: tuple[int, ...]  # the earlier members whose last hidden layer it takes in
    parameters: int

    @property
    def depth(self) -> int:
        return len(self.widths)


class Subnetwork(nn.Module):
    """A network that can join the ensemble. Subclass it, and write `forward`."""

    def __init__(self, widths: Sequence[int], reads: Sequence[int] = ()) -> None:
        super().__init__()
        self.widths = tuple(widths)
        self.reads = tuple(reads)

    @property
    def shape(self) -> Shape:
        return Shape(self.widths, self.reads, count_parameters(self))

    def forward(
        self, x: Tensor, borrowed: list[Tensor], rng: torch.Generator | None
    ) -> tuple[Tensor, Tensor]:
        """The outputs, (rows, outputs), and the last hidden layer, (rows, widths[-1]).

        `borrowed` holds the hidden units of the members in `reads`. `rng` is None in prediction.
        """
        raise NotImplementedError

    def frozen(self) -> "Subnetwork | Frozen":
        """What the ensemble keeps of it once it is trained."""
        return self.requires_grad_(False).eval()


@dataclass(frozen=True)
class Request:
    """What a generator is told when the search asks it for candidates."""

    inputs: int
    outputs: int
    members: tuple[Shape, ...]  # oldest first
    settings: Settings
    rng: torch.Generator  # draw starting weights from this, so that the seed fixes them

    @property
    def depths(self) -> tuple[int, int]:
        """The paper's choice: as deep as the newest member, and one layer deeper."""
        depth = self.members[-1].depth if self.members else 1
        return depth, depth + 1


Generator = Callable[[Request], Iterable[Subnetwork]]


class _BuiltIn(Subnetwork):
    def __init__(
        self,
        layers: Dense | Convolutional,
        weights: list[Tensor],
        widths: list[int],
        reads: list[int],
        dropout: float,
    ) -> None:
        super().__init__(widths, reads)
        self.layers = layers
        self.weights = nn.ParameterList(weights)
        self.dropout = dropout

    def forward(
        self, x: Tensor, borrowed: list[Tensor], rng: torch.Generator | None
    ) -> tuple[Tensor, Tensor]:
        drop = partial(dropout, rate=self.dropout, rng=rng)
        return self.layers(list(self.weights), x, borrowed, drop)

    def frozen(self) -> Frozen:
        return Frozen(self.layers, tuple(weight.detach().numpy() for weight in self.weights))


def dense(request: Request) -> Iterable[Subnetwork]:
    """Fully connected candidates, which read the top layer of every shallower member."""
    members, width = request.members, request.settings.width
    for depth in request.depths:
        reads = [index for index, member in enumerate(members) if member.depth < depth]
        sizes = [request.inputs] + [width] * (depth - 1)  # of what each hidden layer takes in
        for index in reads:
            sizes[members[index].depth] += members[index].widths[-1]
        weights = [torch.ones(request.inputs, 1)]
        for size in sizes:
            weights += Linear(size, width, request.rng).parameters()
        weights += Linear(width, request.outputs, request.rng).parameters()
        layers = Dense(tuple(members[index].depth for index in reads))
        yield _BuiltIn(layers, weights, [width] * depth, reads, request.settings.dropout)


def convolutional(request: Request) -> Iterable[Subnetwork]:
    """Candidates for square pictures: one layer of 5 × 5 filters, then layers of 3 × 3."""
    filters, rng = max(request.settings.width // 8, 1), request.rng
    for depth in request.depths:
        widths = [filters] + [2 * filters] * (depth - 1)
        side = math.isqrt(request.inputs)
        weights: list[Tensor] = []
        for before, after in zip([1, *widths], widths, strict=False):
            size = 3 if weights else 5
            bound = (before * size**2) ** -0.5
            weights.append(uniform((after, before, size, size), bound, rng))
            weights.append(uniform((after,), bound, rng))
            side = math.ceil(side / 2)
        weights += Linear(widths[-1] * side**2, request.outputs, rng).parameters()
        yield _BuiltIn(Convolutional(), weights, widths, [], request.settings.dropout)
