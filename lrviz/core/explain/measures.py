"""The numbers that a caption can quote and a challenge can ask for, by name."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Indices
from lrviz.core.explain.effects import log_odds_ratio
from lrviz.core.explain.notation import (
    exponential,
    percent,
    probability,
    short,
    significant,
)
from lrviz.core.model import metrics
from lrviz.core.model.features import subscript
from lrviz.core.model.hypothesis import logit
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame, Numbers
from lrviz.core.run.scene import Scene
from lrviz.core.words import later

_OF_ONE_WEIGHT = re.compile(r"(theta|odds-ratio)(\d{1,3})")
_OF_THE_POINT = ("probability", "score", "odds", "total", "confidence", "low", "high")
_LARGEST_POWER = 700  # of e, that a float can hold

Value = Callable[[Frame], float | None]  # None where it does not exist
Text = Callable[[float, int], str]  # of a value, to so many significant digits


class Measure(NamedTuple):
    title: str  # for tr
    value: Value
    text: Text = significant
    is_power: bool = False  # its value is then its log, since a float may not hold it
    is_setting: bool = False  # it gives nothing of the model away

    @property
    def is_share(self) -> bool:
        return self.text in (_share, _chance)

    @property
    def is_count(self) -> bool:
        return self.text is _count

    def plain(self, value: float) -> float:
        return math.exp(min(value, _LARGEST_POWER)) if self.is_power else value


def _trained(value: Callable[[Numbers], float | None]) -> Value:
    return lambda frame: value(frame.numbers) if frame.numbers else None


def _of_scene(value: Callable[[Scene], float | None]) -> Value:
    return lambda frame: value(frame.scene) if frame.numbers else None


def _followed(value: Callable[[Scene, Floats], Floats]) -> Value:
    def of_the_point(frame: Frame) -> float | None:
        x = frame.scene.followed
        return float(value(frame.scene, x)[0]) if len(x) else None

    return of_the_point


def _of_each(scene: Scene, x: Floats) -> Floats:
    return scene.setup.family.probabilities(scene.scores(x))


def _count(value: float, digits: int) -> str:
    return f"{round(value):,}"


def _as_typed(value: float, digits: int) -> str:
    return short(value)


def _share(value: float, digits: int) -> str:
    is_usual = digits <= 3 or not 0.0005 <= value < 0.9995
    return percent(value) if is_usual else f"{significant(100 * value, digits)} %"


def _chance(value: float, digits: int) -> str:
    return significant(value, digits) if 1e-4 <= value < 0.1 else probability(value, digits)


def _rate(frame: Frame) -> float | None:
    """Return α: as it was typed, or to three digits if it is automatic."""
    if not frame.numbers:
        return None
    return frame.scene.setup.descent.rate or float(f"{frame.numbers.rate:.3g}")


def _power(title: str, value: Value) -> Measure:
    return Measure(title, value, exponential, is_power=True)


def _setting(title: str, value: Value, text: Text = _as_typed) -> Measure:
    return Measure(title, value, text, is_setting=True)


def _interval(end: int, frame: Frame) -> float | None:
    uncertainty, x = frame.numbers and frame.numbers.uncertainty, frame.scene.followed
    return float(uncertainty.interval(x)[end, 0]) if uncertainty and len(x) else None


def _example_cost(scene: Scene) -> float | None:
    if (row := scene.selected) is None:
        return None
    setup, data = scene.setup, scene.setup.data
    z, outcome = scene.scores(data.x[[row]]), setup.family.outcomes(data.y[[row]])
    return float(setup.loss.example_costs(z, outcome)[0])


def _log_likelihood(scene: Scene) -> float:
    return float(metrics.log_likelihoods(scene.setup, scene.run.theta).sum())


def _judged(value: Callable[[Indices, int], float | None]) -> Value:
    """From the confusion matrix, and the chosen class's place in it."""
    return lambda frame: (
        value(frame.confusion, frame.scene.setup.family.chosen_outcome) if frame.numbers else None
    )


def _baseline(frame: Frame) -> float | None:
    if not frame.numbers:
        return None
    counts = frame.confusion.sum(axis=1)
    return float(counts[metrics.commonest(frame.scene.setup)] / counts.sum())


def _inputs_used(scene: Scene) -> int:
    is_used = np.count_nonzero(np.atleast_2d(scene.run.theta), axis=0)
    terms = (term for term, used in zip(scene.setup.terms, is_used, strict=True) if used)
    return len({factor.input for term in terms for factor in term})


