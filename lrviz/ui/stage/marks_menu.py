"""The small menu on each plot that hides and shows its marks."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lrviz.core.run.marks import MARKS, MODEL, READOUTS
from lrviz.core.words import tr
from lrviz.ui.controls import IconButton
from lrviz.ui.plots.base.view import View
from lrviz.ui.state.session import Session


def marks_button(session: Session, view: View, text: str = "") -> IconButton:
    button = IconButton(session, "marks", tr("Show or hide marks"), text, size=17)
    menu = QMenu(button)
    menu.aboutToShow.connect(partial(_fill, menu, session, view))
    return button.dropping(menu)


def _fill(menu: QMenu, session: Session, view: View) -> None:
    display, name = session.scene.display, view.objectName()

    def add(to: QMenu, title: str, mark: str, is_shown: bool) -> None:
        action = to.addAction(title)
        action.setCheckable(True)
        action.setChecked(is_shown)
        action.triggered.connect(partial(_set, session, mark, not is_shown))

    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    add(menu, tr("The model"), MODEL, display.shows_model)
    menu.addSeparator()
    for mark in view.hideable() if view.is_drawable else ():
        title = tr(MARKS[mark].title) if mark in MARKS else mark
        add(menu, title, f"{name}.{mark}", display.shows(mark, name))
    menu.addSeparator()
    readouts = menu.addMenu(tr("Readouts"))
    for mark, described in READOUTS.items():
        add(readouts, tr(described.title), mark, display.shows(mark))


def _set(session: Session, mark: str, shown: bool, *_: object) -> None:
    session.document.show_display(session.scene.display.with_marks([mark], shown))
