"""From config files to complete, checked settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from beadwork.config.checks import check_settings, inside
from beadwork.config.models import planning_model
from beadwork.config.schema import validated
from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.text import open_text

USUAL_WITHDRAWN = Path("private/withdrawn.txt")  # `beadwork init` makes it, so people take it to be in use


def load_config(paths: Sequence[Path | str], overrides: Mapping[str, Any] | None = None) -> Settings:
    """Later files, and then `overrides`, are merged over earlier ones."""
    raw: Any = {}
    for layer in [*(_read(Path(path)) for path in paths), overrides or {}]:
        raw = _merged(raw, layer)
    return complete(raw)


def complete(raw: Mapping[str, Any]) -> Settings:
    settings = validated(_merged({}, raw))
    for study in settings["studies"].values():
        _map_own_task(study)
    _gather_withdrawn_lists(settings["studies"])
    if "planning" in settings:
        with inside("planning"):
            _choose_planning_targets(settings["planning"], settings.get("rules"))
    check_settings(settings)
    return settings


def _read(path: Path) -> Any:
    if not path.is_file():
        raise InputError(f"There is no {path} here. Go to a study folder, or make one with `beadwork init DIR`.")
    try:
        with open_text(path) as text:
            # Unlike Snakemake's parser, this one refuses a repeated key and leaves yes and no as words.
            settings = YAML(typ="safe", pure=True).load(text)
    except YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {str(error).split('To suppress')[0].strip()}") from error
    if not isinstance(settings, dict):
        raise InputError(f"{path} must hold keys and values, such as `studies:`.")
    return settings


def _merged(base: Any, layer: Any) -> Any:
    """Keys become text on the way, since YAML reads a colour or an answer code such as 1 as a number."""
    if not isinstance(layer, Mapping):
        return layer
    base = base if isinstance(base, dict) else {}
    return base | {str(key): _merged(base.get(str(key)), value) for key, value in layer.items()}


def _map_own_task(study: Settings) -> None:
    """The optional blocks of beadwork's own task are read whenever they are switched on."""
    experiment = study.get("experiment", {})
    if experiment.get("attention_checks"):
        checks = {"keep": {"task": "attention"}, "answer": "rating", "correct": {"column": "target"}, "tolerance": 5}
        study["exclude"].setdefault("task_checks", checks)
    if experiment.get("closing_block"):
        study["responses"].setdefault("closing", {"keep": {"task": "closing"}, "beads": "beads"})


def _gather_withdrawn_lists(studies: Settings) -> None:
    """Turn `withdrawn` into every list that applies. A real study with no list of its own follows them all."""
    named = [study["exclude"]["withdrawn"] for study in studies.values() if "withdrawn" in study["exclude"]]
    is_named = USUAL_WITHDRAWN.resolve() in {Path(path).resolve() for path in named}
    unnamed = [str(USUAL_WITHDRAWN)] if USUAL_WITHDRAWN.is_file() and not is_named else []
    for study in studies.values():
        rules = study["exclude"]
        if "withdrawn" in rules:
            rules["withdrawn"] = [rules["withdrawn"], *unnamed]
        elif "simulate" not in study and named + unnamed:
            rules["withdrawn"] = list(dict.fromkeys(named + unnamed))


def _choose_planning_targets(planning: Settings, rules: str | None) -> None:
    """These defaults depend on the model, so the schema cannot hold them."""
    model = planning_model(planning, rules)
    if targets := planning.setdefault("parameters", list(model.beliefs.parameters or model.reported)):
        planning["sample"].setdefault("parameter", targets[0])
