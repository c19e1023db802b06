"""Between a scene's settings and their stored forms. A field that either lacks is an error."""

from typing import Any

import msgspec

from lrviz.core.model.setup import Descent, Model
from lrviz.core.run.scene import Display
from lrviz.files.lectures.schema import StoredDescent, StoredDisplay, StoredModel

# Where the file's name is not the program's.
_STORED_NAMES = {"limits": "window", "landscape_limits": "landscape_window"}
_PROGRAM_NAMES = {stored: name for name, stored in _STORED_NAMES.items()}


def stored_fields(settings: Model | Descent | Display) -> dict[str, Any]:
    return {_STORED_NAMES.get(name, name): value for name, value in vars(settings).items()}


def program_fields(stored: StoredModel | StoredDescent | StoredDisplay) -> dict[str, Any]:
    fields = msgspec.structs.asdict(stored)
    return {_PROGRAM_NAMES.get(name, name): value for name, value in fields.items()}
