"""Building a tree from markdown-it's tokens, with `:::` fences and HTML tags paired.

All that stands between the two ends of a div belongs to it, however it is indented. So where a
list or a paragraph ends inside a div, or a div inside one of those, the outer one is cut in two.
"""

from dataclasses import dataclass

from markdown_it.token import Token

from lrviz.core.words import tr
from lrviz.files.markdown.attributes import IN_BRACES, Attributes, attributes_in
from lrviz.files.markdown.audience import PRIVATE, Role, role_named, role_of
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.inline_rules import COMMENTS
from lrviz.files.markdown.node import Node

_MOST_DEPTH = 60
_HOLD_ONLY_THEIR_PARTS = ("bullet_list", "ordered_list", "table", "thead", "tbody", "tr")
_TAKE_ATTRIBUTES = ("image", "code_inline", "formula", "link", "span")

# These are the HTML elements that lecture notes use.
_EMPTY_ELEMENTS = {"br", "hr", "img", "source", "embed", "link", "meta"}
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "sub": "sub", "sup": "sup"}
_STYLES |= {"summary": "summary"}
_UNSEEN_ELEMENTS = {"script", "style", "template", "svg", "iframe", "video", "audio"}
_ELEMENTS = {
    *_EMPTY_ELEMENTS,
    *_STYLES,
    *_UNSEEN_ELEMENTS,
    *("a", "aside", "big", "blockquote", "center", "code", "details", "div", "figcaption"),
    *("figure", "font", "h1", "h2", "h3", "h4", "kbd", "li", "mark", "ol", "p", "pre", "section"),
    *("small", "span", "table", "tbody", "td", "th", "thead", "tr", "u", "ul"),
}


@dataclass(eq=False)
class _OpenDiv:
    node: Node  # with no children: the tree gets a copy for each place that the div reaches into
    closer: str  # ":::", or the name of an HTML element
    is_in_tree: bool = True  # a plain HTML element is only counted, to find which a tag closes


def tree_of(tokens: list[Token], findings: Findings, reads_html: bool) -> Node:
    """Return the root. Unless it `reads_html`, HTML that is not private stays as text."""
    builder = _Builder(findings, reads_html)
    for token in tokens:
        builder.take(token)
    return builder.finish()


def _summary_of(node: Node) -> str:
    """Return the words that a folded callout or a `<details>` shows until it is opened."""
    headings = [each for each in node.walk() if each.kind == "heading" or "summary" in each.classes]
    words = (token.content for heading in headings[:1] for token in heading.tokens())
    return node.attribute("title") or "".join(words)


