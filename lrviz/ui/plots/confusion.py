"""The confusion matrix: of the held-out points if there are any, else of the training points."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Indices
from lrviz.core.explain.notation import percent
from lrviz.core.model.metrics import commonest
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.controls.threshold import ThresholdControl
from lrviz.ui.look.theme import mix
from lrviz.ui.plots.base.view import View


def _counts(frame: Frame, trainer: Trainer) -> tuple[Indices, int]:
    """And the commonest outcome among the training rows."""
    return frame.confusion, commonest(frame.scene.setup)


class ConfusionView(View):
    title = later("Confusion matrix")
    mark_names = ("labels", "cells", "counts", "figures", "baseline")
    has_axes = False
    controls_below = True
    prepared: tuple[Indices, int]

    @staticmethod
    def preparer() -> Preparer:
        return _counts

    def controls(self) -> list[QWidget]:
        return [ThresholdControl(self.session, inline=True)]

    def draw(self, numbers: Numbers) -> None:
        (counts, usual), theme, px, rect = (
            self.prepared,
            self.look.theme,
            self.look.px,
            self.mapping.rect,
        )
        setup, muted = self.frame.scene.setup, theme.muted
        size = min(max(min(rect.height() / px(260), rect.width() / px(380)), 0.93), 1.6)
        line = px(22 * size)
        grid = rect.adjusted(0.27 * rect.width(), 2 * line, -6, -2.2 * line)
        width, height = grid.width() / len(counts), grid.height() / len(counts)
        small = min(size, height / px(17))

        def label(text: str, x: float, y: float, align: float, room: float, size: float) -> None:
            self.marks.text(
                "labels", text, QPointF(x, y), align, colour=muted, size=size, room=room
            )

        label(tr("predicted"), grid.center().x(), rect.top() + line / 2, 0.5, grid.width(), size)
        names = grid.left() - rect.left() - 8
        label(tr("true"), grid.left() - 8, grid.top() - line / 2, 1, names, size)
        for i, name in enumerate(setup.outcome_names):
            at = QPointF(grid.left() + (i + 0.5) * width, grid.top() - line / 2)
            self.marks.text("labels", name, at, 0.5, size=small, room=width)
            at = QPointF(grid.left() - 8, grid.top() + (i + 0.5) * height)
            self.marks.text("labels", name, at, 1, size=small, room=names)
            for j, count in enumerate(counts[i].tolist()):
                cell = QRectF(
                    grid.left() + j * width, grid.top() + i * height, width - 2, height - 2
                )
                depth = 0.12 + 0.38 * count / counts[i].sum() if count else 0.04
                colour = theme.good if i == j else theme.warning if count else theme.muted
                self.marks.box("cells", cell, mix(theme.paper, colour, depth))
                large = min(1.5 * size, height / px(18))
                self.marks.text(
                    "counts", f"{count:,}", cell.center(), 0.5, size=large, bold=True, room=width
                )

        k = setup.family.chosen_outcome
        shares = (
            counts[k, k] / total if total else None
            for total in (counts[:, k].sum(), counts[k].sum())
        )
        precision, recall = ("–" if share is None else percent(share) for share in shares)
        rows = tr("Test") if self.frame.has_test_rows else tr("Training")
        text = tr(
            "{rows}: precision {precision}, recall {recall}",
            rows=f"{rows}, {self.frame.scene.chosen_name[:16]}"
            if setup.family.row_classes
            else rows,
            precision=precision,
            recall=recall,
        )
        at = QPointF(rect.center().x(), rect.bottom() - 1.5 * line)
        self.marks.text("figures", text, at, 0.5, colour=muted, size=size, room=rect.width())

        text = tr(
            "{right} right; always guessing “{name}” gets {share}",
            right=percent(counts.trace() / counts.sum()),
            name=setup.outcome_names[usual][:16],
            share=percent(counts[usual].sum() / counts.sum()),
        )
        at = QPointF(rect.center().x(), rect.bottom() - line / 2)
        self.marks.text("baseline", text, at, 0.5, size=size, room=rect.width())
