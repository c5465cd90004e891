"""Does the batched search lose optima that SciPy finds from 10 starts? Many kinds of data, model by model."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

import datasets
import numpy as np
import pandas as pd
import reference
from threadpoolctl import threadpool_limits

import beadwork

# People in each of the 20 simulated kinds and among the real ones, the slack in nll, and the models.
SUITES = {
    "thesis": (100, 267, 1e-6, {"gaussian": ["SBB", "WB", "WBB"]}),
    "extended": (
        10,
        100,
        0.01,
        {
            "slider": [
                "WB",
                "LIN+sticky",
                "WB+sticky",
                "WBB-sym+sticky",
                "LIN+report+sticky",
                "LIN+report+sticky+round",
                "ASYM+report+sticky+round",
                "ASYM",
                "CI",
            ],
            "logit": ["WB", "LIN+report", "WBB-sym"],
            "gaussian": ["SBB-sym", "WBB-sym", "LIN"],
        },
    ),
    "heuristics": (10, 100, 0.01, {"gaussian": ["STEP", "DELTA", "HGF"]}),
    "habits": (2, 20, 0.01, {"habits": ["WB+sticky", "ASYM+report+sticky", "STEP+report+sticky"]}),
    # On a design whose priors and ratios vary.
    "ratios": (30, 0, 0.01, {"habits": ["LIN+report+sticky+compress+start"], "gaussian": ["LIN+compress+start"]}),
}


def compare(responses, model, noise, slack):
    people, rng = reference.people(responses, draw_0="+start" in model), np.random.default_rng(0)
    with threadpool_limits(1), np.errstate(all="ignore"):
        start = time.process_time()
        fits = beadwork.fit(responses, model, noise)
        middle = time.process_time()
        excess = fits.nll - [reference.fit(person, model, noise, rng) for person in people]
        ratio = (time.process_time() - middle) / (middle - start)
    counts = (
        f"worse {(excess > slack).sum()}, better {(excess < -slack).sum()}, not converged {(~fits.converged).sum()}"
    )
    return (
        f"{noise:8} {model:24} {len(people)} fits: {counts}, worst excess {excess.max():.0e}, {ratio:.0f} times as fast"
    )


def people_of(suite):
    (simulated, real, *_), rng = SUITES[suite], np.random.default_rng(2023)
    if suite == "ratios":
        return datasets.with_varied_ratios(
            "ASYM+report+sticky+compress+start", "habits", datasets.WIDE, simulated, rng
        )[0]
    kinds = []
    for name, rows in datasets.varied(simulated, rng):
        rows = rows[rows.participant.isin(rows.participant.unique()[: max(simulated, real)])]
        kinds.append(rows.assign(participant=name + rows.participant.astype(str)))
    return pd.concat(kinds)


if __name__ == "__main__":
    for suite in sys.argv[1:] or SUITES:
        *_, slack, models = SUITES[suite]
        with ProcessPoolExecutor() as pool:
            jobs = [pool.submit(compare, people_of(suite), m, noise, slack) for noise in models for m in models[noise]]
            for job in jobs:
                print(job.result(), flush=True)
