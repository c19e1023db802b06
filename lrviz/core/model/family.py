"""The kinds of model. A new family is a class here and a row in FAMILIES.

A family predicts outcomes, numbered from 0. The binary model has one row of weights, so θ is (n,)
and the scores z are (m,). Any other has a row for each class: θ is (K, n), and z is (K, m).
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.cost import (
    CrossEntropy,
    EachCrossEntropy,
    Loss,
    SoftmaxCrossEntropy,
    SquaredError,
)
from lrviz.core.model.hypothesis import log_odds, logit, sigmoid, softmax
from lrviz.core.words import later, tr

_ON_THE_CUT = 1e-13  # rounding can move a score that is exactly at the threshold by this much


class Contrast(NamedTuple):
    """The log-odds of one outcome against another, or against the rest (None)."""

    outcome: int
    against: int | None
    rows: Floats  # how much of each row of θ it takes


class Wording(NamedTuple):
    """How the plots and controls speak of a family. {name} is the chosen class."""

    role: str  # of the chosen class
    equation: str  # what stands before the weighted sum
    probability: str
    own_probability: str  # what the cost of one example depends on
    log_odds: str | None  # None if it is the weighted sum itself
    index_latex: str  # of one weight


class Family(ABC):
    """For the `classes` that have points, of which the `chosen` one's probability is called h.

    A redundant family sets the other classes against its `base`, by default the first.
    What is not abstract here suits a family with a row of θ for each class.
    """

    title: ClassVar[str]
    regression: ClassVar[str]  # "… regression"
    wording: ClassVar[Wording]
    losses: ClassVar[tuple[Loss, ...]]  # the usual one first
    has_threshold: ClassVar[bool] = False
    is_redundant: ClassVar[bool] = False  # whether a shift of all θ's rows changes no probability

    def __init__(self, classes: tuple[int, ...], chosen: int, base: int | None = None) -> None:
        self.classes = classes
        self.chosen = chosen
        self.base = base if base is not None and base in classes else classes[0]

    @abstractmethod
    def probabilities(self, z: Floats) -> Floats:
        """Of each outcome, (K, m)."""

    @abstractmethod
    def log_odds(self, z: Floats, outcome: int) -> Floats:
        """Of an outcome, so that its probability is g(log-odds)."""

    def log_odds_slopes(self, z: Floats, outcome: int) -> Floats:
        """(rows of θ, m): how those log-odds change with each row's score."""
        own = np.arange(len(z))[:, None] == outcome
        return np.broadcast_to(own.astype(np.float64), z.shape)

    @abstractmethod
    def contrasts(self) -> list[Contrast]:
        """The tables of weights that a summary gives."""

    @property
    def outcome_classes(self) -> tuple[int | None, ...]:
        """The class of each outcome. None stands for "the rest"."""
        return self.classes

    @property
    def chosen_outcome(self) -> int:
        return self.outcome_classes.index(self.chosen)

    @property
    def row_classes(self) -> tuple[int, ...]:
        """The class that each row of θ belongs to; none, if θ is a single row."""
        return self.classes

    def shape(self, terms: int) -> tuple[int, ...]:
        """θ's shape."""
        return (len(self.row_classes), terms) if self.row_classes else (terms,)

    def outcomes(self, y: Labels) -> Labels:
        """From the points' classes."""
        if self.classes[-1] == len(self.classes) - 1:
            return y
        return np.searchsorted(self.classes, y).astype(np.int8)

    def outcome_scores(self, z: Floats, threshold: float = 0.5) -> Floats:
        """(K, m): a score for each outcome, of which the highest is the prediction."""
        return z

    def predict(self, z: Floats, threshold: float = 0.5) -> Labels:
        # argmax down the columns, by counting the rows before the first highest: 5 times quicker.
        highest, before = z.max(axis=0), np.ones(z.shape[1], dtype=bool)
        outcomes = np.zeros(z.shape[1], dtype=np.int8)
        for row in z[:-1]:
            before &= row < highest
            outcomes += before.view(np.int8)
        return outcomes

    def leads(self, z: Floats, threshold: float) -> Floats:
        """From 0 to 1: how far the predicted outcome's probability is ahead of the next."""
        second, first = np.partition(self.probabilities(z), -2, axis=0)[-2:]
        leads: Floats = first - second
        return leads

    def chosen_row(self, theta: Floats) -> Floats:
        """The chosen class's weights, as a view of θ."""
        row: Floats = theta[self.chosen_outcome]
        return row

    def from_outcome_rows(self, rows: Floats) -> Floats:
        """θ, from a row of weights for each outcome."""
        return rows

    def class_rows(self, theta: Floats) -> dict[int, Floats]:
        """A row of weights for each class, which another family can take over."""
        return dict(zip(self.classes, theta, strict=True))

    def taken_over(self, theta: Floats, old: "Family") -> Floats:
        """θ from another model with the same terms. The classes that stay keep their weights."""
        rows, zeros = old.class_rows(theta), np.zeros(theta.shape[-1])
        return np.array([rows.get(k, zeros) for k in self.classes])


