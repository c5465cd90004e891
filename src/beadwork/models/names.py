"""From a name, such as `LIN+report+sticky`, to a model."""

from collections.abc import Iterable, Sequence

from beadwork.errors import InputError, suggestion
from beadwork.models import beliefs
from beadwork.models.model import Model
from beadwork.models.responses.normal import Gaussian, Logit
from beadwork.models.responses.response import Response
from beadwork.models.responses.slider import habits, slider
from beadwork.models.rule import Rule
from beadwork.models.rules import RULES

# Each response model, and the modifiers that it takes.
NOISES = {"gaussian": set(), "logit": set(), "slider": {"sticky", "round"}, "habits": {"sticky"}}
MODIFIERS = [*beliefs.MODIFIERS, "sticky", "round"]


def _response(noise: str, step: float, modifiers: set[str], counts_draw_0: bool) -> Response:
    match noise:
        case "gaussian":
            return Gaussian(step)
        case "logit":
            return Logit(step)
        case "slider":
            return slider(step, sticky="sticky" in modifiers, rounds="round" in modifiers)
    return habits(step, sticky="sticky" in modifiers, counts_draw_0=counts_draw_0)


def build_model(
    name: str, noise: str = "gaussian", step: float = 0.01, rules: Iterable[Rule] = (), counts_draw_0: bool = False
) -> Model:
    """Ratings at draw 0 count if the model has +start, or if it is to be compared with one that has."""
    known = _known_rules(rules)
    base, *modifiers = _parts(name)
    for what, words, choices in (
        ("noise", [noise], NOISES),
        ("rule", [base], known),
        ("modifier", modifiers, MODIFIERS),
    ):
        for word in words:
            if word not in choices:
                raise InputError(f"Model {name}: unknown {what} '{word}'. {suggestion(word, choices)}")
    if not 0 < step <= 1:
        raise InputError(f"The slider's step is a probability, such as 0.01, not {step}.")
    of_beliefs = frozenset(modifiers).intersection(beliefs.MODIFIERS)
    for modifier in sorted(set(modifiers) - of_beliefs - NOISES[noise]):
        able = " or ".join(f"`noise: {other}`" for other, taken in NOISES.items() if modifier in taken)
        raise InputError(f"Model {name}: models with +{modifier} need {able}, not {noise}.")

    counts_draw_0 = counts_draw_0 or "start" in modifiers
    rule, response = known[base], _response(noise, step, set(modifiers), counts_draw_0)
    added = [*response.parameters, *(key for modifier in of_beliefs for key in beliefs.MODIFIERS[modifier])]
    for clash in sorted({*rule.parameters, *rule.state}.intersection(added)):
        raise InputError(f"Rule {base}: the name '{clash}' is taken, in {name} under {noise} noise; choose another.")
    return Model(name, beliefs.Beliefs(rule, of_beliefs), response, counts_draw_0)


def build_models(
    names: Sequence[str], noise: str = "gaussian", step: float = 0.01, rules: Sequence[Rule] = ()
) -> list[Model]:
    """The models of one analysis, which can be compared since they are fitted to the same ratings."""
    counts_draw_0 = any("start" in _parts(name)[1:] for name in names)
    models = [build_model(name, noise, step, rules, counts_draw_0) for name in names]
    if not models:
        raise InputError("Name at least one model.")
    if len(set(models)) < len(models):
        raise InputError(f"The same model is listed twice in {', '.join(names)}.")
    return models


def _parts(name: str) -> list[str]:
    return [part.strip() for part in name.split("+")]


def _known_rules(rules: Iterable[Rule]) -> dict[str, Rule]:
    known = dict(RULES)
    for own in [rules] if isinstance(rules, Rule) else rules:
        if known.setdefault(own.name, own) is not own:
            raise InputError(f"There is already a rule named {own.name}; choose another name.")
        own.check()
    return known
