"""A model is a rule, a noise model and any modifiers: `LIN+report+sticky`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from beadwork.errors import InputError, suggestion
from beadwork.models.arrays import Array, Values, bounded, expit, logit
from beadwork.models.noise import LeastSquares, Noise, Slider, sigma_floor
from beadwork.models.parameters import Parameter
from beadwork.models.rules import RULES, Rule
from beadwork.models.trials import Trials

NOISES = ("gaussian", "logit", "slider")
MODIFIERS = ("report", "sticky", "round")


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    rule: Rule
    noise: Noise
    report: bool

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The free parameters, which `k` counts."""
        return self.rule.parameters | self.noise.parameters

    @property
    def k(self) -> int:
        return len(self.parameters)

    @property
    def jumps(self) -> bool:
        """Under +report the side of the belief is data, so even a rule that jumps has a smooth fit."""
        return self.rule.jumps and not self.report

    @property
    def value_names(self) -> list[str]:
        """What a simulated person needs: the free parameters and sigma."""
        return list(dict.fromkeys([*self.parameters, "sigma"]))

    def limits(self, name: str) -> tuple[float, float]:
        if name in self.parameters:
            return self.parameters[name].low, self.parameters[name].high
        return sigma_floor(self.noise.step), np.inf

    def from_unit(self, unit: Array) -> Values:
        return {name: p.from_unit(unit[..., i]) for i, (name, p) in enumerate(self.parameters.items())}

    def to_unit(self, values: Values) -> Array:
        units = [p.to_unit(values[name]) for name, p in self.parameters.items()]
        return np.stack(units, axis=-1) if units else np.empty((len(values["sigma"]), 0))

    def log_odds(self, evidence: Array, prior: Array, opening: Array, rating: Array, values: Values) -> Iterator[Array]:
        """The log odds after each draw. A draw's rating is read only after that draw was yielded."""
        own = {name: values[name] for name in self.rule.parameters}
        log_odds = logit(prior)
        for draw, s in enumerate(evidence):
            if self.report:
                last = rating[draw - 1] if draw else opening
                reported, missing = logit(np.clip(last, 0.01, 0.99)), np.isnan(last)
                log_odds = np.where(missing, log_odds, reported) if missing.any() else reported
            log_odds = bounded(self.rule(log_odds, s, **own))
            yield log_odds

    def _walk(self, trials: Trials, values: Values) -> Iterator[Array]:
        return self.log_odds(trials.evidence, trials.prior, trials.opening, trials.rating, values)

    def predict(self, trials: Trials, values: Values) -> Array:
        """The belief after each bead, given one value of each parameter per person."""
        return expit(np.array(list(self._walk(trials, _as_columns(values)))))

    def simulate(self, trials: Trials, values: Values, rng: np.random.Generator) -> Trials:
        """New ratings on the same beads. Draw-0 ratings are kept, and missing ratings stay missing."""
        design = trials.oriented if self.rule.symmetric else trials
        simulated = replace(design, rating=design.rating.copy())
        columns = _as_columns(values)
        slider = np.nan_to_num(design.opening, nan=0.5)
        for draw, log_odds in enumerate(self._walk(simulated, columns)):
            slider = np.where(design.scored[draw], self.noise.draw(log_odds, slider, columns, rng), slider)
            simulated.rating[draw] = np.where(design.scored[draw], slider, np.nan)
        return simulated.mirrored(trials.leaning) if self.rule.symmetric else simulated


def _as_columns(values: Values) -> Values:
    return {name: np.asarray(value, dtype=float)[:, None] for name, value in values.items()}


def build_model(name: str, noise: str = "gaussian", step: float = 0.01, rules: Iterable[Rule] = ()) -> Model:
    known = dict(RULES)
    for own in [rules] if isinstance(rules, Rule) else rules:
        if known.setdefault(own.name, own) is not own:
            raise InputError(f"There is already a rule named {own.name}; choose another name.")
        own.check()
    base, *modifiers = (part.strip() for part in name.split("+"))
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
    if noise == "slider":
        return Model(
            name, known[base], Slider(step, "sticky" in modifiers, "round" in modifiers), "report" in modifiers
        )
    if set(modifiers) - {"report"}:
        raise InputError(f"Model {name}: +sticky and +round need `noise: slider`, not {noise}.")
    return Model(name, known[base], LeastSquares(step, noise == "logit"), "report" in modifiers)


def build_models(
    names: Sequence[str], noise: str = "gaussian", step: float = 0.01, rules: Sequence[Rule] = ()
) -> list[Model]:
    models = [build_model(name, noise, step, rules) for name in names]
    if not models:
        raise InputError("Name at least one model.")
    if len({(model.rule, model.noise, model.report) for model in models}) < len(models):
        raise InputError(f"The same model is listed twice in {', '.join(names)}.")
    return models
