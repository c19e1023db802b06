"""The version, and the credit for the built-in data."""

from lrviz.core.words import tr
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.ui import preferences


def about_text() -> str:
    from importlib.metadata import version  # slow, and wanted only here

    credits = (f"{tr(entry.title)}\n{entry.credit}" for entry in BUILTIN.values())
    folder = tr("Settings, recovery files and the log are in {folder}", folder=preferences.home())
    return "\n\n".join([f"lrviz {version('lrviz')}", *credits, folder])
