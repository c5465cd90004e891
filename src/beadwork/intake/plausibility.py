"""Catch a slider or a prior that the config reads backwards or on the wrong scale, which no single value shows."""

import numpy as np
import pandas as pd

from beadwork.errors import InputError


def check_plausible(responses: pd.DataFrame) -> None:
    rated = responses.dropna(subset="belief")
    crowded = rated["belief"].max() <= 0.1 or rated["belief"].min() >= 0.9
    if crowded and rated["belief"].nunique() > 2 and rated["evidence"].min() < 0 < rated["evidence"].max():
        raise InputError(
            "Every rating is within a tenth of one end of the slider. Correct `slider` to the data's scale."
        )
    if responses["prior"].max() < 0.01:
        raise InputError("Every prior is below 0.01. Correct the `out_of` of `prior`.")
    before = rated.groupby(["participant", "sequence"])["belief"].shift().fillna(rated["prior"])
    moves = np.sign((rated["belief"] - before) * rated["evidence"])
    if _mostly_against(moves, rated["participant"]):
        raise InputError(
            "Most people move the slider against the beads, so its ends are probably the wrong way round. "
            "Swap `sure_a` and `sure_b` under `slider`."
        )
    opening = rated[rated["draw"] == 0]
    if _mostly_against(np.sign((opening["belief"] - 0.5) * (opening["prior"] - 0.5)), opening["participant"]):
        raise InputError(
            "Before the first bead, most people favour the jar that the prior makes less likely. "
            "`prior` must be the probability of jar A; it seems to give that of jar B."
        )


def _mostly_against(signs: pd.Series, participant: pd.Series) -> bool:
    """Most people lean the wrong way, on more ratings than chance would explain (three SDs)."""
    leanings = np.sign(signs.groupby(participant).sum())
    return leanings.sum() < 0 and signs.sum() < -3 * np.sqrt(signs.abs().sum())
