"""The models that a section of the config names."""

from pathlib import Path

from beadwork.config.settings import Settings
from beadwork.models.model import Model, build_models
from beadwork.models.rules import import_folders, load_rules
from beadwork.plumbing.digests import code_digest, digest, with_imports


def configured_models(names: list[str], noise: str, step: float, rules: str | None) -> list[Model]:
    return build_models(names, noise, step, load_rules(rules) if rules else [])


def planning_model(planning: Settings, rules: str | None) -> Model:
    return configured_models([planning["model"]], planning["noise"], 0.01, rules)[0]


def rules_digest(rules: str) -> str:
    """A fingerprint of a user's rules: their code and helpers, and what they do, which a data file may change."""
    files = with_imports([Path(rules)], import_folders(rules))
    return digest([code_digest(files), *((own.parameters, own.sample()) for own in load_rules(rules))])
