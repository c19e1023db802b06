"""For one point: scores, their exponentials, and the probabilities."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import case_text, exponential, probability, significant
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.controls.shift import ShiftControls
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.view import View

# The scales reach at least this far, so that the bars are seen to slide and to grow.
_LEAST_SCORE, _LEAST_POWER = 4, 2
_MOST_PITCH = 110  # pixels from row to row


class _Column(NamedTuple):
    is_shown: bool
    heading: str
    zero: float  # as a share of its width, like the lengths
    lengths: Floats
    figures: list[str]


class SoftmaxView(View):
    title = later("Scores to probabilities")
    mark_names = ("labels", "bars", "figures")
    part_names = ("exponentials", "probabilities")
    has_axes = False
    controls_below = True

    def controls(self) -> list[QWidget]:
        return [ShiftControls(self.session)]

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        new = self.frame.scene
        if old.setup.outcome_names != new.setup.outcome_names:
            return None
        is_shifted = not np.array_equal(old.run.theta, new.run.theta)
        return Route(True, (), is_slow=is_shifted, awaited=("figures",) if is_shifted else ())

    def _columns(self, x: Floats) -> list[_Column]:
        family, scores = self.frame.scene.setup.family, self.frame.scene.scores(x)
        scores = self.glide("scores", scores)  # in a straight line, so that ψ moves no probability
        z, P = family.outcome_scores(scores)[:, 0], family.probabilities(scores)[:, 0]
        digits = 6 if self.mapping.rect.width() > self.look.px(520) else 4
        return [
            _Column(
                True,
                tr("score z"),
                0.5,
                z / max(_LEAST_SCORE, np.abs(z).max()) / 2,
                [significant(v, 4) for v in z],
            ),
            _Column(
                self.shows("exponentials"),
                "exp(z)",
                0,
                np.exp(z - max(z.max(), _LEAST_POWER)),
                [exponential(v, 4) for v in z],
            ),
            _Column(
                self.shows("probabilities"),
                "P" if np.isclose(P.sum(), 1) else f"h,  Σ = {P.sum():.2f}",
                0,
                P,
                [probability(v, digits) for v in P],
            ),
        ]

    def draw(self, numbers: Numbers) -> None:
        setup, rect, px, theme = (
            self.frame.scene.setup,
            self.mapping.rect,
            self.look.px,
            self.look.theme,
        )
        (x, row), classes = self.followed(), setup.family.outcome_classes
        pitch = min(rect.height() / (len(classes) + 1), px(_MOST_PITCH), rect.width() / 5)
        size = min(pitch / px(26), rect.width() / px(340), 1.4)
        names, top = 0.2 * rect.width(), rect.center().y() - pitch * (len(classes) + 1.2) / 2
        width, heads = (rect.width() - names) / 3, top + pitch - min(pitch / 2, px(18 * size))
        where = (
            tr("Point {number}", number=row + 1)
            if row is not None
            else case_text(setup.data, x[0], 2)
        )
        at = QPointF(rect.left() + 4, heads)
        self.marks.text("labels", where, at, colour=theme.muted, size=size, room=names - 6)
        # A bar goes under its figure, and takes the height that the figure leaves.
        figure = min(px(19 * size), 0.69 * pitch)
        thickness = min(0.86 * pitch - figure, max(px(8), 0.5 * pitch))
        for c, column in enumerate(self._columns(x)):
            grown = float(self.glide(f"column {c}", column.is_shown))
            left, room = rect.left() + names + c * width + px(5), width - px(10)
            for i, k in enumerate(classes if grown else ()):
                track = QRectF(left, top + (i + 1.06) * pitch + figure, room, thickness)
                start = left + column.zero * room
                bar = QRectF(start, track.top(), grown * column.lengths[i] * room, thickness)
                self._draw_bar(track, faded(theme.ink, round(0.07 * grown, 2)))
                self._draw_bar(bar, self.look.colour_of(k))
                if column.zero:
                    self._draw_bar(QRectF(start - 1, track.top(), 2, thickness), theme.muted)
            if column.is_shown:
                at = QPointF(left + room / 2, heads)
                self.marks.text(
                    "labels", column.heading, at, 0.5, colour=theme.muted, size=size, room=width
                )
            for i, text in enumerate(column.figures if column.is_shown else ()):
                at = QPointF(left + room / 2, top + (i + 1.06) * pitch + 0.45 * figure)
                self.marks.text("figures", text, at, 0.5, size=size, bold=c == 2, room=width)
        for i, name in enumerate(setup.outcome_names):
            level = figure + thickness / 2 if thickness > figure else 0.45 * figure
            at = QPointF(rect.left() + 4, top + (i + 1.06) * pitch + level)
            self.marks.text("labels", name, at, size=size, room=names - 6)

    def _draw_bar(self, rect: QRectF, colour: str) -> None:
        """Not as a box, which would be lettering, and could not slide."""
        corners = (rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft())
        self.marks.areas("bars", [list(map(self.mapping.data, corners))], colour)
