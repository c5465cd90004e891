"""The models that a section of the config names."""

from beadwork.config.settings import Settings
from beadwork.models.model import Model, build_models
from beadwork.models.rules import load_rules


def configured_models(names: list[str], noise: str, step: float, rules: str | None) -> list[Model]:
    return build_models(names, noise, step, load_rules(rules) if rules else [])


def planning_model(planning: Settings, rules: str | None) -> Model:
    return configured_models([planning["model"]], planning["noise"], 0.01, rules)[0]
