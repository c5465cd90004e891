"""Catch a slider or a prior that the config reads backwards: the results would look plausible."""

import numpy as np
import pandas as pd

from beadwork.errors import InputError


def check_direction(responses: pd.DataFrame) -> None:
    rated = responses.dropna(subset="belief")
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