class Binary(Family):
    """h = g(θᵀx) is the probability of the chosen class, against all the rest."""

    title = later("Binary")
    regression = "Logistic"
    wording = Wording(later("Positive"), "h(x) = g", "h = g(z)", "h", None, "j")
    losses = (CrossEntropy(), SquaredError())
    has_threshold = True

    def probabilities(self, z: Floats) -> Floats:
        return np.array([sigmoid(-z), sigmoid(z)])

    def log_odds(self, z: Floats, outcome: int) -> Floats:
        return z if outcome == 1 else -z

    def log_odds_slopes(self, z: Floats, outcome: int) -> Floats:
        return np.full((1, len(z)), 1.0 if outcome == 1 else -1.0)

    def contrasts(self) -> list[Contrast]:
        return [Contrast(1, 0, np.ones(1))]

    @property
    def outcome_classes(self) -> tuple[int | None, ...]:
        rest = [k for k in self.classes if k != self.chosen]
        return (rest[0] if len(rest) == 1 else None, self.chosen)

    @property
    def row_classes(self) -> tuple[int, ...]:
        return ()

    def outcomes(self, y: Labels) -> Labels:
        return np.equal(y, self.chosen).view(np.int8)

    def outcome_scores(self, z: Floats, threshold: float = 0.5) -> Floats:
        return np.array([np.full_like(z, logit(threshold)), z])

    def predict(self, z: Floats, threshold: float = 0.5) -> Labels:
        """1 where h ≥ threshold, which at 0.5 is z ≥ 0."""
        return (z >= logit(threshold) - _ON_THE_CUT).view(np.int8)

    def leads(self, z: Floats, threshold: float) -> Floats:
        return np.abs(np.tanh((z - logit(threshold)) / 2))  # at 0.5, |h − (1 − h)|

    def chosen_row(self, theta: Floats) -> Floats:
        return theta

    def from_outcome_rows(self, rows: Floats) -> Floats:
        theta: Floats = rows[1] - rows[0]
        return theta

    def class_rows(self, theta: Floats) -> dict[int, Floats]:
        return {k: theta / 2 if k == self.chosen else -theta / 2 for k in self.classes}

    def taken_over(self, theta: Floats, old: Family) -> Floats:
        if isinstance(old, Binary):
            return -theta if old.outcome_classes[0] == self.chosen else theta
        rows, is_chosen = super().taken_over(theta, old), np.equal(self.classes, self.chosen)
        contrast: Floats = rows[is_chosen].sum(axis=0) - rows[~is_chosen].mean(axis=0)
        return contrast


class Softmax(Family):
    """P(k) = exp(θₖᵀx) / Σⱼ exp(θⱼᵀx)."""

    title = later("Softmax")
    regression = "Softmax"
    wording = Wording(
        role=later("Class"),
        equation="P({name}) ∝ exp",
        probability="P({name})",
        own_probability=later("P(true class)"),
        log_odds="zₖ − log Σ exp zⱼ, j ≠ k",
        index_latex="kj",
    )
    losses = (SoftmaxCrossEntropy(),)
    is_redundant = True

    def probabilities(self, z: Floats) -> Floats:
        return softmax(z)

    def log_odds(self, z: Floats, outcome: int) -> Floats:
        return log_odds(z, outcome)

    def log_odds_slopes(self, z: Floats, outcome: int) -> Floats:
        own = super().log_odds_slopes(z, outcome)
        return own - softmax(np.where(own, -np.inf, z))

    def contrasts(self) -> list[Contrast]:
        units = np.eye(len(self.classes))
        base = self.classes.index(self.base)
        return [Contrast(k, base, row - units[base]) for k, row in enumerate(units) if k != base]

    def leads(self, z: Floats, threshold: float) -> Floats:
        odds = np.exp(z - z.max(axis=0))  # against the leader, which is several times quicker
        total = odds.sum(axis=0)
        odds[self.predict(z), np.arange(z.shape[1])] = 0
        leads: Floats = (1 - odds.max(axis=0)) / total
        return leads


class OneAgainstTheRest(Family):
    """A binary model for each class, and the highest score wins. Its h need not add up to 1."""

    title = later("One against the rest")
    regression = "One-against-the-rest"
    wording = Wording(
        role=later("Class"),
        equation="h({name}) = g",
        probability="h({name})",
        own_probability=later("P(all K answers right)"),
        log_odds=None,
        index_latex="kj",
    )
    losses = (EachCrossEntropy(),)

    def probabilities(self, z: Floats) -> Floats:
        return sigmoid(z)

    def log_odds(self, z: Floats, outcome: int) -> Floats:
        own: Floats = z[outcome]
        return own

    def contrasts(self) -> list[Contrast]:
        return [Contrast(k, None, row) for k, row in enumerate(np.eye(len(self.classes)))]


FAMILIES: dict[str, type[Family]] = {"binary": Binary, "softmax": Softmax, "ovr": OneAgainstTheRest}


def outcome_name(outcome_class: int | None, names: Sequence[str]) -> str:
    return tr("the rest") if outcome_class is None else names[outcome_class]
