"""What the flat landscape and the solid one both say and show."""

from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import significant
from lrviz.core.run.descent_map import DescentMap, path_over
from lrviz.core.run.frame import Numbers
from lrviz.core.run.landscape import Landscape
from lrviz.core.run.scene import PIN_NAMES, Scene
from lrviz.core.words import tr
from lrviz.ui.look.theme import Theme

_ROUNDING = 1e-13  # of the largest weight: a smaller one is 0


class PinnedPath(NamedTuple):
    name: str
    colour: str
    path: Floats


def pinned_paths(scene: Scene, land: Landscape, theme: Theme) -> list[PinnedPath]:
    return [
        PinnedPath(name, theme.pins[PIN_NAMES.index(name)], path_over(run, land.axes))
        for name, run in scene.comparable_pins.items()
    ]


def heading(found: DescentMap, numbers: Numbers) -> str:
    text = f"{tr(found.setup.loss.title)}   J = {significant(found.cost, 4)}"
    if found.land.rows < numbers.m:
        text += "   " + tr("(map from {shown:,} points)", shown=found.land.rows)
    return text


def held_remark(found: DescentMap, names: list[str]) -> str:
    """Of the weights that are on neither axis."""
    land = found.land
    held = land.held.ravel()
    held = held * (np.abs(held) > _ROUNDING * np.abs(held).max())
    others = [f"{n} = {significant(held[j])}" for j, n in enumerate(names) if j not in land.axes]
    if len(others) <= 2:
        return tr("held at {values}", values=", ".join(others)) if others else ""
    if found.at_optimum:
        return tr("others held at the optimum")
    return tr("others held at a fit with a small λ")
