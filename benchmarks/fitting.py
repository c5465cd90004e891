"""The four thesis models on one core: beadwork beside one-by-one SciPy, and beside cpm-toolbox with Numba."""

import time

import datasets
import numpy as np
import peer
import reference
from threadpoolctl import threadpool_limits

import beadwork

MODELS = ["SB", "SBB", "WB", "WBB"]
PEERS_FIT = 200  # their time is linear in people, so they fit only the first so many


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def compare(people, stated_prior, rng):
    responses, _ = datasets.simulated("WB", "gaussian", datasets.REFERENCE, people, rng, stated_prior)
    first = responses[responses.participant.isin(responses.participant.unique()[:PEERS_FIT])]
    runs = [timed(lambda: beadwork.fit(responses, MODELS)) for _ in range(3)]
    ours, each = runs[0][0].nll.to_numpy(), np.median([seconds for _, seconds in runs]) / people
    prepared = reference.people(first)
    peers = {
        "SciPy": lambda: [reference.fit(person, model, "gaussian", rng) for person in prepared for model in MODELS],
        "cpm": lambda: np.column_stack([peer.fit(first, model) for model in MODELS]).ravel(),
    }
    line = f"Task {1 + stated_prior}, {people:4} people: beadwork {1000 * each:.2f} ms a person"
    for name, work in peers.items():
        nll, seconds = timed(work)
        theirs, excess = seconds / len(prepared), (ours[: len(nll)] - nll).max()
        line += f" | {name} {1000 * theirs:.0f} ms, ratio {theirs / each:.0f}, worst excess nll {excess:.0e}"
    print(line, flush=True)


if __name__ == "__main__":
    rng = np.random.default_rng(2023)
    warm_up, _ = datasets.simulated("WB", "gaussian", datasets.REFERENCE, 1, rng)
    for model in MODELS:
        peer.fit(warm_up, model)  # Numba's compiling is not counted
    with threadpool_limits(1):
        for people, stated_prior in ((30, True), (300, False), (300, True), (3000, True)):
            compare(people, stated_prior, rng)
