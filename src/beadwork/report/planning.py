"""The planning report, worded so that it can go into a preregistration."""

from pathlib import Path

from beadwork.config.models import planning_model
from beadwork.config.settings import Settings
from beadwork.report.page import render, section
from beadwork.storage import read_table


def planning_report(folder: Path, settings: Settings) -> str:
    planning = settings["planning"]
    design, sizes = read_table(folder / "design.csv"), read_table(folder / "sample_size.csv")
    recovery = read_table(folder / "design_recovery.csv").pivot(index="parameter", columns="design", values="r")
    sequences = design.groupby("sequence").agg({"draw": "max", "prior": "first", "majority": "first", "jar": "first"})
    return render(
        "planning.html",
        seed=settings["seed"],
        planning=planning,
        sample=planning["sample"],
        model=planning_model(planning, settings["rules"]),
        sequences=sequences,
        against_prior=((sequences["prior"] - 0.5) * sequences["jar"].map({"a": 1, "b": -1}) < 0).sum(),
        recovery=recovery.loc[planning["parameters"]],
        cheapest={row["test"]: row for row in sizes[sizes["cheapest"]].astype(object).fillna(0).to_dict("records")},
        section=section("planning", folder),
    )
