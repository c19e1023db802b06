"""Going on to another scene where a page of notes is too long to be read on one."""

from dataclasses import replace

from lrviz.files.markdown.outline import Beat, Line, Section
from lrviz.files.markdown.syntax import parser

_LETTERS = 75  # in a row
_MOST_ROWS, _PAGE_ROWS = 20, 14  # that stay on one scene, and that go on each of several
_FORMULA_ROWS, _IMAGE_ROWS, _GAP_ROWS = 2, 4, 0.4


def paged(section: Section) -> list[Section]:
    """One with beats or blocks is a slide already, and stays as it was written."""
    beat = section.beats[0]
    if len(section.beats) > 1 or beat.blocks:
        return [section]
    pieces = _pieces(beat.words)
    if sum(rows for _, rows in pieces) <= _MOST_ROWS:
        return [section]
    pages, used = [replace(beat, words=[])], 0.0
    for lines, rows in pieces:
        if used and rows and used + rows > _PAGE_ROWS:
            pages.append(Beat())
            used = 0
        pages[-1].words += lines
        used += rows
    return [replace(section, beats=[page]) for page in pages]


def _pieces(words: list[Line]) -> list[tuple[list[Line], float]]:
    """What belongs together, and about how many rows it takes: a heading goes with what follows."""
    tokens = parser().parse("\n".join(line.text for line in words))
    pieces: list[tuple[list[Line], float]] = []
    start, rows = 0, 0.0
    for token in tokens:
        is_item = (token.level, token.tag) == (1, "li")
        if not token.map or not (is_item or (token.level == 0 and token.tag not in ("ul", "ol"))):
            continue
        texts = [line.text for line in words[slice(*token.map)]]
        if token.type == "formula":
            rows += _FORMULA_ROWS + sum(text.count("\\\\") for text in texts)
        elif token.type in ("fence", "code_block", "table_open"):
            rows += len(texts)
        else:
            text = " ".join(texts)
            rows += 1 + len(text.encode()) // _LETTERS + _IMAGE_ROWS * ("![" in text)
        rows += _GAP_ROWS
        if token.type != "heading_open":
            pieces.append((words[start : token.map[1]], rows))
            start, rows = token.map[1], 0
    return [*pieces, (words[start:], rows)]
