"""A drop-down list of values."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QSizePolicy,
)

from lrviz.core.run.frame import Frame
from lrviz.ui.controls.binding import follow
from lrviz.ui.state.session import Session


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
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(30)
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
