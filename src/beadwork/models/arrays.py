"""Small array functions that the models share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Values = dict[str, Array]

# exp() overflows at 709, and a belief is exactly 0 or 1 long before.
MAX_LOG_ODDS = 600.0


def bounded(log_odds: Array) -> Array:
    return log_odds.clip(-MAX_LOG_ODDS, MAX_LOG_ODDS)


def logit(p: Array) -> Array:
    return np.log(p / (1 - p))


def expit(log_odds: Array) -> Array:
    """Several times faster than SciPy's, which is not vectorised."""
    return 1 / (1 + np.exp(-log_odds))


def widen(x: Array, like: Array) -> Array:
    """Give `x` as many variants (the first of three axes) as `like`, by repeating its first.

    The fitter nudges one parameter in each variant. A quantity is computed only for the variants that
    change it, and is widened where it meets a later parameter.
    """
    if x.ndim < 3 or len(x) in (1, len(like)):
        return x
    return x[[*range(len(x)), *[0] * (len(like) - len(x))]]
