"""The models that a section of the config names."""

from pathlib import Path

from beadwork.config.settings import Settings
from beadwork.models.model import Model
from beadwork.models.names import build_models
from beadwork.models.own_rules import import_folders, load_rules
from beadwork.plumbing.digests import code_digest, digest, with_imports


def configured_models(names: list[str], noise: str, step: float, rules: str | None) -> list[Model]:
    return build_models(names, noise, step, load_rules(rules) if rules else [])


def planning_model(planning: Settings, rules: str | None) -> Model:
    return configured_models([planning["model"]], planning["noise"], 0.01, rules)[0]


def rules_digest(rules: str) -> str:
    """A fingerprint of a user's rules: their code and helpers, and what they do, which a data file may change."""
    files = with_imports([Path(rules)], import_folders(rules))
    # To as many digits as any two machines share.
    behaviour = [(own.parameters, [f"{after:z.6f}" for after in own.sample().flat]) for own in load_rules(rules)]
    return digest([code_digest(files), behaviour])
