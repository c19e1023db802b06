"""Rules for markdown-it: what may stand within a paragraph, beyond CommonMark.

Each rule looks at the parser's position, and returns whether it has read something there. In
`silent` mode it moves on, but makes no tokens.
"""

import re
from typing import Any

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lrviz.core.explain.figures import FIGURE
from lrviz.files.markdown.attributes import IN_BRACES, Attributes, attributes_in
from lrviz.files.markdown.latex import without_comments

DIV_FENCE = re.compile(r"[:：]{3,}+(?P<info>[^\n]*)")
# These environments only lay out the words in them, so are read as a command at each end.
_LAYOUTS = r"center|flush\w+|quote|\w*block|frame|columns?|minipage|figure|itemize|enumerate|small"
ENVIRONMENT = re.compile(rf"\\begin\{{(?!(?:{_LAYOUTS})\}})(?P<name>[A-Za-z]{{1,30}}\*?)\}}")
COMMENTS = {"<!--": "-->", "\\iffalse": "\\fi", "{% comment %}": "{% endcomment %}"}
LONGEST_FORMULA = 3000

_MATHS_ENVIRONMENT = re.compile(
    r"((sub)?equations?|displaymath|eqnarray|multline|(fl)?align(ed)?(at)?|gather(ed)?|split|d?cases"
    r"|array|[pbvBV]?matrix)\*?"
)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\}){0,300}+\}"
_PART = rf"(?>\\(?:text[a-z]*|mbox) ?{_GROUP}|\\.|[^$\\])"  # its words may hold a formula too
_BRACKETS = rf"(?:\\[^\]]|[^\\]){{1,{LONGEST_FORMULA}}}+"
_DISPLAY = re.compile(
    rf"\$\$(?P<dollars>(?>\\.|[^$\\]|\$(?!\$)){{1,{LONGEST_FORMULA}}}+)\$\$"
    # Amid words, \[1\] is only a pair of brackets.
    rf"|(?:^\\\[(?={_BRACKETS}\\\] *(?:$|\{{))|\\\[(?=[^][\n]{{0,200}}(?:[=^]|\\[a-z])))"
    rf"(?P<brackets>{_BRACKETS})\\\]",
    re.DOTALL | re.MULTILINE,
)
INLINE_FORMULA = re.compile(
    rf"\$(?P<dollars>{_PART}{{1,600}}+)\$(?!\d)|\\\((?P<brackets>[^$]{{1,600}}?)\\\)", re.DOTALL
)
_NAME = re.compile(r"(?!(?:and|per|for|not|the)$)[A-Za-z]+")
_LINE_COMMENT = re.compile(
    r"^(?:\[(?://|comment)\]: (?:#|<>).*|%%(?s:.{0,2000}?)%% *$)", re.MULTILINE
)
_WORD = re.compile(r"[A-Za-z]{3,}|[\u3000-\u9fff，；：]")
_FOOTNOTE = re.compile(r"\[\^(?P<label>[^\s\]]{1,60})\]")
# CommonMark would not close **注意：**这里, with punctuation before the stars and a letter after.
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*\n<\[`$]{0,600}[^\s*\\<\[`$])\*\*(?!\*)")
_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9]*+)(?P<attributes>(?:\s+(?:"
    r"""[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[“”][^“”]*[“”]|[^\s"'<>]+)"""
    r"|hidden|open|markdown|controls|allowfullscreen|data-[\w-]+))*+)\s*/?>"
)


def push_leaf(state: StateInline, kind: str, end: int, silent: bool, **fields: Any) -> bool:
    """Read up to `end` as one token with these fields. Its `markup` is the text that was read."""
    if not silent:
        token = state.push(kind, "", 0)
        token.markup = state.src[state.pos : end]
        for name, value in fields.items():
            setattr(token, name, value)
    state.pos = end
    return True


def push_around(
    state: StateInline, inside: tuple[int, int], end: int, silent: bool, opening: Token
) -> bool:
    """Read up to `end` as a token like `opening`, round the Markdown between two positions."""
    if not silent:
        limit = state.posMax
        state.pos, state.posMax = inside
        token = state.push(f"{opening.type}_open", opening.tag, 1)
        token.attrs = opening.attrs
        token.markup = opening.markup
        state.md.inline.tokenize(state)
        state.push(f"{opening.type}_close", opening.tag, -1)
        state.posMax = limit
    state.pos = end
    return True


def span_token(attributes: Attributes) -> Token:
    return Token("span", "span", 1, attrs={**attributes})


def comment(state: StateInline, silent: bool) -> bool:
    if line := _LINE_COMMENT.match(state.src, state.pos, state.posMax):
        return push_leaf(state, "comment", line.end(), silent)
    for opener, closer in COMMENTS.items():
        if state.src.startswith(opener, state.pos, state.posMax):
            end = state.src.find(closer, state.pos + 2, state.posMax)
            if end < 0:
                return push_leaf(
                    state, "unclosed", state.posMax, silent, content=opener, info=closer
                )
            return push_leaf(state, "comment", end + len(closer), silent)
    return False


def display_formula(state: StateInline, silent: bool) -> bool:
    """Read `$$…$$`, or `\\[…\\]` on lines of its own."""
    if match := _DISPLAY.match(state.src, state.pos, state.posMax):
        return _push_formula(state, match["dollars"] or match["brackets"], match.end(), silent)
    if state.src.startswith("$$", state.pos, state.posMax):
        return push_leaf(state, "unclosed", state.pos + 2, silent, content="$$", info="$$")
    return False


def environment(state: StateInline, silent: bool) -> bool:
    """Read `\\begin{…}…\\end{…}`, which is a formula if it is one of mathematics."""
    opening = ENVIRONMENT.match(state.src, state.pos, state.posMax)
    if opening is None:
        return False
    closer = rf"\end{{{opening['name']}}}"
    found = state.src.find(closer, opening.end(), min(state.posMax, state.pos + LONGEST_FORMULA))
    if found < 0:
        return push_leaf(state, "unclosed", opening.end(), silent, content=opening[0], info=closer)
    end = found + len(closer)
    if _MATHS_ENVIRONMENT.fullmatch(opening["name"]):
        return _push_formula(state, state.src[state.pos : end], end, silent)
    return push_leaf(state, "environment", end, silent, content=opening[0])


def inline_formula(state: StateInline, silent: bool) -> bool:
    match = INLINE_FORMULA.match(state.src, state.pos, state.posMax)
    if match is None or not is_formula(match):
        return False
    latex = match["dollars"] or match["brackets"]
    return _push_formula(state, latex, match.end(), silent, kind="inline")


def is_formula(match: re.Match[str]) -> bool:
    """Tell `$x$` and `$ x $`, which are formulas, from `$5 or $ 10`, which is two prices."""
    inside = match["dollars"]
    if inside is None or inside == inside.strip():
        return True
    inside = inside.strip()
    before = match.string[max(match.start() - 2, 0) : match.start()]
    after = match.string[match.end() : match.end() + 2]
    if not inside or (inside.strip("|") != inside and inside.count("|") % 2):
        return False
    if "\\" in inside and not re.match(r"[A-Za-z\\]", after):
        return True
    if re.search(r"\d ?$", before) or re.match(r" ?\d|[A-Za-z\\]", after):
        return False
    has_signs = re.search(r"[\^_=+]|\w\(", inside) and not inside[0].isdigit()
    return bool(has_signs or _NAME.fullmatch(inside)) or not _WORD.search(inside)


def _push_formula(
    state: StateInline, latex: str, end: int, silent: bool, kind: str = "display"
) -> bool:
    latex = without_comments(latex)
    if "<!--" in latex:  # the closing sign is inside a comment
        return False
    latex = re.sub(r"(?<!\\)((?:\\\\)*)\\\s+$", r"\1\\ {}", latex).strip()  # a last "\ " stays one
    return push_leaf(state, "formula", end, silent, content=latex, info=kind)


def figure(state: StateInline, silent: bool) -> bool:
    match = FIGURE.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    return push_leaf(state, "figure", match.end(), silent, content=match[0], info=match["name"])


def footnote(state: StateInline, silent: bool) -> bool:
    match = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    return push_leaf(state, "footnote_mark", match.end(), silent, info=match["label"])


def end_of_brackets(state: StateInline, start: int) -> int:
    """Return the position of the `]` that closes a `[` at `start`, or -1 if there is none."""
    if not state.src.startswith("[", start, state.posMax):
        return -1
    end: int = state.md.helpers.parseLinkLabel(state, start)
    return end


def span(state: StateInline, silent: bool) -> bool:
    """Read `[words]{.class}`."""
    end = end_of_brackets(state, state.pos)
    braces = IN_BRACES.match(state.src, end + 1, state.posMax) if end >= 0 else None
    if braces is None:
        return False
    opening = span_token(attributes_in(braces[0]))
    return push_around(state, (state.pos + 1, end), braces.end(), silent, opening)


def attributes(state: StateInline, silent: bool) -> bool:
    """Read `{.class}`. The tree gives it to the image, formula or heading that it follows."""
    braces = IN_BRACES.match(state.src, state.pos, state.posMax)
    if braces is None:
        return False
    return push_leaf(state, "attributes", braces.end(), silent, attrs=attributes_in(braces[0]))


def bold(state: StateInline, silent: bool) -> bool:
    match = _BOLD.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    opening = Token("strong", "strong", 1, markup="**")
    return push_around(state, match.span(1), match.end(), silent, opening)


def html_tag(state: StateInline, silent: bool) -> bool:
    """Read one tag. Its attributes must have values, so that `a<b and c>d` stays text."""
    tag = _TAG.match(state.src, state.pos, state.posMax)
    if tag is None:
        return False
    kind = "end_tag" if tag["slash"] else "start_tag"
    found = attributes_in(tag["attributes"])
    return push_leaf(state, kind, tag.end(), silent, info=tag["name"].lower(), attrs=found)


def div_fence(state: StateInline, silent: bool) -> bool:
    """Read a `:::` that has become part of a paragraph, as one that is indented far does."""
    fence = DIV_FENCE.match(state.src, state.pos, state.posMax)
    before = state.src[state.pos - 1 : state.pos]
    if fence is None or (before.strip() and fence["info"].strip()):  # as in R's stats:::fit
        return False
    return push_leaf(state, "div_fence", fence.end(), silent, info=fence["info"])
