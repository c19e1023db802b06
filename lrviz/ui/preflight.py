"""Finding, before Qt would abort, that a Linux machine cannot show a window."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from lrviz import system_packages
from lrviz.core.words import InputError


def check_display() -> None:
    if sys.platform != "linux":
        return
    _check_libraries()
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform not in ("", "xcb") or (not platform and system_packages.wayland_is_up()):
        return
    _load("plugins/platforms/libqxcb.so")
    if not _x_is_up():
        raise InputError(
            "There is no display to open a window on. Start lrviz from a desktop, or through "
            "`ssh -X`; `lrviz fit` and `lrviz export` need no display."
        )


def check_offscreen() -> None:
    """For drawing with no window. Elsewhere than on Linux, Qt's usual platform always works."""
    if sys.platform == "linux":
        _check_libraries()
        os.environ["QT_QPA_PLATFORM"] = "offscreen"


def _check_libraries() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise _missing(error) from error


def _load(library: str) -> None:
    spec = find_spec("PySide6")
    path = Path(spec.origin if spec and spec.origin else "").parent / "Qt" / library
    try:
        if path.exists():  # a distribution's own PySide6 keeps it elsewhere, with its dependencies
            ctypes.CDLL(str(path))
    except OSError as error:
        raise _missing(error) from error


def _missing(error: Exception) -> InputError:
    text = f"Qt needs a system library that is missing ({error})."
    if packages := system_packages.missing_libraries(x11=True):
        command = system_packages.to_type(system_packages.install_commands(packages))
        return InputError(f"{text} To install what it lacks:\n{command}")
    return InputError(text)


def _x_is_up() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    if failed:  # a good one stays open: a server whose last client leaves resets under Qt's feet
        xcb.xcb_disconnect(connection)
    return not failed
