"""Pandoc's attributes, as in `{#name .class key="value"}`, and those of an HTML tag.

The parser in mdit-py-plugins reads Djot's, which refuses `width=50%` and `key='value'`.
"""

import re

Attributes = dict[str, str]  # the classes are under "class", with spaces between them

_VALUE = r""""[^"]{0,2000}"|'[^']{0,2000}'|[“”][^“”]{0,2000}[“”]|[^\s"'{}<>]{0,2000}+"""
_ONE = re.compile(
    r"\.(?P<class>[^\W\d][\w:-]*+)"
    r"|\#(?P<id>[^\W\d][\w:.-]*+)"
    rf"|(?P<key>[A-Za-z][\w:.-]*+) ?= ?(?P<value>{_VALUE})"
    r"|=(?P<format>\w++)"
    r"|(?P<word>[^\W\d][\w-]*+)"
)
_ONE_UNNAMED = re.sub(r"\?P<\w+>", "?:", _ONE.pattern)

# Braces that are only mathematics in prose, such as {x, y} or {.5, .7}, do not match.
IN_BRACES = re.compile(
    r"\{:? *(?:-|(?=[-.#=]|[A-Za-z][\w:.-]* ?=)(?:-\s+)?"
    rf"(?:(?:{_ONE_UNNAMED})[\s,]*+){{1,40}}+)\}}"
)


def attributes_in(text: str) -> Attributes:
    """Return the attributes in this text. A bare word is taken for a class that lacks its dot."""
    attributes: Attributes = {}
    classes = []
    for match in _ONE.finditer(text):
        if match["key"]:
            attributes[match["key"].lower()] = match["value"].strip("\"'“”")
        elif match["id"]:
            attributes["id"] = match["id"]
        elif match["format"]:
            attributes["raw-format"] = match["format"]
        else:
            classes.append(match["class"] or match["word"])
    if classes:
        attributes["class"] = " ".join([*attributes.get("class", "").split(), *classes])
    return attributes
