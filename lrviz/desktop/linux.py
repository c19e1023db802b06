"""As freedesktop.org's specifications have it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from lrviz.desktop.common import ABOUT, ARGUMENTS, ICON, KIND

_TYPE = "application/x-lrviz"
_MIME = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_TYPE}">
    <comment>{KIND}</comment>
    <icon name="lrviz"/>
    <glob pattern="*.lrviz"/>
  </mime-type>
</mime-info>
"""


def _folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _files() -> dict[Path, str]:
    entry = {
        "Type": "Application",
        "Name": "lrviz",
        "Comment": ABOUT,
        "Exec": f"{_quoted(sys.executable)} {' '.join(ARGUMENTS)} %f",
        "Icon": "lrviz",
        "Terminal": "false",
        "Categories": "Education;Math;",
        "MimeType": f"{_TYPE};",
        "StartupWMClass": "lrviz",
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}" for key, value in entry.items()), ""]
    return {
        _folder() / "applications/lrviz.desktop": "\n".join(lines),
        _folder() / "mime/packages/lrviz.xml": _MIME,
        _folder() / "icons/hicolor/scalable/apps/lrviz.svg": ICON.read_text("utf-8"),
    }


def _quoted(path: str) -> str:
    """Escaped twice: as an argument, and then as a value in the file."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", path).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\") + '"'


def install() -> None:
    for path, text in _files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    _update_indexes()


def uninstall() -> None:
    for path in _files():
        path.unlink(missing_ok=True)
    _update_indexes()


def _update_indexes() -> None:
    """A desktop that reads these has the programs that make them."""
    for program, folder in (
        ("update-mime-database", "mime"),
        ("update-desktop-database", "applications"),
    ):
        if shutil.which(program) and (_folder() / folder).is_dir():
            subprocess.run([program, _folder() / folder], capture_output=True)
