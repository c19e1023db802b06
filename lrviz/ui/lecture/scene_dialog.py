"""A scene's title and caption, and whether it plays on arrival."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from lrviz.core.run.trace import MAX_STEPS
from lrviz.core.words import tr
from lrviz.ui.controls import boxed, label, row
from lrviz.ui.dialogs.base import Dialog, spin_box
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.state.session import Session


class SceneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, navigator: Navigator) -> None:
        super().__init__(parent, tr("Title and caption"))
        index = session.document.state.position
        scene = session.document.state.scenes[index]
        run, played = scene.run, scene.play_to is not None
        self.title = QLineEdit(scene.title)
        self.title.selectAll()
        self.caption = QPlainTextEdit(tabChangesFocus=True)
        self.caption.setPlainText(scene.caption)
        self.plays = QCheckBox(tr("Play on arrival, from step"))
        self.plays.setChecked(played)
        first = spin_box(run.step if played else 0, 0, run.last)
        last = spin_box(scene.play_to or run.last or 100, 1, run.last + MAX_STEPS)
        first.setAccessibleName(tr("First step"))
        last.setAccessibleName(tr("Last step"))
        self.add(tr("Title"), self.title)
        self.add(tr("Caption"), self.caption)
        hint = tr("LaTeX goes in $…$ or $$…$$, code between lines of ```, and emphasis in **…**.")
        self.form.addRow("", label(hint, "note", wrap=True))
        self.form.addRow("", boxed(row(self.plays, first, label(tr("to")), last, None)))

        def entries() -> tuple[object, ...]:
            words = self.title.text(), self.caption.toPlainText()
            return *words, self.plays.isChecked(), first.value(), last.value()

        untouched = entries()

        def describe() -> None:
            if entries() == untouched:
                return
            plays = self.plays.isChecked()
            navigator.describe(
                index,
                int(first.value()) if plays else None,
                title=self.title.text(),
                caption=self.caption.toPlainText().strip(),
                play_to=int(last.value()) if plays else None,
            )

        self.accepted.connect(describe)
        self.lay_out(tr("OK"))
        self.resize(session.look.px(640), session.look.px(400))

    def reject(self) -> None:
        """Esc and the close box keep what was typed. Only the Cancel button throws it away."""
        self.accept()
