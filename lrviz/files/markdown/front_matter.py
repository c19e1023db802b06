"""What lrviz takes from the YAML at the top of a lecture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from lrviz.core.words import tr
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.latex import split_definitions, without_comments
from lrviz.files.markdown.node import Node

_FORMATS_THAT_HIDE_CODE = ("revealjs", "beamer", "pptx")
_PLACES_OF_OPTIONS = ("execute", "knitr", "opts_chunk")

Yaml = dict[str, Any]


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""  # as Markdown
    is_incremental: bool = False
    shows_code: bool = True  # that of a cell with no option of its own
    macros: str = ""


def _loaded(text: str) -> Yaml:
    """Return a YAML mapping with every value as text, so that no tag such as `!r` is acted on."""
    reader = YAML(typ="base", pure=True)
    reader.allow_duplicate_keys = True
    mapping = reader.load(text)
    if not isinstance(mapping, dict):
        raise YAMLError
    return mapping


def is_true(value: object) -> bool:
    return isinstance(value, str) and value.lower() in ("true", "yes", "t", "fenced")


def front_matter_of(root: Node, findings: Findings) -> FrontMatter:
    if not root.children or root.children[0].kind != "front_matter":
        return FrontMatter()
    node = root.children[0]
    if not node.token.content:
        return FrontMatter(title=node.token.info)
    try:
        top = _loaded(node.token.content)
    except (YAMLError, TypeError, RecursionError) as error:
        return _unreadable(node, error, findings)
    formats = _formats(top)
    if any("xaringan" in name for name in formats):
        reason = tr("xaringan's Markdown is not supported. Write notes between ::: notes and :::.")
        findings.mistake(node.line, reason)
    places = [
        *_with_options(top),
        *(each for own in formats.values() for each in _with_options(own)),
    ]
    stated = [place[key] for place in places for key in ("echo", "include") if key in place]
    is_deck = any(name.endswith(_FORMATS_THAT_HIDE_CODE) for name in _formats(top, "format"))
    is_echoed = any("echo" in place for place in places) or not is_deck
    headers = (_text(place.get("header-includes")) for place in places)
    return FrontMatter(
        title=_text(top.get("title")),
        is_incremental=any(is_true(place.get("incremental")) for place in places),
        shows_code=is_echoed and all(map(is_true, stated)),
        macros=split_definitions(without_comments("\n".join(headers)))[0],
    )


def _unreadable(node: Node, error: Exception, findings: Findings) -> FrontMatter:
    """Keep the title, since `title: Week 5: odds` is plain to a reader though it is not YAML."""
    mark = getattr(error, "problem_mark", None)
    findings.remark(
        node.line + 1 + (mark.line if mark else 0),
        tr("This is not YAML, so only the title is read. Put quotes round words with a colon."),
    )
    pairs = (line.partition(":") for line in node.token.content.split("\n"))
    title = next((value for key, _, value in pairs if key.rstrip() == "title"), "")
    return FrontMatter(title=title.strip(" \t\"'"), shows_code=False)


def _formats(top: Yaml, *keys: str) -> Yaml:
    """Return the options of each output format, which Quarto and R Markdown list under a key."""
    formats: Yaml = {}
    for named in (top.get(key) for key in keys or ("format", "output")):
        formats |= named if isinstance(named, dict) else dict.fromkeys(_text(named).split())
    return formats


def _with_options(place: object, depth: int = 2) -> Iterator[Yaml]:
    if isinstance(place, dict):
        yield place
        for key in _PLACES_OF_OPTIONS if depth else ():
            yield from _with_options(place.get(key), depth - 1)


def _text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    return "\n".join(item for item in items if isinstance(item, str))
