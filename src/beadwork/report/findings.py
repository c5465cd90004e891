"""A study's findings in plain sentences, read off its tables."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from beadwork.config.settings import Settings
from beadwork.models.rules import RULES
from beadwork.report.page import counted, p_value, spoken
from beadwork.storage import read_table

SIDE_ONLY = {name for name, rule in RULES.items() if rule.side_only}
CLEAR_GAIN = 0.01  # in held-out nll a rating
TRAIT_NAMES = {"aq": "the AQ", "pdi": "the PDI yes count"}
# What each part of a model's name becomes when the ingredient is taken out.
INGREDIENTS = {
    "inertia": {"sticky": ""},
    "confirmation bias": {"SBB-sym": "SB", "WBB-sym": "WB", "ASYM": "LIN"},
    "updating from one's own last rating": {"report": ""},
    "under- or over-weighting of the stated prior": {"start": ""},
    "a response to the bead ratio other than Bayes's": {"compress": ""},
    "a liking for round numbers": {"round": ""},
}


def behaviour_findings(folder: Path) -> Iterator[str]:
    flow = dict(read_table(folder / "flow.csv").to_numpy())
    surveyed = flow["participants with a questionnaire"]
    yield (
        f"The analysis covers {counted(flow['participants analysed'], 'participant')}"
        + (f", {surveyed} of them with a questionnaire." if flow["questionnaire rows found"] else ".")
    )
    tests = read_table(folder / "statistics.csv").set_index("test")
    if (name := "Absolute update, against SB") in tests.index:
        size = tests.loc[name]
        verdict = "" if pd.isna(size.p) else f" ({p_value(size.p)})"
        yield (
            f"A bead moved the rating by {size.value:.3f} on average, "
            f"against {size.reference:.3f} for plain Bayes{verdict}."
        )
    if (name := "Share of draws with no update, against SB") in tests.index:
        still, people = tests.loc[name], read_table(folder / "behaviour.csv")["no_update"]
        yield (
            f"People left the slider where it stood after {still.value:.0%} of informative beads, against "
            f"{still.reference:.0%} for plain Bayes. "
            f"{counted((people > 0.5).sum(), 'participant')} did so after more than half."
        )
    if len(closing := read_table(folder / "closing_block.csv")):
        nearer = closing["nearer"].value_counts()
        yield (
            f"In the closing block, {nearer.get('combining', 0)} of {len(closing)} were nearer to combining the prior "
            f"with the beads, and {nearer.get('averaging', 0)} nearer to averaging the two."
        )


def analysis_findings(folder: Path, tests: Settings, traits_tested: bool) -> Iterator[str]:
    models = read_table(folder / "comparison.csv").set_index("model")
    estimates, focal = read_table(folder / "estimates.csv"), models.index[models["focal"]][0]
    yield from _held(models, estimates)
    yield from _best_model(models, read_table(folder / "model_recovery.csv"))
    yield from ingredient_findings(models, read_table(folder / "parameter_recovery.csv"), estimates)
    if len(own := estimates[estimates["model"] == focal]):
        yield from _parameters(read_table(folder / "statistics.csv"), own, focal)
    if len(own) and traits_tested:
        yield from _traits(
            read_table(folder / "trait_correlations.csv"), read_table(folder / "group_differences.csv"), tests
        )
    failed = len(estimates[~estimates["converged"].astype(bool)].drop_duplicates(["participant", "model"]))
    yield (
        f"{counted(failed, 'fit')} did not converge; estimates.csv marks them." if failed else "Every fit converged."
    )


def _held(models: pd.DataFrame, estimates: pd.DataFrame) -> Iterator[str]:
    somewhere = {name for names in models["held"].dropna() for name in names.split(", ")}
    if held := sorted(somewhere - set(estimates["parameter"])):
        stay = "it is held at its neutral value" if len(held) == 1 else "they are held at their neutral values"
        yield f"On this design the models cannot measure {spoken(held)} in one person, so {stay}."


def _best_model(all_models: pd.DataFrame, recovery: pd.DataFrame) -> Iterator[str]:
    models = all_models[all_models["same_as"].isna()]
    if len(models) < 2:
        yield f"In each person's fits, there is no other model to compare {models.index[0]} with."
        return
    ranked = models.sort_values(["bic", "k"], kind="stable")
    best, second = ranked.index[:2]
    yield (
        f"{best} describes the group best by BIC, {ranked['delta_bic'].iloc[1]:,.1f} ahead of {second}. "
        f"It is the best by AIC for {models.loc[best, 'best_for']} of "
        f"{counted(models.loc[best, 'participants'], 'participant')}. "
        f"Random-effects selection favours {models['pxp'].idxmax()}, "
        f"with a protected exceedance probability of {models['pxp'].max():.2f}."
    )
    held_out = [  # pooled over people, a model may measure more, and so differ from its copy
        f"{all_models[column].idxmin()} predicts {what} best ({all_models[column].min():.3f} nll a rating)"
        for column, what in (("cv_nll", "new people"), ("cv_nll_within", "a person's new sequences"))
        if models[column].notna().any()
    ]
    if held_out:
        yield f"In cross-validation, {', and '.join(held_out)}."
    shares = recovery.pivot(index="simulated", columns="selected", values="share")
    confused = [
        f"{model} is most often taken for {row.idxmax()}" for model, row in shares.iterrows() if row.idxmax() != model
    ]
    yield (
        f"In recovery, {shares.loc[best, best]:.0%} of people simulated from {best} are assigned to it."
        + (f" These data cannot tell all the models apart: {spoken(confused)}." if confused else "")
    )


def ingredient_findings(models: pd.DataFrame, recovery: pd.DataFrame, estimates: pd.DataFrame) -> Iterator[str]:
    """An ingredient is found if a model with it beats both its own twin without it and every other without it.

    The second test matters: where `w_s` cannot go high enough, a bias parameter soaks up plain over-updating.
    """
    bic = models["bic"].sort_values(kind="stable")
    parts = {model: frozenset(part.strip() for part in model.split("+")) for model in bic.index}
    original = models["same_as"].fillna(models.index.to_series())  # a design may make a model the same as its twin
    named = {own: model for model, own in parts.items()}
    for words, without in INGREDIENTS.items():
        twins = {model: frozenset(without.get(part, part) for part in own) - {""} for model, own in parts.items()}
        pairs = [(model, named[twin]) for model, twin in twins.items() if twin != parts[model] and twin in named]
        pairs = [(model, twin) for model, twin in pairs if original[model] != original[twin]]
        if not pairs:
            continue
        lacking = [model for model in parts if twins[model] == parts[model]]
        if "compress" in without:  # a rule that ignores the ratio is no evidence for Bayes's response to it
            lacking = [model for model in lacking if not parts[model] & SIDE_ONLY]
        (larger, twin), rival = pairs[0], lacking[0]
        best = next(model for model in parts if twins[model] != parts[model])
        shown, other = (best, rival) if bic[larger] < bic[twin] and bic[best] >= bic[rival] else (larger, twin)
        gain = bic[other] - bic[shown]
        weights = estimates[estimates["model"] == shown].groupby("parameter")["estimate"].median()
        if gain > 0 and "ASYM" in without and weights.get("confirm_weight", 0) < weights.get("disconfirm_weight", 0):
            words = "the opposite of confirmation bias, with more weight on beads that go against the belief"
        verdict, side = ("find", "better") if gain > 0 else ("do not find", "worse")
        held_out_gain = models["cv_nll"][other] - models["cv_nll"][shown]
        if abs(held_out_gain) > CLEAR_GAIN and (held_out_gain > 0) != (gain > 0):
            yield (
                f"The models cannot tell whether there is {words}: {shown} is {abs(gain):,.1f} {side} than {other} by "
                f"BIC, but predicts new people {'better' if held_out_gain > 0 else 'worse'}, "
                f"by {abs(held_out_gain):.3f} nll a rating."
            )
            continue
        added = recovery[(recovery["model"] == larger) & recovery["poor_recovery"]]["parameter"]
        poor = added[~added.isin(recovery["parameter"][recovery["model"] == original[twin]])] if shown == larger else []
        yield f"The models {verdict} {words}: {shown} is {abs(gain):,.1f} {side} than {other} by BIC." + (
            f" Its {spoken(poor)} cannot be measured well in one person here (poor recovery)." if len(poor) else ""
        )


def _parameters(statistics: pd.DataFrame, estimates: pd.DataFrame, focal: str) -> Iterator[str]:
    medians = statistics[statistics["topic"] == "parameters"].itertuples()
    described = [f"{row.test} {row.estimate:.2f}{_mark(row.poor_recovery)}" for row in medians]
    yield f"Under {focal}, the median parameters are {spoken(described)}."
    flags = estimates.groupby("parameter", sort=False)
    vague = [
        f"{name} for {counted(count, 'participant')}" for name, count in flags["unidentified"].sum().items() if count
    ]
    if vague:
        yield f"The data do not identify {spoken(vague)}."
    if pinned := [name for name, share in flags["at_bound"].mean().items() if share > 0.5]:
        yield f"Most people's best fit has {spoken(pinned)} on a bound, so the model may not reach their behaviour."


def _mark(poor_recovery: bool) -> str:
    return " (recovers poorly)" if poor_recovery else ""


def _traits(correlations: pd.DataFrame, groups: pd.DataFrame, settings: Settings) -> Iterator[str]:
    tested = correlations[correlations["method"] == "pearson"].dropna(subset="p")
    if tested.empty:
        yield "No parameter could be tested against a trait; the tables say why."
        return
    found = tested[tested["p_holm"] < 0.05]
    for row in found.itertuples():
        yield (
            f"{row.parameter}{_mark(row.poor_recovery)} correlates with {TRAIT_NAMES[row.trait]}: r = {row.r:.2f}, "
            f"95% interval {row.low:.2f} to {row.high:.2f}, Holm-adjusted {p_value(row.p_holm)}."
        )
    if len(rest := tested.drop(found.index)):
        small = [
            f"{r.parameter}{_mark(r.poor_recovery)} with {TRAIT_NAMES[r.trait]}"
            for r in rest.itertuples()
            if r.p_equivalence < 0.05
        ]
        bound = f"a correlation as large as {settings['equivalence_r']:g}"
        yield (
            f"{'No other' if len(found) else 'No'} correlation of a parameter with a trait survives Holm's correction. "
            + (
                f"Equivalence tests rule out {bound} for {spoken(small)}."
                if small
                else f"Nor can {bound} be ruled out, so this is not evidence of absence."
            )
        )
    for row in groups[groups["p_holm"] < 0.05].itertuples() if len(groups) else []:
        yield (
            f"The high AQ group's median {row.parameter}{_mark(row.poor_recovery)} is {abs(row.difference):.3f} "
            f"{'above' if row.difference >= 0 else 'below'} the low group's (Holm-adjusted {p_value(row.p_holm)})."
        )
