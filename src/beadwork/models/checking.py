"""Refuse a responses table that would be fitted wrongly."""

import numpy as np
import pandas as pd

from beadwork.errors import InputError, listing
from beadwork.models.arrays import Array

KEYS = ["participant", "sequence", "draw"]
SIMULATED_RANGE = "range of simulated beliefs"


def checked_numbers(responses: pd.DataFrame) -> list[Array]:
    """The columns draw, evidence, prior and belief."""
    if missing := [name for name in (*KEYS, "evidence", "prior", "belief") if name not in responses]:
        raise InputError(f"The responses lack {listing(missing)}. They have {listing(responses.columns)}.")
    try:
        columns = ("draw", "evidence", "prior", "belief")
        draw, evidence, prior, belief = (responses[c].to_numpy(float, na_value=np.nan) for c in columns)
    except ValueError as error:
        raise InputError(f"draw, evidence, prior and belief must be numbers: {error}") from error
    problems = {
        "participant": (responses["participant"].isna().to_numpy(), "is needed in every row"),
        "sequence": (responses["sequence"].isna().to_numpy(), "is needed in every row"),
        "draw": (~(draw >= 0) | (draw != np.floor(draw)), "is a whole number, from 0"),
        "evidence": ((draw > 0) & ~(np.abs(evidence) < 50), "is a finite log likelihood ratio"),
        "prior": ((draw == 1) & ~((prior > 0) & (prior < 1)), "lies between 0 and 1, both excluded"),
        "belief": (
            _on_another_scale(belief, responses.attrs.get(SIMULATED_RANGE, (0, 1))),
            "is a probability, from 0 to 1",
        ),
    }
    for name, (bad, rule) in problems.items():
        if bad.any():
            row = int(bad.argmax())
            raise InputError(f"`{name}` {rule}, but row {row + 1} has {responses[name].iloc[row]}.")
    if (early := (draw == 0) & (np.abs(evidence) > 0)).any():
        raise InputError(
            f"Row {early.argmax() + 1} has `evidence` at draw 0, which is the rating before any bead. "
            "If your beads are numbered from 0, add 1 to `draw`. If not, leave `evidence` empty there."
        )
    return [draw, evidence, prior, belief]


def marked_as_simulated(responses: pd.DataFrame) -> pd.DataFrame:
    """Simulated `gaussian` ratings are not clipped, so the table carries a note of how far they go."""
    responses.attrs[SIMULATED_RANGE] = (responses["belief"].min(), responses["belief"].max())
    return responses


def _on_another_scale(belief: Array, simulated_range: tuple[float, float]) -> Array:
    """The beliefs outside 0 to 1, unless they are simulated or, in a table that lost its note, look like noise."""
    outside = (belief < np.fmin(0, simulated_range[0])) | (belief > np.fmax(1, simulated_range[1]))
    # Noise gives no whole numbers, and puts few ratings far past an end.
    whole = (belief[outside] % 1 == 0).all()
    far = np.abs(belief[outside] - 0.5) > 0.75
    many = far.sum() >= max(4, 0.15 * np.isfinite(belief).sum())
    return outside if whole or many else outside & (np.abs(belief - 0.5) > 5)
