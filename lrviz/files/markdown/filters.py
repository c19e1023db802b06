"""Changes to a tree of Markdown, which take out what is private and simplify the rest."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from lrviz.core.words import later, tr
from lrviz.files.markdown.audience import Role, role_of
from lrviz.files.markdown.node import Node, in_paragraphs

_CALLOUT_TITLES = {
    "note": later("Note"),
    "tip": later("Tip"),
    "important": later("Important"),
    "warning": later("Warning"),
    "caution": later("Caution"),
}
_ALERT = re.compile(r"\[!(?P<kind>\w+)\](?P<fold>[-+]?) *(?P<title>.*)")
_SPAN_STYLES = {"bold", "summary", "italic", "sub", "sup"}
_BREAKS = ("softbreak", "hardbreak")
_NEVER_SHOWN = ("pause", "unsupported", "remark", "environment", "front_matter")
_KEPT_WHEN_EMPTY = ("td", "th", "image")
_SCENE_LEVEL = 2


def with_sections(node: Node) -> Node:
    """Return the tree with a div round each section whose heading is hidden, or the like.

    A section lasts until a heading as high as its own. A rule ends a hidden scene too, but not
    notes or an answer.
    """
    children: list[Node] = []
    sections: list[tuple[int, Node]] = []  # those that are open, each with its heading's level
    for child in map(with_sections, node.children):
        if child.kind in ("heading", "hr"):
            level = int(child.token.tag[1]) if child.kind == "heading" else _SCENE_LEVEL
            sections = [each for each in sections if each[0] < level or _outlasts(each[1], child)]
            if _makes_a_section(child, level):
                div = Node.of("div", child.line, [], attrs=child.token.attrs, block=True)
                (sections[-1][1].children if sections else children).append(div)
                sections.append((level, div))
                child = Node(child.token.copy(attrs={}), child.line, child.children)
        (sections[-1][1].children if sections else children).append(child)
    return node.holding(children)


def _outlasts(section: Node, divider: Node) -> bool:
    return divider.kind == "hr" and role_of(section) in (Role.NOTES, Role.ANSWER)


def _makes_a_section(heading: Node, level: int) -> bool:
    role = role_of(heading)
    return role is not Role.PLAIN and (role is not Role.FRAGMENT or level > _SCENE_LEVEL)


def without(nodes: list[Node], roles: Collection[Role]) -> list[Node]:
    """Return these nodes less all that has one of the roles, at any depth."""
    kept = (node for node in nodes if role_of(node) not in roles)
    return [node.holding(without(node.children, roles)) for node in kept]


def is_callout(node: Node) -> bool:
    return node.kind == "div" and any(name.startswith("callout") for name in node.classes)


def with_callouts_as_quotations(node: Node) -> Node:
    """Return the tree with each callout as a quotation that opens with its title in bold."""
    children = list(map(with_callouts_as_quotations, node.children))
    node = node.holding(children)
    if node.kind == "blockquote":
        node = _as_callout(node)
        children = list(node.children)
    if not is_callout(node):
        return node
    kinds = (name.removeprefix("callout-") for name in node.classes)
    usual = next((tr(_CALLOUT_TITLES[kind]) for kind in kinds if kind in _CALLOUT_TITLES), "")
    title = [Node.text(node.attribute("title") or usual, node.line)]
    if children and children[0].kind == "heading" and not node.attribute("title"):
        title = children.pop(0).children
    heading = Node.of("heading", node.line, title, tag="h4", block=True)
    inside = [heading, *in_paragraphs(children)]
    return node.holding([Node.of("blockquote", node.line, inside, tag="blockquote", block=True)])


def _as_callout(quotation: Node) -> Node:
    """Return a quotation that opens with `[!NOTE]`, as GitHub and Obsidian write, as a callout."""
    blocks = quotation.children
    words = blocks[0].children if blocks else []
    alert = _ALERT.fullmatch(words[0].token.content) if words else None
    if alert is None:
        return quotation
    title = alert["title"]
    about = {"class": f"callout-{alert['kind'].lower()}", "title": title, "summary": title}
    about["collapse"] = "true" if alert["fold"] == "-" else ""
    inside = [blocks[0].holding(words[1:]), *blocks[1:]]
    return Node.of("div", quotation.line, inside, attrs=about, block=True)


def simplified(nodes: list[Node]) -> list[Node]:
    """Return these nodes with no divs, nothing that is empty, and each run of text as one node."""
    flat = (each for node in nodes for each in _simplified(node))
    simple: list[Node] = []
    for is_text, run in groupby(flat, lambda node: node.kind == "text"):
        alike = list(run)
        simple += [_joined(alike)] if is_text else alike
    return simple


def _simplified(node: Node) -> Iterator[Node]:
    if node.kind in _NEVER_SHOWN or (node.kind == "formula" and not node.token.content.strip()):
        return
    children = simplified(node.children)
    if node.kind == "div":
        styles = " ".join(name for name in node.classes if name in _SPAN_STYLES)
        if styles and children and not any(child.token.block for child in children):
            yield Node.of("span", node.line, children, tag="span", attrs={"class": styles})
        else:
            yield from children
        return
    if node.kind in ("paragraph", "heading", "td", "th"):
        children = trimmed(children)
    if node.kind == "paragraph" and [each.token.info for each in children] == ["display"]:
        yield Node(children[0].token.copy(block=True), children[0].line)
    elif children or not node.encloses or node.kind in _KEPT_WHEN_EMPTY:
        yield node.holding(children)


def _joined(texts: list[Node]) -> Node:
    words = "".join(text.token.content for text in texts)
    source = "".join(text.token.markup for text in texts)
    return Node.of("text", texts[0].line, content=words, markup=source)


def trimmed(words: list[Node]) -> list[Node]:
    """Return these words without the spaces and breaks that are left at their ends."""

    def is_blank(node: Node) -> bool:
        return node.kind in _BREAKS or (node.kind == "text" and not node.token.markup.strip(" \t"))

    seen = [index for index, node in enumerate(words) if not is_blank(node)]
    if not seen:
        return []
    words = words[seen[0] : seen[-1] + 1]
    for index, strip in ((0, str.lstrip), (-1, str.rstrip)):
        token = words[index].token
        if words[index].kind == "text" and (source := strip(token.markup, " \t")) != token.markup:
            stripped = token.copy(content=strip(token.content, " \t"), markup=source)
            words[index] = Node(stripped, words[index].line)
    return words
