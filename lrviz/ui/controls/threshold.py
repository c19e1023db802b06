"""The h from which the binary model predicts the positive class."""

from lrviz.core.run.scene import THRESHOLDS
from lrviz.core.words import tr
from lrviz.ui.controls import NumberField, follow, label
from lrviz.ui.state.session import Session


class ThresholdControl(NumberField):
    def __init__(self, session: Session, inline: bool = False) -> None:
        super().__init__(
            session,
            tr("Threshold"),
            [n / 100 for n in range(1, 100)],
            THRESHOLDS,
            lambda frame: frame.scene.display.threshold,
            lambda value, gesture: session.document.show(threshold=value),
        )
        place = self.beside if inline else self.under
        place(label(tr("Threshold")))
        self.setToolTip(tr("In the binary model, predict the positive class where h reaches this"))
        follow(session, self, lambda frame: self.setEnabled(frame.scene.setup.family.has_threshold))
