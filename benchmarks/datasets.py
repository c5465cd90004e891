"""Data sets for the benchmarks: simulated ones of many kinds, and real people where they are at hand."""

from pathlib import Path

import numpy as np
import pandas as pd

from beadwork.models.layout import as_responses
from beadwork.models.names import build_model
from beadwork.simulated.population import draw_population
from beadwork.simulated.tasks import random_task

URNS = Path(__file__).parents[2] / "shared/data/urn-albertazzi/beliefs.csv"

REFERENCE = {
    "w_p": {"mean": 0.98, "sd": 0.02, "jitter": 0.02},
    "w_s": {"mean": 0.87, "sd": 0.14, "jitter": 0.02},
    "gamma": {"mean": 0, "sd": 0.1},
    "sigma": 0.158,
}
WIDE = {
    name: {"low": low, "high": high}
    for name, (low, high) in {
        "w_p": (0.5, 1),
        "w_s": (0.5, 1),
        "gamma": (0, 1),
        "prior_weight": (0.4, 1.2),
        "evidence_weight": (0.2, 3),
        "confirm_weight": (0.2, 3),
        "disconfirm_weight": (0.2, 3),
        "a_p": (0, 2),
        "a_s": (0, 4),
        "sigma": (0.02, 0.25),
        "stay": (0, 0.9),
        "release": (0, 8),
        "rounding": (0, 1),
        "step": (0.02, 0.15),
        "rate": (0.05, 0.4),
        "omega": (-5, 0),
        "start_variance": (0.2, 4),
        "start_weight": (0.3, 1.3),
        "compression": (0, 1.2),
        "fives": (0, 0.6),
        "tens": (0, 0.4),
        "middle": (0, 0.4),
        "middle_release": (2, 8),
        "lapse": (0, 0.05),
        "skip": (0, 0.3),
    }.items()
}
# Errors of the size that real people's pooled fits give.
LIKE_REAL = WIDE | {"sigma": {"mean": 0.1, "sd": 0.03}}


def simulated(model, noise, spreads, people, rng, stated_prior=True, **task):
    """The responses of simulated people, and their true parameters."""
    model = build_model(model, noise)
    values = draw_population(model, spreads, people, rng)
    return as_responses(model.simulate(random_task(people, rng, stated_prior, **task), values, rng)), values


def with_varied_ratios(model, noise, spreads, people, rng, sequences=20, draws=10):
    """The same on Task 2, with jars of 60:40, 75:25 or 90:10 in each sequence."""
    model = build_model(model, noise)
    values = draw_population(model, spreads, people, rng)
    design = random_task(people, rng, True, sequences, draws, rng.choice([0.6, 0.75, 0.9], (people, sequences)))
    return as_responses(model.simulate(design, values, rng)), values


def varied(people, rng):
    """Named data sets that differ in task, length, bead ratio, and in the kind of person."""
    kinds = [
        ("WB", "gaussian", REFERENCE),
        ("WBB", "gaussian", WIDE),
        ("SBB", "gaussian", WIDE),
        ("WB+sticky", "slider", REFERENCE | {k: WIDE[k] for k in ("stay", "release", "sigma")}),
        ("ASYM+report+sticky+round", "slider", WIDE),
    ]
    tasks = [
        {"stated_prior": False},
        {"stated_prior": True},
        {"stated_prior": True, "sequences": 6, "majority": 0.8},
        {"stated_prior": False, "sequences": 2, "draws": 15, "majority": 0.7},
    ]
    for model, noise, spreads in kinds:
        for task in tasks:
            yield f"simulated {model} {task}", simulated(model, noise, spreads, people, rng, **task)[0]
    if URNS.exists():
        yield "real (Albertazzi et al.)", urns()


def urns():
    raw = pd.read_csv(URNS)
    evidence = raw.ball.map({"plus": 1, "neutral": 0, "minus": -1}) * np.log(1.5)
    table = {"participant": raw.id, "draw": raw["round"], "evidence": evidence, "belief": raw.belief}
    return pd.DataFrame(table).assign(sequence=1, prior=0.5)
