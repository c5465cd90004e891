"""The likelihood of many people's ratings at once, with its gradient and curvature.

Derivatives are forward differences, so no model needs a gradient. Parameters are on the unit interval.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.noise import LeastSquares, sigma_floor
from beadwork.models.trials import Trials

NUDGE = 1e-7
BLOCK = 16_000  # numbers in one draw's arrays: enough to hide Python's overhead, few enough to stay in cache


class Local(NamedTuple):
    """A quadratic picture of each problem around its current point."""

    value: Array
    gradient: Array
    curvature: Array


@dataclass
class Likelihood:
    """One problem per person, or per group of people who share their parameters (`members`)."""

    model: Model
    trials: Trials
    members: list[Array] | None = None

    def __post_init__(self) -> None:
        if self.model.rule.symmetric:
            self.trials = self.trials.oriented
        # People of one shape are kept together without padding, so nobody's sums depend on who else is there.
        shapes, self._shape = np.unique(self.trials.extent, axis=0, return_inverse=True)
        self._place, self._groups = np.empty_like(self._shape), []
        for shape in range(len(shapes)):
            people = np.flatnonzero(self._shape == shape)
            self._place[people] = np.arange(len(people))
            group = self.trials.take(people).trimmed()
            self._groups.append((group, self.model.noise.observe(group)))
        counts = self.trials.counts
        self.n = counts if self.members is None else np.array([counts[m].sum() for m in self.members])

    def __len__(self) -> int:
        return len(self.n)

    def __call__(self, unit: Array, problems: Array) -> Local:
        """The nll and its derivatives. The curvature is Gauss-Newton's, or the scores' outer product."""
        loss, gradient, curvature = self._sums(unit, problems, slopes=True)
        noise, n = self.model.noise, self.n[problems]
        if not isinstance(noise, LeastSquares):
            return Local(loss, gradient, curvature)
        sigma = noise.sigma(loss, n)
        # Above its floor sigma moves with the squares, which it divides by n - 1.
        weight = np.where(sigma > sigma_floor(noise.step), n / np.maximum(n - 1, 1), 1) / sigma**2
        return Local(noise.nll(loss, n, sigma), weight[:, None] * gradient, weight[:, None, None] * curvature)

    def nll(self, unit: Array, problems: Array, sigma: Array | None = None) -> Array:
        """The nll alone. Least squares uses its own best sigma unless one is given."""
        loss, noise, n = self._sums(unit, problems, slopes=False).value, self.model.noise, self.n[problems]
        if not isinstance(noise, LeastSquares):
            return loss
        return noise.nll(loss, n, noise.sigma(loss, n) if sigma is None else sigma)

    def information(self, unit: Array, sigma: Array) -> Array:
        """Every problem's Fisher information, if its ratings were simulated at `unit` and `sigma`."""
        curvature = self._sums(unit, np.arange(len(self)), slopes=True).curvature
        return curvature / sigma[:, None, None] ** 2 if isinstance(self.model.noise, LeastSquares) else curvature

    def values(self, unit: Array) -> Values:
        """Every problem's parameters on their own scales, with sigma."""
        values, noise = self.model.from_unit(unit), self.model.noise
        if isinstance(noise, LeastSquares):
            values["sigma"] = noise.sigma(self._sums(unit, np.arange(len(self)), slopes=False).value, self.n)
        return values

    def _sums(self, unit: Array, problems: Array, slopes: bool) -> Local:
        if self.members is None:
            return self._person_sums(unit, problems, slopes)
        totals = []
        for point, problem in zip(unit, problems, strict=True):
            people = self.members[problem]
            sums = self._person_sums(np.tile(point, (len(people), 1)), people, slopes)
            totals.append([part.sum(axis=0) for part in sums])
        return Local(*map(np.array, zip(*totals, strict=True)))

    def _person_sums(self, unit: Array, people: Array, slopes: bool) -> Local:
        k = self.model.k if slopes else 0
        nudges = np.where(unit[:, :k] > 0.5, -NUDGE, NUDGE)  # always into the bounds
        values = self.model.from_unit(unit)
        nudged = self.model.from_unit(unit + nudges) if k else {}
        sums = Local(np.empty(len(people)), np.empty((len(people), k)), np.empty((len(people), k, k)))
        squared = isinstance(self.model.noise, LeastSquares)
        for rows in self._blocks(people, k + 1):
            terms = self._terms(people[rows], rows, values, nudged)
            base, change = terms[:, :1], terms[:, 1:]
            change -= base
            if squared:
                products = terms @ terms.transpose(0, 2, 1)
                loss, gradient, curvature = products[:, 0, 0], products[:, 0, 1:], products[:, 1:, 1:]
            else:
                loss, gradient = base[:, 0].sum(axis=1), change.sum(axis=2)
                curvature = change @ change.transpose(0, 2, 1)
            sums.value[rows], sums.gradient[rows], sums.curvature[rows] = loss, gradient, curvature
        # A user's rule may be undefined in places; the search then avoids them.
        undefined = np.isnan(sums.value + sums.gradient.sum(axis=1))
        sums.value[undefined], sums.gradient[undefined], sums.curvature[undefined] = 1e100, 0, 0
        return Local(sums.value, sums.gradient / nudges, sums.curvature / (nudges[:, None] * nudges[:, :, None]))

    def _blocks(self, people: Array, variants: int) -> Iterator[Array]:
        """Cache-sized sets of people of one shape."""
        shapes = self._shape[people]
        for shape in np.unique(shapes):
            rows = np.flatnonzero(shapes == shape)
            size = max(BLOCK // (variants * self.trials.extent[people[rows[0]], 1]), 1)
            yield from (rows[start : start + size] for start in range(0, len(rows), size))

    def _terms(self, people: Array, rows: Array, values: Values, nudged: Values) -> Array:
        """Each rating's term, as (person, variant, rating). Variant i + 1 nudges parameter i."""
        model, (trials, observed), places = self.model, self._groups[self._shape[people[0]]], self._place[people]
        draws, sequences = trials.extent[0]

        def block(array: Array) -> Array:
            return array.take(places, axis=-2)

        variants = {}
        # A parameter needs only the variants up to the last one of its own stage.
        last_of_stage = dict.fromkeys(model.rule.parameters, len(model.rule.parameters)) | {"stay": model.k}
        for i, name in enumerate(values, start=1):
            spread = np.empty((1 + last_of_stage.get(name, i) if nudged else 1, len(rows), sequences))
            spread[:] = values[name][rows, None]
            if nudged:
                spread[i] = nudged[name][rows, None]
            variants[name] = spread

        seen = {name: block(array) for name, array in observed.items()}
        rating = block(trials.rating) if model.report else trials.rating
        walk = model.log_odds(block(trials.evidence), block(trials.prior), block(trials.opening), rating, variants)
        terms = np.empty((len(rows), len(nudged) + 1, draws, sequences))
        by_draw = terms.transpose(2, 1, 0, 3)
        with np.errstate(all="ignore"):
            for draw, log_odds in enumerate(walk):
                now = {name: array[draw] for name, array in seen.items()}
                by_draw[draw] = model.noise.terms(log_odds, now, variants)
        if trials.counts[places].min() < draws * sequences:
            by_draw *= block(trials.scored)[:, None]
        return terms.reshape(len(rows), len(nudged) + 1, -1)
