"""Fit, simulate and score belief-updating studies.

Names load on first use, so that `import beadwork` costs nothing in a Snakefile.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from beadwork.api import estimate, fit, predict, score_aq, score_pdi, simulate, task
    from beadwork.errors import InputError
    from beadwork.models.parameters import Parameter
    from beadwork.models.rule import State, rule
    from beadwork.plumbing.home import WORKFLOW

__all__ = [
    "WORKFLOW",
    "InputError",
    "Parameter",
    "State",
    "estimate",
    "fit",
    "predict",
    "rule",
    "score_aq",
    "score_pdi",
    "simulate",
    "task",
]
_MODULES = {
    "WORKFLOW": "plumbing.home",
    "InputError": "errors",
    "Parameter": "models.parameters",
    "State": "models.rule",
    "rule": "models.rule",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'beadwork' has no attribute '{name}'")
    return getattr(import_module(f"beadwork.{_MODULES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
