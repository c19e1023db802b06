"""The result of `lrviz fit`, for programs and for people."""

import html
import math
import unicodedata
from itertools import chain

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.explain.advice import advise
from lrviz.core.explain.notation import (
    case_text,
    equation,
    exponential,
    p_value,
    percent,
    probability,
    significant,
)
from lrviz.core.model.cases import outside_the_data
from lrviz.core.model.metrics import log_likelihoods, null_deviance
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.status import Status
from lrviz.core.solver import inference, weights
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.solver.problem import Problem
from lrviz.files.tables.lookup import listing

_INTERCEPT = "(intercept)"
_DEVIANCES = {"deviance": "Deviance", "null_deviance": "Null deviance", "aic": "AIC"}


def as_object(frame: Frame, problem: Problem, skipped: int) -> dict[str, object]:
    setup, theta, numbers = frame.scene.setup, frame.scene.run.theta, frame.numbers
    assert numbers is not None
    data = setup.data
    if setup.family.is_redundant and setup.has_intercept and not setup.model.penalise_intercepts:
        theta = np.column_stack([theta[:, 0] - theta[:, 0].mean(), theta[:, 1:]])
    found: dict[str, object] = {
        "rows": numbers.m,
        "skipped": skipped,
        "inputs": [setup.name_of((factor,)) for factors in setup.factors for factor in factors],
        "classes": [data.classes[k] for k in setup.modelled],
        "positive": data.classes[setup.model.positive],
        "terms": [setup.name_of(term) for term in setup.terms],
        "theta": theta.tolist(),
        "cost": numbers.cost,
        "gradient": numbers.gradient.tolist(),
        "accuracy": numbers.accuracy,
        "steps": frame.scene.run.step,
        "status": numbers.verdict.status.value,
        **_deviances(frame, problem),
    }
    if numbers.uncertainty:
        errors = numbers.uncertainty.standard_errors
        found["standard_errors"] = (errors if setup.family.row_classes else errors[0]).tolist()
    for case in frame.scene.cases[-1:, None]:
        found["probability"] = float(frame.scene.probability(case)[0])
        if numbers.uncertainty:
            found["interval"] = numbers.uncertainty.interval(case)[:, 0].tolist()
    return found


def _deviances(frame: Frame, problem: Problem) -> dict[str, float]:
    """AIC counts the free weights, so it needs the maximum of the likelihood."""
    setup, numbers = frame.scene.setup, frame.numbers
    deviance = -2 * float(log_likelihoods(setup, frame.scene.run.theta).sum())
    found = {"deviance": deviance, "null_deviance": null_deviance(setup)}
    is_maximum = numbers and numbers.verdict.status is Status.CONVERGED and not problem.penalised
    if is_maximum and setup.loss.is_log_likelihood:
        found["aic"] = deviance + 2 * len(problem.basis) * len(setup.family.contrasts())
    return found


def as_text(frame: Frame, problem: Problem) -> str:
    lines = (_aligned(p) if isinstance(p, list) else [p] for p in _parts(frame, problem))
    text = "\n".join(chain.from_iterable(lines))
    return text.replace("−", "-")  # so that the numbers can be pasted into a program


def as_html(frame: Frame, problem: Problem) -> str:
    """For a notebook, which would take a name between two $ for a formula."""

    def tagged(tag: str, text: str, style: str = "") -> str:
        return f"<{tag}{style}>{html.escape(text).replace('$', '<span>$</span>')}</{tag}>"

    def table(rows: list[list[str]]) -> str:
        left, right = (f' style="text-align: {side}"' for side in ("left", "right"))
        cells = (
            tagged("th", name, left) + "".join(tagged("td", c, right) for c in rest)
            for name, *rest in rows
        )
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"

    parts = filter(None, _parts(frame, problem))
    return "".join(table(p) if isinstance(p, list) else tagged("p", p) for p in parts)


def _parts(frame: Frame, problem: Problem) -> list[str | list[list[str]]]:
    """Lines of text, and tables."""
    setup, theta, numbers = frame.scene.setup, frame.scene.run.theta, frame.numbers
    assert numbers is not None
    status, names = numbers.verdict.status, setup.outcome_names
    errors = numbers.uncertainty.standard_errors if numbers.uncertainty else None
    terms = [setup.name_of(t) if t else _INTERCEPT for t in setup.terms]

    heading = f"{setup.family.regression} regression of {setup.data.label}"
    lines: list[str | list[list[str]]] = [
        f"{heading}: {numbers.m:,} rows, λ = {setup.model.strength:g}"
    ]
    for i, contrast in enumerate(setup.family.contrasts()):
        row = contrast.rows @ np.atleast_2d(theta)
        against = "the rest" if contrast.against is None else names[contrast.against]
        lines += ["", f"Log-odds of {names[contrast.outcome]} against {against}"]
        lines.append(_coefficients(terms, row, None if errors is None else errors[i]))
        if terms[0] == _INTERCEPT:
            lines.append(f"Baseline odds, where {_baseline(setup)}: {exponential(row[0], 6)}")

    deviances = _deviances(frame, problem)
    method = optimiser_of(setup.descent).title
    figures = [
        ["J", significant(numbers.cost, 6)],
        ["Log-likelihood", significant(-deviances["deviance"] / 2, 6)],
        *([_DEVIANCES[name], significant(value, 6)] for name, value in deviances.items()),
        ["Accuracy", percent(numbers.accuracy)],
        *(
            []
            if numbers.test_accuracy is None
            else [["Test accuracy", percent(numbers.test_accuracy)]]
        ),
        [f"Steps ({method})", f"{frame.scene.run.step:,}"],
        ["Status", status.value],
    ]
    lines += ["", figures, "", *_prediction(frame), _account(frame)]
    if status is Status.CONVERGED and problem.kinks is None and inference.collinear(problem):
        lines.append("Some terms are constant or repeat others, so other θ fit just as well.")
    elif theta.size > inference.MOST_WEIGHTS:
        lines.append(f"Standard errors are given for up to {inference.MOST_WEIGHTS:,} weights.")
    elif errors is None:
        lines.append("Standard errors are given only at the maximum of the likelihood, with λ = 0.")
    return lines


