"""AdaNet (Cortes et al., 2017): propose, train, weigh, keep the best.

The objective is  loss(prior + Σ wⱼ hⱼ) + Σ (λ rⱼ + β) |wⱼ|,  for members h with mixture weights w
and complexities r = √(depth / rows).
"""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from torch import Tensor

from ..errors import InputError
from ..networks import Adam, batches, cosine, generator
from ..progress import Steps, finish
from ..tables import Rows
from .history import Fit, Iteration, Mixture
from .model import freeze
from .settings import Settings
from .subnetworks import Generator, Request, Shape, Subnetwork, convolutional, dense
from .workspace import Workspace, open_workspace

CHECKS = 20  # of a candidate on the validation rows, as it trains
CHECK_SLACK = 1.02  # a later check this close to the best is preferred: the gap is noise
STEPS_BETWEEN_YIELDS = 10


@dataclass(frozen=True)
class Growth:
    """A snapshot: the ensemble so far, and the candidates now competing to join it."""

    progress: float
    fit: Fit
    candidates: tuple[Shape, ...]


def steps(
    X: Rows,
    y: ArrayLike,
    settings: Settings,
    propose: Generator | None = None,
    start: Fit | None = None,
) -> Steps[Fit]:
    """Grow an ensemble, or go on from `start`, an earlier fit to the same rows."""
    fit, work = yield from open_workspace(X, y, settings, start, own_generator=bool(propose))
    propose = propose or (convolutional if fit.convolutional else dense)
    remaining = range(len(fit.iterations), settings.iterations)

    for done, number in enumerate(remaining):
        # Each iteration has its own random numbers, so pausing and going on changes nothing.
        rng = generator(np.random.SeedSequence([settings.seed, number]).generate_state(1)[0])

        # 1. Propose candidates.
        sizes = work.x.shape[1], fit.target.outputs
        request = Request(*sizes, fit.shapes, settings, rng, fit.encoding.crowded)
        candidates = list(propose(request))
        if not candidates:
            raise InputError("The generator proposed no candidates.")
        shapes = tuple(candidate.shape for candidate in candidates)
        entrants, mixtures = [], []
        for index, candidate in enumerate(candidates):
            # 2. Train each one to add what the frozen members are missing.
            for share in train(candidate, fit, work, rng):
                progress = (done + (index + share) / len(candidates)) / len(remaining)
                yield Growth(progress, fit, shapes)
            member, vote, hidden = freeze(candidate, work.x, work.hidden)
            entrants.append((member, work.joined_by(vote, hidden)))

            # 3. Weigh it together with the members.
            mixtures.append(weigh([*fit.shapes, shapes[index]], fit, entrants[index][1]))

        # 4. Keep the best, which may be the ensemble as it stands.
        keep = fit.iterations[-1].outcome if fit.iterations else work.empty
        best = int(np.argmin([mixture.objective for mixture in mixtures]))
        earned = mixtures[best].objective < (1 - settings.smallest_gain) * keep.objective
        winner = best if earned or settings.force_growth else None
        record = Iteration(keep, shapes, tuple(mixtures), winner, earned)
        fit = replace(fit, iterations=(*fit.iterations, record))
        if winner is None:
            break
        member, work = entrants[winner]
        fit = replace(fit, members=(*fit.members, member), weights=mixtures[winner].weights)
    return fit


def train(
    candidate: Subnetwork, fit: Fit, work: Workspace, rng: torch.Generator
) -> Iterator[float]:
    """Lower the loss of ensemble + candidate by moving the candidate alone."""
    settings = fit.settings
    steps, batch_size = settings.schedule(len(work.training), fit.convolutional)
    adam = Adam(candidate.parameters(), settings.weight_decay)
    batch = batches(len(work.training), batch_size, rng)
    prior = torch.tensor(fit.prior)
    ensemble = fit.mix(work.votes, fit.weights) - prior  # from stored votes: no member runs

    def loss(rows: Tensor, heard: Tensor | float, rng: torch.Generator | None) -> Tensor:
        borrowed = [work.hidden[index].index_select(0, rows) for index in candidate.reads]
        outputs, _ = candidate(work.x.index_select(0, rows), borrowed, rng)
        together = prior + heard * ensemble.index_select(0, rows) + outputs
        return fit.target.loss(together, work.goals.index_select(0, rows))

    lowest, best_weights = math.inf, None
    for step in range(1, steps + 1):
        rows = work.training.index_select(0, next(batch))
        # What an ensemble misses on its own training rows is largely noise. Muting it on some
        # rows makes the candidate a good second opinion, and not only a list of corrections.
        heard = torch.rand(len(rows), 1, generator=rng).ge_(settings.ensemble_dropout)
        adam.step(loss(rows, heard, rng), settings.learning_rate * cosine(step - 1, steps))
        if work.validating and (steps - step) % math.ceil(steps / CHECKS) == 0:
            checked = loss(work.judged, 1 - settings.ensemble_dropout, None).item()
            if checked <= CHECK_SLACK * lowest:
                lowest, best_weights = min(checked, lowest), deepcopy(candidate.state_dict())
        if step % STEPS_BETWEEN_YIELDS == 0:
            yield step / steps
    if best_weights:
        candidate.load_state_dict(best_weights)


def weigh(shapes: list[Shape], fit: Fit, work: Workspace) -> Mixture:
    """The mixture weights that minimise the objective, which is convex in them."""
    votes, y = work.votes[:, work.judged].double(), work.y[work.judged]  # (members, rows, outputs)
    complexities = np.sqrt([shape.depth / len(y) for shape in shapes])
    prices = fit.settings.complexity_penalty * complexities + fit.settings.flat_penalty

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        w = torch.tensor(weights, requires_grad=True)
        loss = fit.target.loss(fit.mix(votes, w), y)
        return loss.item() + prices @ weights, torch.autograd.grad(loss, w)[0].numpy() + prices

    # Members were trained to be added, so no weight need be negative, and |w| is just w.
    best = minimize(objective, [*fit.weights, 0], jac=True, bounds=[(0, None)] * len(shapes))
    penalty = float(prices @ best.x)
    return Mixture(tuple(best.x.tolist()), float(best.fun) - penalty, penalty)


def fit(
    X: Rows,
    y: ArrayLike,
    settings: Settings,
    propose: Generator | None = None,
    start: Fit | None = None,
) -> Fit:
    """Grow an ensemble on all of these rows. X may hold categories and gaps, and is scaled here."""
    return finish(steps(X, y, settings, propose, start))
