"""Rules for markdown-it: what may begin a line, beyond CommonMark.

Each rule looks at the line `first`, and returns whether it has read something from there. In
`silent` mode it only says whether it could, which ends the paragraph or list before that line.
"""

import re
from bisect import bisect_left

from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, code
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from lrviz.files.markdown.inline_rules import (
    COMMENTS,
    DIV_FENCE,
    ENVIRONMENT,
    INLINE_FORMULA,
    LONGEST_FORMULA,
    is_formula,
)
from lrviz.files.markdown.latex import end_of_group

_PAUSES = (". . .", r"\pause")
_STRUCTURE = re.compile(r"\n[ \t>]*(?:[:：]{3}|#{1,6} |```|\. \. \.)")
_MARKUP = re.compile(
    r"[:：]{3}|```|<!--|^\s*\$\$|\\(note|begin)\{|\{\.[a-z]|</?(aside|details|div|section|span)\b",
    re.MULTILINE,
)
_CLOSERS = {**COMMENTS, "$$": "$$", r"\[": r"\]"}
_OPENER = re.compile("|".join([*map(re.escape, _CLOSERS), ENVIRONMENT.pattern, r"\\note(?=\{)"]))
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_TABLE_ROW = re.compile(r"^[ \t>]*\|.*", re.MULTILINE)
_MASKED_BAR = "\0"  # markdown-it has taken any NUL out of the text already


def line_at(state: StateBlock, line: int) -> str:
    """Return a line without its indentation, or the marks of the quotations that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def push_lines(state: StateBlock, kind: str, first: int, end: int, info: str = "") -> Token:
    """Read the lines from `first` up to `end` as one token."""
    token = state.push(kind, "", 0)
    token.map = [first, end]
    token.info = info
    state.line = end
    return token


def push_paragraph(state: StateBlock, first: int, end: int, text: str) -> None:
    """Read the lines from `first` up to `end` as a paragraph with this text."""
    state.push("paragraph_open", "p", 1).map = [first, end]
    inline = push_lines(state, "inline", first, end)
    inline.content = text
    inline.children = []
    state.push("paragraph_close", "p", -1)


def div_fence(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a line of `:::`, however far it is indented. The tree pairs it with another."""
    fence = DIV_FENCE.fullmatch(line_at(state, first))
    if fence and not silent:
        push_lines(state, "div_fence", first, first + 1, fence["info"])
    return fence is not None


def pause(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    is_pause = line_at(state, first) in _PAUSES and not state.is_code_block(first)
    if is_pause and not silent:
        push_lines(state, "pause", first, first + 1)
    return is_pause


def indented_code(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read indented lines as code; but as Markdown if they hold markup, which may be private."""
    if not state.is_code_block(first):
        return False
    outside = (line for line in range(first, end) if not state.isEmpty(line))
    last = next((line for line in outside if not state.is_code_block(line)), end)
    if not _MARKUP.search(state.getLines(first, last, 0, False)):
        return code(state, first, last, silent)
    indent = state.blkIndent
    state.blkIndent = state.sCount[first]
    state.level += 1  # so that markdown-it's limit on nesting holds
    state.md.block.tokenize(state, first, last)
    state.level -= 1
    state.blkIndent = indent
    return True


def enclosed_lines(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a comment or a formula as one paragraph, though its lines may look like a list."""
    line = line_at(state, first)
    opening = _OPENER.match(line)
    if opening is None or state.is_code_block(first):
        return False
    start = state.bMarks[first] + state.tShift[first] + opening.end()
    if opening[0] == r"\note":
        closer = "}"
        found = end_of_group(state.src, start)
        last = None if found is None else bisect_left(state.eMarks, found)
    else:
        closer = _CLOSERS.get(opening[0]) or rf"\end{{{opening['name']}}}"
        last = _line_of_closer(state, closer, start, may_have_gaps=True)
    if last is None:
        return False
    if last == first and state.parentType == "paragraph" and silent and closer == "-->":
        return False  # the paragraph goes on past a short comment
    if last == first and not line.endswith(closer):
        return False  # it only begins a paragraph
    if not silent:
        text = state.getLines(first, last + 1, state.blkIndent, False).strip()
        push_paragraph(state, first, last + 1, text)
    return True


def going_on_to_closers(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """Return a rule for paragraphs or headings that goes on until a comment or formula ends."""

    def extended(state: StateBlock, first: int, end: int, silent: bool) -> bool:
        if not rule(state, first, end, silent):
            return False
        if not silent:
            _take_in_closers(state, state.tokens[-2])
        return True

    return extended


def _take_in_closers(state: StateBlock, inline: Token) -> None:
    unchecked = inline.content
    while closer := _awaited_closer(state, unchecked):
        last = _line_of_closer(state, closer, state.eMarks[state.line - 1], may_have_gaps=False)
        if last is None:
            return
        more = state.getLines(state.line, last + 1, state.blkIndent, False)
        inline.content += "\n" + more
        state.line = last + 1
        unchecked = more.partition(closer)[2]


def _awaited_closer(state: StateBlock, text: str) -> str | None:
    if not any(opener in text for opener in (*COMMENTS, "$$", r"\begin")):
        return None
    tokens = state.md.inline.parse(text, state.md, state.env, [])
    return next((token.info for token in tokens if token.type == "unclosed"), None)


def _line_of_closer(state: StateBlock, closer: str, start: int, may_have_gaps: bool) -> int | None:
    """Return the line that closes what is open at the position `start`, if there is one."""
    if closer in COMMENTS.values():
        found = state.src.find(closer, start)
        # All that follows a comment with no end is the comment's.
        return bisect_left(state.eMarks, len(state.src) - 1 if found < 0 else found)
    found = state.src.find(closer, start, start + LONGEST_FORMULA)
    if found < 0 or _STRUCTURE.search(state.src, start, found):
        return None
    if not may_have_gaps and _BLANK_LINE.search(state.src, start, found):
        return None
    return bisect_left(state.eMarks, found)


def mask_bars(state: StateCore) -> None:
    """Hide the bar of `$P(y|x)$` from the rule for tables, to which it would end a cell."""

    def masked(formula: re.Match[str]) -> str:
        return re.sub(r"(?<!\\)\|", _MASKED_BAR, formula[0]) if is_formula(formula) else formula[0]

    state.src = _TABLE_ROW.sub(lambda row: INLINE_FORMULA.sub(masked, row[0]), state.src)


def unmask_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_MASKED_BAR, "|")
