"""The costs, and under them each weight, against λ. A drag along it chooses λ."""

import math
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, round_up
from lrviz.core.explain.effects import spreads
from lrviz.core.explain.notation import cost_text, short, shortened
from lrviz.core.run.frame import Frame, Numbers, Prepared, Preparer
from lrviz.core.run.penalty_path import PathFinder, PenaltyPath
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.view import View

_UPPER, _LOWER, _WHOLE = (0.56, 0.98), (0.02, 0.48), (0.02, 0.98)  # heights for a scale
_MOST_NAMED = 6
_MOST_LINES = 200
_LEAST_SPAN = 0.05
_SLACK = 0.01  # of a step of a scale, by which a line may pass its end


class _Band(NamedTuple):
    """One of the two scales."""

    ticks: list[float]
    heights: tuple[float, float]

    @classmethod
    def holding(cls, low: float, high: float, steps: int, heights: tuple[float, float]) -> Self:
        step = round_up(max(high - low, _LEAST_SPAN) / steps)
        first = math.floor(low / step + _SLACK)
        last = max(math.ceil(high / step - _SLACK), first + 1)
        return cls([step * n for n in range(first, last + 1)], heights)

    def height_of(self, value: float) -> float:
        return float(np.interp(value, (self.ticks[0], self.ticks[-1]), self.heights))

    def lines(self, across: Floats, values: ArrayLike) -> list[Floats]:
        """Cut off where they leave it. `across` falls."""
        fine = np.linspace(across[-1], across[0], 12 * len(across))
        smooth = np.interp(fine, across[::-1], np.asarray(values)[::-1])
        slack = _SLACK * (self.ticks[1] - self.ticks[0])
        is_inside = (smooth >= self.ticks[0] - slack) & (smooth <= self.ticks[-1] + slack)
        heights = np.interp(smooth, (self.ticks[0], self.ticks[-1]), self.heights)
        cuts = np.flatnonzero(np.diff(is_inside)) + 1
        parts = np.split(np.column_stack([fine, heights]), cuts)
        return [part[kept] for part, kept in zip(parts, np.split(is_inside, cuts), strict=True)]


