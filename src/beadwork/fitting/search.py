"""Find each problem's best optimum among its local ones.

Everybody gets a cheap screening and a few descents. Further stages go only to the problems that show
signs of needing them, so an easy problem stays cheap. benchmarks/optima.py measures what is missed.

Points are on the unit scale, in arrays (problem, parameter), or (problem, try, parameter) where each problem has
several. Habits of reporting have no rival optima worth a search: each try takes them from the best point so far.
"""

from itertools import compress

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import Optimum, best_of, minimise
from beadwork.fitting.starts import FINE_GRID, first_points, spread, spread_with_bounds
from beadwork.models.arrays import Array
from beadwork.models.model import Model

FEW_RATINGS = 40  # with fewer, a curve through two or three of them is a rival optimum
MANY_RATINGS = 100
FLAT = 0.99  # a standard error of the whole range: the best point so far says nothing of that parameter
APART = 0.25  # between the first starts
ELSEWHERE = 0.05  # between optima that count as different
WITHIN_REACH = 3  # standard errors
MAX_HOPS = 16
MANY_PARAMETERS = 4  # in a rule: they then trade off in several ways, as those of CI do
CLOSE = 1  # nats behind the best, within which a fit at a bound is let go again
STAIRCASE_TOLERANCE = 2e-4  # runs end against a step, which is slow to approach more closely


def tolerance(model: Model) -> float:
    return STAIRCASE_TOLERANCE if model.may_jump else model.response.tolerance


def search(likelihood: Likelihood, inherited: list[Array]) -> Optimum:
    """`inherited` are further points to screen, such as the fits of smaller models."""
    model, everyone = likelihood.model, np.arange(len(likelihood))
    if not model.k:
        return minimise(likelihood, everyone, np.empty((len(everyone), 0)), 0)

    state = _Search(likelihood)
    descents_disagreed = state.begin(inherited)
    sparse = state.has_flat_parameter() | (likelihood.n < FEW_RATINGS)
    rugged = model.may_jump or len(model.rule.parameters) >= MANY_PARAMETERS
    hard = descents_disagreed | sparse | (likelihood.n < MANY_RATINGS) | rugged

    state.restart(everyone[hard & ~sparse], starts_per_parameter=2)
    state.restart(everyone[sparse], starts_per_parameter=24 if model.may_jump else 6)
    state.try_bounds(hard)
    if model.may_jump:  # only the beliefs' parameters can cross a jump
        state.hop(state.of_beliefs, radii=(0.1, 0.3, 1, 2, 4, 8), tries=100, patience=6)
    elif model.rule.corners or model.response.corners:
        state.hop(state.searched, radii=(0.5, 1.2, 2.5), tries=5, patience=1)
    state.finish()
    return state.best


