"""For one point: scores, their exponentials, and the probabilities."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lrviz.core.explain.notation import exponential, probability, significant
from lrviz.core.run.frame import Numbers
from lrviz.core.words import later, tr
from lrviz.ui.controls.shift import ShiftControls
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.view import View


class SoftmaxView(View):
    title = later("Scores to probabilities")
    mark_names = ("labels", "bars", "figures")
    has_axes = False
    controls_below = True

    def controls(self) -> list[QWidget]:
        return [ShiftControls(self.session)]

    def draw(self, numbers: Numbers) -> None:
        scene, rect, px, theme = self.frame.scene, self.mapping.rect, self.look.px, self.look.theme
        setup, (x, row) = scene.setup, self.followed()
        scores = scene.scores(x)
        z, P = setup.family.outcome_scores(scores)[:, 0], setup.family.probabilities(scores)[:, 0]
        reach = max(5, np.abs(z).max())
        # For each column: its heading, where zero is, the bars' lengths and their labels.
        columns = [
            (tr("score z"), 0.5, z / reach / 2, [significant(v, 4) for v in z]),
            ("exp(z)", 0.0, np.exp(z - z.max()), [exponential(v, 4) for v in z]),
            (
                "P" if np.isclose(P.sum(), 1) else f"h,  Σ = {P.sum():.2f}",
                0.0,
                P,
                [probability(v, 6 if rect.width() > px(520) else 4) for v in P],
            ),
        ]
        pitch = min(rect.height() / (len(z) + 1), px(52) * min(rect.width() / px(340), 1.8))
        size = min(pitch / px(26), rect.width() / px(340), 1.8)
        names, top = 0.2 * rect.width(), rect.center().y() - pitch * (len(z) + 1) / 2
        width = (rect.width() - names) / 3
        where = tr("Point {number}", number=row + 1) if row is not None else tr("Here")
        at = QPointF(rect.left() + 4, top + pitch / 2)
        self.marks.text("labels", where, at, colour=theme.muted, size=size, room=names - 6)
        for c, (heading, zero, lengths, labels) in enumerate(columns):
            left = rect.left() + names + c * width
            at = QPointF(left + width / 2, top + pitch / 2)
            self.marks.text("labels", heading, at, 0.5, colour=theme.muted, size=size, room=width)
            for i, k in enumerate(setup.family.outcome_classes):
                cell = QRectF(left + 4, top + (i + 1.06) * pitch, width - 8, 0.86 * pitch)
                start = cell.left() + zero * cell.width()
                # The bar goes under its figure, and takes the height that the figure leaves.
                figure = min(px(19 * size), 0.8 * cell.height())
                track = cell.adjusted(0, figure, 0, 0)
                track.setHeight(min(track.height(), max(px(8), 0.7 * track.height())))
                bar = QRectF(start, track.top(), lengths[i] * track.width(), track.height())
                self.marks.box("bars", track, faded(theme.ink, 0.07), 2)
                self.marks.box("bars", bar, self.look.colour_of(k), 2)
                at = QPointF(cell.center().x(), cell.top() + 0.45 * figure)
                self.marks.text("figures", labels[i], at, 0.5, size=size, bold=c == 2, room=width)
        for i, name in enumerate(setup.outcome_names):
            at = QPointF(rect.left() + 4, top + (i + 1.42) * pitch)
            self.marks.text("labels", name, at, size=size, room=names - 6)
