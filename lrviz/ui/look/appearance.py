"""The window's theme, language and scale, and presenter mode."""

import math

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication

from lrviz.ui import preferences
from lrviz.ui.look.language import LANGUAGES, system_language
from lrviz.ui.look.theme import THEMES, Look

_ZOOMS = range(-3, 9)  # in tenths
PRESENTING_SCALE = 1.2  # at 1280 × 720
_LEAST, _LEAST_PRESENTING = QSize(1000, 540), QSize(820, 460)  # that all fits into, at scale 1


def preferred_language() -> str:
    chosen = preferences.recall("language")
    return chosen if chosen in LANGUAGES else system_language()


def presenting_scale(size: QSize) -> float:
    """A 4:3 screen has the type of a wide one of its area, being as far from the back row."""
    room = min(
        math.sqrt(size.width() * size.height() / (1280 * 720)),
        size.width() / 1170,
        size.height() / 720,
    )
    return PRESENTING_SCALE * room


class Appearance(QObject):
    """An empty name for the theme or the language means the system's."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme = preferences.recall("theme")
        self.controls = preferences.is_on("controls")
        self.presenting = False  # the class is watching
        self.has_projector = False  # and on a screen of its own, so this window is the console
        self.controls_while_presenting = self._at_most = False
        self._zoom = next((z for z in _ZOOMS if str(z) == preferences.recall("zoom")), 0)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.changed)

    @property
    def faces_class(self) -> bool:
        return self.presenting and not self.has_projector

    def look(self, window: QSize, for_class: bool | None = None) -> Look:
        """Type grows with the window, since a projector's pixels may be many or few."""
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = THEMES.get(self.theme) or THEMES["dark" if dark else "light"]
        room = min(window.width() / 1280, window.height() / 720)
        for_class = self.faces_class if for_class is None else for_class
        if for_class:
            scale = max(presenting_scale(window), 0.7 * PRESENTING_SCALE)
        else:
            scale = 1 + max(0, int((room - 1) * 6.7 + 0.25)) / 10
        least = _LEAST_PRESENTING if for_class else _LEAST
        most = min(window.width() / least.width(), window.height() / least.height())
        self._at_most = scale * (1 + self._zoom / 10) >= most
        scale = min(scale * (1 + self._zoom / 10), int(most * 20) / 20)
        return Look(theme, round(scale, 2), for_class)

    @property
    def shows_controls(self) -> bool:
        return self.controls_while_presenting if self.faces_class else self.controls

    def set_theme(self, name: str) -> None:
        self.theme = name
        preferences.remember("theme", name)
        self.changed.emit()

    def zoom(self, by: int) -> None:
        """By 0 goes back to the usual size."""
        if by > 0 and self._at_most:
            return
        self._zoom = min(max(self._zoom + by, _ZOOMS[0]), _ZOOMS[-1]) if by else 0
        preferences.remember("zoom", str(self._zoom))
        self.changed.emit()

    def toggle_controls(self) -> None:
        if self.faces_class:
            self.controls_while_presenting = not self.controls_while_presenting
        else:
            self.controls = not self.controls
            preferences.remember("controls", str(self.controls))
        self.changed.emit()

    def set_presenting(self, presenting: bool, has_projector: bool = False) -> None:
        self.presenting, self.has_projector = presenting, has_projector
        self.controls_while_presenting = False
        self.changed.emit()
