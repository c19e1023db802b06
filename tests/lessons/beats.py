"""A lesson's beats, each with the model's numbers and a tally of the caption's numbers checked."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.model.features import expand
from lrviz.core.model.hypothesis import sigmoid, softmax
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimum import OptimumFinder
from lrviz.files.lessons import lessons

CODE = re.compile(r"```python\n(.*?)\n```", re.DOTALL)
NUMBER = r"-?\d+(?:\.\d+)?"
# "One" and "two" are too often mere grammar. Write such a count in digits.
_ANY_NUMBER = re.compile(
    rf"{NUMBER}|\b(?:three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand)\b", re.I
)
# Digits that name something and state nothing: subscripts, the two labels, and a key.
_NAMES = re.compile(r"_\d(?:\^2)?|\by = [01](?![\d]|\.\d)|\bF9\b")


class Model:
    """The numbers at a run's cursor, for its training rows."""

    def __init__(self, run: Run) -> None:
        self.run, self.step, self.theta, self.setup = run, run.step, run.theta, run.setup
        self.numbers = Frame.of(Scene(run), Trainer(), final=True).numbers
        self.m, self.J, self.status = self.numbers.m, self.numbers.cost, self.numbers.verdict.status
        self.alpha, self.l2 = self.numbers.rate, self.setup.model.strength
        self.x, self.y = self.setup.examples()
        self.X = expand(self.setup.terms, self.x).T
        self.z = self.setup.scores(self.theta, self.x)
        self.h = softmax(self.z) if self.setup.model.mode == "softmax" else sigmoid(self.z)
        self.costs = self.setup.family.losses[0].example_costs(self.z, self.y)
        self.wrong = self.setup.family.predict(self.z) != self.y
        self.degree = self.setup.degree

    def score(self, *inputs: float) -> float:
        return self.setup.scores(self.theta, np.array([inputs], dtype=float))[0]

    def changed(self, steps: int, **descent: object) -> "Model":
        """The same start, descended with other settings."""
        setup = self.setup.with_descent(**descent, start="given")
        return Model(Trainer().seek(Run.starting(setup, self.run.segments[0].start.theta), steps))


def solved(setup: Setup) -> Model:
    return Model(Trainer().solve(Run.starting(setup)))


def at(setup: Setup, theta: ArrayLike) -> Model:
    return Model(Run.starting(setup.with_descent(start="given"), np.array(theta, dtype=float)))


def optimum(setup: Setup) -> np.ndarray:
    return OptimumFinder(setup).optimum().theta


class Beat(Model):
    """A scene once it has played. Its words are quoted without $, ** or the braces of {-1}."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(Trainer().seek(scene.run, scene.play_to or scene.run.step))
        self.scene, self.row = scene, scene.selected
        self.pinned = [Model(run) for run in scene.pinned]
        words = (
            CODE.sub("", f"{scene.title}\n{scene.caption}\n\n{scene.notes}")
            .replace("$", "")
            .replace("**", "")
        )
        self._words = re.sub(rf"(?<!\^)\{{({NUMBER})\}}(?=[,)])", r"\1", words)
        self._checked = {i for name in _NAMES.finditer(self._words) for i in range(*name.span())}

    @property
    def unchecked(self) -> list[str]:
        numbers = _ANY_NUMBER.finditer(self._words)
        return [number[0] for number in numbers if number.end() - 1 not in self._checked]

    def says(self, quote: str, *values: ArrayLike) -> None:
        """Each # in the quote is the next value. Only percentages and decimals of two or more
        places may be rounded."""
        match = self._find(quote)
        actual = np.concatenate([np.ravel(value) for value in values])
        for group, value in zip(range(1, match.re.groups + 1), actual, strict=True):
            places = len(match[group].partition(".")[2])
            rounded = places > 1 or self._words.startswith("%", match.end(group))
            slack = 0.5 * 10**-places if rounded else 1e-3
            assert abs(float(match[group]) - value) <= slack, f"“{match[0]}”, but it is {value}"
            self._checked.update(range(*match.span(group)))

    def holds(self, quote: str, true_of: Callable[..., object]) -> None:
        """The numbers at the quote's #s pass this test."""
        match = self._find(quote)
        assert true_of(*map(float, match.groups())), f"“{match[0]}” is not so"
        for group in range(1, match.re.groups + 1):
            self._checked.update(range(*match.span(group)))

    def formula(self, latex: str, as_written: ArrayLike, by_lrviz: ArrayLike) -> None:
        """The caption has this very formula, and working it out agrees with the model."""
        np.testing.assert_allclose(as_written, by_lrviz, rtol=1e-6, atol=1e-8, err_msg=latex)
        self._checked.update(range(*self._find(latex).span()))

    def _find(self, quote: str) -> re.Match[str]:
        match = re.search(f"({NUMBER})".join(map(re.escape, quote.split("#"))), self._words)
        assert match, f"“{self.scene.title}” does not say “{quote}”"
        return match


def beats_of(lesson: str) -> list[Beat]:
    return [Beat(scene) for scene in lessons()[lesson].open().scenes]
