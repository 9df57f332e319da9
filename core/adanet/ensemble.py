"""What a search leaves: the members, their mixture weights, and a record of each iteration."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from ..errors import InputError
from ..networks import Target, count_parameters
from ..tables import Rows
from .inputs import Encoding
from .settings import Settings
from .subnetworks import Subnetwork

CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Shape:
    """A subnetwork without its weights."""

    widths: tuple[int, ...]
    reads: tuple[int, ...]
    parameters: int

    @classmethod
    def of(cls, subnetwork: Subnetwork) -> "Shape":
        return cls(subnetwork.widths, subnetwork.reads, count_parameters(subnetwork))

    @property
    def depth(self) -> int:
        return len(self.widths)


@dataclass(frozen=True)
class Mixture:
    """The best mixture weights for some members, and the objective that they reach."""

    weights: tuple[float, ...]
    loss: float
    penalty: float

    @property
    def objective(self) -> float:
        return self.loss + self.penalty


@dataclass(frozen=True)
class Iteration:
    keep: Mixture  # the ensemble as it stood
    shapes: tuple[Shape, ...]  # one for each candidate
    mixtures: tuple[Mixture, ...]  # the ensemble with that candidate added last
    winner: int | None  # None when keeping the ensemble won
    earned: bool  # whether a candidate beat keeping it; a winner that did not was forced

    @property
    def outcome(self) -> Mixture:
        return self.keep if self.winner is None else self.mixtures[self.winner]


@dataclass(frozen=True, eq=False)
class Member:
    subnetwork: Subnetwork  # frozen
    size: float  # the root mean square of its outputs, which they are divided by

    def __call__(self, x: Tensor, hidden: list[Tensor]) -> tuple[Tensor, Tensor]:
        """Its vote and its last hidden layer, given those layers of the earlier members."""
        precision = next(self.subnetwork.parameters()).dtype
        block, pieces = max(CELLS_AT_ONCE // x.shape[1], 1), []  # blocks bound the memory used
        for start in range(0, max(len(x), 1), block):
            rows = slice(start, start + block)
            borrowed = [hidden[index][rows] for index in self.subnetwork.reads]
            pieces.append(self.subnetwork(x[rows].to(precision), borrowed, None))
        outputs, units = map(torch.cat, zip(*pieces, strict=True))
        if outputs.shape[1] > 1:  # raising every class's score alike says nothing
            outputs -= outputs.mean(dim=1, keepdim=True)
        return outputs / self.size, units


@dataclass(frozen=True, eq=False)
class Fit:
    """The ensemble's outputs are prior + Σ weight × member."""

    settings: Settings
    encoding: Encoding
    target: Target
    prior: Tensor  # the best constant outputs, which is all that an empty ensemble gives
    validation_rows: int  # 0 when the objective was measured on the rows trained on
    members: tuple[Member, ...] = ()
    iterations: tuple[Iteration, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def weights(self) -> tuple[float, ...]:
        return self.iterations[-1].outcome.weights if self.iterations else ()

    @property
    def convolutional(self) -> bool:
        return self.encoding.image_side is not None and self.settings.candidates != "dense"

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(Shape.of(member.subnetwork) for member in self.members)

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

    def mix(self, votes: Tensor, weights: tuple[float, ...]) -> Tensor:
        """The outputs of the first members, as many as there are weights: (rows, outputs)."""
        scales = torch.tensor(weights, dtype=votes.dtype)
        return self.prior + torch.tensordot(scales, votes[: len(weights)], dims=1)


def freeze(candidate: Subnetwork, x: Tensor, hidden: list[Tensor]) -> tuple[Member, Tensor, Tensor]:
    """A trained candidate as a member, with its vote on these rows and its last hidden layer.

    A vote has a root mean square of 1. Otherwise a member could dodge the penalty by inflating its
    outputs and taking a tiny mixture weight.
    """
    outputs, units = Member(candidate.requires_grad_(False), size=1)(x, hidden)
    size = outputs.double().square().mean().sqrt().item() or 1.0
    if not math.isfinite(size):
        raise InputError("A candidate's training blew up. Lower the learning rate.")
    return Member(candidate, size), outputs / size, units
