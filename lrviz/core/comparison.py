"""Naming settings, and saying how one run's differ from another's."""

from lrviz.core.notation import short
from lrviz.core.optimisers import OPTIMISERS
from lrviz.core.setup import Setup
from lrviz.core.words import later, tr

LOSS_NAMES = {"cross-entropy": later("Cross-entropy"), "squared": later("Squared error")}
MODE_NAMES = {"binary": later("Binary"), "softmax": later("Softmax")}


def features_name(features: str) -> str:
    if features.startswith("poly"):
        return tr("Degree {degree}", degree=features.removeprefix("poly"))
    return tr("Linear") if features == "linear" else tr("Squares")


def differences(setup: Setup, other: Setup) -> str:
    """The settings of `setup` that are not those of `other`."""
    pairs = zip(_settings(setup), _settings(other), strict=True)
    texts = [own for own, theirs in pairs if own != theirs]
    if setup.data.blocks != other.data.blocks:
        texts.append(tr("other points"))
    return ", ".join(texts) or tr("same settings")


def _settings(setup: Setup) -> list[str]:
    model, descent = setup.model, setup.descent
    return [
        tr(OPTIMISERS[descent.optimizer].title),
        f"α = {short(descent.rate)}" if descent.rate else tr("automatic α"),
        f"λ = {short(model.l2)}",
        features_name(model.features),
        tr("{count} terms off", count=len(model.terms_off)),
        tr(MODE_NAMES[model.mode]),
        tr(LOSS_NAMES[model.loss]),
        tr("scaled") if descent.scale else tr("unscaled"),
        f"β = {short(descent.momentum)}",
        tr("batches of {size}", size=descent.batch),
        tr("{share} % held out", share=model.holdout),
        tr("intercepts penalised") if model.penalise_intercepts else tr("intercepts free"),
        tr("start {number}", number=descent.seed + 1),
    ]
