"""Each class's weights, as the picture that it looks for."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.explain.effects import spreads
from lrviz.core.model.features import is_plain
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.grids import ramp
from lrviz.ui.plots.base.table import draw_weight_notes
from lrviz.ui.plots.images.base import SHADES, ImageView, grid

_FAINTEST = 2.5  # over the side: the least weight that is ever in full colour, so that they emerge


class WeightImagesView(ImageView):
    title = later("Weights as images")
    mark_names = ("images", "labels", "legend")

    def draw_images(self, side: int) -> None:
        """Each is times its pixel's spread, or those seldom inked would outshine the rest."""
        scene, theme, px = self.frame.scene, self.look.theme, self.look.px
        rect = draw_weight_notes(self)
        setup, theta = scene.setup, np.atleast_2d(scene.run.theta)
        plain = [j for j, term in enumerate(setup.terms) if is_plain(term)]
        images = np.zeros((len(theta), side**2))
        images[:, [setup.terms[j][0].input for j in plain]] = (
            theta * spreads(setup.data, setup.terms)[0]
        )[:, plain]
        full = max(_FAINTEST / side, float(np.quantile(np.abs(images), 0.99)))
        against, towards = theme.classes[:2]
        shades = np.append(
            ramp(against, theme.paper, SHADES), ramp(theme.paper, towards, SHADES)[1:]
        )

        names = setup.outcome_names if setup.family.row_classes else [scene.chosen_name]
        squares = grid(rect.adjusted(0, 0, 0, -px(24)), len(images), px(24), px(8))
        for image, name, square in zip(images, names, squares, strict=True):
            self.draw_tile("images", 0.5 + image / full / 2, shades, square)
            at = QPointF(square.center().x(), square.bottom() + px(14))
            self.marks.text("labels", name, at, 0.5, size=1.1, bold=True, room=square.width())
        legend = ((tr("ink counts for"), towards, 1.05), (tr("ink counts against"), against, -0.05))
        for text, colour, align in legend:
            at = QPointF(rect.center().x(), rect.bottom() - px(8))
            self.marks.text(
                "legend",
                text,
                at,
                align,
                colour=colour,
                size=0.93,
                bold=True,
                room=0.45 * rect.width(),
            )
