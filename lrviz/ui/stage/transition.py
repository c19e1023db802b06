"""The motion from one beat to the next. What stays the same stays still; what changes moves."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QRect, QRectF, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from lrviz.ui.plots.base.motion import Route
from lrviz.ui.stage.panel import ViewPanel

DURATION_MS, SLOW_MS = 400, 1400
_GONE_BY, _COMING_FROM = 0.45, 0.25  # shares of it, for what dissolves


def duration_of(routes: Iterable[Route]) -> int:
    return SLOW_MS if any(route.is_slow for route in routes) else DURATION_MS


def eased(elapsed: float) -> float:
    return QEasingCurve(QEasingCurve.Type.InOutCubic).valueForProgress(elapsed)


class Sight(NamedTuple):
    """What a stage shows."""

    things: Mapping[Hashable, QRect]  # its passages and its footer, by what they look like
    panels: Mapping[ViewPanel, QRect]


class Transition(QVariantAnimation):
    """There is only ever one: a hurried click starts it again from wherever it has got to."""

    stepped = Signal()

    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self._before = QPixmap()
        self._leaving: list[QRect] = []
        self._entering: list[QRect] = []
        self._moving: dict[ViewPanel, tuple[QRect, QRect]] = {}
        self.valueChanged.connect(self._step)
        self.finished.connect(self.finish)

    @property
    def is_under_way(self) -> bool:
        return self.state() != QVariantAnimation.State.Stopped

    @property
    def covers(self) -> bool:
        is_dissolving = self.is_under_way and self.currentTime() < DURATION_MS
        return is_dissolving and bool(self._leaving or self._entering)

    def begin(self, picture: QPixmap, old: Sight, new: Sight) -> None:
        """`picture` is of the old sight. The views have been given the new frame."""
        self.stop()
        for panel in self._moving.keys() - new.panels.keys():
            panel.view.arrive()
        self._before = picture
        routes = {panel: panel.view.set_off() for panel in new.panels if panel in old.panels}
        self._moving = {
            panel: (old.panels[panel], new.panels[panel]) for panel in routes if routes[panel]
        }
        self.setDuration(duration_of(filter(None, routes.values())))
        self._leaving, self._entering = (
            [rect for key, rect in one.things.items() if key not in other.things]
            + [rect for panel, rect in one.panels.items() if panel not in self._moving]
            for one, other in ((old, new), (new, old))
        )
        for panel, end in new.panels.items():
            if panel in self._moving:
                panel.raise_()
            else:
                panel.setGeometry(end)
        self.start()
        self._step(0.0)

    def finish(self) -> None:
        self.stop()
        moving, self._moving, self._before = self._moving, {}, QPixmap()
        for panel, (_, end) in moving.items():
            panel.setGeometry(end)
            panel.view.arrive()
        self.stepped.emit()

    def draw(self, painter: QPainter, ground: str) -> None:
        """Over the new sight: veil what is coming, and fade what is going."""
        if not self.covers:
            return
        elapsed, ratio = self.currentTime() / DURATION_MS, self._before.devicePixelRatio()
        free = QRegion(painter.window())
        for panel in self._moving:
            free -= panel.geometry()
        painter.save()
        painter.setClipRegion(free)
        painter.setOpacity(min((1 - elapsed) / (1 - _COMING_FROM), 1))
        for rect in self._entering:
            painter.fillRect(rect, QColor(ground))
        painter.setOpacity(max(1 - elapsed / _GONE_BY, 0))
        for target in map(QRectF, self._leaving if elapsed < _GONE_BY else ()):
            source = QRectF(target.topLeft() * ratio, target.size() * ratio)
            painter.drawPixmap(target, self._before, source)
        painter.restore()

    def _step(self, elapsed: float) -> None:
        share = eased(elapsed)
        for panel, (start, end) in self._moving.items():
            corners = zip(start.getRect(), end.getRect(), strict=True)  # type: ignore[call-overload]
            panel.setGeometry(*(round(a + (b - a) * share) for a, b in corners))
            panel.view.travel(share)
        self.stepped.emit()