class PenaltyPathView(View):
    title = later("Path of λ")
    mark_names = ("grid", "weights", "train-cost", "test-cost", "cursor", "legend")
    clipped = True
    side = 16
    prepared: PenaltyPath | str | None
    _gesture: object = None

    @staticmethod
    def preparer() -> Preparer:
        return PathFinder()

    @property
    def _path(self) -> PenaltyPath | None:
        return (
            self.prepared
            if isinstance(self.prepared, PenaltyPath) and self.prepared.stops
            else None
        )

    def present(self, frame: Frame, prepared: Prepared) -> None:
        super().present(frame, prepared)
        if isinstance(self.prepared, PenaltyPath) and not self.prepared.is_whole:
            self.session.player.refresh()  # only the window's trainer leaves work for later

    def limits_for(self, scene: Scene) -> Limits:
        self.axes["bottom"].logarithmic = True
        strengths = self._path.strengths if self._path else (100, 0.01)
        return math.log10(strengths[-1]) - 0.1, math.log10(strengths[0]) + 0.1, 0, 1

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        bands = self._bands(self._path) if self._path else ()
        ticks = {band.height_of(tick): short(tick, 3) for band in bands for tick in band.ticks}
        return {}, {height: text for height, text in ticks.items() if 0 <= height <= 1}

    @property
    def _heights(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Of the costs, and of the weights. If one is hidden, the other takes its room."""
        has_costs, off_the_plot = self.shows("train-cost") or self.shows("test-cost"), (2.0, 3.0)
        if has_costs == self.shows("weights"):
            return _UPPER, _LOWER
        return (_WHOLE, off_the_plot) if has_costs else (off_the_plot, _WHOLE)

    def _bands(self, path: PenaltyPath) -> tuple[_Band, _Band]:
        """Weights and the test cost run away as λ nears 0, and may leave the plot."""
        weights = self._weights(path)[: math.ceil(0.7 * len(path.strengths))]
        costs = [c for stop in path.stops for c in (stop.train_cost, stop.test_cost) if c]
        top = min(max(costs, default=1), 1.3 * path.stops[0].train_cost)
        most = 4 if self.mapping.rect.height() > self.look.px(260) else 1
        return (
            _Band.holding(min(costs, default=0), top, most, self._heights[0]),
            _Band.holding(weights.min(initial=0), weights.max(initial=0), most, self._heights[1]),
        )

    def _weights(self, path: PenaltyPath) -> Floats:
        """(stops, terms), each times its term's spread; in softmax, the chosen class's."""
        setup = self.frame.scene.setup
        rows = np.array([setup.family.chosen_row(stop.theta) for stop in path.stops])
        weights: Floats = rows * spreads(setup.data, setup.terms)[0]
        return weights

    def draw(self, numbers: Numbers) -> None:
        if not (path := self._path):
            self.draw_notice(tr(self.prepared) if isinstance(self.prepared, str) else "")
            return
        setup, theme, rect = self.frame.scene.setup, self.look.theme, self.mapping.rect
        self.marks.keep(
            "path", (path, setup.model.positive), partial(self._draw_path, path), cached=True
        )
        strength = setup.model.strength
        at = np.clip(
            math.log10(strength or 1e-300),
            self.mapping.limits[0] + 0.02,
            self.mapping.limits[1] - 0.02,
        )
        self.marks.upright("cursor", at, theme.accent, 3)
        place = self.mapping.point(at, (_LOWER[1] + _UPPER[0]) / 2)
        self.marks.text(
            "cursor",
            f"λ = {short(strength)}",
            place,
            0.5,
            colour=theme.accent,
            bold=True,
            backed=True,
        )
        legend = [
            (tr("train"), theme.good),
            (tr("Hold out some points to see the test cost"), theme.muted),
        ]
        if tested := [stop for stop in path.stops if stop.test_cost is not None]:
            best = min(tested, key=lambda stop: stop.test_cost or 0)
            text = tr(
                "test: least, {cost}, at λ = {strength}",
                cost=cost_text(best.test_cost or 0),
                strength=short(best.strength),
            )
            legend[1] = (text, theme.warning)
        for i, (text, colour) in enumerate(legend):
            corner = rect.topLeft() + QPointF(0, self.look.px(14 + 21 * i))
            self.marks.text(
                "legend",
                text,
                corner,
                colour=colour,
                size=0.93,
                room=rect.width() - 12,
                backed=True,
            )

    def _draw_path(self, path: PenaltyPath) -> None:
        theme, (costs, weights) = self.look.theme, self._bands(path)
        across = np.log10([stop.strength for stop in path.stops])
        self.draw_grid()
        self.name_axes("λ")
        for name, heights in zip((tr("Cost"), tr("θ × spread")), self._heights, strict=True):
            at = QPointF(self.look.px(11), self.mapping.point(0, float(np.mean(heights))).y())
            room = self.mapping.rect.height() / 2
            self.marks.text(
                "axis-names", name, at, 0.5, colour=theme.muted, size=0.93, room=room, upright=True
            )
        trained = [stop.train_cost for stop in path.stops]
        self.marks.lines("train-cost", costs.lines(across, trained), theme.good, 3.5)
        if tests := [stop.test_cost for stop in path.stops if stop.test_cost is not None]:
            self.marks.lines("test-cost", costs.lines(across, tests), theme.warning, 3.5)
            least = across[np.argmin(tests)], costs.height_of(min(tests))
            self.marks.dot("test-cost", least, theme.warning)
        self._draw_weights(across, self._weights(path), weights)

    def _draw_weights(self, across: Floats, weights: Floats, band: _Band) -> None:
        """The largest are coloured, and named as far to the left as there is room."""
        setup, theme, labels = self.frame.scene.setup, self.look.theme, Labels()
        sizes = np.abs(weights.clip(band.ticks[0], band.ticks[-1])).sum(axis=0)
        ranked = [j for j in np.argsort(-sizes, kind="stable").tolist() if setup.terms[j]]
        lines = [band.lines(across, weights[:, j]) for j in ranked[:_MOST_LINES]]
        rest = [part for parts in lines[_MOST_NAMED:] for part in parts]
        self.marks.lines("weights", rest, faded(theme.muted, 0.55), 1.6)
        colours = (*theme.pins[:3], *theme.classes[7:])[:_MOST_NAMED]
        for j, parts, colour in zip(ranked, lines, colours, strict=False):
            self.marks.lines("weights", parts, colour, 3)
            name, longest = shortened(setup.name_of(setup.terms[j]), 16), max(parts, key=len)
            width = self.marks.width_of(name, 0.87) + self.look.px(14)
            along = (self.mapping.point(*xy) for xy in longest[4 : len(longest) // 2])
            inside = (at for at in along if at.x() - width / 2 > self.mapping.rect.left())
            if at := labels.place(inside, width, self.look.px(19)):
                self.marks.text("weights", name, at, 0.5, colour=colour, size=0.87, backed=True)

    def on_click(self, at: QPointF, right: bool) -> None:
        self.on_drag_start(at)
        self.on_drag(at)

    def on_drag_start(self, at: QPointF) -> None:
        self._gesture = object()

    def on_drag(self, at: QPointF) -> None:
        shown, now = self.frame.scene.setup, self.session.scene.setup
        if (path := self._path) and shown.with_model(strength=0) == now.with_model(strength=0):
            wanted = self.mapping.data(at)[0]
            stop = min(path.stops, key=lambda stop: abs(math.log10(stop.strength) - wanted))
            edit = partial(
                self.session.editor.go_along_path, stop.strength, stop.theta, self._gesture
            )
            self.session.player.throttle(edit)
