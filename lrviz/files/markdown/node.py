"""The tree of a piece of Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from markdown_it.token import Token


@dataclass(eq=False, slots=True)
class Node:
    """One of markdown-it's tokens, with its line and with the nodes that it encloses."""

    token: Token
    line: int
    children: list["Node"] = field(default_factory=list)

    @classmethod
    def of(cls, kind: str, line: int, children: "list[Node] | None" = None, **fields: Any) -> Self:
        """Make a node. It encloses others if it is given a list of them, even an empty one."""
        token = Token(kind, fields.pop("tag", ""), 0 if children is None else 1, **fields)
        return cls(token, line, children or [])

    @classmethod
    def text(cls, words: str, line: int) -> Self:
        return cls.of("text", line, content=words, markup=words)

    @property
    def kind(self) -> str:
        return self.token.type.removesuffix("_open")

    @property
    def encloses(self) -> bool:
        return self.token.nesting == 1

    @property
    def classes(self) -> list[str]:
        return self.attribute("class").split()

    def attribute(self, name: str) -> str:
        return str(self.token.attrs.get(name, ""))

    def holding(self, children: "list[Node]") -> Self:
        """Return a node like this one, round other children."""
        return type(self)(self.token, self.line, children) if children or self.children else self

    def walk(self) -> "Iterator[Node]":
        """Yield this node and all below it, in the order of the text."""
        yield self
        for child in self.children:
            yield from child.walk()

    def tokens(self) -> Iterator[Token]:
        """Yield the tokens below this node, with an opening and a closing one round children."""
        for child in self.children:
            token = child.token
            if child.kind == "image":
                words = "".join(each.content for each in child.tokens())
                yield token.copy(content=words, children=None)
            elif child.encloses:
                yield token.copy(type=f"{child.kind}_open")
                yield from child.tokens()
                yield Token(f"{child.kind}_close", token.tag, -1, hidden=token.hidden)
            else:
                yield token


def in_paragraphs(nodes: list[Node]) -> list[Node]:
    """Return these nodes as blocks: each run of words among them is put in a paragraph."""
    blocks: list[Node] = []
    paragraph = None
    for node in nodes:
        if node.token.block:
            blocks.append(node)
            paragraph = None
        elif paragraph:
            paragraph.children.append(node)
        else:
            paragraph = Node.of("paragraph", node.line, [node], tag="p", block=True)
            blocks.append(paragraph)
    return blocks


def beginning_with(words: Node, blocks: list[Node]) -> list[Node]:
    """Return the blocks with these words first: in their opening paragraph, or in a new one."""
    if blocks and blocks[0].kind == "paragraph":
        return [blocks[0].holding([words, *blocks[0].children]), *blocks[1:]]
    return in_paragraphs([words, *blocks])
