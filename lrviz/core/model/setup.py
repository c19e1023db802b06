"""What is to be trained, and how: the data, the model and the optimiser's settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Literal, Self

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask
from lrviz.core.model.cost import Loss
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.dependence import Repeats, repeats
from lrviz.core.model.family import FAMILIES, Family, outcome_name
from lrviz.core.model.features import (
    MAX_TERMS,
    Factor,
    Inputs,
    Term,
    Terms,
    count_terms,
    degree_of,
    input_symbols,
    term_name,
    terms_of,
)
from lrviz.core.model.hypothesis import scores
from lrviz.core.model.penalty import PENALTIES, Penalty
from lrviz.core.words import InputError, tr

MAX_DESIGN_NUMBERS = 100_000_000  # 800 MB
MAX_MAGNITUDE = 1e100  # of any feature, α or λ, so that their products stay finite
MAX_WEIGHT = 1e150
MAX_HOLDOUT = 80  # per cent


@dataclass(frozen=True)
class Model:
    """With the data, this fixes J."""

    features: str = "linear"
    terms_off: Terms = ()
    mode: str = "binary"  # in FAMILIES
    positive: int = 1
    loss: str = "cross-entropy"  # a family that lacks it uses its usual one
    penalty: str = "l2"  # in PENALTIES
    strength: float = 0.0  # λ
    penalise_intercepts: bool = False
    holdout: int = 0  # per cent of the points, kept for testing
    inputs_off: tuple[int, ...] = ()
    references: tuple[tuple[int, int], ...] = ()  # (input, level), where that is not the first
    base: int | None = None  # the class that softmax sets the others against; it changes no θ


@dataclass(frozen=True)
class Descent:
    """This fixes the path, never J or its optimum."""

    optimizer: str = "gd"  # in OPTIMISERS
    rate: float | None = None  # α; None is automatic
    scale: bool = True
    batch: int = 16
    momentum: float = 0.9
    seed: int = 0
    start: Literal["wrong", "zeros", "given"] = "wrong"


@dataclass(frozen=True)
class Setup:
    data: Dataset = field(default_factory=Dataset)
    model: Model = Model()
    descent: Descent = Descent()

    @classmethod
    def of(cls, data: Dataset, positive: int | None = None) -> Self:
        """The usual model for new data: binary for two classes, else softmax."""
        mode = "softmax" if len(data.present) > 2 else "binary"
        data = data.with_classes(2)
        positive = len(data.classes) - 1 if positive is None else positive
        # A picture of the weights should emerge from nothing.
        descent = Descent(start="zeros" if data.image_side else "wrong")
        return cls(data, Model(mode=mode, positive=positive), descent).with_features("linear")

    def reference(self, j: int) -> int:
        """The level of a category that has no term, so that the others are set against it."""
        return dict(self.model.references).get(j, 0)

    @cached_property
    def factors(self) -> Inputs:
        return _factors(
            len(self.data.inputs),
            self.data.categories,
            self.model.inputs_off,
            self.model.references,
        )

    def fits(self, features: str) -> bool:
        return count_terms(features, self.factors) <= MAX_TERMS

    @cached_property
    def every_term(self) -> Terms:
        """With those that are switched off."""
        if not self.fits(self.model.features):
            raise InputError(
                tr(
                    "That would be {count:,} terms, and the limit is {most:,}. "
                    "Choose a lower degree, or fewer inputs or levels.",
                    count=count_terms(self.model.features, self.factors),
                    most=MAX_TERMS,
                )
            )
        return terms_of(self.model.features, self.factors)

    @cached_property
    def terms(self) -> Terms:
        off = set(self.model.terms_off)
        return tuple(t for t in self.every_term if t not in off) if off else self.every_term

    @cached_property
    def term_numbers(self) -> list[int]:
        """Each term's j, as in θⱼ. Those that are switched off count too."""
        off = set(self.model.terms_off)
        return [j for j, term in enumerate(self.every_term) if term not in off]

    @cached_property
    def degree(self) -> int:
        return max(map(degree_of, self.terms))

    @cached_property
    def repeated_terms(self) -> Terms:
        """The terms, on or off, that earlier ones in use add up to on the training rows."""
        if not self.m:
            return ()
        return tuple(self.every_term[j] for j in self._repeats.positions)

    @cached_property
    def _repeats(self) -> Repeats:
        in_use = set(self.term_numbers)
        off = frozenset(j for j in range(len(self.every_term)) if j not in in_use)
        return repeats(self.data, self.model.holdout, self.every_term, off)

    @property
    def _drops_repeats(self) -> bool:
        is_table = self.data.provenance is not None and not self.data.image_side
        return is_table and not self.model.strength and self.m > len(self.every_term)

    @cached_property
    def two_valued_powers(self) -> Terms:
        """The terms with a power of a two-valued input, which says no more than the input does."""
        return tuple(
            term
            for term in self.every_term
            if any(factor.power > 1 and self.data.two_valued[factor.input] for factor in term)
        )

    @cached_property
    def needless_terms(self) -> frozenset[Term]:
        """The terms that are switched off unless the user asks for them.

        A repeated term is kept if a penalty fixes its weight, if it is a pixel of an image, or if
        the points are still being placed: by hand, or with no more rows than terms.
        """
        try:
            self.checked()
        except InputError:  # whoever uses this setup will report it
            return frozenset()
        if self._drops_repeats:
            return frozenset(self.two_valued_powers + self.repeated_terms)
        return frozenset(self.two_valued_powers)

    @property
    def dropped_terms(self) -> Terms:
        """The terms that are off because earlier ones add up to them."""
        if not (off := set(self.model.terms_off)):
            return ()
        repeated = {*self.two_valued_powers, *self.repeated_terms}
        return tuple(term for term in self.every_term if term in off and term in repeated)

    @cached_property
    def unknown_terms(self) -> Terms:
        """The repeated terms that are off: the data says nothing of their own weights."""
        off = set(self.model.terms_off)
        return (
            tuple(t for t in self.repeated_terms if t in off) if off and self._drops_repeats else ()
        )

    @cached_property
    def unknown_effects(self) -> Terms:
        """The unknown terms that bear on an odds ratio.

        An input with no term in use is not held, but follows the inputs that add up to it.
        And an input with two values only ever moves from one to the other.
        """
        if not self.unknown_terms:
            return ()
        in_use = {factor.input for term in self.terms for factor in term}
        return tuple(
            term
            for term in self.unknown_terms
            if term not in self.two_valued_powers and all(f.input in in_use for f in term)
        )

    def undetermined(self, x: Floats, start: Floats | None = None) -> Mask:
        """Return whether each point's score, or its gain from `start`, rests on an unknown term."""
        unknown = self.unknown_terms if start is None else self.unknown_effects
        return self._repeats.are_broken(unknown, x, start) if unknown else np.zeros(len(x), bool)

    def symbol_of(self, term: Term) -> str:
        """'x₁²x₂', or '[Yes]' for a level."""
        title, symbols = self.data.level_title, input_symbols(len(self.data.inputs))
        return term_name(term, symbols, lambda f: f"[{title(f.input, f.level)}]", "")

    def name_of(self, term: Term) -> str:
        """'age²·height', or 'student = Yes'."""
        levels, names = self.data.levels, self.data.inputs
        return term_name(
            term, names, lambda f: f"{names[f.input]} = {levels[f.input][f.level]}", "·"
        )

    @cached_property
    def family(self) -> Family:
        return FAMILIES[self.model.mode](self.modelled, self.model.positive, self.model.base)

    @cached_property
    def loss(self) -> Loss:
        losses = self.family.losses
        return next((loss for loss in losses if loss.name == self.model.loss), losses[0])

    @cached_property
    def penalty(self) -> Penalty:
        acts_on = [bool(term) or self.model.penalise_intercepts for term in self.terms]
        return PENALTIES[self.model.penalty](self.model.strength, self.m, acts_on)

    @property
    def has_intercept(self) -> bool:
        """If so, it is the first term."""
        return not self.terms[0]

    @cached_property
    def modelled(self) -> tuple[int, ...]:
        """The classes that the model tells apart: those with points, and at least two."""
        spare = [k for k in (self.model.positive, 0, 1) if k not in self.data.present]
        chosen = list(dict.fromkeys([*self.data.present, *spare]))
        return tuple(sorted(chosen[: max(2, len(self.data.present))]))

    @property
    def outcome_names(self) -> list[str]:
        return [outcome_name(k, self.data.classes) for k in self.family.outcome_classes]

    @property
    def shape(self) -> tuple[int, ...]:
        """θ's shape."""
        return self.family.shape(len(self.terms))

    def rows(self, held_out: bool = False) -> Indices | slice:
        """The rows to train on, or those held out."""
        if not self.model.holdout:
            return slice(0) if held_out else slice(None)
        return np.flatnonzero(self.data.held_out(self.model.holdout) == held_out)

    def data_rows(self, training_rows: Indices) -> Indices:
        """Positions among the training rows, as rows of the data."""
        rows = self.rows()
        return rows[training_rows] if isinstance(rows, np.ndarray) else training_rows

    def examples(self, held_out: bool = False) -> tuple[Floats, Labels]:
        rows = self.rows(held_out)
        return self.data.x[rows], self.family.outcomes(self.data.y[rows])

    @cached_property
    def m(self) -> int:
        """The number of training rows."""
        held_out = self.data.held_out(self.model.holdout).sum() if self.model.holdout else 0
        return len(self.data) - int(held_out)

    @cached_property
    def trainable(self) -> bool:
        """Whether the training rows hold two outcomes."""
        y = self.family.outcomes(self.data.y[self.rows()])
        return bool(len(y) and y.min() < y.max())

    def scores(self, theta: Floats, x: Floats) -> Floats:
        return scores(self.terms, theta, x)

    def with_model(self, **changes: object) -> Self:
        return replace(self, model=replace(self.model, **changes))  # type: ignore[arg-type]

    def with_terms_off(self, terms: Iterable[Term]) -> Self:
        return self.with_model(terms_off=tuple(sorted(terms)))

    def with_features(self, features: str) -> Self:
        """Return this setup with every term of these features, except the needless ones."""
        whole = self.with_model(features=features, terms_off=())
        return whole.with_terms_off(whole.needless_terms)

    def following(self, old: "Setup") -> Self:
        """Return this edit of `old`, with newly needless terms off, and newly needed ones on."""
        off = set(self.model.terms_off)
        asked_for = old.needless_terms - off
        by_hand = self.with_terms_off(off - old.needless_terms)
        return self.with_terms_off({*by_hand.model.terms_off, *by_hand.needless_terms - asked_for})

    def with_reference(self, j: int, level: int) -> Self:
        references = dict(self.model.references) | {j: level}
        chosen = tuple(sorted((j, level) for j, level in references.items() if level))
        return self.with_model(references=chosen)

    def with_input(self, j: int, used: bool) -> Self:
        off = set(self.model.inputs_off) - {j}
        return self.with_model(inputs_off=tuple(sorted(off if used else {*off, j})))

    def with_settings_of(self, old: Self) -> Self:
        """For other columns of the same table: as much of its model as still has a meaning."""
        data, was = self.data, old.model
        setup = replace(self, descent=old.descent).with_descent(start=self.descent.start)
        setup = setup.with_model(
            penalty=was.penalty,
            strength=was.strength,
            penalise_intercepts=was.penalise_intercepts,
            holdout=was.holdout,
        )
        if data.classes == old.data.classes:
            setup = setup.with_model(mode=was.mode, loss=was.loss, base=was.base)
        chosen = {old.data.inputs[j]: old.data.levels[j][level] for j, level in was.references}
        for j, levels in data.categories:
            if (level := chosen.get(data.inputs[j])) in levels:
                setup = setup.with_reference(j, levels.index(level))
        return setup.with_features(was.features if setup.fits(was.features) else "linear")

    def with_descent(self, **changes: object) -> Self:
        return replace(self, descent=replace(self.descent, **changes))  # type: ignore[arg-type]

    def with_data(self, data: Dataset) -> Self:
        """With edited points. A third class calls for softmax; the positive class must exist."""
        changed = replace(self, data=data)
        if off := set(self.model.terms_off):  # a point can bring a term back, but takes none away
            changed = changed.with_terms_off(off & set(changed.following(self).model.terms_off))
        if len(data.present) > 2 >= len(self.data.present) and not self.family.row_classes:
            changed = changed.with_model(mode="softmax")
        if len(data.present) >= 2 and self.model.positive not in data.present:
            changed = changed.with_model(positive=data.present[-1])
        return changed

    def checked(self) -> Self:
        """This setup, unless it cannot be computed."""
        positive = self.model.positive
        if positive not in self.modelled or positive not in range(len(self.data.classes)):
            raise InputError(tr("The positive class must have points."))
        if not self.terms:
            raise InputError(tr("The model needs at least one term."))
        if len(self.data) * len(self.terms) > MAX_DESIGN_NUMBERS:
            raise InputError(
                tr(
                    "{rows:,} rows of {terms} terms would not fit in memory (the limit is "
                    "{most:,} numbers). Choose a lower degree, or fewer rows.",
                    rows=len(self.data),
                    terms=len(self.terms),
                    most=MAX_DESIGN_NUMBERS,
                )
            )
        sizes = np.delete(self.data.magnitudes, self.model.inputs_off)
        digits = np.abs(np.log10(sizes[sizes > 0])).max(initial=0) * self.degree
        if digits > np.log10(MAX_MAGNITUDE):
            raise InputError(
                tr(
                    "The inputs are too large or too small for these features, which must lie "
                    "between 1e-100 and 1e100. Choose a lower degree, or rescale the inputs."
                )
            )
        return self


@lru_cache(maxsize=32)
def _factors(
    count: int,
    categories: tuple[tuple[int, tuple[str, ...]], ...],
    off: tuple[int, ...],
    references: tuple[tuple[int, int], ...],
) -> Inputs:
    levels, reference = dict(categories), dict(references)

    def of(j: int) -> tuple[Factor, ...]:
        if j not in levels:
            return (Factor(j),)
        return tuple(Factor(j, 1, k) for k in range(len(levels[j])) if k != reference.get(j, 0))

    return tuple(factors for j in range(count) if j not in off and (factors := of(j)))


def naming(change: Callable[[Dataset], Dataset]) -> Callable[[Setup], Setup]:
    """A change of the data's names, for many setups: those that shared a dataset still do."""
    once = cache(change)
    return lambda setup: (
        setup if once(setup.data) is setup.data else replace(setup, data=once(setup.data))
    )
