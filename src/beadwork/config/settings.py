"""What follows from the settings."""

import re
from typing import Any

from beadwork.errors import InputError

Settings = dict[str, Any]


def slider_step(study: Settings) -> float:
    """The slider's step as a probability."""
    slider = study["responses"]["slider"]
    return slider["step"] / abs(slider["sure_a"] - slider["sure_b"]) if "step" in slider else 0.01


def scales(study: Settings) -> list[str]:
    """The questionnaires that a study has: aq, pdi, both or neither."""
    return [scale for scale in ("aq", "pdi") if scale in study.get("questionnaires", {})]


def features(study: Settings) -> set[str]:
    """What a figure or a table may need of a study: its scales, `any` scale, and a `closing` block."""
    found = set(scales(study))
    if found:
        found.add("any")
    if "closing" in study["responses"]:
        found.add("closing")
    return found


def covariates(study: Settings) -> dict[str, str]:
    """Each covariate's column, by its name."""
    named = study.get("questionnaires", {}).get("covariates", {})
    return named if isinstance(named, dict) else {column: column for column in named}


def item_columns(items: str | list[str], count: int) -> list[str]:
    """The columns of a scale: `AQ_{item}`, or a list in which `Q1_{1..10}` stands for ten."""
    columns = []
    for entry in [items] if isinstance(items, str) else items:
        if span := re.search(r"\{(\d+)\.\.(\d+)\}", entry):
            columns += [entry.replace(span[0], str(i)) for i in range(int(span[1]), min(int(span[2]), 999) + 1)]
        elif slot := re.search(r"\{item(?::(0\d)d?)?\}", entry):
            columns += [entry.replace(slot[0], format(i, slot[1] or "")) for i in range(1, count + 1)]
        else:
            columns.append(entry)
    if len(columns) != count or len(set(columns)) != count:
        raise InputError(f"{count} different columns are needed, but {items} names {len(set(columns))}.")
    return columns


def describable(study: Settings) -> Settings:
    """The part of a study that a report may show: no path, column or row filter, which can hold ids."""
    responses, rules = study["responses"], study["exclude"]
    counts = ("draws", "sequences", "practice_sequences")
    mapped = ("prior", "majority", "closing", "finished")
    return {
        "jars": study["jars"],
        "step": slider_step(study),
        "simulate": study.get("simulate"),
        "responses": {key: responses[key] if key in counts else True for key in (*counts, *mapped) if key in responses},
        "questionnaires": dict.fromkeys(scales(study), True),
        "covariates": list(covariates(study)),
        "exclude": {key: value if isinstance(value, int | float) else True for key, value in rules.items()},
    }
