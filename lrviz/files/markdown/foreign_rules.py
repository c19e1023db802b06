"""Rules for markdown-it: the markup of Quarto, Pandoc and LaTeX that only a file may have.

What lrviz cannot show becomes an "unsupported" token, whose content names it for a remark.
"""

import re
from html.entities import html5

from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lrviz.core.words import later, tr
from lrviz.files.markdown.block_rules import line_at, push_lines, push_paragraph
from lrviz.files.markdown.inline_rules import end_of_brackets, push_around, push_leaf, span_token
from lrviz.files.markdown.latex import end_of_definition, end_of_group, without_comments

_COMMAND = re.compile(r"(?<![A-Za-z0-9:.])\\(?P<name>[A-Za-z]{2,30})\*?|\\(?P<any>[a-z]+)(?=[{<])")
_OPTIONS = re.compile(r"(?:<[\d+,-]*>|\[[^][\n]{0,200}\](?=\{))*")
_STYLES = {"textbf": "bold", "alert": "bold", "emph": "italic", "textit": "italic", "note": "notes"}
_LAYOUT = re.compile(
    r"(new|clear)page|(page|line)break|newline|[vh](space|fill)|(small|med|big)skip|noindent|q?quad"
    r"|centering|tiny|small|(script|footnote|normal)size|[Ll]arge|LARGE|[Hh]uge|set\w+|label|input"
    r"|usepackage|includegraphics|tableofcontents|maketitle|pause|begin|end|bf|it|rm|em|cite\w?|(eq)?ref"
)
_TITLED = re.compile(r"\\begin\{(frame|\w*block)\}\{")
_SIGNS = {"item": "•", "ldots": "…", "dots": "…"}
_SHORTCODE = re.compile(
    r"(?P<opener>\{\{<|\{%) *(?P<name>[\w-]*).{0,500}?(?P<closer>>\}\}|%\})|\[(?i:toc)\](?!\()",
    re.DOTALL,
)
_LOOSE_IMAGE = re.compile(
    r'!\[[^][]{0,200}\]\((?=[^()]* )(?P<name>[^()<>\n"]{1,300}?)(?: +=\d*x\d*)?\)'
    r"|!\[\[(?P<wiki>[^][|]{1,300})(?:\|\w*)?\]\]"
)
_CITATION = re.compile(r"\[(?P<inside>(?:[^][\n@]{0,60}[ ;])?-?@[\w:-]+[^][]{0,300})\](?![({])")
_REFERENCE = re.compile(r"(?<![A-Za-z0-9])@(?P<kind>[Ff]ig|[Tt]bl|[Ee]q|[Ss]ec)-[A-Za-z0-9_-]+")
_REFERRED = {
    "fig": later("the figure"),
    "tbl": later("the table"),
    "eq": later("the equation"),
    "sec": later("that section"),
}
_STYLED = re.compile(
    r"\^(?P<sup>[\w−-]{1,12})\^(?![A-Za-z0-9({])|(?<=[^\W\d])~(?P<sub>[A-Za-z0-9]{1,12})~(?!~)"
    r"|(?<![A-Za-z0-9=])==(?P<bold>[^\s=<\[](?:[^=\n<\[]{0,200}[^\s=<\[])?)=="
)
_RULED_LINE = re.compile(r"(\+[-=:]{2,})+\+|-{2,}( +-{2,})+")
_GAP = re.compile(r" +\| +| {2,}")
_FIRST_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[\w\"'-]+ *[:：]")


def latex_command(state: StateInline, silent: bool) -> bool:
    """Read LaTeX outside a formula. The words in a command's last braces are kept."""
    if end := end_of_definition(state.src, state.pos):
        latex = without_comments(state.src[state.pos : end])
        return push_leaf(state, "formula", end, silent, content=latex, info="inline")
    if state.src.startswith("\\ ", state.pos):
        return _push_text(state, "\xa0", state.pos + 2, silent)
    command = _COMMAND.match(state.src, state.pos, state.posMax)
    if command is None:
        return False
    name = command["name"] or command["any"]
    options = _OPTIONS.match(state.src, command.end())
    end = options.end() if options else command.end()
    inside = None
    while (group_end := end_of_group(state.src, end)) and group_end <= state.posMax:
        inside = (end + 1, group_end - 1)
        end = group_end
    if inside and name in _STYLES:
        return push_around(state, inside, end, silent, span_token({"class": _STYLES[name]}))
    if name == "note":
        return push_leaf(state, "unclosed", end, silent, content="\\note{", info="}")
    _name_as_unsupported(state, f"\\{name}", silent)
    is_titled = _TITLED.match(state.src, state.pos)
    if _LAYOUT.fullmatch(name) and not is_titled:
        return push_leaf(state, "comment", end, silent)
    if inside:
        opening = span_token({"class": "bold" if is_titled else name})
        return push_around(state, inside, end, silent, opening)
    if name == "item":
        push_leaf(state, "hardbreak", state.pos, silent)
    letter = html5.get(f"{name};", "")  # HTML has LaTeX's names for the Greek letters
    return _push_text(state, _SIGNS.get(name, letter if letter.isalpha() else name), end, silent)


