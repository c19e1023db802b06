"""Saying how far the weights on show can be believed, and why some of them cannot."""

from collections.abc import Sequence

import numpy as np

from lrviz.core.explain.effects import contrasts, loose_weights
from lrviz.core.explain.notation import short, shortened, value_text
from lrviz.core.model.features import Term, Terms
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame, Numbers
from lrviz.core.run.status import Status
from lrviz.core.words import tr

_MOST_NAMED = 4


def loose_terms(frame: Frame) -> Terms:
    """Return the terms for which the data fixes no weight, in at least one contrast."""
    is_loose = np.any([loose_weights(frame, each) for each in contrasts(frame.scene)], axis=0)
    return tuple(frame.scene.setup.terms[j] for j in np.flatnonzero(is_loose))


def loose_word(numbers: Numbers) -> str:
    """Return what is written in place of a weight that the data does not fix."""
    return tr("unbounded") if numbers.verdict.status is Status.SEPARABLE else tr("not determined")


def standing_note(frame: Frame) -> str:
    """Return a short line to stand beside the weights, which says whether they are a fit."""
    numbers, strength = frame.numbers, frame.scene.setup.model.strength
    assert numbers is not None
    if numbers.verdict.status is Status.SEPARABLE and numbers.is_fit:
        terms = term_list(frame.scene.setup, loose_terms(frame))
        return tr("No optimum: some weights grow for ever. Unbounded: {terms}.", terms=terms)
    if numbers.verdict.status is Status.SEPARABLE:
        return tr("No optimum: these are not estimates.")
    if not numbers.is_fit:
        return tr("Not at the optimum: these are not estimates.")
    if numbers.loose:
        return tr("One of many optima: some terms repeat others.")
    if strength:
        return tr("At the optimum for λ = {strength}.", strength=short(strength))
    return tr("At the optimum.")


def separation_text(frame: Frame) -> str:
    """Return why there is no optimum, naming the input and the terms where it can."""
    setup, numbers = frame.scene.setup, frame.numbers
    assert numbers is not None
    data, split = setup.data, numbers.lone_split
    name = shortened(data.inputs[split.input], 30) if split else ""
    has_columns = data.provenance is not None and len(data.inputs) > 1
    if split and split.outcome is None and has_columns:
        return tr(
            "“{name}” alone separates all points; the weights would grow for ever.", name=name
        )
    if numbers.accuracy == 1:
        return tr("All points separated; the weights would grow for ever.")
    if not (terms := term_list(setup, loose_terms(frame))):
        return tr("Some points can be split off cleanly, so the weights would grow for ever.")
    if not split or split.outcome is None:
        return tr("Some points can be split off cleanly. Unbounded: {terms}.", terms=terms)
    outcome = shortened(setup.outcome_names[split.outcome], 20)
    if split.value is None:
        return tr(
            "“{name}” alone splits off class {outcome}. Unbounded: {terms}.",
            name=name,
            outcome=outcome,
            terms=terms,
        )
    return tr(
        "No point with {name} = {value} is in class {outcome}. Unbounded: {terms}.",
        name=name,
        value=shortened(value_text(data, split.input, split.value), 20),
        outcome=outcome,
        terms=terms,
    )


def term_list(setup: Setup, terms: Sequence[Term]) -> str:
    """Return the names of the first few terms, and how many more there are."""
    named = terms[: _MOST_NAMED - 1] if len(terms) > _MOST_NAMED else terms
    text = ", ".join(shortened(setup.name_of(t), 60) if t else tr("intercept") for t in named)
    more = len(terms) - len(named)
    return text + " " + tr("… and {count:,} more", count=more) if more else text
