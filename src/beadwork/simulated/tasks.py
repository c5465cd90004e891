"""The thesis's two tasks, with beads drawn at random for each person."""

import numpy as np

from beadwork.models.arrays import Array, logit
from beadwork.models.trials import Trials


def random_task(
    people: int,
    rng: np.random.Generator,
    stated_prior: bool,
    sequences: int = 20,
    draws: int = 10,
    majority: float | Array = 0.6,
) -> Trials:
    """Task 1, or with `stated_prior` Task 2, whose draw-0 rating is taken to be that prior.

    `majority` is the main colour's share: one for all, or one for each (person, sequence).
    """
    shape = (people, sequences)
    prior = rng.integers(1, 10, shape) / 10 if stated_prior else np.full(shape, 0.5)
    share_of_a_colour = np.where(rng.random(shape) < prior, majority, 1 - majority)
    signs = np.where(rng.random((draws, *shape)) < share_of_a_colour, 1, -1)
    return Trials.unrated(signs * logit(np.array(majority)), prior, prior if stated_prior else None)
