"""The points at which a search looks. None is random, so fits need no seed."""

from functools import cache
from itertools import product

import numpy as np

from beadwork.models.arrays import Array
from beadwork.models.parameters import Parameter

MOST_COMBINATIONS = 128
FINE_GRID = 30  # points


def first_points(parameters: list[Parameter]) -> Array:
    """Every combination of the parameters' own starts, and a spread. A lone parameter gets a fine grid."""
    starts = [parameter.starts for parameter in parameters]
    while np.prod([len(own) for own in starts]) > MOST_COMBINATIONS:
        starts[max(range(len(starts)), key=lambda at: len(starts[at]))] = (0.5,)
    k = len(parameters)
    return np.concatenate([list(product(*starts)), spread_with_bounds(4 * k if k > 1 else FINE_GRID, k)])


@cache
def spread(count: int, k: int, skip: int = 0) -> Array:
    """Points that fill the unit box of `k` dimensions evenly: Roberts's additive sequence."""
    # Its ratio is the root of x^(k + 1) = x + 1, which for one dimension is the golden ratio.
    ratio = np.roots([1, *np.zeros(k - 1), -1, -1]).real.max()
    return (0.5 + np.arange(skip, skip + count)[:, None] / ratio ** np.arange(1, k + 1)) % 1


def spread_with_bounds(count: int, k: int, skip: int = 0) -> Array:
    """Many optima lie on a bound, so a sixth of each coordinate's values are put there."""
    return (1.2 * spread(count, k, skip) - 0.1).clip(0, 1)
