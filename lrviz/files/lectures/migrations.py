"""Bringing an older file up to date, a version at a time, as plain JSON values.

A step changes the lecture in place. It does not see the blocks of points, which may be very large.
Each released version has a file in tests/files/data that must go on opening whole.
"""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from lrviz.files.lectures.schema import VERSION

Json = dict[str, Any]


def _runs(lecture: Json) -> Iterator[Json]:
    for scene in filter(None, [*lecture["scenes"], lecture.get("unlisted")]):
        yield from (scene["run"], *scene.get("pinned", ()))


def _to_version_2(lecture: Json) -> None:
    """λ is no longer named after its penalty, and an optimiser may carry more than a velocity."""
    for run in _runs(lecture):
        for segment in run["segments"]:
            model = segment["model"]
            model["penalty"], model["strength"] = "l2", model.pop("l2", 0.0)
        for state in (run["state"], *(segment["start"] for segment in run["segments"])):
            velocity = state.pop("velocity", None)
            state["memory"] = [] if velocity is None else [velocity]


_STEPS: dict[int, Callable[[Json], None]] = {2: _to_version_2}


def migrated(content: bytes, version: int) -> bytes:
    if version == VERSION:
        return content
    parts = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    blocks = {"blocks": parts.pop("blocks")} if "blocks" in parts else {}
    lecture = {name: msgspec.json.decode(part) for name, part in parts.items()}
    try:
        for later in range(version + 1, VERSION + 1):
            _STEPS[later](lecture)
    except KeyError as error:
        raise ValueError(f"Object missing required field `{error.args[0]}`") from error
    except (TypeError, AttributeError) as error:
        raise ValueError("A field has the wrong type") from error
    return msgspec.json.encode({**lecture, **blocks, "version": VERSION})
