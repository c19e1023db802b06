"""What each point has to do with the model, drawn on the data. All are off until asked for."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, spread
from lrviz.core.explain.notation import significant, weight_name
from lrviz.core.model.features import is_plain
from lrviz.core.words import tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.boundary.field import Field
from lrviz.ui.plots.boundary.plane import PlanePicture

_MOST_POINTS = 150
_GAUGE, _LONGEST_PULL = 48, 85  # pixels, for a probability of 1
_LEAST_PULL = 0.04  # of that
_PROJECTIONS = 4  # steps to the nearest place on a curved boundary


def draw_workings(view: PlanePicture, field: Field) -> None:
    for mark, draw in _OF_EACH_POINT.items():
        if view.shows(mark):
            setup, rows = view.frame.scene.setup, view.shown_rows()
            rows = rows[setup.data.holdout_ranks[rows] >= setup.model.holdout]
            if len(rows):
                draw(view, rows[spread(len(rows), _MOST_POINTS)])
            if len(rows) > _MOST_POINTS:
                at = view.mapping.rect.bottomLeft() - QPointF(0, view.look.px(12))
                text = tr("{shown:,} of {count:,} shown", shown=_MOST_POINTS, count=len(rows))
                view.marks.text(
                    mark, text, at, colour=view.look.theme.muted, size=0.87, backed=True
                )
    if view.shows("weight-arrow"):
        _weight_arrow(view, field)


def _is_upright(view: PlanePicture) -> bool:
    """Whether height on the plot is h itself, with the points at 0 and 1."""
    return view.one_input and view.frame.scene.setup.family.has_threshold


def _own_probabilities(view: PlanePicture, rows: Indices) -> Floats:
    scene, setup = view.frame.scene, view.frame.scene.setup
    outcomes = setup.family.outcomes(setup.data.y[rows])
    own: Floats = setup.family.probabilities(scene.scores(setup.data.x[rows]))[
        outcomes, range(len(rows))
    ]
    return own


def _per_unit(view: PlanePicture) -> float:
    """The height on the plot that stands for a probability of 1."""
    bottom, top = view.mapping.limits[2:]
    gauge = view.look.px(_GAUGE) * (top - bottom) / view.mapping.rect.height()
    return 1 if _is_upright(view) else gauge


def _sticks(feet: Floats, rises: Floats) -> list[Floats]:
    return list(np.stack([feet, feet + np.multiply.outer(rises, (0, 1))], axis=1))


def _residuals(view: PlanePicture, rows: Indices) -> None:
    scene, data = view.frame.scene, view.frame.scene.setup.data
    errors = scene.probability(data.x[rows]) - (data.y[rows] == scene.setup.model.positive)
    sticks = _sticks(view.places(rows), errors * _per_unit(view))
    view.marks.lines("residuals", sticks, view.look.theme.warning, 3.5)


def _likelihoods(view: PlanePicture, rows: Indices) -> None:
    """With one input, a bar reaches from the far label to the curve; else it fills a gauge."""
    feet, y = view.places(rows), view.frame.scene.setup.data.y[rows]
    full = np.full(len(rows), _per_unit(view))
    if _is_upright(view):
        full, feet[:, 1] = 2 * feet[:, 1] - 1, 1 - feet[:, 1]
    else:
        view.marks.lines("likelihoods", _sticks(feet, full), faded(view.look.theme.ink, 0.12), 7)
    rises = full * _own_probabilities(view, rows)
    width = float(np.clip(160 / len(rows), 3, 13)) if _is_upright(view) else 7
    half = np.array([view.look.px(width) / 2 * np.ptp(view.mapping.limits[:2]), 0])
    half /= view.mapping.rect.width()
    for k in np.unique(y).tolist():
        bars = [
            (foot - half, top - half, top + half, foot + half)
            for foot, top in _sticks(feet[y == k], rises[y == k])
        ]
        view.marks.areas("likelihoods", bars, faded(view.look.colour_of(k), 0.7))


def _pulls(view: PlanePicture, rows: Indices) -> None:
    """Each drags the boundary away from its own side, by how much its class is doubted."""
    scene, data = view.frame.scene, view.frame.scene.setup.data
    doubts = 1 - _own_probabilities(view, rows)
    rows, doubts = rows[doubts > _LEAST_PULL], doubts[doubts > _LEAST_PULL]
    if not len(rows):
        return
    x, y, starts = data.x[rows], data.y[rows], view.mapping.pixels(view.places(rows))
    if _is_upright(view):  # there it drags the curve towards its label
        feet = view.mapping.pixels(np.column_stack([view.places(rows)[:, 0], scene.probability(x)]))
        pulls = 0.9 * (starts - feet)
    else:
        outcomes, family = scene.setup.family.outcomes(y), scene.setup.family

        def lead(pixels: Floats) -> Floats:
            z = family.outcome_scores(
                scene.scores(_inputs(view, pixels, x)), scene.display.threshold
            )
            is_own = np.arange(len(z))[:, None] == outcomes
            leads: Floats = (z * is_own).sum(axis=0) - np.where(is_own, -np.inf, z).max(axis=0)
            return leads

        feet = starts
        for _ in range(_PROJECTIONS):
            slopes = _slopes(lead, feet)
            steepness = np.hypot(*slopes.T)[:, None] + 1e-100
            feet = feet - (lead(feet)[:, None] / steepness).clip(-1e4, 1e4) * slopes / steepness
        is_found = np.abs(lead(feet)) < steepness[:, 0]
        pulls = (-slopes / steepness * doubts[:, None] * view.look.px(_LONGEST_PULL))[is_found]
        starts, feet, y = starts[is_found], feet[is_found], y[is_found]
    for k in np.unique(y).tolist():
        colour, own = view.look.colour_of(k), y == k
        ties = view.mapping.data(np.stack([starts[own], feet[own]], axis=1))
        view.marks.lines("pull", list(ties), faded(colour, 0.4), 1.2)
        view.marks.arrows("pull", view.mapping.data(feet[own]), pulls[own], colour, 3.5)


def _inputs(view: PlanePicture, pixels: Floats, onto: Floats) -> Floats:
    axes, x = list(view.frame.scene.slice.axes), onto.copy()
    x[:, axes] = view.mapping.data(pixels)[:, : len(axes)]
    return x


def _slopes(value: Callable[[Floats], Floats], pixels: Floats) -> Floats:
    """(…, 2), for each pixel across and down."""
    return np.stack([value(pixels + by) - value(pixels - by) for by in np.eye(2) / 2], axis=-1)


def _weight_arrow(view: PlanePicture, field: Field) -> None:
    """From the boundary, the way that the score rises. It grows with the weights, up to a limit."""
    scene, rect, setup = view.frame.scene, view.mapping.rect, view.frame.scene.setup
    start = centre = np.array(rect.center().toTuple())
    lines = [[(cut, 0.5)] for cut in field.cuts()] if view.one_input else field.boundaries()
    if lines:
        places = view.mapping.pixels(np.concatenate(lines))
        start = places[np.hypot(*(places - centre).T).argmin()]
    held, side = scene.slice.values[None], min(rect.width(), rect.height())
    slopes = _slopes(lambda pixels: scene.scores(_inputs(view, pixels, held)), start[None])
    colours = [*map(view.look.colour_of, setup.family.row_classes)] or [view.look.theme.accent]
    for slope, colour in zip(slopes.reshape(-1, 2), colours, strict=True):
        if (steepness := np.hypot(*slope)) * side > 0.05:
            by = slope / steepness * 0.45 * side * np.tanh(steepness * side / 8)
            view.marks.arrows("weight-arrow", view.mapping.data(start), by, colour, 5)
            if not setup.family.row_classes:
                at = QPointF(*start + by + (0, view.look.px(22 if by[1] > 1 else -22)))
                view.marks.text(
                    "weight-arrow",
                    _arrow_name(view),
                    at,
                    0.5,
                    colour=colour,
                    bold=True,
                    backed=True,
                )


def _arrow_name(view: PlanePicture) -> str:
    scene, terms = view.frame.scene, view.frame.scene.setup.terms
    own = [j for j, term in enumerate(terms) if any(f.input in scene.slice.axes for f in term)]
    is_to_scale = view.one_input or scene.display.equal_aspect
    if not (is_to_scale and all(is_plain(terms[j]) for j in own)):
        return tr("z rises")
    names = ", ".join(weight_name(scene, j) for j in own)
    values = ", ".join(significant(scene.run.theta[j]) for j in own)
    return f"({names}) = ({values})" if len(own) > 1 else f"{names} = {values}"


_OF_EACH_POINT = {"likelihoods": _likelihoods, "residuals": _residuals, "pull": _pulls}