class _Builder:
    def __init__(self, findings: Findings, reads_html: bool) -> None:
        self._findings = findings
        self._reads_html = reads_html
        self._path = [Node.of("root", 1, [], block=True)]  # the nodes that are open
        self._divs: list[_OpenDiv] = []
        self._line = 1
        self._is_too_deep = False

    def take(self, token: Token) -> None:
        if self._is_too_deep:
            return
        if len(self._path) + len(self._divs) > _MOST_DEPTH:
            reason = tr("This is nested too deep. Is each div, list and * closed?")
            self._findings.mistake(self._line, reason)
            self._is_too_deep = True
            return
        if token.map:
            self._line = token.map[0] + 1
        if token.type == "inline":
            for child in token.children or ():
                self.take(child)
        elif token.nesting > 0:
            self._path.append(self._add(Node(token, self._line)))
        elif token.nesting < 0:
            self._close_container()
        else:
            self._take_leaf(token)

    def finish(self) -> Node:
        for div in () if self._is_too_deep else self._divs:
            if div.closer == ":::":
                reason = tr("This ::: is never closed. End it with a line of :::.")
                self._findings.mistake(div.node.line, reason)
            elif div.is_in_tree:
                self._note_unclosed(div.node.line, f"<{div.closer}>", f"</{div.closer}>")
        root = self._path[0]
        for node in root.walk():
            if node.attribute("collapse") and not node.attribute("summary"):
                # The parts of a div that is cut share this token, so all of them get it.
                node.token.attrs["summary"] = _summary_of(node)
        return root

    def _take_leaf(self, token: Token) -> None:
        match token.type:
            case "text" | "text_special":
                self._add_text(token.content, token.markup or token.content)
            case "div_fence":
                self._take_fence(token.info.strip(" \t:："))
            case "start_tag":
                self._take_start_tag(token)
            case "end_tag":
                self._take_end_tag(token)
            case "attributes":
                self._take_attributes(token)
            case "image":
                self._path.append(self._add(Node(token, self._line)))
                for child in (*(token.children or ()), Token("image_close", "", -1)):
                    self.take(child)
            case "unclosed":
                self._note_unclosed(self._line, token.content, token.info)
                if token.content not in COMMENTS:
                    self._add_text(token.markup, token.markup)
            case "fence":
                braces = IN_BRACES.search(token.info)
                token.attrs = {**attributes_in(braces[0])} if braces else {}
                self._add(Node(token, self._line))
            case "comment":
                pass
            case _:
                self._add(Node(token, self._line))
        if not token.block:
            self._line += token.markup.count("\n") + (token.type in ("softbreak", "hardbreak"))

    def _note_unclosed(self, line: int, opener: str, closer: str) -> None:
        reason = tr(
            "This {opener} is never closed. End it with {closer}.", opener=opener, closer=closer
        )
        self._findings.mistake(line, reason)

    def _add(self, node: Node) -> Node:
        """Put a node in the innermost open one, inside any div that it is not yet in."""
        if self._path[-1].kind not in _HOLD_ONLY_THEIR_PARTS:
            for div in self._divs:
                if div.is_in_tree and self._depth_of(div) is None:
                    self._reopen(div.node)
        self._path[-1].children.append(node)
        return node

    def _reopen(self, node: Node) -> None:
        copy = Node(node.token, node.line)
        self._path[-1].children.append(copy)
        self._path.append(copy)

    def _depth_of(self, div: _OpenDiv) -> int | None:
        depths = (depth for depth, node in enumerate(self._path) if node.token is div.node.token)
        return next(depths, None)

    def _add_text(self, words: str, source: str) -> None:
        if words:
            self._add(Node.of("text", self._line, content=words, markup=source))

    def _close_container(self) -> None:
        while self._path[-1].kind == "div":
            self._path.pop()
        if self._path.pop().token.block:  # a <b> that is left open ends with its paragraph
            self._divs = [
                div
                for div in self._divs
                if div.closer not in _STYLES or role_of(div.node) in PRIVATE
            ]

    def _take_fence(self, info: str) -> None:
        if not info:
            if not self._close_div(":::"):
                reason = tr("This ::: closes nothing. Take it out, or give it a kind: ::: notes.")
                self._findings.mistake(self._line, reason)
            return
        attributes = attributes_in(info)
        kind, _, title = info.partition(" ")
        if "{" not in info and title and kind.startswith(("callout", "tip", "warning", "info")):
            attributes = {"class": f"callout-{kind.removeprefix('callout-')}", "title": title}
        if role_named(attributes.get("id", "")) in PRIVATE:  # as in {#sol-odds} or {#answer}
            attributes["class"] = f"{attributes.get('class', '')} {attributes['id']}"
        self._open_div(self._div(attributes), ":::")

    def _div(self, attributes: Attributes) -> Node:
        return Node.of("div", self._line, [], attrs={**attributes}, block=True)

    def _open_div(self, node: Node, closer: str, is_in_tree: bool = True) -> None:
        self._divs.append(_OpenDiv(node, closer, is_in_tree))

    def _close_div(self, closer: str) -> _OpenDiv | None:
        """Close the innermost div that this closes, and return it."""
        div = next((div for div in reversed(self._divs) if div.closer == closer), None)
        if div is None:
            return None
        self._divs.remove(div)
        if (depth := self._depth_of(div)) is not None:
            inner = self._path[depth + 1 :]
            del self._path[depth:]
            for node in inner:
                self._reopen(node)
        return div

    def _take_start_tag(self, token: Token) -> None:
        name = token.info
        node = self._div({key: str(value) for key, value in token.attrs.items()})
        is_private = role_of(node) in PRIVATE
        if not (is_private or (self._reads_html and name in _ELEMENTS)):
            self._add_text(token.markup, token.markup)
        elif name in _EMPTY_ELEMENTS:
            self._take_empty_element(token, is_private)
            return
        elif not is_private:
            self._convert_element(name, node)
        is_in_tree = role_of(node) is not Role.PLAIN or (self._reads_html and name in _STYLES)
        if is_in_tree or any(div.closer == name for div in self._divs):
            self._open_div(node, name, is_in_tree)

    def _convert_element(self, name: str, node: Node) -> None:
        if name in _STYLES:
            node.token.attrJoin("class", _STYLES[name])
        elif name == "details":
            node.token.attrs["collapse"] = "true"
        else:
            self._add(Node.of("unsupported", self._line, content=f"<{name}>"))
            self._add_text(" " if name in ("td", "th", "li", "p") else "", " ")
            if name in _UNSEEN_ELEMENTS:
                node.token.attrJoin("class", "hidden")

    def _take_empty_element(self, token: Token, is_private: bool) -> None:
        if is_private:
            return
        if token.info == "br":
            self._add(Node.of("hardbreak", self._line))
        elif token.info == "img" and "src" in token.attrs:
            self._add(Node.of("image", self._line, attrs=token.attrs, info="foreign"))
        else:
            self._add(Node.of("unsupported", self._line, content=f"<{token.info}>"))

    def _take_end_tag(self, token: Token) -> None:
        div = self._close_div(token.info)
        is_markup = (div and div.is_in_tree) or (self._reads_html and token.info in _ELEMENTS)
        if not is_markup:
            self._add_text(token.markup, token.markup)

    def _take_attributes(self, token: Token) -> None:
        """Give them to what they follow at once, or else to their whole heading or paragraph."""
        siblings = self._path[-1].children
        words = [
            each for each in siblings[-2:] if each.kind != "text" or each.token.content.strip()
        ]
        block = next(
            each for each in reversed(self._path) if each.token.block and each.kind != "div"
        )
        if siblings and siblings[-1].kind in _TAKE_ATTRIBUTES:
            owner = siblings[-1]
        elif words and words[-1].kind == "formula" and words[-1].token.info == "display":
            owner = words[-1]
        elif block.kind == "heading":
            owner = block
        elif token.attrs.keys() & {"class", "id"}:
            owner = self._span_round(siblings)
        else:  # as in "the set {x=1}"
            self._add_text(token.markup, token.markup)
            return
        classes = " ".join([*owner.classes, *str(token.attrs.get("class", "")).split()])
        owner.token.attrs = (
            token.attrs | owner.token.attrs | ({"class": classes} if classes else {})
        )

    def _span_round(self, words: list[Node]) -> Node:
        """Put all these words in one span, or in the one that was put round the first of them."""
        if not (words and words[0].token.info == "loose"):
            words.insert(0, Node.of("span", self._line, [], tag="span", info="loose"))
        words[0].children += words[1:]
        del words[1:]
        return words[0]
