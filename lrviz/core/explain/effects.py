"""What each input does to the odds, over a change of it that is easy to picture."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Mask, round_up, spread
from lrviz.core.explain.notation import value_in_full, value_text
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.dependence import typical_sizes
from lrviz.core.model.family import Contrast
from lrviz.core.model.features import Factor, Terms, degree_of, expand
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.inference import Uncertainty
from lrviz.core.solver.loose import LooseWeights
from lrviz.core.words import tr

_SAMPLE, _MEDIAN_SAMPLE = 5000, 200  # rows
_WILD = 20  # typical distances from the median; a wider standard deviation is an outlier's doing


def zeroed_class(scene: Scene) -> int | None:
    """Return the one class whose weights are all zero, as when ψ has made it the reference."""
    zeroed = np.flatnonzero(~np.atleast_2d(scene.run.theta).any(axis=1))
    family = scene.setup.family
    return family.classes[zeroed[0]] if family.is_redundant and len(zeroed) == 1 else None


def contrasts(scene: Scene) -> list[Contrast]:
    """Return the family's contrasts, against the chosen base class or else a zeroed one."""
    setup = scene.setup
    if setup.model.base not in setup.modelled and (zeroed := zeroed_class(scene)) is not None:
        setup = setup.with_model(base=zeroed)
    return setup.family.contrasts()


def chosen_contrast(scene: Scene) -> Contrast:
    """Return the chosen class's contrast or, if that class is the base, the first."""
    every = contrasts(scene)
    return next((c for c in every if c.outcome == scene.setup.family.chosen_outcome), every[0])


def base_outcome(scene: Scene) -> int:
    """Return the outcome that softmax's other classes are set against."""
    return contrasts(scene)[0].against or 0


def contrast_title(setup: Setup, contrast: Contrast) -> str:
    """Return "Yes against No" or, where a bare number would be unclear, "ill = 1 against 0"."""
    names = setup.outcome_names
    name = names[contrast.outcome][:20]
    name = name if name[:1].isalpha() else f"{setup.data.label[:12]} = {name}"
    against = tr("the rest") if contrast.against is None else names[contrast.against]
    return tr("{name} against {other}", name=name, other=against[:20])


@lru_cache(maxsize=4)
def entangled_inputs(setup: Setup) -> frozenset[int]:
    """Return the inputs that are in a power or a product, and so have no single odds ratio."""
    terms = setup.terms + setup.unknown_effects
    return frozenset(factor.input for term in terms if degree_of(term) > 1 for factor in term)


def has_single_ratio(setup: Setup) -> list[bool]:
    """Return whether exp(θⱼ) is an input's odds ratio at every point, for each term."""
    entangled = entangled_inputs(setup)
    return [bool(term) and term[0].input not in entangled for term in setup.terms]


def loose_weights(frame: Frame, contrast: Contrast) -> Mask:
    """Return whether the data is known to fix no value for each term's weight in a contrast."""
    return _loose_weights(
        frame.numbers.loose if frame.numbers else None,
        tuple(contrast.rows.tolist()),
        len(frame.scene.setup.terms),
    )


@lru_cache(maxsize=32)
def _loose_weights(loose: LooseWeights | None, rows: tuple[float, ...], terms: int) -> Mask:
    return loose.moves_gains(np.array(rows), np.eye(terms)) if loose else np.zeros(terms, bool)


def log_odds_ratio(frame: Frame, position: int) -> float | None:
    """Return the log of a term's odds ratio, or None if it has no single, finite one.

    In softmax it is for the chosen class against the base. For the intercept it is the log-odds.
    """
    terms, contrast = frame.scene.setup.terms, chosen_contrast(frame.scene)
    if position >= len(terms) or loose_weights(frame, contrast)[position]:
        return None
    if terms[position] and not has_single_ratio(frame.scene.setup)[position]:
        return None
    return float(contrast.rows @ np.atleast_2d(frame.scene.run.theta)[:, position])


@lru_cache(maxsize=2)
def spreads(data: Dataset, terms: Terms) -> tuple[Floats, Floats]:
    """Return each term's standard deviation, and a round change of about that size."""
    features = expand(terms, data.x[spread(len(data), _SAMPLE)])
    deviations = features.std(axis=1)
    few = features[:, spread(features.shape[1], _MEDIAN_SAMPLE)]
    typical = typical_sizes(few - np.median(few, axis=1, keepdims=True))
    usual = np.where(deviations > _WILD * typical, typical, deviations)
    units = np.array([round_up(size / 1.6) if size else 1.0 for size in usual])
    is_whole = (features == np.rint(features)).all(axis=1)
    return deviations, np.where(is_whole, np.maximum(units, 1), units)


