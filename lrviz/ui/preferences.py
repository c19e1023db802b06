"""What is remembered between starts, and where lrviz keeps its own files."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT = 8


def home() -> Path:
    """The folder for settings, recovery snapshots and the log. LRVIZ_HOME overrides it."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("LRVIZ_HOME") or Path(usual, "lrviz"))


def _settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: str = "") -> str:
    value = _settings().value(key)
    return value if isinstance(value, str) else default


def remember(key: str, value: str) -> None:
    _settings().setValue(key, value)


def is_on(key: str) -> bool:
    """A switch that is on until it is turned off."""
    return recall(key) != "False"


def toggle(key: str) -> None:
    remember(key, str(not is_on(key)))


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent").splitlines()]


def note_recent(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))
    remember("recent", "\n".join(map(str, paths[:_MOST_RECENT])))
