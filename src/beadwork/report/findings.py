"""A study's findings in plain sentences, read off its tables."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from beadwork.config.settings import Settings
from beadwork.report.page import counted, p_value, spoken
from beadwork.storage import read_table

TRAIT_NAMES = {"aq": "the AQ", "pdi": "the PDI yes count"}
WITHOUT_BIAS = {"SBB-sym": "SB", "WBB-sym": "WB", "ASYM": "LIN"}
INGREDIENTS = {
    "sticky": "inertia",
    "round": "a liking for round numbers",
    "report": "updating from one's own last rating",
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
        opening = "People showed inertia: they" if still.p < 0.05 and still.estimate > 0 else "People"
        yield (
            f"{opening} left the slider where it stood after {still.value:.0%} of informative beads, against "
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
    yield from _best_model(models, read_table(folder / "model_recovery.csv"))
    yield from _ingredients(models, read_table(folder / "parameter_recovery.csv"))
    yield from _parameters(folder, models.index[models["focal"]][0])
    if traits_tested:
        yield from _traits(
            read_table(folder / "trait_correlations.csv"), read_table(folder / "group_differences.csv"), tests
        )
    failed = (~read_table(folder / "fits.csv")["converged"]).sum()
    yield (f"{counted(failed, 'fit')} did not converge; fits.csv marks them." if failed else "Every fit converged.")


def _best_model(models: pd.DataFrame, recovery: pd.DataFrame) -> Iterator[str]:
    if len(models) < 2:
        yield f"Only {models.index[0]} was fitted, so there is no comparison."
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
    held_out = [
        f"{models[column].idxmin()} predicts {what} best ({models[column].min():.3f} nll a rating)"
        for column, what in (("cv_nll", "new people"), ("cv_nll_within", "a person's new sequences"))
        if models[column].notna().any()
    ]
    if held_out:
        yield f"In cross-validation, {', and '.join(held_out)}."
    shares = recovery.pivot(index="simulated", columns="selected", values="share")
    confused = [
        f"{model} is mostly taken for {row.idxmax()}" for model, row in shares.iterrows() if row.idxmax() != model
    ]
    yield (
        f"In recovery, {shares.loc[best, best]:.0%} of people simulated from {best} are assigned to it."
        + (f" These data cannot tell all the models apart: {spoken(confused)}." if confused else "")
    )


def _ingredients(models: pd.DataFrame, recovery: pd.DataFrame) -> Iterator[str]:
    """Compare pairs of models that differ in one ingredient; the pair with the best model speaks for it."""
    parts = {model: frozenset(part.strip() for part in model.split("+")) for model in models.sort_values("bic").index}
    named = {own: model for model, own in parts.items()}
    pairs: dict[str, tuple[str, str]] = {}
    for model, own in parts.items():
        reduced = [(words, own - {part}) for part, words in INGREDIENTS.items() if part in own]
        reduced += [
            ("confirmation bias", own - {rule} | {plain}) for rule, plain in WITHOUT_BIAS.items() if rule in own
        ]
        for words, rest in reduced:
            if rest in named:
                pairs.setdefault(words, (model, named[rest]))
    for words, (larger, smaller) in pairs.items():
        gain = models.loc[smaller, "bic"] - models.loc[larger, "bic"]
        verdict = "The models find" if gain > 0 else "The models do not find"
        side = "better" if gain > 0 else "worse"
        sentence = f"{verdict} {words}: {larger} is {abs(gain):,.1f} {side} than {smaller} by BIC."
        own = recovery[(recovery["model"] == larger) & recovery["poor_recovery"]]
        added = [
            name for name in own["parameter"] if name not in set(recovery["parameter"][recovery["model"] == smaller])
        ]
        yield sentence + (
            f" Its {spoken(added)} cannot be measured well in one person here (poor recovery)." if added else ""
        )


def _parameters(folder: Path, focal: str) -> Iterator[str]:
    medians = read_table(folder / "statistics.csv").query("topic == 'parameters'")
    if medians.empty:
        return
    described = [f"{row.test} {row.estimate:.2f}{_mark(row.poor_recovery)}" for row in medians.itertuples()]
    yield f"Under {focal}, the median parameters are {spoken(described)}."
    own = read_table(folder / "estimates.csv").query("model == @focal").groupby("parameter", sort=False)["unidentified"]
    vague = [f"{name} for {counted(count, 'participant')}" for name, count in own.sum().items() if count]
    if vague:
        yield f"The data do not identify {spoken(vague)}."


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
