"""The result of `lrviz fit`, for programs and for people."""

import html
import math
import unicodedata
from collections.abc import Iterator
from itertools import chain

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.explain import effects
from lrviz.core.explain.advice import advise, repeated_terms_remark
from lrviz.core.explain.coefficients import Coefficients
from lrviz.core.explain.notation import (
    case_text,
    equation,
    exponential,
    p_value,
    percent,
    probability,
    proportion,
    significant,
)
from lrviz.core.explain.standing import loose_terms, loose_word, standing_note, term_list
from lrviz.core.model.cases import outside_the_data
from lrviz.core.model.metrics import chosen_roc, log_likelihoods, null_deviance
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.status import Status
from lrviz.core.solver import weights
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.solver.problem import MOST_WEIGHTS, Problem
from lrviz.files.tables.lookup import listing

# The keys of `as_object` that hold arrays of numbers, and those that it may leave out.
ARRAY_KEYS = (
    *("theta", "gradient", "standard_errors"),
    *("p_values", "odds_ratios", "odds_ratio_intervals"),
)
OPTIONAL_KEYS = (
    *("aic", "standard_errors", "p_values", "odds_ratios", "odds_ratio_intervals"),
    *("probability", "interval", "base", "unbounded", "test_accuracy", "test_cost", "test_auc"),
)

_INTERCEPT = "(intercept)"
_DEVIANCES = {"deviance": "Deviance", "null_deviance": "Null deviance", "aic": "AIC"}

_Part = str | list[list[str]]  # a line of text, or a table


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
        "repeated": [setup.name_of(term) for term in setup.dropped_terms],
        "theta": theta.tolist(),
        "cost": numbers.cost,
        "gradient": numbers.gradient.tolist(),
        "accuracy": numbers.accuracy,
        "steps": frame.scene.run.step,
        "status": numbers.verdict.status.value,
        **_deviances(frame, problem),
        **_areas(frame),
        **_estimates(frame),
    }
    if frame.has_test_rows:
        found |= {"test_accuracy": numbers.test_accuracy, "test_cost": numbers.test_cost}
    if setup.family.is_redundant:
        found["base"] = setup.outcome_names[effects.base_outcome(frame.scene)]
    if numbers.verdict.status is Status.CONVERGED:
        found["unbounded"] = []
    elif numbers.loose:
        found["unbounded"] = [setup.name_of(term) for term in loose_terms(frame)]
    for case in frame.scene.cases[-1:, None]:
        if setup.undetermined(case)[0]:
            found |= {"probability": None, "interval": None}
            continue
        found["probability"] = float(frame.scene.probability(case)[0])
        if numbers.uncertainty:
            found["interval"] = numbers.uncertainty.interval(case)[:, 0].tolist()
    return found


def _estimates(frame: Frame) -> dict[str, object]:
    """Return what a fit says of each weight, with None wherever there is no such number."""
    setup, numbers = frame.scene.setup, frame.numbers
    if not (numbers and numbers.is_fit):
        return {}
    tables = Coefficients.of(frame)

    def listed(rows: Floats) -> object:
        rows = rows if setup.family.row_classes else rows[0]
        return np.ma.masked_invalid(rows).tolist()

    def in_thetas_shape(rows: list[Floats]) -> object:
        whole = np.full((max(len(setup.family.row_classes), 1), *rows[0].shape), np.nan)
        whole[[table.contrast.outcome for table in tables] if len(whole) > 1 else [0]] = rows
        return listed(whole)

    with np.errstate(over="ignore"):
        found = {"odds_ratios": in_thetas_shape([np.exp(table.log_ratios) for table in tables])}
        if numbers.uncertainty:
            found["standard_errors"] = listed(np.array([table.errors for table in tables]))
            found["p_values"] = in_thetas_shape([table.p_values for table in tables])
            intervals = [np.exp(table.log_ratio_intervals) for table in tables]
            found["odds_ratio_intervals"] = in_thetas_shape(intervals)
    return found


def _areas(frame: Frame) -> dict[str, float]:
    """Return the chosen class's AUC on the training rows and, if it has one, on the test rows."""
    scene = frame.scene
    curves = {
        "auc": chosen_roc(scene.setup, scene.run.theta),
        "test_auc": chosen_roc(scene.setup, scene.run.theta, held_out=True),
    }
    return {key: curve[2] for key, curve in curves.items() if curve}


def _deviances(frame: Frame, problem: Problem) -> dict[str, float]:
    """AIC counts the free weights, so it needs the maximum of the likelihood."""
    setup, numbers = frame.scene.setup, frame.numbers
    deviance = -2 * float(log_likelihoods(setup, frame.scene.run.theta).sum())
    found = {"deviance": deviance, "null_deviance": null_deviance(setup)}
    is_maximum = numbers and numbers.verdict.status is Status.CONVERGED and not problem.penalised
    if is_maximum and setup.loss.is_log_likelihood:
        found["aic"] = deviance + 2 * problem.rank * len(setup.family.contrasts())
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


def _parts(frame: Frame, problem: Problem) -> list[_Part]:
    """Return the summary's lines of text, and its tables."""
    setup, numbers = frame.scene.setup, frame.numbers
    assert numbers is not None
    names = setup.outcome_names
    heading = f"{setup.family.regression} regression of {setup.data.label}"
    parts: list[_Part] = [f"{heading}: {numbers.m:,} rows, λ = {setup.model.strength:g}"]
    if not numbers.is_fit:
        parts.append(standing_note(frame))
    for table in Coefficients.of(frame):
        outcome, against, _ = table.contrast
        other = "the rest" if against is None else names[against]
        parts += ["", f"Log-odds of {names[outcome]} against {other}", _table(frame, table)]
        if numbers.is_fit and setup.has_intercept and not table.is_loose[0]:
            odds = exponential(table.weights[0], 6)
            parts.append(f"Baseline odds, where {_baseline(setup)}: {odds}")
    parts += ["", _figures(frame, problem), "", *_prediction(frame), _account(frame)]
    return [*parts, *filter(None, _remarks(frame))]


