"""beadwork's HGF beside pyhgf's. pyhgf brings JAX, so install it for this check alone: `pip install pyhgf`."""

import jax
import numpy as np
import pandas as pd
from pyhgf.model import Network
from scipy.special import expit, logit

import beadwork

jax.config.update("jax_enable_x64", True)


def by_pyhgf(beads, prior, omega, start_variance):
    """The belief after each bead, of which 1 is jar A's colour and 0 the other."""
    network = Network().add_nodes(kind="binary-state")
    network.add_nodes(value_children=0, mean=logit(prior), precision=1 / start_variance, tonic_volatility=omega)
    return expit(np.asarray(network.input_data(input_data=np.array(beads, float)).node_trajectories[1]["mean"]))


def by_beadwork(beads, prior, omega, start_variance):
    draws = pd.DataFrame({"draw": np.arange(len(beads)) + 1, "evidence": np.log(1.5) * (2 * np.array(beads) - 1)})
    draws = draws.assign(participant=1, sequence=1, prior=prior, belief=np.nan)
    return beadwork.predict(draws, "HGF", {"omega": omega, "start_variance": start_variance}).to_numpy()


if __name__ == "__main__":
    rng, worst = np.random.default_rng(2023), 0
    for _ in range(50):
        case = rng.integers(0, 2, 20), rng.uniform(0.1, 0.9), rng.uniform(-10, 1), rng.uniform(0.05, 10)
        worst = max(worst, np.abs(by_pyhgf(*case) - by_beadwork(*case)).max())
    print(f"Over 50 sequences of 20 beads, the largest difference in a belief is {worst:.1e}")
    print("For tests/test_rules.py:", by_pyhgf([1, 1, 0, 1, 0, 0, 0], 0.7, -1.5, 2).round(9).tolist())
