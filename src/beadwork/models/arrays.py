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
