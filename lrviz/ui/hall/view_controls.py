"""The controls of the views on show, which in the console stand under the live scene."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import boxed, follow, row, styled
from lrviz.ui.stage.marks_menu import marks_button
from lrviz.ui.stage.stage import Stage
from lrviz.ui.state.session import Session


class ViewControls(QWidget):
    def __init__(self, session: Session, stage: Stage) -> None:
        super().__init__()
        self._session, self._stage = session, stage
        self._groups: dict[str, QWidget] = {}
        self._row = row(None, None, spacing=12)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        styled(session, self, lambda look: self.setFixedHeight(look.px(36)))
        follow(session, self, self._sync)

    def _sync(self, frame: Frame) -> None:
        if self.isHidden():
            return
        shown = self._stage.slide.views
        for name in [name for name in shown if name not in self._groups]:
            view = self._stage.panels[name].view
            own = view.controls() if view.controls_below else []
            button = marks_button(self._session, view, tr(view.title))
            self._groups[name] = group = boxed(row(button, *own, spacing=4))
            self._row.insertWidget(self._row.count() - 1, group, 100 if own else 0)
        for name, group in self._groups.items():
            group.setVisible(name in shown)
