"""Many people's sequences as padded arrays: the form that models run on."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from beadwork.models.arrays import Array

DESIGN_FEATURES = ("belief", "opening", "prior", "ratios")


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
        """How many ratings each person gave after a bead."""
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

    @property
    def ratings(self) -> Array:
        """Every rating, from draw 0 on."""
        return np.concatenate([self.opening[None], self.rating])

    def with_ratings(self, ratings: Array) -> Self:
        return replace(self, opening=ratings[0], rating=ratings[1:])

    def earlier_ratings(self) -> Array:
        """For each of `ratings`, the last one before it in its sequence, or NaN."""
        ratings = self.ratings
        earlier = np.full_like(ratings, np.nan)
        for draw, rating in enumerate(ratings[:-1]):
            earlier[draw + 1] = np.where(np.isnan(rating), earlier[draw], rating)
        return earlier

    @cached_property
    def has_prior(self) -> Array:
        """Who was ever given a prior other than 0.5."""
        return (self.drawn[0] & (self.prior != 0.5)).any(axis=1)

    def design(self, pooled: bool = False) -> dict[str, Array]:
        """Which of DESIGN_FEATURES each person's sequences have or, if `pooled`, everybody's together."""
        strength = np.abs(self.evidence) * self.drawn
        axes = None if pooled else (0, 2)
        strongest, weakest = strength.max(axis=axes), np.where(strength > 0, strength, np.inf).min(axis=axes)
        opens_with_belief = (self.drawn[0] & (np.abs(self.opening - 0.5) > 0)).any(axis=1)
        found = {
            "belief": self.has_prior | opens_with_belief | self.drawn[1:].any(axis=(0, 2)),
            "opening": self.has_prior & (self.drawn[0] & ~np.isnan(self.opening)).any(axis=1),
            "prior": self.has_prior,
            "ratios": strongest > 1.01 * weakest,
        }
        return {name: np.atleast_1d(has.any()) for name, has in found.items()} if pooled else found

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
