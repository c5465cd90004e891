"""Find each problem's best optimum among its local ones.

Everybody gets a cheap screening and a few descents. Further stages go only to the problems that show
signs of needing them, so an easy problem stays cheap. benchmarks/optima.py measures what is missed.
"""

from functools import cache
from itertools import product

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import Optimum, best_of, minimise
from beadwork.models.arrays import Array
from beadwork.models.model import Model
from beadwork.models.noise import LeastSquares, Slider

FEW_RATINGS = 40  # with fewer, a curve through two or three of them is a rival optimum
MANY_RATINGS = 100
FLAT = 0.99  # a standard error of the whole range: the best point so far says nothing of that parameter
APART = 0.25  # between the first starts
ELSEWHERE = 0.05  # between optima that count as different
WITHIN_REACH = 3  # standard errors
MAX_HOPS = 16


def tolerance(model: Model) -> float:
    if model.jumps:
        return 2e-4  # runs end against a step, which is slow to approach more closely
    return 1e-9 if isinstance(model.noise, LeastSquares) else 1e-5


def search(likelihood: Likelihood, inherited: list[Array]) -> Optimum:
    """`inherited` are further points to screen, each with one row a problem."""
    model, everyone = likelihood.model, np.arange(len(likelihood))
    if not model.k:
        return minimise(likelihood, everyone, np.empty((len(everyone), 0)), 0)
    noise, jumps = model.noise, model.jumps
    kinked = noise.sticky if isinstance(noise, Slider) else noise.on_log_odds

    state = _Search(likelihood, inherited)
    flat = (_errors(state.best.curvature)[:, state.own] > FLAT).any(axis=1)
    sparse = flat | (likelihood.n < FEW_RATINGS)
    hard = state.disagreed | sparse | (likelihood.n < MANY_RATINGS) | jumps | (len(model.rule.parameters) > 3)
    state.restart(everyone[hard & ~sparse], starts=2 * model.k)
    state.restart(everyone[sparse], starts=(24 if jumps else 6) * model.k)
    state.try_bounds(hard)
    if jumps:
        state.hop(radii=(0.1, 0.3, 1, 2, 4, 8), tries=100, patience=6)
    elif kinked:
        state.hop(radii=(0.5, 1.2, 2.5), tries=5, patience=1)
    state.finish()
    return state.best


@cache
def _spread(count: int, k: int, skip: int = 0) -> Array:
    """Points that fill the unit box evenly (Roberts's additive sequence), so fits need no seed."""
    ratio = np.roots([1, *[0] * (k - 1), -1, -1]).real.max()
    return (0.5 + np.arange(skip, skip + count)[:, None] / ratio ** np.arange(1, k + 1)) % 1


def _with_faces(points: Array) -> Array:
    """Many optima lie on a bound, so a sixth of each coordinate's values are put there."""
    return (1.2 * points - 0.1).clip(0, 1)


def _first_points(model: Model) -> Array:
    """The rule's corners, with a middling and a small sigma, and a spread. One parameter gets a fine grid."""
    own = len(model.rule.parameters)
    axes = [(0.0, 1.0) if own <= 6 else (0.5,)] * own + [(0.5, 0.1), *[(0.5,)] * model.k][: model.k - own]
    return np.concatenate([list(product(*axes)), _with_faces(_spread(4 * model.k if model.k > 1 else 30, model.k))])


def _axes(curvature: Array) -> Array:
    """The rows are the axes of the error ellipsoid, one standard error long and no longer than the box."""
    curvatures, directions = np.linalg.eigh(curvature)
    return (directions / np.sqrt(np.abs(curvatures) + 1)[:, None]).transpose(0, 2, 1)


def _errors(curvature: Array) -> Array:
    return np.linalg.norm(_axes(curvature), axis=1)


