"""What fitting brings back from simulated people: the figures of docs/validation.md."""

import datasets
import numpy as np
import pandas as pd

import beadwork
from beadwork.analysis.comparison import best_models
from beadwork.config.load import load_config
from beadwork.config.models import planning_model
from beadwork.planning.search import PEOPLE, Judge, find_design
from beadwork.planning.trial_run import design_recovery
from beadwork.plumbing.home import HOME
from beadwork.simulated.population import draw_population

THESIS = ["SB", "SBB", "WB", "WBB"]


def share_chosen(responses, models, noise, model):
    return (best_models(beadwork.fit(responses, models, noise)).best_model == model).mean()


def reference_population(rng):
    for stated_prior in (False, True):
        rows = []
        for _ in range(20):
            responses, truth = datasets.simulated("WB", "gaussian", datasets.REFERENCE, 200, rng, stated_prior)
            fits = beadwork.fit(responses, "WB")
            biased = truth | {"gamma": np.abs(rng.normal(0, 0.1, 200))}
            biased = beadwork.simulate(responses, "WBB", biased, seed=rng.integers(1 << 30))
            found = {name: np.corrcoef(truth[name], fits[name])[0, 1] for name in ("w_p", "w_s")}
            rows.append(found | {"WBB to WB": share_chosen(biased, THESIS, "gaussian", "WB")})
        print(
            f"Task {1 + stated_prior}, 20 runs of 200 people\n{pd.DataFrame(rows).agg(['min', 'mean', 'max']).round(3)}"
        )


def inertia(rng):
    spreads, models = {"w_p": 0.98, "w_s": 0.95, "sigma": 0.1, "stay": 0.75, "release": 0.0}, ["WB", "WB+sticky"]
    for model in models:
        responses, _ = datasets.simulated(model, "slider", spreads, 2000, rng)
        bias = beadwork.fit(responses, models, "slider").groupby("model").w_s.mean() - 0.95
        print(
            f"{model} data: chosen {share_chosen(responses, models, 'slider', model):.3f}, "
            f"bias of w_s {bias.round(3).to_dict()}"
        )


def start_and_compression(rng):
    full = "LIN+report+sticky+compress+start"
    for model, noise in ((full, "habits"), (full, "slider"), ("LIN+compress+start", "gaussian")):
        for sequences, draws in ((20, 10), (40, 5)):
            responses, truth = datasets.with_varied_ratios(
                model, noise, datasets.LIKE_REAL, 1000, rng, sequences, draws
            )
            fits = beadwork.fit(responses, model, noise)
            found = [
                f"{name} {fits[name].corr(pd.Series(truth[name])):.2f}" for name in ("start_weight", "compression")
            ]
            print(model, noise, f"{sequences} sequences of {draws}:", *found)


def intervals(rng):
    inner = {"w_p": (0.85, 0.97), "w_s": (0.65, 0.95), "gamma": (0.2, 0.8), "sigma": (0.08, 0.15), "stay": (0.2, 0.8)}
    inner |= {"release": (1, 5), "rounding": (0.2, 0.8), "a_p": (0.2, 2), "a_s": (0.5, 4)}
    spreads = datasets.WIDE | {name: {"low": low, "high": high} for name, (low, high) in inner.items()}
    cases = [("WB", "gaussian"), ("WBB-sym", "gaussian"), ("WB", "logit"), ("WB+sticky", "slider")]
    for model, noise in [
        *cases,
        ("LIN+report+sticky+round", "slider"),
        ("CI", "slider"),
        ("LIN+report+sticky", "habits"),
    ]:
        responses, truth = datasets.simulated(model, noise, spreads, 400, rng)
        both = [beadwork.estimate(responses, model, noise, hierarchical=way).assign(way=way) for way in (False, True)]
        for (way, name), own in pd.concat(both).groupby(["way", "parameter"], sort=False):
            covered, r = (
                ((own.low <= truth[name]) & (truth[name] <= own.high)).mean(),
                np.corrcoef(own.estimate, truth[name]),
            )
            print(model, noise, "hierarchical" if way else "ml", name, f"coverage {covered:.3f}, r {r[0, 1]:.2f}")


def hierarchical(rng):
    for sequences in (1, 2, 5, 20):
        responses, truth = datasets.simulated("WB", "gaussian", datasets.REFERENCE, 1000, rng, sequences=sequences)
        for pooled in (False, True):
            found = beadwork.estimate(responses, "WB", hierarchical=pooled).groupby("parameter").estimate
            scores = [
                f"{n} rmse {np.sqrt(np.mean((e - truth[n]) ** 2)):.3f} r {np.corrcoef(e, truth[n])[0, 1]:.2f}"
                for n, e in found
            ]
            print(f"{sequences:2} sequences, {'hierarchical' if pooled else 'ml':12}", *scores)


def planned_design(rng):
    planning = load_config([HOME / "config.yaml"])["planning"]
    model, rows = planning_model(planning, None), []
    for _ in range(10):
        judge = Judge(model, draw_population(model, planning["population"], PEOPLE, rng), planning["parameters"])
        designs = {
            "planned": find_design(judge, planning["design"], rng),
            "unrestricted": find_design(judge, planning["design"] | {"min_plausibility": 0}, rng),
            "task1": [],
            "task2": [],
        }
        truth = draw_population(model, planning["population"], 2000, rng)
        rows += [design_recovery(model, name, design, truth, rng) for name, design in designs.items()]
    print("10 searches, each tried on 2,000 fresh people")
    print(pd.concat(rows).groupby(["design", "parameter"]).r.agg(["min", "mean", "max"]).round(3))


if __name__ == "__main__":
    for study in (reference_population, inertia, start_and_compression, intervals, hierarchical, planned_design):
        study(np.random.default_rng(2023))
