"""Sliders, and fields for numbers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QSlider,
    QStyle,
    QWidget,
)

from lrviz.core.explain.notation import short
from lrviz.core.model.cases import typed_number
from lrviz.core.run.frame import Frame
from lrviz.core.words import InputError, tr
from lrviz.ui.controls.binding import follow, styled
from lrviz.ui.controls.layout import Item, Note, column, row
from lrviz.ui.state.session import Session


class Slider(QSlider):
    """A click moves the handle straight to the mouse."""

    def __init__(self, name: str, most: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(most)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_value(self, value: int, most: int | None = None) -> None:
        if not self.isSliderDown():
            self.blockSignals(True)
            if most is not None:
                self.setMaximum(most)
            self.setValue(value)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            half = self.minimumHeight() * 2 // 5
            at, span = round(event.position().x()) - half, self.width() - 2 * half
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), at, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def logarithmic(low: int, high: int) -> list[float]:
    """Round stops from 10^low to 10^high."""
    rounds = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    return [float(f"{n}e{power}") for power in range(low, high) for n in rounds] + [10.0**high]


class _Field(QLineEdit):
    """No number has a space in it, so Space keeps its meaning: the typing ends, and a run plays."""

    space_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.window().setFocus()
            self.space_pressed.emit()
        else:
            super().keyPressEvent(event)


class NumberField(QWidget):
    """A field to type in, and a slider over `stops`. `put` gets the value and the gesture."""

    def __init__(
        self,
        session: Session,
        name: str,
        stops: Sequence[float],
        limits: tuple[float, float],
        get: Callable[[Frame], float | None],
        put: Callable[[float, object], object],
    ) -> None:
        super().__init__()
        self._session, self._name, self._limits, self._put = session, name, limits, put
        self._value: float | None = None
        self._gesture: object = None
        self.stops = stops
        self.field = _Field(alignment=Qt.AlignmentFlag.AlignRight)
        self.field.setAccessibleName(name)
        self.slider = Slider(name, len(stops) - 1)
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(lambda: self.window().setFocus())
        self.field.space_pressed.connect(session.player.toggle)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(lambda: setattr(self, "_gesture", object()))
        self.slider.sliderReleased.connect(session.player.flush)
        styled(session, self, lambda look: self.field.setFixedWidth(look.px(80)))
        follow(session, self, lambda frame: self._show(get(frame)))

    def under(self, *heading: Item) -> "NumberField":
        """Laid out as a heading and the field, above the slider."""
        line = row(*heading, None, self.field)
        if isinstance(heading[0], Note):  # which takes only the room that it is given
            line.setStretch(0, 100)
        self.setLayout(column(line, self.slider, spacing=2))
        return self

    def beside(self, *heading: Item) -> "NumberField":
        self.setLayout(row(*heading, self.slider, self.field))
        return self

    def set_stops(self, stops: Sequence[float]) -> None:
        self.stops = stops
        value, self._value = self._value, None
        self._show(value)

    def _show(self, value: float | None) -> None:
        if value is not None and value != self._value:
            self._value = value
            if not self.field.isModified():
                self._write()
            nearest = min(range(len(self.stops)), key=lambda i: abs(self.stops[i] - value))
            self.slider.show_value(nearest if value < self.stops[-1] else len(self.stops) - 1)

    def _write(self) -> None:
        """With as many digits as fit."""
        texts = [short(self._value, n) for n in (5, 4, 3, 2)] if self._value is not None else [""]
        self.field.setText(next((text for text in texts if len(text) <= 7), texts[-1]))
        self.field.setCursorPosition(0)

    def _slid(self, position: int) -> None:
        if self.slider.isSliderDown():
            self._session.player.throttle(partial(self._put, self.stops[position], self._gesture))
        else:
            self._put(self.stops[position], None)

    def _typed(self) -> None:
        if not self.field.isModified():
            return
        text, (low, high) = self.field.text(), self._limits
        self._write()
        value = typed_number(text)
        if low <= value <= high:
            self._put(value, None)
        else:
            message = tr(
                "{name} must be a number from {low} to {high}, not “{text}”.",
                name=self._name,
                low=short(low),
                high=short(high),
                text=text[:30],
            )
            self._session.notices.report(InputError(message))
