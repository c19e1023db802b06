"""Each class along z. Unlike a slice, this is exact however many inputs there are."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import GOLDEN, Floats, Indices, Labels
from lrviz.core.explain.notation import score_formula, shortened
from lrviz.core.model.cost import one_hot
from lrviz.core.model.hypothesis import logit
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.points import PointsView

REACH = 10  # points beyond wait at the ends
_BINS = 50
_STRIP, _FLOOR, _CEILING = (-0.42, -0.16), -0.1, 0.42  # within a class's row


def along(scene: Scene, x: Floats, outcomes: Labels) -> Floats:
    """z; or, with a score for each class, how far a point's own is ahead of the best other."""
    z = scene.scores(x)
    if scene.setup.family.row_classes:
        own = one_hot(outcomes, len(z))
        z = (z * own).sum(axis=0) - np.where(own, -np.inf, z).max(axis=0)
    return z.clip(-REACH, REACH)


def _histograms(frame: Frame, trainer: Trainer) -> Indices:
    """(outcomes, bins), of every point."""
    setup = frame.scene.setup
    outcomes, count = setup.family.outcomes(setup.data.y), len(setup.family.outcome_classes)
    shares = (along(frame.scene, setup.data.x, outcomes) + REACH) / (2 * REACH)
    bins = np.minimum(shares * _BINS, _BINS - 1).astype(np.intp) + _BINS * outcomes.astype(np.intp)
    return np.bincount(bins, minlength=count * _BINS).reshape(count, _BINS)


class ScoresView(PointsView):
    title = later("Scores of each class")
    mark_names = ("grid", "histogram", "threshold", "points", "cases", "batch", "focus", "counts")
    prepared: Indices

    @staticmethod
    def preparer() -> Preparer:
        return _histograms

    def limits_for(self, scene: Scene) -> Limits:
        return -REACH - 0.5, REACH + 0.5, -0.5, len(scene.setup.family.outcome_classes) - 0.5

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        return {}, {k: shortened(name, 12) for k, name in enumerate(scene.setup.outcome_names)}

    def marker_size(self, count: int) -> float:
        return 10 if count <= 150 else 7

    def place(self, x: Floats, y: Labels) -> Floats:
        outcomes = self.frame.scene.setup.family.outcomes(y)
        return np.column_stack([along(self.frame.scene, x, outcomes), outcomes])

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
        cut = logit(scene.display.threshold) if is_binary else 0
        self.marks.upright("threshold", cut, theme.ink, 3)
        self.name_axes(score_formula(scene) if is_binary else tr("own score − best other"))

    def draw(self, numbers: Numbers) -> None:
        scene, edges = self.frame.scene, np.linspace(-REACH, REACH, _BINS + 1).repeat(2)
        classes = scene.setup.family.outcome_classes
        for row, (k, counts) in enumerate(zip(classes, self.prepared, strict=True)):
            heights = np.interp(counts, (0, max(counts.max(), 1)), (_FLOOR, _CEILING)).repeat(2)
            outline = np.column_stack([edges, row + np.array([_FLOOR, *heights, _FLOOR])])
            self.marks.area("histogram", outline, faded(self.look.colour_of(k), 0.55))
            if len(classes) <= 4:  # each row has its own scale, so its size must be said
                at = self.mapping.point(-REACH, row + _CEILING) + QPointF(0, self.look.px(6))
                text = tr("{count:,} points", count=int(counts.sum()))
                self.marks.text(
                    "counts", text, at, colour=self.look.theme.muted, size=0.87, backed=True
                )
        self.draw_sample(numbers)
        if scene.typed_cases and scene.setup.family.has_threshold:
            z = scene.scores(scene.cases).clip(-REACH, REACH)
            self.draw_cases(np.column_stack([z, np.full(len(z), 0.5)]))
