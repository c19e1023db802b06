"""Doing the slow part of a scene's words before the scene is shown. It is for a worker thread."""

from contextlib import suppress
from dataclasses import replace

from lrviz.core.explain.caption_figures import reading_at_end
from lrviz.core.explain.figures import figures_in
from lrviz.core.progress import report
from lrviz.core.run.lecture import Beats
from lrviz.core.run.scene import Scene
from lrviz.files.markdown.formulas import formulas_of
from lrviz.ui.look.typeset import FormulaError, typeset
from lrviz.ui.stage.text_box import typical_figure


def prepare_words(beats: Beats) -> None:
    """Work out the figures that these beats keep, and set their formulas."""
    for beat in beats:
        for quoted in figures_in(f"{beat.caption} {beat.notes}"):
            report()
            reading_at_end(quoted.name, beat)
        for tex in formulas_of([beat]):
            for values in _likely_values([each.name for each in figures_in(tex.latex)], beats):
                report()
                with suppress(FormulaError):  # it is told of where the formula stands
                    typeset(tex, values)


def _likely_values(names: list[str], beats: Beats) -> list[list[str]]:
    """Return the values that a formula's figures take as its scene is laid out and gone through."""
    moments: list[Scene] = [each for beat in beats for each in (replace(beat, play_to=None), beat)]
    values = [[reading_at_end(name, beat).text() for name in names] for beat in moments if names]
    return [list(map(typical_figure, names)), *values]
