"""The formulas in a caption, each with the macros that it may use."""

from collections.abc import Iterable, Iterator

from lrviz.core.run.scene import Scene
from lrviz.files.markdown.latex import Tex, split_definitions
from lrviz.files.markdown.syntax import parsed


def formulas_in(text: str, macros: str = "", one_line: bool = False) -> list[Tex]:
    """Return a caption's formulas in order. Each has `macros`, and those of earlier ones."""
    found = []
    for token in parsed(text, one_line):
        if token.type == "formula":
            found.append(Tex(token.content, token.info == "inline", macros))
            macros += split_definitions(token.content)[0]
    return found


def formulas_of(beats: Iterable[Scene]) -> Iterator[Tex]:
    """Yield the formulas in the titles, captions and notes of these beats."""
    for beat in beats:
        yield from formulas_in(beat.title, beat.macros, one_line=True)
        yield from formulas_in(beat.caption, beat.macros)
        yield from formulas_in(beat.notes, beat.macros)


def definitions_in(text: str) -> str:
    """Return the macros that a caption's formulas define, one on each line."""
    return "".join(split_definitions(tex.latex)[0] for tex in formulas_in(text))
