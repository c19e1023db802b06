"""Saving the lecture, and asking before work is thrown away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from lrviz.core.words import tr
from lrviz.files.lecture_reader import SUFFIX
from lrviz.files.lecture_writer import write_lecture
from lrviz.ui import preferences
from lrviz.ui.dialogs.base import ask_for_path
from lrviz.ui.lecturer import Lecturer
from lrviz.ui.session import Session

Then = Callable[[], object] | None


class Saver:
    def __init__(self, window: QWidget, session: Session, lecturer: Lecturer) -> None:
        self._window, self._session, self._lecturer = window, session, lecturer

    def save(self, then: Then = None) -> None:
        home = self._session.document.desk.home
        if home.path is None:
            self.save_as(then)
        elif home.changed_elsewhere and not self._session.tasks.busy:  # else it is our own save
            self._session.notices.warn(
                tr("Not saved: {name} has been changed elsewhere since.", name=home.path.name),
                (tr("Save as…"), partial(self.save_as, then)),
                (tr("Replace it"), partial(self.save_to, home.path, then)),
            )
        else:
            self.save_to(home.path, then)

    def save_as(self, then: Then = None, suggested: Path | None = None) -> None:
        path = suggested or self._session.document.desk.home.path
        ask_for_path(
            self._window,
            tr("Save the lecture"),
            tr("lrviz lectures") + f" (*{SUFFIX})",
            partial(self.save_to, then=then),
            save_as=str(path or tr("lecture") + SUFFIX),
        )

    def save_to(self, path: Path, then: Then = None) -> None:
        if path.suffix.lower() != SUFFIX:  # or it would be opened as a table
            path = path.with_name(path.name + SUFFIX)
            if path.exists():  # the dialog has not asked about replacing this one
                self.save_as(then, suggested=path)
                return
        document = self._session.document
        desk, lecture = document.desk, document.lecture

        def done(_: None) -> None:
            document.saved(desk, path)
            preferences.note_recent(path)
            listed = lecture.scenes[lecture.position]
            if lecture.unlisted and lecture.unlisted.run.latest != listed.run.latest:
                self._session.notices.say(
                    tr("Saved. What is on screen is kept too, but is not yet one of the scenes."),
                    (tr("Update this scene"), self._lecturer.update),
                    (tr("Add it as a scene"), self._lecturer.add),
                )
            else:
                self._session.notices.say(tr("Saved {name}.", name=path.name))
            if then:
                then()

        text = tr("Saving {name}…", name=path.name)
        self._session.tasks.start(text, partial(write_lecture, lecture, path), done)

    def after_asking(self, proceed: Callable[[], object]) -> None:
        """Go on once the user has saved, or has chosen not to."""
        box, role = QMessageBox(self._window), QMessageBox.StandardButton
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle("lrviz")
        box.setText(tr("Save your work first? Some points or scenes are not saved."))
        box.setStandardButtons(role.Save | role.Discard | role.Cancel)
        box.button(role.Discard).setText(tr("Don't save"))
        box.setDefaultButton(role.Save)

        def answered(answer: int) -> None:
            if answer == role.Save:
                self.save(then=proceed)
            elif answer == role.Discard:
                proceed()

        box.finished.connect(answered)
        box.open()
