"""Writing a simplified tree as the Markdown of a caption. Text is written as it was typed."""

import re
from itertools import pairwise
from textwrap import indent

from lrviz.files.markdown.node import Node, in_paragraphs

_ALIGNMENTS = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}
_BREAKS = re.compile(r"(?<! ) *+\n[ \t\n]*")
_WIDTH = re.compile(r"\d{1,3}%")


def markdown_of(nodes: list[Node], gap: str = "\n\n") -> str:
    return gap.join(filter(None, map(_block, in_paragraphs(nodes))))


def line_of(words: list[Node]) -> str:
    """Return the Markdown of words that must stay on one line, as in a title or a table."""
    return " ".join(line.strip(" ") for line in _words(words).split("\n")).strip(" ")


def _block(node: Node) -> str:
    token = node.token
    match node.kind:
        case "paragraph":
            return _BREAKS.sub(_one_break, _words(node.children)).strip(" \n")
        case "heading":
            return f"{'#' * int(token.tag[1])} {line_of(node.children)}"
        case "blockquote":
            return indent(markdown_of(node.children), "> ", lambda line: True)
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "list_item":
            return _hanging(f"{token.info}{token.markup} ", node)
        case "footnote_reference":
            return (
                f"[^{token.meta['label']}]: {indent(markdown_of(node.children), '    ').lstrip()}"
            )
        case "fence" | "code_block":
            fence = "`" * max(3, _longest_backticks(token.content) + 1)
            language = re.search(r"[\w+-]+", token.info)
            return f"{fence}{language[0] if language else ''}\n{token.content.rstrip()}\n{fence}"
        case "formula":
            return _word(node)
        case "table":
            return _table(node)
        case "hr":
            return "***"
    return markdown_of(node.children)


def _one_break(breaks: re.Match[str]) -> str:
    """Return one line break for several, since a blank line would end the paragraph."""
    return "  \n" if "  \n" in breaks[0] else "\n"


def _list(node: Node) -> str:
    is_loose = any(
        child.kind == "paragraph" and not child.token.hidden
        for item in node.children
        for child in item.children
    )
    is_broken = any(item.kind != "list_item" for item in node.children)
    return markdown_of(node.children, "\n\n" if is_loose or is_broken else "\n")


def _hanging(marker: str, item: Node) -> str:
    kinds = [child.kind for child in item.children]
    is_tight = all(kind.endswith("_list") for _, kind in pairwise(kinds)) and all(
        child.token.hidden for child in item.children if child.kind == "paragraph"
    )
    inside = markdown_of(item.children, "\n" if is_tight else "\n\n")
    return marker + indent(inside, " " * len(marker)).lstrip(" ")


def _table(node: Node) -> str:
    rows = [row.children for part in node.children for row in part.children]
    lines = [[line_of(cell.children).replace("|", r"\|") for cell in row] for row in rows]
    lines.insert(1, [_ALIGNMENTS.get(cell.attribute("style"), "---") for cell in rows[0]])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _words(nodes: list[Node]) -> str:
    written = list(map(_word, nodes))
    for index, (node, following) in enumerate(zip(nodes, written[1:], strict=False)):
        if node.token.info == "inline" and re.match(r"[\d$]", following):
            written[index] = rf"\({node.token.content}\)"  # or its closing $ would open a price
    return "".join(written)


def _word(node: Node) -> str:
    token = node.token
    inside = _words(node.children)
    match node.kind:
        case "softbreak":
            return "\n"
        case "hardbreak":
            return "  \n"
        case "em" | "strong" | "s":
            return _between(token.markup, inside)
        case "span":
            return _span(node, inside)
        case "code_inline":
            ticks = "`" * (_longest_backticks(token.content) + 1)
            gap = " " if "`" in token.content else ""
            return f"{ticks}{gap}{token.content}{gap}{ticks}"
        case "formula":
            latex = "\n".join(filter(str.strip, token.content.strip().split("\n")))
            return _formula(latex, token.info == "display")
        case "image":
            width = node.attribute("width")
            size = f"{{width={width}}}" if _WIDTH.fullmatch(width) else ""
            return f"![{inside}]({node.attribute('src')}){size}"
    return inside if node.encloses else token.markup


def _formula(latex: str, is_display: bool) -> str:
    sign = "$$" if is_display else "$"
    return f"{sign}{latex}{sign}"


def _span(node: Node, inside: str) -> str:
    classes = [name for name in node.classes if re.fullmatch(r"[^\W\d][\w-]*", name)]
    if {"bold", "summary"} & set(classes):
        return _between("**", inside)
    if "italic" in classes:
        return _between("*", inside)
    return f"[{inside}]{{.{' .'.join(classes)}}}" if classes else inside


def _between(mark: str, inside: str) -> str:
    """Put marks round words. Any space that was left at their ends goes outside the marks."""
    words = inside.strip()
    return inside.replace(words, f"{mark}{words}{mark}", 1) if words else inside


def _longest_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
