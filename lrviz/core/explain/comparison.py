"""Naming settings, and saying how one run's differ from another's."""

import numpy as np

from lrviz.core.explain.notation import short
from lrviz.core.model.setup import Setup
from lrviz.core.run.trace import Run
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.words import tr


def features_name(features: str) -> str:
    if features.startswith("poly"):
        return tr("Degree {degree}", degree=features.removeprefix("poly"))
    return tr("Linear") if features == "linear" else tr("Squares")


def differences(run: Run, other: Run) -> str:
    """The settings of `run` that are not those of `other`."""
    setup = run.setup
    if run.is_solved:  # The settings for descent played no part.
        setup = setup.with_descent(**vars(other.setup.descent))
    pairs = zip(_settings(setup), _settings(other.setup), strict=True)
    texts = [own for own, theirs in pairs if own != theirs]
    if any(each.cause == "solve" and each.first <= run.step for each in run.segments):
        texts.insert(0, tr("Solve"))
    if run.setup.data.blocks != other.setup.data.blocks:
        texts.append(tr("other points"))
    if not texts and not np.array_equal(run.segments[0].start.theta, other.segments[0].start.theta):
        texts.append(tr("another start"))
    return ", ".join(texts) or tr("same settings")


def _settings(setup: Setup) -> list[str]:
    data, model, descent = setup.data, setup.model, setup.descent
    off = [term for term in setup.every_term if term in model.terms_off]
    terms_off = ", ".join([*(data.inputs[j] for j in model.inputs_off), *map(setup.symbol_of, off)])
    references = (data.levels[j][setup.reference(j)] for j in data.levels)
    return [
        tr(optimiser_of(descent).title),
        f"α = {short(descent.rate)}" if descent.rate else tr("automatic α"),
        f"λ = {short(model.strength)}",
        features_name(model.features),
        tr("without {terms}", terms=terms_off) if terms_off else tr("every term"),
        tr(setup.family.title),
        tr("positive: {name}", name=data.classes[model.positive]),
        tr("set against {levels}", levels=", ".join(references)),
        tr("base: {name}", name=data.classes[setup.family.base]),
        tr(setup.loss.title),
        tr(setup.penalty.title),
        tr("scaled") if descent.scale else tr("unscaled"),
        f"β = {short(descent.momentum)}",
        tr("batches of {size}", size=descent.batch),
        tr("{share} % held out", share=model.holdout),
        tr("intercepts penalised") if model.penalise_intercepts else tr("intercepts free"),
        tr("start {number}", number=descent.seed + 1),
    ]
