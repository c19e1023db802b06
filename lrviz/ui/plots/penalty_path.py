"""The costs, and under them each weight, against λ. A drag along it chooses λ."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, round_up
from lrviz.core.explain.effects import spreads
from lrviz.core.explain.notation import cost_text, short, shortened
from lrviz.core.run.frame import Frame, Numbers, Prepared, Preparer
from lrviz.core.run.penalty_path import PathFinder, PenaltyPath, Stop
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.line_names import LineNames
from lrviz.ui.plots.base.mapping import cut_off
from lrviz.ui.plots.base.view import View

_UPPER, _LOWER, _WHOLE = (0.56, 0.98), (0.02, 0.48), (0.02, 0.98)  # heights for a scale
_MOST_LINES = 200
_MOST_NAMED = 16
_LEAST_COST_SPAN = 0.05
_RUNAWAY = 1.5  # Weights that grow by more than this at the least λ are left to leave the plot.
_UNLIKE = 5  # the ratio of two terms' spreads, from which their weights cannot be compared
_SLACK = 0.01  # of a step of a scale, by which a line may pass its end


class _Band(NamedTuple):
    """One of the two scales."""

    ticks: list[float]
    heights: tuple[float, float]

    @classmethod
    def holding(cls, low: float, high: float, steps: int, heights: tuple[float, float]) -> Self:
        step = round_up((high - low or 1) / steps)
        first = math.floor(low / step + _SLACK)
        last = max(math.ceil(high / step - _SLACK), first + 1)
        return cls([step * n for n in range(first, last + 1)], heights)

    def height_of(self, value: float) -> float:
        return float(np.interp(value, (self.ticks[0], self.ticks[-1]), self.heights))

    def line(self, across: Floats, values: ArrayLike) -> Floats:
        """Return the line through these values from left to right, cut off outside the scale."""
        slack = _SLACK * (self.ticks[1] - self.ticks[0])
        line = np.column_stack([across, values])[::-1].copy()
        line = cut_off(line, self.ticks[0] - slack, self.ticks[-1] + slack)
        line[:, 1] = np.interp(line[:, 1], (self.ticks[0], self.ticks[-1]), self.heights)
        return line


def _least_test_cost(path: PenaltyPath) -> Stop:
    return min(path.stops, key=lambda stop: stop.test_cost or 0)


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
        weights = self._weights(path.stops)
        penalised = weights[: math.ceil(0.7 * len(path.strengths))]
        if np.abs(weights).max(initial=0) > _RUNAWAY * np.abs(penalised).max(initial=0):
            weights = penalised
        costs = [c for stop in path.stops for c in (stop.train_cost, stop.test_cost) if c]
        bottom = min(costs, default=0)
        top = min(max(costs, default=1), 1.3 * path.stops[0].train_cost)
        most = 4 if self.mapping.rect.height() > self.look.px(260) else 1
        return (
            _Band.holding(bottom, max(top, bottom + _LEAST_COST_SPAN), most, self._heights[0]),
            _Band.holding(weights.min(initial=0), weights.max(initial=0), most, self._heights[1]),
        )

    @property
    def _columns(self) -> list[int]:
        """Return the positions in θ of all the weights but the intercept."""
        return [j for j, term in enumerate(self.frame.scene.setup.terms) if term]

    def _weights(self, stops: Sequence[Stop]) -> Floats:
        """Return θ, on which the penalty acts, by stop. In softmax it is the chosen class's."""
        family = self.frame.scene.setup.family
        return np.array([family.chosen_row(stop.theta) for stop in stops])[:, self._columns]

    def draw(self, numbers: Numbers) -> None:
        if not (path := self._path):
            self.draw_notice(tr(self.prepared) if isinstance(self.prepared, str) else "")
            return
        setup = self.frame.scene.setup
        theme = self.look.theme
        key = (path, setup.model.positive, self.frame.scene.display.letter)
        self.marks.keep("path", key, partial(self._draw_path, path), cached=True)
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
        if (best := _least_test_cost(path)).test_cost is not None:
            text = tr(
                "test: least, {cost}, at λ = {strength}",
                cost=cost_text(best.test_cost),
                strength=short(best.strength),
            )
            legend[1] = (text, theme.warning)
        if self.shows("train-cost") or self.shows("test-cost"):
            self.draw_legend("legend", legend)

    def _draw_path(self, path: PenaltyPath) -> None:
        scene = self.frame.scene
        theme = self.look.theme
        costs, weights = self._bands(path)
        points = path.points
        across = np.log10([stop.strength for stop in points])
        self.draw_grid()
        self.name_axes("λ")
        whose = f" ({shortened(scene.chosen_name, 12)})" if scene.setup.family.row_classes else ""
        names = (tr("Cost"), scene.display.letter + whose)
        for name, heights in zip(names, self._heights, strict=True):
            level = self.mapping.point(0, float(np.mean(heights))).y()
            self.name_upright_axis(name, level, self.mapping.rect.height() / 2)
        trained = [stop.train_cost for stop in points]
        self.marks.line("train-cost", costs.line(across, trained), theme.good, 3.5)
        if tests := [stop.test_cost for stop in points if stop.test_cost is not None]:
            self.marks.line("test-cost", costs.line(across, tests), theme.warning, 3.5)
            best = _least_test_cost(path)
            least = math.log10(best.strength), costs.height_of(best.test_cost or 0)
            self.marks.dot("test-cost", least, theme.warning)
        self._draw_weights(across, self._weights(points), weights)
        deviations = spreads(scene.setup.data, scene.setup.terms)[0]
        deviations = deviations[deviations > 0]
        is_unlike = len(deviations) and deviations.max() > _UNLIKE * deviations.min()
        if is_unlike and self.shows("weights"):
            self.draw_remark(
                tr("The penalty depends on the inputs' units: z-score to compare them")
            )

    def _draw_weights(self, across: Floats, weights: Floats, band: _Band) -> None:
        """Colour and name the largest. A term keeps its colour whatever the penalty."""
        setup = self.frame.scene.setup
        theme = self.look.theme
        sizes = np.abs(weights.clip(band.ticks[0], band.ticks[-1])).sum(axis=0)
        ranked = np.argsort(-sizes, kind="stable")[:_MOST_LINES].tolist()
        lines = [band.line(across, weights[:, i]) for i in ranked]
        colours = self._colours([self._columns[i] for i in ranked[: len(theme.classes)]])
        rest = lines[len(colours) :]
        self.marks.lines("weights", rest, faded(theme.muted, 0.55), 1.6)
        for i, line, colour in zip(ranked, lines, colours, strict=False):
            self.marks.line("weights", line, colour, 3)
            if zeros := int(np.argmax(weights[:, i] != 0)):  # L1 has held it at zero so far.
                self.marks.dot("weights", (across[zeros - 1], band.height_of(0)), colour, 12)
        if len(ranked) <= _MOST_NAMED:
            colours += [theme.muted] * len(rest)
        terms = [setup.terms[self._columns[i]] for i in ranked[: len(colours)]]
        names = [shortened(setup.name_of(term), 22) for term in terms]
        LineNames(self, "weights", lines[: len(names)], band.heights).write(names, colours)

    def _colours(self, columns: list[int]) -> list[str]:
        """Return each term's own colour, or a spare one if an earlier term has that too."""
        setup = self.frame.scene.setup
        palette = self.look.theme.classes
        linear = setup.with_model(features="linear", inputs_off=()).every_term
        own = {}
        for j in sorted(columns):
            term = setup.terms[j]
            number = linear.index(term) if term in linear else setup.term_numbers[j]
            own[j] = palette[(number - 1) % len(palette)]
        spares = (colour for colour in palette if colour not in own.values())
        given: dict[int, str] = {}
        for j, colour in own.items():
            given[j] = next(spares) if colour in given.values() else colour
        return [given[j] for j in columns]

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
