"""Going on to another scene where a page of notes is too long to be read on one."""

from collections.abc import Iterator
from dataclasses import replace

from lrviz.files.markdown.latex import split_definitions
from lrviz.files.markdown.node import Node
from lrviz.files.markdown.outline import Beat, Section
from lrviz.files.markdown.writer import markdown_of

_LETTERS = 75  # in a row
_MOST_ROWS = 20  # that stay on one scene
_PAGE_ROWS = 14  # that go on each of several
_FORMULA_ROWS = 2
_IMAGE_ROWS = 4
_GAP_ROWS = 0.4


def paged(section: Section) -> list[Section]:
    """Return a section as one scene or several. One with beats or blocks stays as it is."""
    beat = section.beats[0]
    if len(section.beats) > 1 or beat.blocks:
        return [section]
    pieces = list(_pieces(beat.words))
    if sum(rows for _, rows in pieces) <= _MOST_ROWS:
        return [section]
    pages = [replace(beat, words=[])]
    macros = beat.macros
    used = 0.0
    for nodes, rows in pieces:
        if used and rows and used + rows > _PAGE_ROWS:
            pages.append(Beat(nodes[0].line, macros=macros))
            used = 0
        for node in nodes:
            _append(pages[-1].words, node)
            formulas = (each.token.content for each in node.walk() if each.kind == "formula")
            macros += "".join(split_definitions(latex)[0] for latex in formulas)
        used += rows
    return [replace(section, beats=[page]) for page in pages]


def _pieces(blocks: list[Node]) -> Iterator[tuple[list[Node], float]]:
    """Yield what belongs together, and about how many rows it takes.

    A heading goes with what follows it, and a list may break between its items.
    """
    nodes: list[Node] = []
    rows = 0.0
    for block in blocks:
        is_list = block.kind in ("bullet_list", "ordered_list")
        for part in [block.holding([item]) for item in block.children] if is_list else [block]:
            nodes.append(part)
            rows += _rows_of(part) + _GAP_ROWS
            if part.kind != "heading":
                yield nodes, rows
                nodes = []
                rows = 0
    if nodes:
        yield nodes, rows


def _rows_of(block: Node) -> float:
    text = markdown_of([block])
    if block.kind == "formula":
        return _FORMULA_ROWS + text.count("\\\\")
    if block.kind in ("fence", "code_block", "table"):
        return text.count("\n") + 1
    return 1 + len(text.encode()) // _LETTERS + _IMAGE_ROWS * ("![" in text)


def _append(blocks: list[Node], block: Node) -> None:
    """Add a block to a page, where the items of one list join up again."""
    if blocks and blocks[-1].token is block.token:
        blocks[-1] = block.holding([*blocks[-1].children, *block.children])
    else:
        blocks.append(block)
