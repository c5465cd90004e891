"""Many people's sequences as padded arrays: the form that models run on."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from beadwork.models.arrays import Array


@dataclass(frozen=True)
class Trials:
    """Arrays end in the axes (person, sequence); those with an entry per bead start with the draw."""

    evidence: Array  # 0 in the padding
    rating: Array  # NaN where missing, and in the padding
    drawn: Array  # False in the padding
    prior: Array
    opening: Array  # the draw-0 rating, or NaN

    @classmethod
    def unrated(cls, evidence: Array, prior: Array, opening: Array | None = None) -> Self:
        """A design to simulate on. NaN in `evidence` marks the padding."""
        drawn = ~np.isnan(evidence)
        opening = np.full(prior.shape, np.nan) if opening is None else opening
        return cls(np.where(drawn, evidence, 0.0), np.where(drawn, 0.5, np.nan), drawn, prior, opening)

    def __len__(self) -> int:
        return len(self.prior)

    @cached_property
    def scored(self) -> Array:
        return ~np.isnan(self.rating)

    @cached_property
    def counts(self) -> Array:
        """How many ratings of each person are fitted."""
        return self.scored.sum(axis=(0, 2))

    @cached_property
    def order(self) -> Array:
        """Each sequence's place, from 0, among its person's sequences that have a rating."""
        return self.scored.any(axis=0).cumsum(axis=1) - 1

    @cached_property
    def extent(self) -> Array:
        """Each person's own (draws, sequences), without the padding that others bring."""
        draws, sequences = self.drawn.any(axis=2).sum(axis=0), self.drawn[0].sum(axis=1)
        return np.maximum(np.column_stack([draws, sequences]), 1)

    @cached_property
    def leaning(self) -> Array:
        """1 where a sequence first leans to jar A and -1 where to jar B, so swapping the jars negates it."""
        leaning = np.zeros(self.prior.shape)
        for cue in [*self.evidence, self.prior - 0.5, self.opening - 0.5, *(self.rating - 0.5)]:
            leaning = np.where(leaning == 0, np.sign(np.nan_to_num(cue)), leaning)
        return np.where(leaning == 0, 1.0, leaning)

    def slider_positions(self) -> Array:
        """Where the slider stood before each bead: at the sequence's last rating, or else in the middle."""
        positions = np.empty_like(self.rating)
        slider = np.full(self.prior.shape, 0.5)
        for draw, last in enumerate([self.opening, *self.rating[:-1]]):
            positions[draw] = slider = np.where(np.isnan(last), slider, last)
        return positions

    def take(self, people: Array) -> Self:
        return replace(self, **{f.name: getattr(self, f.name).take(people, axis=-2) for f in fields(self)})

    def trimmed(self) -> Self:
        """Without the padding that all these people share."""
        draws, sequences = self.extent.max(axis=0)
        cut = {f.name: getattr(self, f.name)[..., :sequences] for f in fields(self)}
        return replace(self, **{name: (a[:draws] if a.ndim == 3 else a).copy() for name, a in cut.items()})

    def only(self, sequences: Array) -> Self:
        """The marked (person, sequence) cells alone, moved to the front so that the rest costs nothing."""
        order, kept = np.argsort(~sequences, axis=1, kind="stable"), ~np.sort(~sequences, axis=1)
        people = np.arange(len(self))[:, None]
        moved = {f.name: np.ascontiguousarray(getattr(self, f.name)[..., people, order]) for f in fields(self)}
        return replace(
            self, **moved | {"rating": np.where(kept, moved["rating"], np.nan), "drawn": moved["drawn"] & kept}
        )

    def mirrored(self, signs: Array) -> Self:
        """Swap the jars in the sequences whose sign is -1.

        Rounding removes the last bits in which 1 - (1 - p) differs from p.
        """

        def mirror(p: Array) -> Array:
            return np.where(signs < 0, 1 - p, p).round(13)

        return replace(
            self,
            evidence=(self.evidence * signs).round(13),
            rating=mirror(self.rating),
            prior=mirror(self.prior),
            opening=mirror(self.opening),
        )

    @cached_property
    def oriented(self) -> Self:
        """The same numbers whichever jar is called A, so a symmetric model gives the same bits."""
        return self.mirrored(self.leaning)
