"""An application bundle in the user's own Applications folder."""

import plistlib
import shlex
import shutil
import sys
from pathlib import Path

from lrviz.core.words import InputError
from lrviz.desktop.common import ARGUMENTS, KIND, icon_as

_IDENTIFIER = "org.python.lrviz"


def _bundle() -> Path:
    """Refused if another program has the name."""
    bundle = Path.home() / "Applications" / "lrviz.app"
    about = bundle / "Contents" / "Info.plist"
    if about.exists() and _IDENTIFIER.encode() not in about.read_bytes():
        raise InputError(f"{bundle} was not made by lrviz, so it is left alone.")
    return bundle


def install() -> None:
    kind = {
        "CFBundleTypeName": KIND,
        "CFBundleTypeExtensions": ["lrviz"],
        "CFBundleTypeRole": "Editor",
    }
    about = {
        "CFBundleName": "lrviz",
        "CFBundleIdentifier": _IDENTIFIER,
        "CFBundleExecutable": "lrviz",
        "CFBundleIconFile": "lrviz.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleDocumentTypes": [kind],
        "NSHighResolutionCapable": True,
    }
    contents = _bundle() / "Contents"
    files = {
        "Info.plist": plistlib.dumps(about),
        "MacOS/lrviz": f"#!/bin/sh\nexec {shlex.join([sys.executable, *ARGUMENTS])}\n".encode(),
        "Resources/lrviz.icns": icon_as("ICNS"),
    }
    for name, content in files.items():
        (contents / name).parent.mkdir(parents=True, exist_ok=True)
        (contents / name).write_bytes(content)
    (contents / "MacOS/lrviz").chmod(0o755)


def uninstall() -> None:
    if _bundle().exists():
        shutil.rmtree(_bundle())
