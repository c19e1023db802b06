"""Which two weights a landscape is drawn over, and whether both costs are shown."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrviz.core.explain.notation import weight_names
from lrviz.core.run.frame import Frame
from lrviz.core.run.landscape import axes_for
from lrviz.core.run.scene import Scene
from lrviz.core.words import tr
from lrviz.ui.controls import Check, Chooser, label, row
from lrviz.ui.state.session import Session

_BOTH = ("landscape", "other-landscape")


def _axes(scene: Scene) -> tuple[int, int]:
    return axes_for(scene.setup, scene.display.landscape_axes)


def both_costs(session: Session) -> Check:
    return Check(
        session,
        tr("Both costs"),
        lambda frame: frame.scene.display.enlarged == _BOTH,
        lambda on: session.document.show(enlarged=_BOTH if on else ()),
        tr("Cross-entropy and squared error side by side, from the same start"),
    )


class LandscapeAxes(QWidget):
    def __init__(self, session: Session, *beside: QWidget) -> None:
        super().__init__()
        self._session = session
        self._names: tuple[object, dict[object, str]] = (None, {})
        across, up = (
            Chooser(
                session,
                name,
                self._options,
                partial(lambda axis, frame: _axes(frame.scene)[axis], axis),
                partial(self._choose, axis),
            )
            for axis, name in enumerate((tr("Weight across"), tr("Weight upwards")))
        )
        for chooser in (across, up):
            chooser.setMinimumContentsLength(2)
        self.setLayout(row(label("→"), across, label("↑"), up, None, *beside))

    def _options(self, frame: Frame) -> dict[object, str]:
        key = (frame.scene.setup, frame.scene.display.notation)
        if key != self._names[0]:
            self._names = key, dict(enumerate(weight_names(frame.scene)))
        return self._names[1]

    def _choose(self, axis: int, weight: int) -> None:
        axes = list(_axes(self._session.scene))
        if weight == axes[1 - axis]:
            axes.reverse()
        axes[axis] = weight
        self._session.document.show(landscape_axes=tuple(axes), landscape_limits=None)
