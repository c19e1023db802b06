"""The kinds of control that the panels are built from. Each keeps itself in step with the frame.

None takes the focus from a click, so that the keys stay with the canvas.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from lrviz.core.frame import Frame
from lrviz.core.notation import short
from lrviz.core.words import InputError, tr
from lrviz.ui.icons import icon
from lrviz.ui.session import Session
from lrviz.ui.theme import Look

Item = QWidget | QBoxLayout | None  # None is a stretch
_TAB_ONLY = Qt.FocusPolicy.TabFocus


class _Listener(QObject):
    """A child of a widget, so that its connection ends with that widget."""

    def __init__(self, widget: QWidget, call: Callable[[], None]) -> None:
        super().__init__(widget)
        self._call = call

    def hear(self) -> None:
        self._call()


def follow(session: Session, widget: QWidget, sync: Callable[[Frame], object]) -> None:
    """Call `sync` now and with every frame, for as long as `widget` lives."""

    def call() -> None:
        frame = session.player.frame
        sync(frame if frame and frame.scene is session.scene else Frame(session.scene))

    session.player.framed.connect(_Listener(widget, call).hear)
    call()


def styled(session: Session, widget: QWidget, restyle: Callable[[Look], object]) -> None:
    """Call `restyle` now and whenever the theme or the scale changes."""

    def call() -> None:
        restyle(session.look)

    session.restyled.connect(_Listener(widget, call).hear)
    call()


def _filled(layout: QBoxLayout, items: Sequence[Item], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def row(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def boxed(layout: QBoxLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def form(*rows: tuple[QWidget, QWidget]) -> QWidget:
    widget = QWidget()
    grid = QGridLayout(widget)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(6)
    for i, pair in enumerate(rows):
        for j, each in enumerate(pair):
            grid.addWidget(each, i, j)
    return widget


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Plain text, whatever it holds."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    return widget


class Note(QLabel):
    """Small print, which is cut short rather than take room from anything else."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("note")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._whole = ""

    def show_text(self, text: str) -> None:
        self._whole = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self._whole)


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a key."""
    return text.replace("&", "&&")


def button(text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setFocusPolicy(_TAB_ONLY)
    widget.setToolTip(tip)
    widget.clicked.connect(lambda: act())
    return widget


class IconButton(QToolButton):
    def __init__(
        self, session: Session, name: str, tip: str, text: str = "", size: int = 20
    ) -> None:
        super().__init__()
        self._session, self._name, self._size = session, name, size
        self.setFocusPolicy(_TAB_ONLY)
        self.set_tip(tip)
        if text:
            self.setText(text)
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        styled(session, self, lambda look: self.set_icon(self._name))

    @classmethod
    def of(
        cls, session: Session, action: QAction, name: str, text: str = "", size: int = 20
    ) -> "IconButton":
        """A button for a menu's action."""
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        tip = action.text().rstrip("…") + (f" ({keys})" if keys else "")
        widget = cls(session, name, tip, text, size)
        widget._action = action
        widget.setAccessibleName(action.text())
        widget.setCheckable(action.isCheckable())
        widget.clicked.connect(action.trigger)
        widget.clicked.connect(widget._mirror)
        action.changed.connect(widget._mirror)
        widget._mirror()
        return widget

    def set_tip(self, tip: str) -> None:
        self.setToolTip(tip)
        self.setAccessibleName(tip)

    def set_icon(self, name: str) -> None:
        look, self._name = self._session.look, name
        primary = self.objectName() == "primary"
        self.setIcon(icon(name, look.theme.on_accent if primary else look.theme.ink))
        self.setIconSize(QSize(look.px(self._size), look.px(self._size)))

    _action: QAction

    def _mirror(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())


class Toggle(QToolButton):
    """One of the display's switches."""

    def __init__(self, session: Session, text: str, field: str) -> None:
        super().__init__()
        self.setText(text)
        self.setCheckable(True)
        self.setFocusPolicy(_TAB_ONLY)
        self.clicked.connect(lambda on: session.document.show(**{field: on}))
        follow(session, self, lambda frame: self.setChecked(getattr(frame.scene.display, field)))


class Check(QCheckBox):
    def __init__(
        self,
        session: Session,
        text: str,
        get: Callable[[Frame], bool],
        put: Callable[[bool], object],
        tip: str = "",
    ) -> None:
        super().__init__(text)
        self.setFocusPolicy(_TAB_ONLY)
        self.setToolTip(tip)
        self.clicked.connect(lambda: put(self.isChecked()))
        follow(session, self, lambda frame: self.setChecked(get(frame)))


class Chooser(QComboBox):
    """`options` gives each value with its text."""

    def __init__(
        self,
        session: Session,
        name: str,
        options: Callable[[Frame], dict[object, str]],
        get: Callable[[Frame], object],
        put: Callable[..., object],
    ) -> None:
        super().__init__()
        self._options: dict[object, str] = {}
        self._reached_by_tab = True
        self.setAccessibleName(name)
        self.setFocusPolicy(_TAB_ONLY)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: put(list(self._options)[index]))
        follow(session, self, lambda frame: self._sync(options(frame), get(frame)))

    def _sync(self, options: dict[object, str], value: object) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems(list(options.values()))
        index = list(options).index(value) if value in options else -1
        if index != self.currentIndex():
            self.setCurrentIndex(index)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        self._reached_by_tab = self.hasFocus()
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        if not self._reached_by_tab:  # its list takes the focus whatever the policy
            self._reached_by_tab = True
            self.window().setFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the model


class Slider(QSlider):
    """A click moves the handle straight to the mouse."""

    def __init__(self, name: str, most: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(most)
        self.setAccessibleName(name)
        self.setFocusPolicy(_TAB_ONLY)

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


class Number(QWidget):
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
        self.field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.field.setAccessibleName(name)
        self.slider = Slider(name, len(stops) - 1)
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(lambda: self.window().setFocus())
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(lambda: setattr(self, "_gesture", object()))
        self.slider.sliderReleased.connect(session.player.flush)
        styled(session, self, lambda look: self.field.setFixedWidth(look.px(80)))
        follow(session, self, lambda frame: self._show(get(frame)))

    def under(self, *heading: Item) -> "Number":
        """Laid out as a heading and the field, above the slider."""
        self.setLayout(column(row(*heading, None, self.field), self.slider, spacing=2))
        return self

    def beside(self, *heading: Item) -> "Number":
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
        try:
            value = float(text.replace("−", "-").replace(",", ".").replace("。", "."))
        except ValueError:
            value = math.nan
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


class Disclosure(QWidget):
    """A heading that opens. What is under it is built only then."""

    def __init__(self, session: Session, title: str, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._session, self._build = session, build
        self._content: QWidget | None = None
        self.heading = IconButton(session, "closed", "", title, size=14)
        self.heading.setAccessibleName(title)
        self.heading.setObjectName("disclosure")
        self.heading.setCheckable(True)
        self.heading.toggled.connect(self._open)
        self._column = column(self.heading, spacing=4)
        self.setLayout(self._column)

    def _open(self, opened: bool) -> None:
        if self._content is None:
            self._content = self._build()
            self._column.addWidget(self._content)
        self._content.setVisible(opened)
        self.heading.set_icon("opened" if opened else "closed")
        self._session.player.refresh()
