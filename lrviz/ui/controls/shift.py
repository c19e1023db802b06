"""Softmax's spare freedom: take ψ from every class's weights, and no probability moves."""

import numpy as np
from PySide6.QtWidgets import QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import Chooser, NumberField, boxed, follow, label, row
from lrviz.ui.state.session import Session


def _shift(frame: Frame) -> float | None:
    """How far ψ has moved the first weights from a mean of zero."""
    theta = frame.scene.run.theta
    return -float(theta[:, 0].mean()) if frame.scene.setup.family.is_redundant else None


def _shown_shift(frame: Frame) -> float | None:
    shift = _shift(frame)
    return None if shift is None else round(shift, 3)


def _reference(frame: Frame) -> int | None:
    if not frame.scene.setup.family.is_redundant:
        return None
    zero = np.flatnonzero(~frame.scene.run.theta.any(axis=1))
    return int(zero[0]) if len(zero) == 1 else None


class ShiftControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        slider = NumberField(
            session, "ψ", (np.arange(-50, 51) / 5).tolist(), (-1e6, 1e6), _shown_shift, self._slide
        )
        slider.setToolTip(tr("Take the same amount from every weight of every class"))
        reference = Chooser(
            session,
            tr("Reference class"),
            lambda frame: {
                None: tr("No reference"),
                **dict(enumerate(frame.scene.setup.outcome_names)),
            },
            _reference,
            self._refer,
        )
        reference.setToolTip(tr("Make one class's weights zero"))
        reference.setMinimumContentsLength(9)
        content = boxed(row(slider.beside(label("ψ")), reference))
        self.setLayout(row(content))
        follow(
            session, self, lambda frame: content.setVisible(frame.scene.setup.family.is_redundant)
        )

    def _slide(self, value: float, gesture: object) -> None:
        scene = self._session.scene
        if (now := _shift(Frame(scene))) is not None:
            self._session.editor.set_theta(scene.run.theta - (value - now), gesture)

    def _refer(self, outcome: int | None) -> None:
        theta = self._session.scene.run.theta
        if self._session.scene.setup.family.is_redundant and (outcome or 0) < len(theta):
            self._session.editor.set_theta(
                theta - (theta.mean(axis=0) if outcome is None else theta[outcome])
            )