class Change(NamedTuple):
    """One input moves, and the others stay where they are held."""

    name: str
    text: str  # "+10", or "45 → 55" if the start matters; nothing for a level
    position: int | None = None  # of the term whose weight alone gives the effect, if there is one
    is_reference: bool = False  # the level that the others are set against, so nothing moves


@dataclass(frozen=True, eq=False)
class Changes:
    each: tuple[Change, ...]
    features: Floats  # (changes, terms): what each adds to the features
    is_undetermined: Mask  # it rests on a repeated term that is switched off
    held: str  # the values at which the odds ratios hold, if they do not hold everywhere


@lru_cache(maxsize=2)
def _changes(setup: Setup, held_values: tuple[float, ...]) -> Changes:
    data, held = setup.data, np.array(held_values)
    entangled = entangled_inputs(setup)
    positions = {term: j for j, term in enumerate(setup.terms)}
    in_use = sorted({factor.input for term in setup.terms for factor in term})
    units = spreads(data, tuple((Factor(j),) for j in in_use))[1].tolist()
    each, starts, ends = [], [], []

    def add(change: Change, j: int, start: float, end: float) -> None:
        each.append(change)
        starts.append(np.where(np.arange(len(held)) == j, start, held))
        ends.append(np.where(np.arange(len(held)) == j, end, held))

    for j, unit in zip(in_use, units, strict=True):
        if j in data.levels:
            reference = setup.reference(j)
            used = {f.level for term in setup.terms for f in term if f.input == j}
            for level in [reference, *sorted(used)]:
                term = (Factor(j, 1, level),)
                position = None if j in entangled else positions.get(term)
                change = Change(setup.name_of(term), "", position, level == reference)
                add(change, j, reference, level)
            continue
        low, high = data.bounds[j].tolist()
        start, step = (low, high - low) if data.two_valued[j] else (held_values[j], unit)
        if j in entangled:
            text = f"{value_in_full(start)} → {value_in_full(start + step)}"
            add(Change(data.inputs[j], text), j, start, start + step)
        else:
            change = Change(data.inputs[j], f"+{value_in_full(step)}", positions[Factor(j),])
            add(change, j, 0, step)

    shape = (len(each), len(held))
    before, after = (np.reshape(x, shape) for x in (starts, ends))
    features = (expand(setup.terms, after) - expand(setup.terms, before)).T
    terms = setup.terms + setup.unknown_effects
    in_products = {factor.input for term in terms if len(term) > 1 for factor in term}
    values = (f"{data.inputs[j]} = {value_text(data, j, held[j])}" for j in sorted(in_products))
    return Changes(tuple(each), features, setup.undetermined(after, before), ", ".join(values))


def _held_values(scene: Scene) -> tuple[float, ...]:
    """Return each input's typical value, unless the scene holds it at another."""
    plane = scene.slice
    values = plane.data.typical.copy()
    chosen = [j for j, _ in scene.display.held if j < len(values)]
    values[chosen] = plane.values[chosen]
    return tuple(values.tolist())


@dataclass(frozen=True, eq=False)
class Effects:
    """For one contrast, what each of the changes does to the log-odds."""

    contrast: Contrast
    changes: Changes
    gains: Floats
    is_loose: Mask  # the data fixes no value for that gain
    errors: Floats | None  # of the gains


def effects(frame: Frame, trainer: Trainer) -> Effects:
    """Return the inputs' effects on the chosen contrast."""
    scene, numbers = frame.scene, frame.numbers
    assert numbers is not None
    contrast = chosen_contrast(scene)
    changes = _changes(scene.setup, _held_values(scene))
    gains = changes.features @ (contrast.rows @ np.atleast_2d(scene.run.theta))
    rows = tuple(contrast.rows.tolist())
    is_loose, errors = _doubts(changes, rows, numbers.loose, numbers.uncertainty)
    gains[changes.is_undetermined] = 0  # so that they have no bars
    return Effects(contrast, changes, gains, is_loose, errors)


@lru_cache(maxsize=2)
def _doubts(
    changes: Changes,
    contrast_rows: tuple[float, ...],
    loose: LooseWeights | None,
    uncertainty: Uncertainty | None,
) -> tuple[Mask, Floats | None]:
    """Return which gains are loose, and their standard errors. Neither changes with each frame."""
    rows = np.array(contrast_rows)
    is_loose = changes.is_undetermined
    if loose:
        is_loose = is_loose | loose.moves_gains(rows, changes.features)
    errors = uncertainty.errors(rows, changes.features) if uncertainty else None
    return is_loose, errors
