"""The ensemble as a predictor. With the built-in generators, it is plain data throughout."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from ..errors import InputError
from ..networks import Target
from ..tables import Rows
from .inputs import Encoding
from .layers import Frozen
from .subnetworks import Shape, Subnetwork

CELLS_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Member:
    network: Frozen | Subnetwork  # a Subnetwork only if it came from your own generator
    shape: Shape
    size: float  # the root mean square of its outputs, which they are divided by

    def __call__(self, x: Tensor, hidden: list[Tensor]) -> tuple[Tensor, Tensor]:
        """Its vote and its last hidden layer, given those layers of the earlier members."""
        block, pieces = max(CELLS_AT_ONCE // x.shape[1], 1), []  # blocks bound the memory used
        for start in range(0, max(len(x), 1), block):
            rows = slice(start, start + block)
            borrowed = [hidden[index][rows] for index in self.shape.reads]
            pieces.append(self.network(x[rows], borrowed, None))
        outputs, units = map(torch.cat, zip(*pieces, strict=True))
        if outputs.shape[1] > 1:  # raising every class's score alike says nothing
            outputs -= outputs.mean(dim=1, keepdim=True)
        return outputs / self.size, units


@dataclass(frozen=True, eq=False)
class Model:
    """Its outputs are prior + Σ weight × member."""

    encoding: Encoding
    target: Target
    prior: np.ndarray  # the best constant outputs, which is all that an empty ensemble gives
    members: tuple[Member, ...]
    weights: tuple[float, ...]  # the mixture weights

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(member.shape for member in self.members)

    @property
    def hidden_units(self) -> int:
        return sum(sum(shape.widths) for shape in self.shapes)

    @property
    def parameters(self) -> int:
        """The members' own, and a mixture weight for each."""
        return sum(shape.parameters + 1 for shape in self.shapes)

    def predict(self, X: Rows) -> np.ndarray:
        """In y's own labels or units."""
        return self.target.decode(self.outputs(X))

    def probabilities(self, X: Rows) -> np.ndarray:
        """For classification: a column for each of `target.classes`."""
        return self.outputs(X).softmax(dim=1).numpy()

    def error(self, X: Rows, y: ArrayLike) -> float:
        """The share of these rows that it gets wrong, or the RMSE in y's units."""
        return self.target.error(self.outputs(X), self.target.encode(y))

    def outputs(self, X: Rows) -> Tensor:
        return self.mix(self.votes(X), self.weights)

    def votes(self, X: Rows) -> Tensor:
        """What each member says of each row, unweighted: (members, rows, outputs)."""
        x = self.encoding.transform(X)
        votes = torch.empty(len(self.members), len(x), self.target.outputs, dtype=torch.float64)
        hidden: list[Tensor] = []
        for index, member in enumerate(self.members):
            votes[index], units = member(x, hidden)
            hidden.append(units)
        return votes

    def mix(self, votes: Tensor, weights: tuple[float, ...] | Tensor) -> Tensor:
        """The outputs of the first members, as many as there are weights: (rows, outputs)."""
        scales = torch.as_tensor(weights, dtype=votes.dtype)
        return torch.tensor(self.prior) + torch.tensordot(scales, votes[: len(weights)], dims=1)


def freeze(candidate: Subnetwork, x: Tensor, hidden: list[Tensor]) -> tuple[Member, Tensor, Tensor]:
    """A trained candidate as a member, with its vote on these rows and its last hidden layer.

    A vote has a root mean square of 1. Otherwise a member could dodge the penalty by inflating its
    outputs and taking a tiny mixture weight.
    """
    network = candidate.frozen()
    outputs, units = Member(network, candidate.shape, size=1)(x, hidden)
    size = outputs.double().square().mean().sqrt().item() or 1.0
    if not math.isfinite(size):
        raise InputError("A candidate's training blew up. Lower the learning rate.")
    return Member(network, candidate.shape, size), outputs / size, units
