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

_Options = Callable[[Frame], dict[object, str]]


class Chooser(QComboBox):
    """`options` gives each value with its text, from the setup and the display alone."""

    def __init__(
        self,
        session: Session,
        name: str,
        options: _Options,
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
        self._listed_for: tuple[object, object] = None, None
        follow(session, self, lambda frame: self._sync(options, frame, get(frame)))

    def _sync(self, options: _Options, frame: Frame, value: object) -> None:
        setup, display = frame.scene.setup, frame.scene.display
        if setup is not self._listed_for[0] or display is not self._listed_for[1]:
            self._listed_for = setup, display
            if (listed := options(frame)) != self._options:
                self._options = listed
                self.clear()
                self.addItems(list(listed.values()))
        index = list(self._options).index(value) if value in self._options else -1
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
