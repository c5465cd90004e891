"""Between a table like responses.csv and the padded arrays of `Trials`."""

import numpy as np
import pandas as pd

from beadwork.errors import InputError, listing
from beadwork.models.arrays import Array
from beadwork.models.trials import Trials

KEYS = ["participant", "sequence", "draw"]
MAX_CELLS = 20_000_000  # people x sequences x draws, after padding


class Layout:
    """The trials of a responses table, and the way back to its rows."""

    def __init__(self, responses: pd.DataFrame) -> None:
        draw, evidence, prior, belief = _checked_numbers(responses)
        person, self.participants = pd.factorize(responses["participant"])
        label, labels = pd.factorize(responses["sequence"], sort=True)
        sequence_id = person * len(labels) + label
        self.is_bead = draw > 0

        beads = np.flatnonzero(self.is_bead)
        order = np.lexsort((draw[beads], sequence_id[beads]))
        ids, first, member = np.unique(sequence_id[beads][order], return_index=True, return_inverse=True)
        owner = ids // len(labels)
        slot = np.arange(len(ids)) - np.searchsorted(owner, owner)
        depth = np.arange(len(beads)) - first[member]
        wrong = np.flatnonzero(draw[beads][order] != depth + 1)
        if len(wrong):
            row = responses.iloc[beads[order][wrong[0]]]
            raise InputError(
                f"Participant {row['participant']}, sequence {row['sequence']}: the draws do not count 1, 2, 3 "
                f"at draw {row['draw']}. Give each bead one row, and leave `belief` empty if it has no rating."
            )
        shape = (int(depth.max(initial=0)) + 1, len(self.participants), int(slot.max(initial=0)) + 1)
        if np.prod(shape) > MAX_CELLS:
            raise InputError(f"Draws x participants x sequences is {shape}, past the limit of {MAX_CELLS:,}.")

        back = np.argsort(order)
        self._cells = (depth[back], owner[member][back], slot[member][back])
        priors, opening = np.full(shape[1:], 0.5), np.full(shape[1:], np.nan)
        priors[owner, slot] = prior[beads[order][first]]
        opens = ~self.is_bead & np.isin(sequence_id, ids)
        at = np.searchsorted(ids, sequence_id[opens])
        opening[owner[at], slot[at]] = belief[opens]

        def pad(column: Array, padding: float) -> Array:
            padded = np.full(shape, padding)
            padded[self._cells] = column[beads]
            return padded

        self.trials = Trials(pad(evidence, 0.0), pad(belief, np.nan), pad(self.is_bead, False), priors, opening)

    def column(self, per_bead: Array, at_draw_0: Array | float = np.nan) -> Array:
        """An array shaped like `trials.rating` as a column of the table."""
        column = np.broadcast_to(at_draw_0, self.is_bead.shape).astype(float)
        column[self.is_bead] = per_bead[self._cells]
        return column


def as_responses(trials: Trials) -> pd.DataFrame:
    """Simulated trials as a responses table, with a draw-0 row wherever there is such a rating."""
    present = np.concatenate([~np.isnan(trials.opening)[None] & trials.drawn[:1], trials.drawn])
    person, sequence, draw = np.nonzero(present.transpose(1, 2, 0))
    return pd.DataFrame(
        {
            "participant": np.array([f"S{number + 1:03}" for number in range(len(trials))])[person],
            "sequence": sequence + 1,
            "draw": draw,
            "evidence": np.where(draw > 0, trials.evidence[draw - 1, person, sequence], np.nan),
            "prior": trials.prior[person, sequence],
            "belief": np.concatenate([trials.opening[None], trials.rating])[draw, person, sequence],
        }
    )


def _checked_numbers(responses: pd.DataFrame) -> list[Array]:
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
        "draw": (~(draw >= 0), "counts from 0"),
        "evidence": ((draw > 0) & ~(np.abs(evidence) < 50), "is a finite log likelihood ratio"),
        "prior": ((draw == 1) & ~((prior > 0) & (prior < 1)), "lies between 0 and 1, both excluded"),
        "belief": (_on_another_scale(belief), "is a probability, from 0 to 1"),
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


def _on_another_scale(belief: Array) -> Array:
    """The beliefs outside 0 to 1, unless they look like simulated `gaussian` ratings, which are not clipped."""
    outside = (belief < 0) | (belief > 1)
    far = np.abs(belief - 0.5) > 0.75
    # Noise gives no whole numbers, and does not put many ratings far past one end and none past the other.
    whole = (belief[outside] % 1 == 0).all()
    one_sided = (belief[outside] > 1).all() or (belief[outside] < 0).all()
    many = far.sum() >= max(4, 0.2 * np.isfinite(belief).sum())
    return outside if whole or (one_sided and many) else np.abs(belief - 0.5) > 5
