"""Between a table like responses.csv and the padded arrays of `Trials`.

Each row of the table has a cell (draw, person, sequence) in the arrays. People are in their order of appearance, and
a person's sequences in the order of their labels.
"""

import math

import numpy as np
import pandas as pd

from beadwork.errors import InputError
from beadwork.models.arrays import Array
from beadwork.models.checking import checked_numbers, marked_as_simulated
from beadwork.models.trials import Trials

MAX_CELLS = 20_000_000  # people x sequences x draws, after padding


class Layout:
    """The trials of a responses table, and the way back to its rows."""

    def __init__(self, responses: pd.DataFrame) -> None:
        draw, evidence, prior, belief = checked_numbers(responses)
        person, self.participants = pd.factorize(responses["participant"])
        sequence = _sequence_numbers(person, responses["sequence"], is_bead=draw > 0)

        self._placed = sequence >= 0  # a rating at draw 0 with no bead after it has no cell
        self._cells = (draw[self._placed].astype(int), person[self._placed], sequence[self._placed])
        draws, sequences = int(draw.max(initial=1)), int(sequence.max(initial=0)) + 1
        if math.prod(size := (draws, len(self.participants), sequences)) > MAX_CELLS:
            raise InputError(f"Draws x participants x sequences is {size}, past the limit of {MAX_CELLS:,}.")
        self._shape = (draws + 1, len(self.participants), sequences)  # with draw 0

        rows_in_cell = np.bincount(np.ravel_multi_index(self._cells, self._shape), minlength=math.prod(self._shape))
        rows_in_cell = rows_in_cell.reshape(self._shape)
        self._check_draws_count_up(rows_in_cell, responses)
        ratings = self._as_array(belief, padding=np.nan)
        self.trials = Trials(
            evidence=self._as_array(evidence, padding=0.0)[1:],
            rating=ratings[1:],
            drawn=rows_in_cell[1:] > 0,
            prior=self._as_array(prior, padding=0.5)[1],  # as the first bead's row gives it
            opening=ratings[0],
        )

    def column(self, array: Array, otherwise: Array) -> Array:
        """An array shaped like `trials.ratings` as a column of the table. Rows with no cell keep `otherwise`."""
        column = np.array(otherwise, dtype=float)
        column[self._placed] = array[self._cells]
        return column

    def _as_array(self, column: Array, padding: float) -> Array:
        array = np.full(self._shape, padding)
        array[self._cells] = column[self._placed]
        return array

    def _check_draws_count_up(self, rows_in_cell: Array, responses: pd.DataFrame) -> None:
        wrong = rows_in_cell > 1
        wrong[2:] |= rows_in_cell[2:] > rows_in_cell[1:-1]  # a bead with none before it
        if wrong.any():
            row = responses[self._placed][wrong[self._cells]].iloc[0]
            raise InputError(
                f"Participant {row['participant']}, sequence {row['sequence']}: the draws do not count 1, 2, 3 "
                f"at draw {row['draw']}. Give each bead one row, and leave `belief` empty if it has no rating."
            )


def _sequence_numbers(person: Array, labels: pd.Series, is_bead: Array) -> Array:
    """For each row, its sequence's place among that person's, from 0. A sequence with no bead gets -1."""
    rows = pd.DataFrame({"person": person, "label": pd.factorize(labels, sort=True)[0], "is_bead": is_bead})
    sequences = rows.groupby(["person", "label"])
    has_beads = sequences["is_bead"].any()  # an entry for each sequence, sorted by person and label
    places = has_beads.groupby("person").cumsum() - 1
    return places.where(has_beads, -1).to_numpy()[sequences.ngroup()]


def as_responses(trials: Trials) -> pd.DataFrame:
    """Simulated trials as a responses table, with a draw-0 row wherever there is such a rating."""
    has_opening = ~np.isnan(trials.opening) & trials.drawn[0]
    has_row = np.concatenate([has_opening[None], trials.drawn])
    person, sequence, draw = np.nonzero(has_row.transpose(1, 2, 0))
    table = pd.DataFrame(
        {
            "participant": np.array([f"S{number + 1:03}" for number in range(len(trials))])[person],
            "sequence": sequence + 1,
            "draw": draw,
            "evidence": np.where(draw > 0, trials.evidence[draw - 1, person, sequence], np.nan),
            "prior": trials.prior[person, sequence],
            "belief": trials.ratings[draw, person, sequence],
        }
    )
    return marked_as_simulated(table)
