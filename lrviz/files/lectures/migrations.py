"""Bringing an older file up to date, a version at a time, as plain JSON values.

A step changes the lecture in place. It does not see the blocks of points, which may be very large.
Each released version has a file in tests/files/data that must go on opening whole.
"""

import base64
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

import msgspec

from lrviz.files.images import without_metadata
from lrviz.files.lectures.schema import VERSION

Json = dict[str, Any]


# All the markup that a caption had before version 3.
_OLD_MARKUP = re.compile(
    r"\n*```(?P<language>\w*)\n(?P<code>.*?)\n?```\n*"
    r"|\n*\$\$(?P<display>.{1,600}?)\$\$\n*"
    r"|(?P<inline>\$[^\s$](?:[^$\n]{0,300}[^\s$])?\$)(?!\d)"
    r"|\*\*(?P<bold>[^*\n]+)\*\*",
    re.DOTALL,
)
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
_SPECIAL = re.compile(r"[\\`*_\[<&$|~]|(?<=\{)\{|^[-+#>=:.]|(?<=\d)[.)](?=\s|$)", re.MULTILINE)


def _scenes(lecture: Json) -> Iterator[Json]:
    return filter(None, [*lecture["scenes"], lecture.get("unlisted")])


def _runs(lecture: Json) -> Iterator[Json]:
    for scene in _scenes(lecture):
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


def _to_version_3(lecture: Json) -> None:
    """Titles and captions are Markdown, and a term lists its factors."""
    for run in _runs(lecture):
        for model in (segment["model"] for segment in run["segments"]):
            model["terms_off"] = [
                [[j, power, -1] for j, power in enumerate(term) if power]
                for term in model.get("terms_off", ())
            ]
    for scene in _scenes(lecture):
        display = scene.setdefault("display", {})  # which stays as it was when it was saved
        display["hidden"] = [*display.get("hidden", ()), "band", "baseline"]
        scene["title"] = _escaped(scene.get("title", ""))
        scene["caption"] = _as_markdown(scene.get("caption", ""))


def _escaped(text: str) -> str:
    def escape(special: re.Match[str]) -> str:
        line_so_far = text[text.rfind("\n", 0, special.start()) + 1 : special.start()]
        is_mid_line = special[0] in ".)" and line_so_far and not line_so_far.isdigit()
        return special[0] if is_mid_line else "\\" + special[0]

    return _SPECIAL.sub(escape, text)


def _as_markdown(caption: str) -> str:
    def plain(text: str) -> str:
        unindented = re.sub(r"\n[ \t]+", "\n", text)
        return re.sub(r"(?<!\n)\n(?!\n)", "  \n", _escaped(unindented))  # a break was a break

    caption, parts, end = caption.strip(), [], 0
    for match in _OLD_MARKUP.finditer(caption):
        parts.append(plain(caption[end : match.start()]))
        end = match.end()
        if match["bold"]:
            parts.append(re.sub(r"\S(.*\S)?", lambda bold: f"**{plain(bold[0])}**", match["bold"]))
        elif match["display"]:
            parts.append(f"\n\n$${' '.join(match['display'].split())}$$\n\n")
        else:
            parts.append(match["inline"] or f"\n\n```{match['language']}\n{match['code']}\n```\n\n")
    return "".join([*parts, plain(caption[end:])]).strip()


def _to_version_4(lecture: Json) -> None:
    """It only adds fields, which an earlier lrviz would drop without a word."""


def _to_version_5(lecture: Json) -> None:
    """Images hold no metadata, and are not named by the folders of the computer that saved them."""
    images = (without_metadata(base64.b64decode(each)) for each in lecture.get("images", ()))
    lecture["images"] = [base64.b64encode(image).decode() for image in images]
    for scene in _scenes(lecture):
        for beat in (scene, *scene.get("beats", ())):
            for name in [name for name in beat.get("images", ()) if _ABSOLUTE.match(name)]:
                number = beat["images"].pop(name)
                beat["images"][f"image{number}"] = number
                for key in beat.keys() & {"title", "caption"}:
                    for spelling in (name, unquote(name)):
                        beat[key] = beat[key].replace(spelling, f"image{number}")


_STEPS: dict[int, Callable[[Json], None]] = {
    2: _to_version_2,
    3: _to_version_3,
    4: _to_version_4,
    5: _to_version_5,
}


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
