"""Updates split by whether the bead confirms the belief, by the bead's strength, and by its place in the sequence."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from beadwork.analysis.behaviour import plain_bayes, rating_before
from beadwork.models.arrays import Array
from beadwork.models.trials import Trials

MOST_LEVELS = 10
AGREEMENT = ["confirming", "disconfirming"]


class Split(NamedTuple):
    labels: list[str]
    level: Array  # of each bead, as a place in `labels`, or -1 for none


class Splitter:
    """Measures any ratings of one design's beads: those of people, of plain Bayes or of a simulation."""

    def __init__(self, design: Trials) -> None:
        self.informative = design.drawn & (design.evidence != 0)
        draw, self.person, _ = np.nonzero(self.informative)
        evidence = design.evidence[self.informative]
        self.people, self.side = len(design), np.sign(evidence)
        self.fixed = {"ratio": _levels(np.exp(np.abs(evidence)).round(2)), "position": _levels(draw + 1)}

    def means(self, trials: Trials) -> pd.DataFrame:
        """Each person's mean update toward the bead's jar, with a column for each (split, level)."""
        before = rating_before(trials)[self.informative]
        toward = (trials.rating[self.informative] - before) * self.side
        agrees = np.sign(np.nan_to_num(before - 0.5).round(9)) * self.side
        splits = {"agreement": Split(AGREEMENT, np.select([agrees > 0, agrees < 0], [0, 1], -1)), **self.fixed}
        columns: dict[tuple[str, str], Array] = {}
        for name, (labels, level) in splits.items():
            known = ~np.isnan(toward) & (level >= 0)
            cell, cells = (level * self.people + self.person)[known], len(labels) * self.people
            counts, sums = np.bincount(cell, minlength=cells), np.bincount(cell, toward[known], cells)
            means = (sums / np.where(counts, counts, np.nan)).reshape(len(labels), self.people)
            columns |= {(name, label): own for label, own in zip(labels, means, strict=True)}
        return pd.DataFrame(columns).rename_axis(columns=["split", "level"])


def _levels(values: Array) -> Split:
    """A level for each value or, if there are many, for each of a few runs of neighbouring ones."""
    distinct = np.unique(values)
    runs = np.array_split(distinct, min(len(distinct), MOST_LEVELS)) if len(distinct) else []
    labels = [f"{run[0]:g}" if len(run) == 1 else f"{run[0]:g} to {run[-1]:g}" for run in runs]
    return Split(labels, np.searchsorted([run[-1] for run in runs], values))


def updates_by_person(trials: Trials, participants: pd.Index) -> pd.DataFrame:
    """A row for each person and level that they met, with plain Bayes's update on the same design."""
    splitter = Splitter(trials)
    sources = {"update": trials, "sb_update": plain_bayes(trials)}
    means = {name: splitter.means(own).set_axis(participants.rename("participant")) for name, own in sources.items()}
    table = pd.DataFrame({name: wide.unstack() for name, wide in means.items()}).reset_index()
    return table.dropna(subset="update")[["participant", "split", "level", *sources]]