def _crossing(setup: Setup, weights: Floats, level: float) -> float | None:
    """Where a straight line in one number reaches that level."""
    is_line = weights.shape == (2,) and setup.has_intercept and setup.degree == 1
    return float((level - weights[0]) / weights[1]) if is_line and weights[1] else None


_straight_fit = lru_cache(maxsize=1)(metrics.straight_fit)


def _line_mistakes(scene: Scene) -> int:
    (linear, fit), (x, y) = _straight_fit(scene.setup), scene.setup.examples()
    is_chosen = y == scene.setup.family.chosen_outcome
    return int(np.count_nonzero((linear.scores(fit, x) >= 0.5) != is_chosen))


def _weight(position: int, frame: Frame) -> float | None:
    weights = frame.scene.setup.family.chosen_row(frame.scene.run.theta)
    return float(weights[position]) if position < len(weights) else None


MEASURES = {
    "accuracy": Measure(later("accuracy"), _trained(lambda n: n.accuracy), _share),
    "mistakes": Measure(
        later("mistakes"), _trained(lambda n: round(n.m * (1 - n.accuracy))), _count
    ),
    "cost": Measure("J", _trained(lambda n: n.cost)),
    "test-accuracy": Measure(later("test accuracy"), _trained(lambda n: n.test_accuracy), _share),
    "test-cost": Measure(later("test cost"), _trained(lambda n: n.test_cost)),
    "misses": Measure(later("misses"), _judged(lambda c, k: c[k].sum() - c[k, k]), _count),
    "false-alarms": Measure(
        later("false alarms"), _judged(lambda c, k: c[:, k].sum() - c[k, k]), _count
    ),
    "recall": Measure(
        later("recall"), _judged(lambda c, k: c[k, k] / c[k].sum() if c[k].any() else None), _share
    ),
    "baseline": Measure(later("baseline"), _baseline, _share),
    "likelihood": _power("L", _of_scene(_log_likelihood)),
    "log-likelihood": Measure("log L", _of_scene(_log_likelihood)),
    "probability": Measure("h", _followed(Scene.probability), _chance),
    "score": Measure("z", _followed(Scene.log_odds)),
    "odds": _power(later("odds"), _followed(Scene.log_odds)),
    "total": Measure("Σ h", _followed(lambda s, x: _of_each(s, x).sum(axis=0))),
    "confidence": Measure(
        later("the highest probability"),
        _followed(lambda s, x: _of_each(s, x).max(axis=0)),
        _chance,
    ),
    "low": Measure(later("the interval's lower end"), partial(_interval, 0), _chance),
    "high": Measure(later("the interval's upper end"), partial(_interval, 1), _chance),
    "example-cost": Measure(later("this point's cost"), _of_scene(_example_cost)),
    "cut": Measure(
        later("the boundary"),
        _of_scene(lambda s: _crossing(s.setup, s.run.theta, logit(s.display.threshold))),
    ),
    "line-cut": Measure(
        later("the line's cut"),
        _of_scene(lambda scene: _crossing(*_straight_fit(scene.setup), 0.5)),
    ),
    "line-mistakes": Measure(later("the line's mistakes"), _of_scene(_line_mistakes), _count),
    "inputs": Measure(later("inputs in use"), _of_scene(_inputs_used), _count),
    "largest-weight": Measure(
        later("largest weight"),
        _of_scene(lambda s: np.abs(s.setup.family.chosen_row(s.run.theta)).max()),
    ),
    "step": Measure(later("step"), lambda frame: frame.scene.run.step, _count),
    "rows": _setting("m", lambda frame: frame.scene.setup.m, _count),
    "alpha": _setting("α", _rate),
    "lambda": _setting("λ", lambda frame: frame.scene.setup.model.strength),
    "degree": _setting(later("degree"), lambda frame: frame.scene.setup.degree, _count),
    "threshold": _setting(later("threshold"), lambda frame: frame.scene.display.threshold),
}


def is_undetermined(name: str, scene: Scene) -> bool:
    """Return whether a measure is of a followed point about which the data says nothing."""
    return name in _OF_THE_POINT and bool(scene.setup.undetermined(scene.followed).any())


def measure(name: str) -> Measure | None:
    if not (match := _OF_ONE_WEIGHT.fullmatch(name)):
        return MEASURES.get(name)
    position = int(match[2])
    if match[1] == "theta":
        return Measure(f"θ{subscript(position)}", partial(_weight, position))
    return _power(f"exp(θ{subscript(position)})", partial(log_odds_ratio, position=position))
