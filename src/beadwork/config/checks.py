"""What the schema cannot check: settings that must agree with each other."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from beadwork.cells import is_missing, plain
from beadwork.config.models import configured_models, planning_model
from beadwork.config.settings import Settings, covariates, item_columns, slider_step
from beadwork.errors import InputError, listing, suggestion
from beadwork.models.model import Model

TAKEN_NAMES = {"planning", "figures", "experiment", "all", "chunks"}  # folders and targets
IDENTIFYING = re.compile(r"ip ?address|location|recipient|e-?mail|response ?id|prolific_?p?id|^name$")


def check_settings(settings: Settings) -> None:
    _require(bool(settings["studies"]) or "planning" in settings, "The config needs `studies` or `planning`.")
    for section in ("studies", "analyses"):
        names = [name.casefold() for name in settings[section]]
        for name in names:
            _require(name not in TAKEN_NAMES, f"{section}: the name '{name}' is taken; choose another.")
            _require(names.count(name) == 1, f"{section}: two names differ only in letter case: '{name}'.")
    for name, study in settings["studies"].items():
        with inside(f"studies.{name}"):
            _check_jars(study["jars"])
            _check_reading(study)
            if "simulate" in study:
                _check_simulation(name, study, settings.get("rules"))
    steps = {slider_step(study) for study in settings["studies"].values()} or {0.01}
    for name, analysis in settings["analyses"].items():
        with inside(f"analyses.{name}"):
            for step in steps:
                configured_models(analysis["models"], analysis["noise"], step, settings.get("rules"))
            _require_known("focus", [analysis.get("focus", analysis["models"][0])], analysis["models"])
    _require(settings["power"]["power"] > settings["power"]["alpha"], "power: `power` must be above `alpha`.")
    if "planning" in settings:
        with inside("planning"):
            _check_planning(settings)


@contextmanager
def inside(section: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{section}: {error}") from error


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise InputError(message)


def _require_known(what: str, words: Iterable[str], known: Iterable[str]) -> None:
    for word in words:
        _require(word in known, f"unknown {what} '{word}'. {suggestion(word, known)}")


def _check_jars(jars: Settings) -> None:
    a, b = jars["a"], jars["b"]
    _require(set(a) == set(b), f"both jars must list the same colours, not {listing(a)} and {listing(b)}.")
    _require(len({plain(colour) for colour in a}) == len(a), f"two colours in {listing(a)} are the same word.")
    for colour in a:
        _require(not is_missing(colour), f"the colour '{colour}' would be read as a missing value.")
    ratios = {round(a[colour] / b[colour], 9) for colour in a}
    _require(len(ratios) > 1, "the two jars hold the same mix, so no bead tells them apart.")


def _check_reading(study: Settings) -> None:
    responses, survey, exclude = study["responses"], study.get("questionnaires", {}), study["exclude"]
    slider = responses["slider"]
    _require(slider["sure_a"] != slider["sure_b"], "the slider's two ends must differ.")
    _require(slider_step(study) <= 1, "the slider's step is longer than the slider.")
    sections = [responses, survey, responses.get("closing", {}), exclude.get("task_checks", {})]
    for key, field in (entry for section in sections for entry in section.items()):
        if isinstance(field, dict) and "column" in field and "pattern" in field:
            try:
                re.compile(field["pattern"])
            except re.error as error:
                raise InputError(f"the pattern of `{key}` is not a regular expression: {error}.") from error
    for section in (responses, survey):
        inside_results = "path" in section and Path(section["path"]).resolve().is_relative_to(Path("results").resolve())
        _require(not inside_results, "raw data cannot be under results/, which is generated. Move it to data/.")
    for scale, count in (("aq", 50), ("pdi", 21)):
        for key in ("items", "distress", "preoccupation", "conviction"):
            if key in survey.get(scale, {}):
                with inside(f"{scale}.{key}"):
                    item_columns(survey[scale][key], count)
    for name, column in covariates(study).items():
        is_id = column == survey["participant"] or IDENTIFYING.search(plain(column))
        _require(not is_id, f"the column '{column}' identifies people, so it cannot be a covariate.")
        _require(not re.fullmatch(r"participant|(aq|pdi)(_.*)?", name), f"the covariate name '{name}' is taken.")
    for rule, key, section in (("min_median_rt", "rt", responses), ("questionnaire_checks", "questionnaires", study)):
        _require(rule not in exclude or key in section, f"`{rule}` needs `{key}` to be set.")
    _require("closing" not in responses or "prior" in responses, "the closing block needs `prior` to be set.")
    if "majority" in responses:
        main = {max(jar, key=jar.get) for jar in study["jars"].values()}
        _require(len(main) == 2, "`majority` needs jars whose main colours differ.")


def _check_population(model: Model, population: Settings, given: Iterable[str] = (), extra: Iterable[str] = ()) -> None:
    _require_known("parameter", population, [*model.value_names, *extra])
    for name in set(model.value_names) - set(population) - set(given):
        raise InputError(f"`population` needs the spread of {name}.")
    for name in set(model.value_names) & set(population):
        spread, (low, high) = population[name], model.limits(name)
        spread = spread if isinstance(spread, Mapping) else {"mean": spread}
        _require(not {"mean", "low"} <= set(spread), f"give {name} either mean and sd, or low and high.")
        points = [spread[key] for key in ("low", "mean", "high") if key in spread]
        _require(sorted([low, *points, high]) == [low, *points, high], f"{name} lies from {low:.3g} to {high:g}.")


def _check_simulation(name: str, study: Settings, rules: str | None) -> None:
    simulate = study["simulate"]
    model = configured_models([simulate["model"]], "slider", 0.01, rules)[0]
    _check_population(model, simulate["population"], extra=["aq", "pdi"])
    pairs = [name for entry in simulate["correlations"] for name in entry[:2]]
    _require_known("name in `correlations`", pairs, [*model.value_names, "aq", "pdi"])
    _require(
        Path(study["responses"]["path"]).is_relative_to(Path("simulated", name)),
        f"a simulated study reads from simulated/{name}/. For real data, delete `simulate`.",
    )


def _check_planning(settings: Settings) -> None:
    planning = settings["planning"]
    model, design = planning_model(planning, settings.get("rules")), planning["design"]
    if pilot := planning.get("pilot"):
        _require_known("pilot study", [pilot["study"]], settings["studies"])
        _require_known("pilot analysis", [pilot["analysis"]], settings["analyses"])
        analysis = settings["analyses"][pilot["analysis"]]
        same = model.name in analysis["models"] and analysis["noise"] == planning["noise"]
        _require(same, f"the pilot analysis does not fit {model.name} under {planning['noise']} noise.")
    _check_population(model, planning["population"], given=model.value_names if pilot else ())
    _require(bool(planning["parameters"]), f"{model.name} has no parameter to measure.")
    for name in [*planning["parameters"], planning["sample"]["parameter"]]:
        _require_known("parameter", [name], model.reported)
        needs = model.parameters[name].needs
        _require(needs != "ratios" or len(set(design["ratios"])) > 1, f"{name} needs two `ratios` or more.")
        _require(needs != "prior" or set(design["priors"]) != {0.5}, f"{name} needs `priors` other than 0.5.")
        spread = planning["population"].get(name, {"sd": 1})
        varies = isinstance(spread, Mapping) and (
            spread.get("sd") or spread.get("jitter") or spread.get("low") != spread.get("high")
        )
        _require(bool(varies), f"{name} is the same for everyone, so there is nothing to measure.")
    _require(design["min_draws"] <= design["max_draws"], "`min_draws` is above `max_draws`.")
    _require(
        2 * design["min_draws"] <= design["ratings"], "`ratings` is too small for a sequence and its mirror image."
    )
    for prior in design["priors"]:
        mirrored = any(abs(1 - prior - other) < 1e-9 for other in design["priors"])
        _require(mirrored, f"a balanced design with the prior {prior:g} needs {1 - prior:g} in `priors` too.")
