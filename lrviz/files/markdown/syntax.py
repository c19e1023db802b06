"""The Markdown of captions: CommonMark, with tables, formulas, coloured spans and live figures."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin

FIGURE = re.compile(r"\{\{ *([A-Za-z][\w-]{0,30}) *\}\}")

# As in Pandoc, a lone $ opens a formula only if no space follows it, and closes one only if no
# space comes before it and no digit after. So "$5 or $10" is text.
_PART = r"(?>\\text\{[^{}]{0,200}\}|[^$])"  # words in a formula may hold a formula of their own
_FORMULA = re.compile(
    rf"\$\$(?P<display>{_PART}{{1,3000}})\$\$"
    rf"|\$(?!\s)(?P<inline>{_PART}{{1,600}})(?<!\s)\$(?!\d)"
    # As notebooks allow: with spaces inside, if it cannot be two prices; and in LaTeX's brackets.
    r"|\$ (?=[^\d$]|[^$]*\\)(?P<spaced>[^$]{0,600}[\\^_=+][^$]{0,600}) \$"
    r"|\\\((?P<bracketed>[^$]{1,600}?)\\\)"
)
_FOOTNOTE = re.compile(r"\[\^(\d{1,3})\]:?")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# CommonMark would not close **注意：**这里, with punctuation before the stars and a letter after.
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*\n]{0,600}[^\s*\\])\*\*(?!\*)")
_DISPLAY = re.compile(
    rf"\$\$(?P<display>{_PART}{{1,3000}})\$\$"
    r"|\\\[(?P<bracketed>.{1,3000})(?<!\\)\\\]"
    rf"|\\begin\{{(?P<kind>equation|align|gather)\*?\}}{_PART}{{1,3000}}\\end\{{(?P=kind)\*?\}}",
    re.DOTALL,
)
_MOST_FORMULA_LINES = 60


@cache
def parser() -> MarkdownIt:
    """Raw HTML is text to it."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    markdown.use(attrs_plugin, spans=True)
    markdown.inline.ruler.before("escape", "formula", _formula)
    markdown.inline.ruler.before("escape", "figure", _figure)
    markdown.inline.ruler.before("link", "footnote", _footnote)
    markdown.core.ruler.after("normalize", "bars", _keep_bars_in_formulas)
    markdown.core.ruler.after("normalize", "widths", _quote_widths)
    markdown.block.ruler.at("reference", _reference)
    markdown.inline.ruler.before("emphasis", "bold", _bold)
    markdown.block.ruler.before("table", "formula", _formula_block, {"alt": ["paragraph", "list"]})
    return markdown


@lru_cache(maxsize=256)
def parsed(text: str, one_line: bool = False) -> list[Token]:
    return parser().parseInline(text) if one_line else parser().parse(text)


def leaves(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else [token]


def plain_text(text: str, one_line: bool = False) -> str:
    """Without its markup, for a list or a screen reader."""
    ends = {"softbreak": " ", "hardbreak": "\n", "paragraph_close": "\n", "heading_close": "\n"}
    return "".join(
        ends.get(leaf.type, leaf.content) for leaf in leaves(parsed(text, one_line))
    ).strip()


def _formula(state: StateInline, silent: bool) -> bool:
    match = _FORMULA.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("formula", "", 0)
        token.content = next(filter(None, match.groups()))
        token.markup = "$$" if match["display"] else "$"
    return _passed(state, match)


def _figure(state: StateInline, silent: bool) -> bool:
    match = FIGURE.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("figure", "", 0)
        token.content, token.info = match[0], match[1]
    return _passed(state, match)


def _footnote(state: StateInline, silent: bool) -> bool:
    match = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    if match and not silent:
        state.pending += match[1].translate(_RAISED)
    return _passed(state, match)


def _reference(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A footnote looks like a link's address, and would vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[first] + state.tShift[first])
    return not is_footnote and reference(state, first, end, silent)


def _keep_bars_in_formulas(state: StateCore) -> None:
    """In a table's row, the bar of $P(y|x)$ would end the cell."""

    def spelt_out(formula: re.Match[str]) -> str:
        return re.sub(r"(?<!\\)\|", r"\\vert{}", formula[0])

    state.src = re.sub(r"(?m)^\|.*\|$", lambda row: _FORMULA.sub(spelt_out, row[0]), state.src)


def _quote_widths(state: StateCore) -> None:
    """Pandoc takes {width=50%}, but the plugin for attributes reads a bare % as a comment."""
    state.src = re.sub(r"(\)\{[^{}\n]{0,80}\bwidth=)(\d{1,3}%)", r'\1"\2"', state.src)


def _bold(state: StateInline, silent: bool) -> bool:
    match = _BOLD.match(state.src, state.pos, state.posMax)
    if match and not silent:
        end = state.posMax
        state.pos, state.posMax = match.span(1)
        state.push("strong_open", "strong", 1)
        state.md.inline.tokenize(state)
        state.push("strong_close", "strong", -1)
        state.posMax = end
    return _passed(state, match)


def _passed(state: StateInline, match: re.Match[str] | None) -> bool:
    if match:
        state.pos = match.end()
    return match is not None


def _formula_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A displayed formula, whose own lines may look like a list or a heading."""
    lines: list[str] = []
    for line in range(first, min(end, first + _MOST_FORMULA_LINES)):
        lines.append(
            state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
        )
        if not (lines[0].startswith(("$$", r"\[", r"\begin")) and lines[-1]):
            return False
        if match := _DISPLAY.fullmatch("\n".join(lines)):
            if not silent:
                token = state.push("formula", "", 0)
                token.content = match["display"] or match["bracketed"] or match[0]
                token.markup, token.block = "$$", True
                token.map, state.line = [first, line + 1], line + 1
            return True
    return False
