"""A shortcut in the Start menu, and the file type in the user's own part of the registry."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from lrviz.desktop.common import ABOUT, ARGUMENTS, KIND, icon_as

assert sys.platform == "win32"

import winreg  # noqa: E402

import pylnk3  # noqa: E402

_CLASSES, _TYPE = r"Software\Classes", "lrviz.lecture"
_ASSOCIATIONS_CHANGED = 0x08000000


def _shortcut() -> Path:
    return Path(os.environ["APPDATA"], r"Microsoft\Windows\Start Menu\Programs\lrviz.lnk")


def _icon() -> Path:
    return Path(os.environ["LOCALAPPDATA"], "lrviz", "lrviz.ico")


def _python() -> str:
    """The one that opens no console."""
    return str(Path(sys.executable).with_name("pythonw.exe"))


def _keys() -> dict[str, str]:
    """Each after its parent."""
    return {
        ".lrviz": _TYPE,
        _TYPE: KIND,
        rf"{_TYPE}\DefaultIcon": str(_icon()),
        rf"{_TYPE}\shell": "open",
        rf"{_TYPE}\shell\open": "",
        rf"{_TYPE}\shell\open\command": subprocess.list2cmdline([_python(), *ARGUMENTS]) + ' "%1"',
    }


def install() -> None:
    for path in (_icon(), _shortcut()):
        path.parent.mkdir(parents=True, exist_ok=True)
    _icon().write_bytes(icon_as("ICO"))
    pylnk3.for_file(_python(), str(_shortcut()), " ".join(ARGUMENTS), ABOUT, str(_icon()))
    for key, value in _keys().items():
        winreg.SetValue(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}", winreg.REG_SZ, value)
    _tell_explorer()


def uninstall() -> None:
    for path in (_icon(), _shortcut()):
        path.unlink(missing_ok=True)
    for key in reversed(_keys()):
        with suppress(OSError):  # it is gone already, or holds another program's keys
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}")
    _tell_explorer()


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
