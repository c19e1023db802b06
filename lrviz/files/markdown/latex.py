"""The little that must be known of LaTeX before it is set: its groups, comments and macros."""

import re
from typing import NamedTuple

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LONGEST_GROUP = 3000
# A % straight after a number is a percentage, which TeX would silently take for a comment.
_COMMENT = re.compile(r"<!--.*?-->|(?P<kept>\\.|(?<![\^_])\d%)|%[^\n]*", re.DOTALL)
_COMMAND = r"\\(?:[A-Za-z]+|.)"
_DEFINITION = re.compile(
    rf"\\(?:(?:(?:re)?new|provide)command|DeclareMathOperator)\*?\s*(?:{_COMMAND}|\{{\s*{_COMMAND}\s*\}})"
    r"(?:\s*\[[^][]*\]){0,2}\s*(?=\{)"
    rf"|\\def\s*{_COMMAND}[^{{}}\n]{{0,40}}(?=\{{)"
    r"|(?P<environment>\\(?:re)?newenvironment\s*\{\w+\*?\})(?:\s*\[[^][]*\]){0,2}\s*(?=\{)"
    rf"|(?P<pair>\\DeclarePairedDelimiter\s*(?:{_COMMAND}|\{{{_COMMAND}\}}))\s*(?=\{{)"
    rf"|(?P<alias>\\let\s*{_COMMAND}\s*=?\s*{_COMMAND})"
)


class Tex(NamedTuple):
    """All that the setting of one formula depends on."""

    latex: str
    is_inline: bool = False
    macros: str = ""  # a definition on each line


def end_of_group(text: str, start: int) -> int | None:
    """Return the position after the group in braces that begins at `start`, if one does."""
    if not text.startswith("{", start):
        return None
    depth = 0
    for brace in _BRACE.finditer(text, start, start + _LONGEST_GROUP):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return None


def end_of_definition(text: str, start: int) -> int | None:
    """Return the position after the definition of a macro that begins at `start`, if one does."""
    head = _DEFINITION.match(text, start)
    if head is None:
        return None
    if head["alias"]:
        return head.end()
    end = end_of_group(text, head.end())
    has_two_groups = head["environment"] or head["pair"]
    return end_of_group(text, end) if end and has_two_groups else end


def split_definitions(latex: str) -> tuple[str, str]:
    """Return the definitions of macros in a formula, and then the rest of it."""
    definitions = ""
    rest = ""
    position = 0
    for head in _DEFINITION.finditer(latex):
        if head.start() >= position and (end := end_of_definition(latex, head.start())):
            rest += latex[position : head.start()]
            definitions += latex[head.start() : end].replace("\n", " ") + "\n"
            position = end
    return definitions, rest + latex[position:]


def without_comments(latex: str) -> str:
    """Return a formula without its comments, which would reach a handout's text for the blind."""
    return _COMMENT.sub(lambda match: match["kept"] or "", latex)