class _Search:
    """Each problem's best optimum so far, and the stages that try to better it."""

    best: Optimum

    def __init__(self, likelihood: Likelihood) -> None:
        self.likelihood, self.model, self.everyone = likelihood, likelihood.model, np.arange(len(likelihood))
        self.parameters = list(self.model.parameters.values())
        self.of_beliefs = np.array([name in self.model.beliefs.parameters for name in self.model.parameters])
        self.searched = np.array([not parameter.habit for parameter in self.parameters])
        if not self.searched.any():
            self.searched[:] = True

    def begin(self, inherited: list[Array]) -> Array:
        """Descend from the best few points that lie well apart. Returns whose descents ended in different places."""
        if inherited:
            habits_from = inherited[-1]
        else:
            habits_from = np.tile([parameter.starts[0] for parameter in self.parameters], (len(self.everyone), 1))
        shared = first_points(list(compress(self.parameters, self.searched)))
        points = np.concatenate(
            [*(point[:, None] for point in inherited), self._completed(shared, habits_from)], axis=1
        )
        nll, starts = self._screen(self.everyone, points), []
        for _ in range(2 if self.searched.sum() < 3 else 3):
            starts.append(points[self.everyone, nll.argmin(axis=1)])
            near_that_start = np.abs(points - starts[-1][:, None])[..., self.searched].max(axis=2) < APART
            nll = nll + 1e9 * near_that_start

        problems = np.tile(self.everyone, len(starts))
        runs = self._descend(problems, np.concatenate(starts))
        self.best = best_of(problems, runs)
        # The response's parameters are often flat, so where they end says little, unless they have rival starts.
        telling = self.of_beliefs | [len(parameter.starts) > 1 for parameter in self.parameters]
        elsewhere = (np.abs(runs.unit - self.best.unit[problems]) * telling).max(axis=1) > ELSEWHERE
        worse = runs.value > self.best.value[problems] + 100 * tolerance(self.model)
        return (elsewhere & worse).reshape(len(starts), -1).any(axis=0)

    def has_flat_parameter(self) -> Array:
        return _standard_errors(self.best.curvature)[:, self.of_beliefs].max(axis=1, initial=0) > FLAT

    def restart(self, who: Array, starts_per_parameter: int) -> None:
        """Descend from new points all over the box, each the best of four."""
        k = int(self.searched.sum())
        points = spread_with_bounds(4 * starts_per_parameter * k, k, skip=FINE_GRID)  # past those of the first stage
        self._try_best_of_groups(who, self._completed(points, self.best.unit[who]), starts_per_parameter * k)

    def try_bounds(self, hard: Array) -> None:
        """Hold a parameter at a bound and refit the others; if that comes close, let it go from there."""
        distance = np.abs(self.best.unit[..., None] - [0, 1])  # (problem, parameter, bound)
        within_reach = distance < WITHIN_REACH * _standard_errors(self.best.curvature)[..., None]
        in_any_case = (hard[:, None] & self.of_beliefs)[..., None]
        worth_trying = (within_reach | in_any_case) & (distance > ELSEWHERE) & self.searched[:, None]
        problems, parameter, bound = np.nonzero(worth_trying)
        if len(problems):
            fixed = parameter[:, None] == np.arange(self.model.k)
            start = np.where(fixed, bound[:, None], self.best.unit[problems])
            held = minimise(self.likelihood, problems, start, 1e-2, fixed)
            close = held.value < self.best.value[problems] + CLOSE
            self._try(problems[close], held.unit[close])

    def hop(self, moving: Array, radii: tuple[float, ...], tries: int, patience: int) -> None:
        """Corners and jumps leave small optima near the best one. Look around it, at radii in standard errors.

        A problem is done after `patience` rounds with no gain. One that has gained gets two at least.
        """
        count, rounds_left = tries * len(radii), np.full(len(self.everyone), patience)
        for turn in range(MAX_HOPS):
            who = self.everyone[rounds_left > 0]
            if not len(who):
                break
            offsets = (2 * spread(count, self.model.k, skip=1 + turn * count) - 1) * np.repeat(radii, tries)[:, None]
            # The curvature that a run learnt at a corner or a jump says little of the surroundings.
            before, _, curvature = self.likelihood(self.best.unit[who], who)
            moves = offsets @ _error_axes(curvature) * moving
            self._try_best_of_groups(who, (self.best.unit[who, None] + moves).clip(0, 1), len(radii))
            gained = self.best.value[who] < before - 1e-3
            rounds_left[who] = np.where(gained, max(patience, 2), rounds_left[who] - 1)

    def finish(self) -> None:
        """Go on, with a fresh curvature, where a run ended early."""
        if self.model.may_jump:  # if this stretch is smooth after all, it can be taken as far as any other
            self._keep_if_better(
                self.everyone, minimise(self.likelihood, self.everyone, self.best.unit, self.model.response.tolerance)
            )
        for _ in range(3):  # a run that creeps along a corner uses up its iterations
            who = self.everyone[~self.best.converged]
            self._try(who, self.best.unit[who])

    def _completed(self, points: Array, habits_from: Array) -> Array:
        """The same tries of the searched parameters for each problem, with that problem's own habits."""
        completed = habits_from[:, None].repeat(len(points), axis=1)
        completed[..., self.searched] = points
        return completed

    def _screen(self, who: Array, points: Array) -> Array:
        nll = self.likelihood.nll(points.reshape(-1, self.model.k), who.repeat(points.shape[1]))
        return nll.reshape(points.shape[:2])

    def _descend(self, problems: Array, starts: Array) -> Optimum:
        return minimise(self.likelihood, problems, starts, tolerance(self.model), rivals=True)

    def _try_best_of_groups(self, who: Array, points: Array, groups: int) -> None:
        """Split each problem's tries into `groups` runs of equal length, and descend from the best of each."""
        if len(who):
            nll = self._screen(who, points).reshape(len(who) * groups, -1)
            grouped = points.reshape(*nll.shape, self.model.k)
            self._try(who.repeat(groups), grouped[np.arange(len(nll)), nll.argmin(axis=1)])

    def _try(self, problems: Array, starts: Array) -> None:
        """The best so far runs too, so that a run that only returns to it can end early."""
        if len(problems):
            who = np.unique(problems)
            problems = np.concatenate([who, problems])
            runs = self._descend(problems, np.concatenate([self.best.unit[who], starts]))
            self._keep_if_better(who, best_of(problems, runs))

    def _keep_if_better(self, who: Array, found: Optimum) -> None:
        better = found.value <= self.best.value[who]
        for part, new in zip(self.best, found, strict=True):
            part[who[better]] = new[better]


def _error_axes(curvature: Array) -> Array:
    """The rows are the axes of the error ellipsoid, one standard error long and no longer than the box."""
    curvatures, directions = np.linalg.eigh(curvature)
    return (directions / np.sqrt(np.abs(curvatures) + 1)[:, None]).transpose(0, 2, 1)


def _standard_errors(curvature: Array) -> Array:
    return np.linalg.norm(_error_axes(curvature), axis=1)