def _figures(frame: Frame, problem: Problem) -> list[list[str]]:
    setup, numbers = frame.scene.setup, frame.numbers
    assert numbers is not None
    deviances, areas = _deviances(frame, problem), _areas(frame)
    whose = f" of {frame.scene.chosen_name} against the rest" if len(setup.modelled) > 2 else ""
    figures = [
        ["J", significant(numbers.cost, 6)],
        ["Log-likelihood", significant(-deviances["deviance"] / 2, 6)],
        *([_DEVIANCES[name], significant(value, 6)] for name, value in deviances.items()),
        ["Accuracy", percent(numbers.accuracy)],
    ]
    if numbers.test_accuracy is not None:
        figures.append(["Test accuracy", percent(numbers.test_accuracy)])
    titles = {"auc": "AUC", "test_auc": "Test AUC"}
    return [
        *figures,
        *([titles[key] + whose, proportion(area)] for key, area in areas.items()),
        [f"Steps ({optimiser_of(setup.descent).title})", f"{frame.scene.run.step:,}"],
        ["Status", numbers.verdict.status.value],
    ]


def _remarks(frame: Frame) -> Iterator[str]:
    """Yield why some numbers are missing from the tables."""
    setup, numbers = frame.scene.setup, frame.numbers
    assert numbers is not None
    yield repeated_terms_remark(setup)
    if numbers.is_fit and effects.entangled_inputs(setup):
        yield "An input in a power or a product has no single odds ratio."
    split = numbers.lone_split
    if numbers.is_fit and split and split.outcome is not None:
        is_level = split.input in setup.data.levels and split.value == setup.reference(split.input)
        is_base = setup.family.is_redundant and split.outcome == effects.base_outcome(frame.scene)
        if is_level or is_base:
            kind = "level" if is_level else "class"
            yield f"The others are set against that {kind}. Choose another with --reference."
    if math.prod(setup.shape) > MOST_WEIGHTS:
        yield f"Standard errors are given for up to {MOST_WEIGHTS:,} weights."
    elif not numbers.uncertainty:
        yield "Standard errors are given only at the maximum of the likelihood, with λ = 0."


def _baseline(setup: Setup) -> str:
    data = setup.data
    used = [j for j in data.levels if j not in setup.model.inputs_off]
    levels = [f"{data.inputs[j]} = {data.levels[j][setup.reference(j)]}" for j in used]
    if not levels:
        return "every input is 0"
    return ", ".join(levels) + (" and every number is 0" if len(used) < len(setup.factors) else "")


def undetermined_cause(setup: Setup) -> str:
    """Return the end of a sentence that says why a case has no probability."""
    terms = term_list(setup, setup.unknown_terms)
    return f"the case is unlike every training row in a term that was left out ({terms})."


def _prediction(frame: Frame) -> list[str]:
    scene, setup, lines = frame.scene, frame.scene.setup, []
    for case in scene.cases[-1:]:
        family, z = setup.family, scene.scores(case[None])
        lines.append(f"At {case_text(setup.data, case, 8, digits=5)}:")
        if setup.undetermined(case[None])[0]:
            return [*lines, f"  The probability is not determined: {undetermined_cause(setup)}", ""]
        for k in range(len(z)) if family.row_classes else [family.chosen_outcome]:
            h = probability(float(family.probabilities(z)[k, 0]))
            lines.append("  " + equation(f"P({setup.outcome_names[k]})", h))
            if k == family.chosen_outcome and frame.numbers and frame.numbers.uncertainty:
                low, high = frame.numbers.uncertainty.interval(case[None])[:, 0]
                lines[-1] += (
                    ", but the data sets no bounds on it"
                    if high - low == 1
                    else f", with a 95 % interval from {probability(low)} to {probability(high)}"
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
            return f"{advice.text} Add a penalty, such as {option}, to keep the weights finite."
        case Status.UNFINISHED if verdict.imprecise:
            return advice.text
        case Status.UNFINISHED if optimiser.is_second_order and verdict.ended:
            simpler = "Choose a lower degree" if setup.degree > 1 else "Choose fewer inputs"
            nearer = simpler if descent.start == "zeros" else "Leave out --start"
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


def _table(frame: Frame, table: Coefficients) -> list[list[str]]:
    """Return a row for each term. Weights that are not a fit get no odds ratios."""
    setup, numbers = frame.scene.setup, frame.numbers
    assert numbers is not None
    tests = ["std. error", "z", "P>|z|"] if np.isfinite(table.errors).any() else []
    rows = [["term", "θ", *tests, "odds ratio" if numbers.is_fit else ""]]
    for j, term in enumerate(setup.terms):
        weight, error, log_ratio = table.weights[j], table.errors[j], table.log_ratios[j]
        cells = [setup.name_of(term) if term else _INTERCEPT, significant(weight, 7)]
        if not numbers.is_fit:
            cells.append(loose_word(numbers) if table.is_loose[j] else "")
        elif table.is_loose[j]:
            cells[1] = loose_word(numbers)
        else:
            if tests:
                cells += [
                    significant(error, 6),
                    f"{weight / error:.3f}",
                    p_value(table.p_values[j]),
                ]
            cells.append("" if math.isnan(log_ratio) else exponential(log_ratio, 6))
        rows.append(cells + [""] * (len(rows[0]) - len(cells)))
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
