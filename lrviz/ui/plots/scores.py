"""Each class along z. Unlike a slice, this is exact however many inputs there are."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import GOLDEN, Floats, Indices, Labels
from lrviz.core.explain.notation import score_formula, shortened
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.score_histograms import (
    BINS,
    ScoreHistograms,
    cut_of,
    score_histograms,
    scores_along,
)
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.points import PointsView

_MARGIN = 0.025  # of the range, at each end
_STRIP, _FLOOR, _CEILING = (-0.42, -0.16), -0.1, 0.42  # within a class's row
_LEAST_ROW = 34  # pixels, for a row to have its counts written in it


class ScoresView(PointsView):
    title = later("Scores of each class")
    mark_names = ("grid", "histogram", "threshold", "points", "cases", "batch", "focus", "counts")
    prepared: ScoreHistograms

    @staticmethod
    def preparer() -> Preparer:
        return score_histograms

    def limits_for(self, scene: Scene) -> Limits:
        low, high = (self.prepared.low, self.prepared.high) if self.frame.numbers else (-5, 5)
        margin = _MARGIN * (high - low)
        return low - margin, high + margin, -0.5, len(scene.setup.family.outcome_classes) - 0.5

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        return {}, {k: shortened(name, 12) for k, name in enumerate(scene.setup.outcome_names)}

    def marker_size(self, count: int) -> float:
        return 10 if count <= 150 else 7

    def place(self, x: Floats, y: Labels) -> Floats:
        scene = self.frame.scene
        outcomes = scene.setup.family.outcomes(y)
        z = scores_along(scene.setup, scene.run.theta, x, outcomes)
        return np.column_stack([self._waiting(z), outcomes])

    def _waiting(self, z: Floats) -> Floats:
        """Return the scores, with any that are out of range at the ends of the plot."""
        left, right = self.mapping.limits[:2]
        inset = _MARGIN * (right - left) / 2
        return z.clip(left + inset, right - inset)

    def places(self, rows: Indices | list[int]) -> Floats:
        """Each keeps its own height in its strip, so that it can be followed."""
        places = super().places(rows)
        places[:, 1] += np.interp(np.multiply(rows, GOLDEN) % 1, (0, 1), _STRIP)
        return places

    def draw_still(self) -> None:
        scene, theme = self.frame.scene, self.look.theme
        ticks = self.axes["bottom"].tickValues(*self.mapping.limits[:2], self.mapping.rect.width())
        between = np.arange(len(scene.setup.family.outcome_classes) - 1) + 0.5
        self.marks.grid("grid", ticks[0][1], between.tolist(), faded(theme.ink, 0.1))
        self.note_sample()
        is_binary = scene.setup.family.has_threshold
        self.marks.upright("threshold", cut_of(scene), theme.ink, 3)
        self.name_axes(score_formula(scene) if is_binary else tr("own score − best other"))

    def draw(self, numbers: Numbers) -> None:
        scene = self.frame.scene
        edges = np.linspace(self.prepared.low, self.prepared.high, BINS + 1).repeat(2)
        classes = scene.setup.family.outcome_classes
        for row, (k, counts) in enumerate(zip(classes, self.prepared.counts, strict=True)):
            bins = counts[1:-1]
            heights = np.interp(bins, (0, max(bins.max(), 1)), (_FLOOR, _CEILING)).repeat(2)
            outline = np.column_stack([edges, row + np.array([_FLOOR, *heights, _FLOOR])])
            self.marks.areas("histogram", [outline], self.look.colour_of(k, 0.55))
            self._draw_counts(row, counts)
        self.draw_sample(numbers)
        if scene.typed_cases and scene.setup.family.has_threshold:
            z = self._waiting(scene.scores(scene.cases))
            self.draw_cases(np.column_stack([z, np.full(len(z), 0.5)]))

    def _draw_counts(self, row: int, counts: Indices) -> None:
        """Say how many a row holds, since each has its own scale, and how many are off each end."""
        left, right = self.mapping.limits[:2]
        muted = self.look.theme.muted
        size = 0.93 * self.legend_size
        write = partial(self.marks.text, colour=muted, size=size, backed=True)
        has_room = self.mapping.rect.height() > self.look.px(_LEAST_ROW) * len(self.prepared.counts)
        down = QPointF(0, self.look.px(12 * size))
        at = self.mapping.point(left, row + 0.5) + down
        if has_room and self.shows("counts"):
            width = write("counts", tr("{count:,} points", count=int(counts.sum())), at)
            at += QPointF(width + self.look.px(20), 0)
        if not (self.shows("histogram") or self.shows("points")):
            return
        if counts[0]:
            write("notice", "← " + tr("{count:,} beyond", count=int(counts[0])), at)
        if counts[-1]:
            at = self.mapping.point(right, row + 0.5) + down
            write("notice", tr("{count:,} beyond", count=int(counts[-1])) + " →", at, 1)
