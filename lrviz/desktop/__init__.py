"""Adding lrviz to the applications menu, for this user alone, and taking it out again."""

import sys
from importlib import import_module
from typing import Protocol, cast


class System(Protocol):
    def install(self) -> None: ...
    def uninstall(self) -> None: ...


def this_system() -> System:
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return cast("System", import_module(f"lrviz.desktop.{name}"))
