"""The column of controls: the everyday ones on show, and the rest behind disclosures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.words import later, tr
from lrviz.ui import preferences
from lrviz.ui.controls import Disclosure, boxed, column, follow
from lrviz.ui.panels.compare import compare_panel
from lrviz.ui.panels.descent import descent_panel, optimiser_panel
from lrviz.ui.panels.inputs import InputsPanel
from lrviz.ui.panels.judge import judge_panel
from lrviz.ui.panels.model import model_panel
from lrviz.ui.panels.theta import ThetaPanel
from lrviz.ui.state.session import Session

_FOLDED: dict[str, tuple[str, Callable[[Session], QWidget]]] = {
    "theta": (later("Set the weights"), ThetaPanel),
    "optimiser": (later("Optimiser and cost"), optimiser_panel),
    "compare": (later("Compare runs"), compare_panel),
    "judge": (later("Judge the model"), judge_panel),
}


def _offer_inputs(inputs: Disclosure, frame: Frame) -> None:
    """Only where the plane cannot show them all; and then open, unless they are pixels."""
    is_needless = frame.scene.slice.is_whole
    if is_needless != inputs.isHidden():
        inputs.heading.setChecked(not (is_needless or frame.scene.setup.data.image_side))
        inputs.setHidden(is_needless)


class SidePanel(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        folded = []
        for name, (title, build) in _FOLDED.items():
            disclosure = Disclosure(session, tr(title), partial(build, session))
            disclosure.heading.setChecked(preferences.recall(f"open/{name}") == "True")
            disclosure.heading.toggled.connect(partial(self._remember, name, disclosure))
            folded.append(disclosure)
        inputs = Disclosure(session, tr("Inputs"), partial(InputsPanel, session))
        panels = (inputs, model_panel(session), descent_panel(session), column(*folded, spacing=2))
        content = boxed(column(*panels, None, spacing=14))
        inputs.hide()
        follow(session, inputs, partial(_offer_inputs, inputs), at_once=True)
        content.setContentsMargins(2, 4, 6, 0)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def _remember(self, name: str, disclosure: Disclosure, opened: bool) -> None:
        preferences.remember(f"open/{name}", str(opened))
        if opened:
            QTimer.singleShot(30, self, partial(self._reveal, disclosure))

    def _reveal(self, disclosure: Disclosure) -> None:
        self.ensureVisible(0, disclosure.geometry().bottom(), 0, 4)
        self.ensureWidgetVisible(disclosure.heading, 0, 4)