def shortcode(state: StateInline, silent: bool) -> bool:
    match = _SHORTCODE.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    name = " ".join(match.groups()) if match["opener"] else match[0]
    return push_leaf(state, "unsupported", match.end(), silent, content=name)


def citation(state: StateInline, silent: bool) -> bool:
    """Read `[@key, p. 3]` or `@fig-name`, for which lrviz has no bibliography and no numbers."""
    if reference := _REFERENCE.match(state.src, state.pos, state.posMax):
        _name_as_unsupported(state, f"@{reference['kind'].lower()}-…", silent)
        words = tr(_REFERRED[reference["kind"].lower()])
        return _push_text(state, words, reference.end(), silent)
    if cited := _CITATION.match(state.src, state.pos, state.posMax):
        if not silent:
            state.pending = state.pending.rstrip(" ")
        _name_as_unsupported(state, "[@…]", silent)
        return push_leaf(state, "comment", cited.end(), silent)
    return False


def styled_words(state: StateInline, silent: bool) -> bool:
    """Read `x^2^`, `H~2~O` or `==words==`."""
    match = _STYLED.match(state.src, state.pos, state.posMax)
    if match is None or match.lastgroup is None:
        return False
    opening = span_token({"class": match.lastgroup})
    return push_around(state, match.span(match.lastgroup), match.end(), silent, opening)


def loose_image(state: StateInline, silent: bool) -> bool:
    """Read an image as note-taking editors write one: `![](a b.png =400x)` or `![[a.png]]`."""
    match = _LOOSE_IMAGE.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    address = {"src": (match["name"] or match["wiki"]).strip()}
    return push_leaf(state, "image", match.end(), silent, attrs=address, info="foreign")


def inline_footnote(state: StateInline, silent: bool) -> bool:
    """Read `^[a footnote that is written in place]`."""
    end = end_of_brackets(state, state.pos + 1) if state.src[state.pos] == "^" else -1
    if end < 0:
        return False
    return push_around(state, (state.pos + 2, end), end + 1, silent, Token("inline_note", "", 1))


def _name_as_unsupported(state: StateInline, name: str, silent: bool) -> None:
    push_leaf(state, "unsupported", state.pos, silent, content=name)


def _push_text(state: StateInline, text: str, end: int, silent: bool) -> bool:
    if not silent:
        state.pending += text
    state.pos = end
    return True


def front_matter(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read the YAML that opens a file. Rules with only a heading between them are no such thing."""
    if state.tokens or line_at(state, first) != "---" or state.isEmpty(first + 1):
        return False
    closers = (line for line in range(first + 1, end) if line_at(state, line) in ("---", "..."))
    last = next((line for line in closers if state.sCount[line] == 0), None)
    if last is None or not _FIRST_KEY.match(text := state.getLines(first + 1, last, 0, True)):
        return False
    push_lines(state, "front_matter", first, last + 1).content = text
    return True


def title_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read Pandoc's `% Title`, and the lines for the author and the date under it."""
    if state.tokens or not line_at(state, first).startswith("% "):
        return False
    last = next((line for line in range(first, end) if line_at(state, line)[:1] != "%"), end)
    push_lines(state, "front_matter", first, last, info=line_at(state, first)[2:])
    return True


def definition(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read `: words`, which define the term above or name a table, as a paragraph."""
    if not line_at(state, first).startswith(": ") or state.is_code_block(first):
        return False
    if not silent:
        paragraph(state, first, end, silent)
        inline = state.tokens[-2]
        inline.content = inline.content.removeprefix(":").lstrip()
    return True


def ruled_table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read one of Pandoc's tables that are drawn with dashes, as a line of words for each row."""
    top = [line_at(state, line) for line in range(first, min(first + 2, end))]
    ruled = next(filter(_RULED_LINE.fullmatch, top), None)
    if ruled is None or state.is_code_block(first):
        return False
    stops = (line for line in range(first, end) if line_at(state, line)[:3] in ("", ":::"))
    last = next(stops, end)
    lines = (line_at(state, line) for line in range(first, last))
    rows = (line.strip("| ") for line in lines if not _RULED_LINE.fullmatch(line))
    push_lines(state, "unsupported", first, last).content = "+---+" if "+" in ruled else "--- ---"
    push_paragraph(state, first, last, "  \n".join(_GAP.sub("\u2003", row) for row in rows))
    return True
