"""Data sets for the benchmarks: simulated ones of many kinds, and real people where they are at hand."""

from pathlib import Path

import numpy as np
import pandas as pd

from beadwork.models.layout import as_responses
from beadwork.models.model import build_model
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
    }.items()
}


def simulated(model, noise, spreads, people, rng, stated_prior=True, **task):
    """The responses of simulated people, and their true parameters."""
    model = build_model(model, noise)
    values = draw_population(model, spreads, people, rng)
    return as_responses(model.simulate(random_task(people, rng, stated_prior, **task), values, rng)), values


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
