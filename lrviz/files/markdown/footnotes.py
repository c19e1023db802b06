"""Footnotes, which a file may define anywhere. Each is shown under the beat that cites it."""

from collections.abc import Collection

from lrviz.core.words import tr
from lrviz.files.markdown.audience import PRIVATE, Role, role_of
from lrviz.files.markdown.filters import without
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.node import Node

Definitions = dict[str, list[Node]]  # each footnote's blocks, by its label


def take_definitions(node: Node, found: Definitions, around: tuple[Node, ...] = ()) -> Node:
    """Return the tree without its footnotes, which are put in `found`.

    A footnote that stands in private passages, which are `around` it, stays inside copies of them.
    """
    if role_of(node) in PRIVATE:
        around = (node, *around)
    children = []
    for child in node.children:
        child = take_definitions(child, found, around)
        if child.kind != "footnote_reference":
            children.append(child)
            continue
        blocks = child.children
        for passage in around:
            blocks = [Node.of("div", passage.line, blocks, attrs=passage.token.attrs, block=True)]
        found.setdefault(child.token.meta["label"], blocks)
    return node.holding(children)


class Footnotes:
    """Numbers the footnotes of one scene, from 1."""

    def __init__(self, definitions: Definitions, findings: Findings) -> None:
        self._definitions = definitions
        self._findings = findings
        self._numbers: dict[object, str] = {}
        self._placed: set[tuple[str, tuple[Role, ...]]] = set()

    def cited_in(
        self, nodes: list[Node], unseen: Collection[Role]
    ) -> tuple[list[Node], list[Node]]:
        """Return the nodes with numbers for marks, and the footnotes that should follow them.

        Whatever has one of the roles that are `unseen` is left out of the footnotes.
        """
        notes: list[Node] = []

        def numbered(node: Node) -> Node:
            if node.kind not in ("footnote_mark", "inline_note"):
                return node.holding(list(map(numbered, node.children)))
            label = node.token.info
            if label and label not in self._definitions:
                remark = tr("There is no footnote “{label}”.", label=label)
                self._findings.remark(node.line, remark)
                return Node.text("", node.line)
            number = self._numbers.setdefault(label or node, str(len(self._numbers) + 1))
            if not self._placed & {(number, tuple(unseen)), (number, PRIVATE)}:
                self._placed.add((number, tuple(unseen)))
                blocks = without(self._definitions.get(label, node.children), unseen)
                about = {"label": number}
                notes.append(
                    Node.of("footnote_reference", node.line, blocks, meta=about, block=True)
                )
            return Node.of("footnote_mark", node.line, markup=f"[^{number}]", info=number)

        return list(map(numbered, nodes)), notes
