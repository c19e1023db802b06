"""What to say about the state of training, and what can be done about it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from lrviz.core.explain.notation import shortened
from lrviz.core.explain.standing import loose_terms, separation_text, term_list
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.status import Status
from lrviz.core.run.trace import Run
from lrviz.core.solver import weights
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.words import later, tr

STATUS_NAMES = {
    Status.CONVERGED: later("Converged"),
    Status.UNFINISHED: later("Unfinished"),
    Status.SEPARABLE: later("Separable"),
    Status.OSCILLATING: later("Oscillating"),
    Status.DIVERGED: later("Diverged"),
}


class Remedy(StrEnum):
    CONTINUE = later("Continue")
    ADD_L2 = later("Add λ")
    LOWER_RATE = later("Lower α")
    SCALE = later("Scale the features")
    SOLVE = later("Solve")
    Z_SCORE = later("Z-score the inputs")
    AGAIN = later("Run again")


@dataclass(frozen=True)
class Advice:
    text: str
    remedies: tuple[Remedy, ...] = ()


def repeated_terms_remark(setup: Setup) -> str:
    """Return why some terms are off, or "" if none is off for repeating others."""
    if not (dropped := setup.dropped_terms):
        return ""
    if set(dropped) <= set(setup.two_valued_powers):
        symbols = [setup.symbol_of(term) for term in dropped]
        return tr(
            "Left out {terms}: a power of an input with two values only repeats that input.",
            terms=", ".join([*symbols[:3], "…"] if len(symbols) > 4 else symbols),
        )
    return tr("Left out {terms}, which earlier terms add up to.", terms=term_list(setup, dropped))


def shown_status(frame: Frame) -> Status | None:
    """None while there is no news: the run is under way, or jitters as batches must."""
    if frame.numbers is None:
        return None
    verdict, optimiser = frame.numbers.verdict, optimiser_of(frame.scene.setup.descent)
    usual = Status.OSCILLATING if optimiser.stochastic else Status.UNFINISHED
    news = verdict.ended or verdict.status not in (Status.UNFINISHED, usual)
    return verdict.status if news else None


def advise(frame: Frame, final: bool = False) -> Advice | None:
    """None while a run is simply under way. A `final` frame always gets a sentence."""
    setup, run, numbers = frame.scene.setup, frame.scene.run, frame.numbers
    if numbers is None:
        if len(setup.data.inputs) == 1 and len(setup.data.present) < 2:
            high_and_low = tr("Click low for one class, and high for the other.")
            only_one = tr("Only one class so far. Click at the other height to place another.")
            return Advice(only_one if len(setup.data) else high_and_low)
        if not len(setup.data):
            return Advice(tr("Click to place points. A right click places the other class."))
        if len(setup.data.present) > 1:
            return Advice(tr("The training points hold only one class. Hold out fewer points."))
        return Advice(tr("Only one class so far. Right-click to place points of another."))

    verdict, optimiser = numbers.verdict, optimiser_of(setup.descent)
    scale = (Remedy.SCALE,) if "scale" in optimiser.settings and not setup.descent.scale else ()
    steps = run.step - run.segment.first
    match verdict.status:
        case Status.CONVERGED if not setup.loss.is_convex:
            text = tr("Converged, but squared error is not convex: a lower J may lie elsewhere.")
            return Advice(text, (Remedy.AGAIN,))
        case Status.CONVERGED if numbers.loose:
            text = tr(
                "Converged, but some terms repeat others. Not determined: {terms}.",
                terms=term_list(setup, loose_terms(frame)),
            )
            return Advice(text, (Remedy.AGAIN,))
        case Status.CONVERGED:
            return Advice(tr("Converged: no other θ has a lower J."), (Remedy.AGAIN,))
        case Status.SEPARABLE:
            can_be_fit = numbers.loose and not numbers.loose.is_all and not numbers.is_fit
            solve = (Remedy.SOLVE,) if can_be_fit else ()
            return Advice(separation_text(frame), (Remedy.CONTINUE, Remedy.ADD_L2, *solve))
        case Status.DIVERGED:
            text = tr("J is growing without bound: α is too large.")
            return Advice(text, (Remedy.LOWER_RATE, *scale))
        case Status.OSCILLATING if optimiser.stochastic and (verdict.ended or final):
            text = tr("J jitters, as each batch pulls its own way. A lower α calms it.")
            return Advice(text, (Remedy.LOWER_RATE, Remedy.CONTINUE))
        case Status.OSCILLATING if not optimiser.stochastic:
            text = tr("J rises and falls: the steps overshoot, so α is too large.")
            return Advice(text, (Remedy.LOWER_RATE, *scale))
    if verdict.imprecise and numbers.far_input is not None:
        text = tr(
            "Rounding keeps θ from the optimum. Look for a far outlier in “{name}”.",
            name=shortened(setup.data.inputs[numbers.far_input], 30),
        )
        return Advice(text)
    if verdict.imprecise:
        text = (
            tr("Rounding keeps θ from the optimum. Z-score the inputs, or lower the degree.")
            if setup.degree > 1
            else tr("Rounding keeps θ from the optimum. Z-score the inputs.")
        )
        return Advice(text, (Remedy.Z_SCORE,))
    if optimiser.is_second_order and verdict.ended:
        text = tr("Not at the optimum yet. Solve starts Newton's method afresh, from θ = 0.")
        return Advice(text, (Remedy.SOLVE,))
    sizes = setup.data.magnitudes
    awkward = sizes.max() > 5 or sizes.min() < 0.2  # on inputs near ±1, scaling changes little
    if scale and (final or (awkward and steps >= 200)):
        text = tr("Not at the optimum yet. Descent can crawl on raw inputs: scale the features.")
        return Advice(text, (*scale, Remedy.SOLVE))
    if final or verdict.ended or steps >= 200_000:
        text = tr("Not at the optimum yet. Newton's method gets there in a few steps.")
        return Advice(text, (Remedy.SOLVE,))
    return None


def remedied(frame: Frame, remedy: Remedy) -> Run:
    """The frame's run, with the settings changed as `remedy` says."""
    run, setup = frame.scene.run, frame.scene.setup
    assert frame.numbers is not None
    if remedy is Remedy.ADD_L2:
        penalised = setup.with_model(strength=weights.suggested_strength(setup))
        return run.edited(penalised.following(setup))
    if remedy is Remedy.SCALE:
        setup = setup.with_descent(scale=True, rate=None)
    elif setup.descent.rate is None or optimiser_of(setup.descent).stochastic:
        setup = setup.with_descent(rate=float(f"{frame.numbers.rate / 4:.1e}"))
    else:
        setup = setup.with_descent(rate=None)
    if frame.numbers.verdict.status is Status.DIVERGED:  # θ is far out: go back to before that
        run = replace(run, step=run.segment.first, state=run.segment.start)
    return run.edited(setup)
