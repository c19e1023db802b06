"""Colours and sizes."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QGuiApplication

from lrviz.core.words import later

BASE_FONT = 15  # pixels, at scale 1


@dataclass(frozen=True)
class Theme:
    title: str
    window: str
    paper: str  # behind the plots
    control: str
    rule: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    good: str
    warning: str
    classes: tuple[str, ...]
    tint: float  # how strongly a sure prediction colours the field
    pen: str
    pins: tuple[str, ...]


# The first six are Okabe and Ito's colour-blind-safe set. Each class also has a marker shape.
_ON_LIGHT = (
    *("#0072b2", "#e68a00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#c23b00", "#a89b00", "#6a3fc8", "#7a4a21", "#3d4a57"),
)
_ON_DARK = (
    *("#4aa8f0", "#ffab2e", "#2fcf9f", "#ee9bc9", "#a5e0ff"),
    *("#ff6b3d", "#f0e442", "#a98bff", "#c79a6b", "#d5dde6"),
)

_PINS_ON_DARK = ("#3fe0d0", "#ff8ad8", "#d4e157", "#b8c2cc")
THEMES = {
    "light": Theme(
        later("Light"),
        *("#f1f3f7", "#ffffff", "#ffffff", "#d5dae3", "#1b2230", "#586275"),
        *("#4f46d6", "#ffffff", "#0b7a4b", "#b4400b", _ON_LIGHT, 0.30),
        *("#e0143c", ("#00857a", "#c2258f", "#7d6b00", "#5c6773")),
    ),
    "dark": Theme(
        later("Dark"),
        *("#12151c", "#1b202b", "#262d3b", "#394254", "#edf0f6", "#a3adbf"),
        *("#a39dff", "#12151c", "#4fd69c", "#ffa574", _ON_DARK, 0.32),
        *("#ff5470", _PINS_ON_DARK),
    ),
    "contrast": Theme(
        later("High contrast"),
        *("#000000", "#000000", "#000000", "#9a9a9a", "#ffffff", "#ffffff"),
        *("#ffe600", "#000000", "#5dff9d", "#ffb080", _ON_DARK, 0.36),
        *("#ff5470", _PINS_ON_DARK),
    ),
}


@dataclass(frozen=True)
class Look:
    theme: Theme
    scale: float = 1.0
    for_class: bool = False  # It will be read from the back of a hall.

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        return _font(self.px(BASE_FONT * size), bold)

    def colour_of(self, k: int | None, strength: float = 1) -> str:
        """Return a class's colour, see-through below full strength. None is "the rest"."""
        colour = self.theme.muted if k is None else self.theme.classes[k]
        return colour if strength == 1 else faded(colour, strength)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(max(pixels, 1))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that numbers do not jitter
    font.setFeature(QFont.Tag("liga"), 0)  # or a search of a PDF for "fit" could miss "ﬁt"
    return font


@cache
def slide_font(pixels: int, bold: bool = False) -> QFont:
    """For text that is laid out once, and then drawn at any scale."""
    font = QFont(_font(pixels, bold))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=256)
def mix(colour: str, other: str, share: float) -> str:
    """`colour`, with `share` of `other` in it."""
    a, b = QColor(colour), QColor(other)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * share) for x, y in pairs)).name()


@lru_cache(maxsize=256)
def faded(colour: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{colour[1:]}"
