"""What a search leaves: the model, and a record of each iteration."""

from dataclasses import dataclass, replace

from .model import Model
from .settings import Settings
from .subnetworks import Shape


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
class Fit(Model):
    """A model, and how the search came to it."""

    settings: Settings
    notes: tuple[str, ...]
    iterations: tuple[Iteration, ...] = ()

    @property
    def one_more(self) -> Settings:
        """With these settings, a search that starts from here adds a member, earned or not."""
        return replace(self.settings, iterations=len(self.iterations) + 1, force_growth=True)

    @property
    def convolutional(self) -> bool:
        return self.encoding.images and self.settings.candidates != "dense"
