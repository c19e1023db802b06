"""The typed cases on the plane, each with its probability."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import case_text, digits_for_cases, equation, probability
from lrviz.core.model.cases import outside_the_data
from lrviz.core.run.scene import Scene
from lrviz.core.words import tr
from lrviz.ui.plots.boundary.plane import PlanePicture

_LINE = 21  # pixels


def probability_text(scene: Scene, x: Floats) -> str:
    h = scene.probability(x)[0]
    return equation(f"P({scene.chosen_name[:24]})", probability(h, 3))


def draw_typed_cases(view: PlanePicture, tells: bool) -> None:
    """Unless it `tells` their probabilities, it asks for them."""
    scene, rect = view.frame.scene, view.mapping.rect
    cases = scene.cases
    places = scene.slice.project(cases)
    if view.one_input:
        heights = scene.probability(cases) if tells else np.full(len(cases), 0.5)
        places = np.column_stack([places, heights])
    view.draw_cases(places)
    for case, place in zip(cases, places, strict=True):
        if rect.contains(at := view.mapping.point(*place)):
            lines = _lines(view, case, tells)
            width = max(view.marks.width_of(text, bold=True) for text, _ in lines)
            top = _clearest(view, at, width, view.look.px(_LINE) * len(lines))
            for i, (text, colour) in enumerate(lines):
                at = top + QPointF(0, view.look.px(_LINE) * (i + 0.5))
                room = rect.width() - 12
                view.marks.text(
                    "cases", text, at, 0.5, colour=colour, bold=not i, room=room, backed=True
                )


def _lines(view: PlanePicture, case: Floats, tells: bool) -> list[tuple[str, str]]:
    scene, numbers, theme = view.frame.scene, view.frame.numbers, view.look.theme
    inputs = case_text(scene.setup.data, case, digits=digits_for_cases(scene.cases))
    if tells and scene.setup.undetermined(case[None])[0]:
        return [(f"{inputs}:  " + tr("not determined"), theme.warning)]
    answer = probability_text(scene, case[None]) if tells else "?"
    lines = [(f"{inputs}:  {answer}", theme.accent)]
    if tells and numbers and numbers.uncertainty and view.shows("band"):
        low, high = (probability(end, 3) for end in numbers.uncertainty.interval(case[None])[:, 0])
        lines.append((tr("95 % interval: {low} to {high}", low=low, high=high), theme.accent))
    if tells and outside_the_data(scene.setup, case.tolist()):
        lines.append((tr("outside the data"), theme.warning))
    return lines


def _clearest(view: PlanePicture, beside: QPointF, width: float, height: float) -> QPointF:
    """The middle of the top of a label there that is on the plot, and covers the fewest points."""
    px, points = view.look.px, view.mapping.pixels(view.places(view.shown_rows()))
    aside, rise = width / 2 + px(20), height / 2 + px(16)
    shifts = [(0, -rise), (0, rise), (aside, 0), (-aside, 0)]
    shifts += [(across * width / 2, up * rise) for across in (1, -1) for up in (-1, 1)]

    def harm(at: QPointF) -> tuple[bool, bool, int]:
        label, rect = (
            QRectF(at.x() - width / 2, at.y() - height / 2, width, height),
            view.mapping.rect,
        )
        reach = (width / 2 + px(8), height / 2 + px(6))
        covered = (np.abs(points - (at.x(), at.y())) < reach).all(axis=1).sum()
        is_over = label.top() < rect.top() or label.bottom() > rect.bottom()
        return is_over, not rect.contains(label), int(covered)

    return min((beside + QPointF(*shift) for shift in shifts), key=harm) - QPointF(0, height / 2)