def _baseline(setup: Setup) -> str:
    data = setup.data
    used = [j for j in data.levels if j not in setup.model.inputs_off]
    levels = [f"{data.inputs[j]} = {data.levels[j][setup.reference(j)]}" for j in used]
    if not levels:
        return "every input is 0"
    return ", ".join(levels) + (" and every number is 0" if len(used) < len(setup.factors) else "")


def _prediction(frame: Frame) -> list[str]:
    scene, setup, lines = frame.scene, frame.scene.setup, []
    for case in scene.cases[-1:]:
        family, z = setup.family, scene.scores(case[None])
        lines.append(f"At {case_text(setup.data, case, 8)}:")
        for k in range(len(z)) if family.row_classes else [family.chosen_outcome]:
            h = probability(float(family.probabilities(z)[k, 0]))
            lines.append("  " + equation(f"P({setup.outcome_names[k]})", h))
            if k == family.chosen_outcome and frame.numbers and frame.numbers.uncertainty:
                low, high = frame.numbers.uncertainty.interval(case[None])[:, 0]
                lines[-1] += (
                    f", with a 95 % interval from {probability(low)} to {probability(high)}"
                )
        if beyond := [setup.data.inputs[j] for j in outside_the_data(setup, case.tolist())]:
            lines.append(f"  It lies outside the data in {listing(beyond, 6)}.")
        lines.append("")
    return lines


def _account(frame: Frame) -> str:
    """Why the fit ended as it did, and which options would mend it."""
    setup, numbers, advice = frame.scene.setup, frame.numbers, advise(frame, final=True)
    assert numbers is not None and advice is not None
    descent, verdict = setup.descent, numbers.verdict
    optimiser = optimiser_of(descent)
    raw = "scale" in optimiser.settings and not descent.scale
    match verdict.status:
        case Status.CONVERGED:
            return advice.text
        case Status.SEPARABLE:
            option = f"--{setup.model.penalty} {weights.suggested_strength(setup):g}"
            return f"{advice.text} Add a penalty, such as {option}, to keep them finite."
        case Status.UNFINISHED if verdict.imprecise:
            return (
                "Rounding keeps θ from the optimum. Choose a lower degree, centre the inputs, "
                "or look for a far outlier."
            )
        case Status.UNFINISHED if optimiser.is_second_order and verdict.ended:
            nearer = "Choose a lower degree" if descent.start == "zeros" else "Leave out --start"
            return f"Not at the optimum yet. {nearer}."
        case Status.UNFINISHED if optimiser.is_second_order:
            return "Not at the optimum yet. Leave out --steps."
        case Status.UNFINISHED if raw:
            return f"{advice.text} Leave out --no-scale."
        case Status.UNFINISHED:
            return f"{advice.text} Use --optimizer newton."
    if descent.rate and not optimiser.stochastic:
        return f"{advice.text} Lower --rate, or leave it out for a stable one."
    return f"{advice.text} Try --rate {numbers.rate / 4:.2g}, or --optimizer newton."


def _coefficients(terms: list[str], theta: Floats, errors: Floats | None) -> list[list[str]]:
    rows = [["term", "θ", *([] if errors is None else ["std. error", "z", "P>|z|"]), "odds ratio"]]
    for j, (term, weight) in enumerate(zip(terms, theta.tolist(), strict=True)):
        test = []
        if errors is not None:
            z = weight / errors[j]
            test = [significant(errors[j], 6), f"{z:.3f}", p_value(math.erfc(abs(z) / 2**0.5))]
        ratio = "" if term == _INTERCEPT else exponential(weight, 6)
        rows.append([term, significant(weight, 7), *test, ratio])
    return rows


def _aligned(rows: list[list[str]]) -> list[str]:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (most - width(cell)) for most, cell in zip(widths, row, strict=True)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        lines.append("   ".join([row[0] + gaps[0], *rest]).rstrip())
    return lines
