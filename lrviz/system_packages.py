"""What Qt needs of a Linux system. `run.py` imports this before anything is installed."""

import ctypes
import os
import shutil
from pathlib import Path
from typing import NamedTuple


class Package(NamedTuple):
    apt: str
    dnf: str


_DRAWING = {
    "libEGL.so.1": Package("libegl1", "libglvnd-egl"),
    "libGL.so.1": Package("libgl1", "libglvnd-glx"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": Package("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": Package("libxkbcommon0", "libxkbcommon"),
}
_X11 = {
    "libX11-xcb.so.1": Package("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": Package("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": Package("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": Package("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": Package("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": Package("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_FONTS = {
    "NotoSans-Regular.*": Package("fonts-noto-core", "google-noto-sans-fonts"),
    "NotoSans*CJK*": Package("fonts-noto-cjk", "google-noto-sans-cjk-fonts"),
}


def missing_libraries(x11: bool) -> list[Package]:
    wanted = _DRAWING | _X11 if x11 else _DRAWING
    return [package for library, package in wanted.items() if not _loads(library)]


def missing_fonts() -> list[Package]:
    folder = Path("/usr/share/fonts")
    return [package for name, package in _FONTS.items() if not any(folder.rglob(name))]


def install_commands(packages: list[Package]) -> list[list[str]]:
    """To be run in turn, as root. On other systems than Fedora's kind, they are Debian's."""
    if shutil.which("dnf"):
        return [["dnf", "install", "-y", *dict.fromkeys(package.dnf for package in packages)]]
    names = [package.apt for package in packages]
    return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *names]]


def to_type(commands: list[list[str]]) -> str:
    return " && ".join(" ".join(["sudo", *command]) for command in commands)


def wayland_is_up() -> bool:
    socket = os.environ.get("WAYLAND_DISPLAY")
    return bool(socket and Path(os.environ.get("XDG_RUNTIME_DIR", ""), socket).exists())


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