class _Search:
    """Each problem's best optimum so far, and the stages that try to better it."""

    def __init__(self, likelihood: Likelihood, inherited: list[Array]) -> None:
        self.likelihood, self.k, self.everyone = likelihood, likelihood.model.k, np.arange(len(likelihood))
        self.own = np.arange(self.k) < len(likelihood.model.rule.parameters)
        shared = _first_points(likelihood.model)
        shared = np.broadcast_to(shared, (len(likelihood), *shared.shape))
        points = np.concatenate([*(point[:, None] for point in inherited), shared], axis=1)
        nll, starts = self._screen(self.everyone, points), []
        for _ in range(2 if self.k < 3 else 3):
            starts.append(points[self.everyone, nll.argmin(axis=1)])
            nll = nll + 1e9 * (np.abs(points - starts[-1][:, None]).max(axis=2) < APART)

        problems = np.tile(self.everyone, len(starts))
        runs = self._descend(problems, np.concatenate(starts))
        self.best = best_of(problems, runs)
        # Parameters after sigma are often flat, and say little about the rule's landscape.
        elsewhere = np.abs(runs.unit - self.best.unit[problems])[:, : self.own.sum() + 1].max(axis=1) > ELSEWHERE
        worse = runs.value > self.best.value[problems] + 100 * tolerance(likelihood.model)
        self.disagreed = (elsewhere & worse).reshape(len(starts), -1).any(axis=0)

    def restart(self, who: Array, starts: int) -> None:
        """Descend from new points all over the box, each the best of four."""
        points = _with_faces(_spread(4 * starts, self.k, skip=30))
        self._try_best_of_groups(who, np.broadcast_to(points, (len(who), *points.shape)), starts)

    def try_bounds(self, hard: Array) -> None:
        """Hold a parameter at a bound and refit the others; if that comes close, let it go from there."""
        distance = np.abs(self.best.unit[..., None] - [0, 1])
        errors = _errors(self.best.curvature)[..., None]
        worth = (distance < WITHIN_REACH * errors) | (hard[:, None] & self.own)[..., None]
        problems, parameter, bound = np.nonzero(worth & (distance > ELSEWHERE))
        if len(problems):
            fixed = parameter[:, None] == np.arange(self.k)
            start = np.where(fixed, bound[:, None], self.best.unit[problems])
            held = minimise(self.likelihood, problems, start, 1e-2, fixed)
            close = held.value < self.best.value[problems] + 1
            self._try(problems[close], held.unit[close])

    def hop(self, radii: tuple[float, ...], tries: int, patience: int) -> None:
        """Kinks and jumps leave small optima near the best one. Look around it, at radii in standard errors."""
        count, left = tries * len(radii), np.full(len(self.everyone), patience)
        moving = self.own | (not self.likelihood.model.jumps)  # only the rule's parameters can cross a jump
        for turn in range(MAX_HOPS):
            if not len(who := self.everyone[left > 0]):
                break
            offsets = (2 * _spread(count, self.k, skip=1 + turn * count) - 1) * np.repeat(radii, tries)[:, None]
            # The curvature that a run learnt at a kink or a jump says little of the surroundings.
            before, _, curvature = self.likelihood(self.best.unit[who], who)
            moves = offsets @ _axes(curvature) * moving
            self._try_best_of_groups(who, (self.best.unit[who, None] + moves).clip(0, 1), len(radii))
            left[who] = np.where(self.best.value[who] < before - 1e-3, max(patience, 2), left[who] - 1)

    def finish(self) -> None:
        """A run that crept along a kink until its iterations ran out goes on with a fresh curvature."""
        for _ in range(3):
            who = self.everyone[~self.best.converged]
            self._try(who, self.best.unit[who])

    def _screen(self, who: Array, points: Array) -> Array:
        return self.likelihood.nll(points.reshape(-1, self.k), who.repeat(points.shape[1])).reshape(points.shape[:2])

    def _descend(self, problems: Array, starts: Array) -> Optimum:
        return minimise(self.likelihood, problems, starts, tolerance(self.likelihood.model), rivals=True)

    def _try_best_of_groups(self, who: Array, points: Array, groups: int) -> None:
        if len(who):
            chosen = self._screen(who, points).reshape(len(who) * groups, -1).argmin(axis=1)
            self._try(who.repeat(groups), points.reshape(len(chosen), -1, self.k)[np.arange(len(chosen)), chosen])

    def _try(self, problems: Array, starts: Array) -> None:
        """The best so far runs too, so that a run that only returns to it can end early."""
        if not len(problems):
            return
        who = np.unique(problems)
        problems = np.concatenate([who, problems])
        found = best_of(problems, self._descend(problems, np.concatenate([self.best.unit[who], starts])))
        better = found.value <= self.best.value[who]
        for part, new in zip(self.best, found, strict=True):
            part[who[better]] = new[better]
