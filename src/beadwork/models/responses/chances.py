"""Probabilities that carry their derivatives along, and the three ways in which the slider builds them.

Each function leaves the derivatives out unless it is asked for `slopes`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from beadwork.models.arrays import Array, Values
from beadwork.models.responses.response import AIM

NORMAL_REACH = 8  # SDs
NORMAL_PIECES = 256  # in one SD


class Chance(NamedTuple):
    value: Array | float
    by: dict[str, Array | float]  # its derivative by the aim, and by each parameter that it depends on


def log_mixture(usual: Chance, detours: list[tuple[Chance, Chance]]) -> Chance:
    """The log chance of an answer that each detour in turn may replace. A detour is its own chance and its share."""
    value, gaps = usual.value, []
    for other, share in detours:
        gaps.append(other.value - value)
        value = value + share.value * gaps[-1]
    value = np.maximum(value, 1e-100)
    by: dict[str, Array | float] = {}

    def add(part: Chance, weight: Array) -> None:
        for name, slope in part.by.items():
            by[name] = by[name] + weight * slope if name in by else weight * slope

    if usual.by:
        # The chain rule, from the last detour back. `reach` is the result's derivative by the chance at that point.
        reach = 1 / value
        for (other, share), gap in zip(reversed(detours), reversed(gaps), strict=True):
            taken = reach * share.value
            add(share, reach * gap)
            add(other, taken)
            reach = reach - taken
        add(usual, reach)
    return Chance(np.log(value), by)


def fading(
    aim: Array, target: Array | float, height: str, rate: str, values: Values, slopes: bool, where: Array | float = 1.0
) -> Chance:
    """height * exp(-rate * |aim - target|), where `height` and `rate` name parameters. It is 0 if `where` is."""
    offset = aim - target
    distance = np.abs(offset)
    nearness = where * np.exp(-values[rate] * distance)
    value = values[height] * nearness
    if not slopes:
        return Chance(value, {})
    return Chance(value, {height: nearness, rate: -distance * value, AIM: -values[rate] * np.sign(offset) * value})


def between(aim: Array, low: Array, high: Array, sigma: Array, heavy_tails: bool, slopes: bool) -> Chance:
    """The chance that the aim, plus an error of scale `sigma`, lands between `low` and `high`."""
    precision = 1 / sigma
    lower, upper = (low - aim) * precision, (high - aim) * precision
    error = _student_2 if heavy_tails else _normal
    (below_lower, at_lower), (below_upper, at_upper) = error(lower, slopes), error(upper, slopes)
    if not slopes:
        return Chance(below_upper - below_lower, {})
    by = {AIM: (at_lower - at_upper) * precision, "sigma": (lower * at_lower - upper * at_upper) * precision}
    return Chance(below_upper - below_lower, by)


def _normal(z: Array, density: bool) -> tuple[Array, Array | float]:
    """The distribution function and, if wanted, the density.

    SciPy's is not vectorised, and would take a third of a fit. Cubic pieces through its values are within 1e-12.
    """
    place = (z.clip(-NORMAL_REACH, NORMAL_REACH) + NORMAL_REACH) * NORMAL_PIECES
    piece = place.astype(np.intp)
    x = place - piece
    a, b, c, d = (coefficients.take(piece, mode="clip") for coefficients in _normal_pieces())
    ax = a * x
    return ((ax + b) * x + c) * x + d, NORMAL_PIECES * ((3 * ax + 2 * b) * x + c) if density else 0.0


@cache
def _normal_pieces() -> Array:
    """The coefficients of a x^3 + b x^2 + c x + d, from x = 0 to 1, that meets the function and its slope at both."""
    from scipy.special import ndtr  # slow to import, and the default analyses never need it

    z = np.arange(2 * NORMAL_REACH * NORMAL_PIECES + 2) / NORMAL_PIECES - NORMAL_REACH
    value, slope = ndtr(z), np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi) / NORMAL_PIECES
    value[0], slope[0], value[-2:], slope[-2:] = 0, 0, 1, 0  # flat beyond the reach
    rise, at_start, at_end = np.diff(value), slope[:-1], slope[1:]
    return np.array([at_start + at_end - 2 * rise, 3 * rise - 2 * at_start - at_end, at_start, value[:-1]])


def _student_2(t: Array, density: bool) -> tuple[Array, Array | float]:
    """The same for Student's t with 2 degrees of freedom, but for the constant 1/2, which a difference cancels."""
    inverse = 1 / np.sqrt(2 + t**2)
    return 0.5 * t * inverse, inverse**2 * inverse if density else 0.0
