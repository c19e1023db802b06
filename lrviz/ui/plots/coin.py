"""The labels as flips of one coin, and the likelihood of each chance p that it might have."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import exponential, probability
from lrviz.core.model.hypothesis import logit
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.view import View

_MOST_COINS = 40
_EDGE = 1e-4  # p stays this far from 0 and 1
_AROUND = np.linspace(-5, 5, 101)  # standard errors, where the curve needs most samples


class Flips(NamedTuple):
    heads: int
    total: int

    @classmethod
    def of(cls, scene: Scene) -> "Flips":
        y = scene.setup.data.y[scene.setup.rows()]
        return cls(int(np.count_nonzero(y == scene.setup.model.positive)), len(y))

    @property
    def best(self) -> float:
        return min(max(self.heads / self.total, _EDGE), 1 - _EDGE)

    def log_likelihood(self, p: Floats | float) -> Floats:
        total: Floats = self.heads * np.log(p) + (self.total - self.heads) * np.log1p(-p)
        return total

    def curve(self, p: Floats) -> Floats:
        """With L as a share of its peak."""
        return np.column_stack([p, np.exp(self.log_likelihood(p) - self.log_likelihood(self.best))])


def _tally(frame: Frame, trainer: Trainer) -> tuple[Flips, float]:
    """With the chance that the model gives, over all the points."""
    h = frame.scene.probability(frame.scene.setup.examples()[0])
    return Flips.of(frame.scene), float(h.mean().clip(_EDGE, 1 - _EDGE))


class CoinView(View):
    title = later("Likelihood of a coin")
    mark_names = ("grid", "curve", "optimum", "position", "points")
    head, side = 78, 16
    prepared: tuple[Flips, float]
    _gesture: object = None

    @staticmethod
    def preparer() -> Preparer:
        return _tally

    def limits_for(self, scene: Scene) -> Limits:
        return -0.02, 1.02, 0, 1.14

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        if not (self.frame.numbers and self.shows("curve")):
            return {}, {0: "0"}
        flips = self.prepared[0]
        peak = float(flips.log_likelihood(flips.best))
        return {}, {0: "0", 0.5: exponential(peak - np.log(2), 2), 1: exponential(peak, 2)}

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        is_same = old.setup.data is self.frame.scene.setup.data
        return Route(True, () if is_same else self.mark_names, awaited=("position",))

    def draw_still(self) -> None:
        scene, theme = self.frame.scene, self.look.theme
        self.draw_grid()
        across = tr("p, the chance of “{name}”", name=scene.chosen_name[:20])
        self.name_axes(across, "L(p)" if self.shows("curve") else "")
        if not scene.setup.trainable:
            return
        flips = Flips.of(scene)
        self._draw_coins(flips)
        near = flips.best + _AROUND * np.sqrt(flips.best * (1 - flips.best) / flips.total)
        curve = flips.curve(np.union1d(np.linspace(0, 1, 201), near).clip(_EDGE, 1 - _EDGE))
        self.marks.area("curve", np.vstack([(0, 0), curve, (1, 0)]), faded(theme.accent, 0.14))
        self.marks.line("curve", curve, theme.accent, 4)
        self.marks.line("optimum", [(flips.best, 0), (flips.best, 1)], theme.ink, 2, dashed=True)

    def _draw_coins(self, flips: Flips) -> None:
        setup, rect, px = self.frame.scene.setup, self.mapping.rect, self.look.px
        text = tr(
            "{heads:,} of {count:,} are “{name}”",
            heads=flips.heads,
            count=flips.total,
            name=self.frame.scene.chosen_name[:20],
        )
        self.marks.text("points", text, QPointF(rect.center().x(), px(60)), 0.5, room=rect.width())
        if flips.total <= _MOST_COINS:
            pitch = min(rect.width() / flips.total, px(46))
            for i, k in enumerate(setup.data.y[setup.rows()].tolist()):
                at = QPointF(rect.center().x() + pitch * (i - (flips.total - 1) / 2), px(26))
                self.marks.swatch("points", at, k, 0.7 * pitch / self.look.scale)

    def draw(self, numbers: Numbers) -> None:
        (flips, p), colour = self.prepared, self.look.theme.warning
        at = self.mapping.point(flips.best, 0) - QPointF(0, self.look.px(16))
        self.marks.text(
            "optimum", f"{flips.heads:,} / {flips.total:,}", at, 0.5, bold=True, backed=True
        )
        (top,) = flips.curve(self.glide("p", [p]))
        self.marks.line("position", [(top[0], 0), top], colour, 4)
        self.marks.dot("position", top, colour, 20)
        name = "p" if self.frame.scene.setup.terms == ((),) else tr("mean h")
        text = f"{name} = {probability(p, 2)}:  L = {exponential(float(flips.log_likelihood(p)))}"
        side = 0.5 if top[1] > 0.9 else float(p < flips.best)  # away from the curve
        at = self.mapping.point(*top) - QPointF(0, self.look.px(26))
        self.marks.text("position", text, at, side, colour=colour, bold=True, backed=True)

    def draw_untrained(self) -> None:
        """The flips alone are worth seeing."""

    def on_click(self, at: QPointF, right: bool) -> None:
        self.on_drag_start(at)
        self.on_drag(at)

    def on_drag_start(self, at: QPointF) -> None:
        self._gesture = object()

    def on_drag(self, at: QPointF) -> None:
        """It moves the intercept."""
        scene = self.frame.scene
        is_current = scene.setup.shape == self.session.scene.setup.shape
        if self.frame.numbers and scene.setup.has_intercept and is_current:
            wanted, theta = float(self.mapping.data(at)[0].clip(0.01, 0.99)), scene.run.theta.copy()
            scene.setup.family.chosen_row(theta)[0] += logit(wanted) - logit(self.prepared[1])
            self.session.player.throttle(
                lambda: self.session.editor.set_theta(theta, self._gesture)
            )
