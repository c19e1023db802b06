"""Saving the lecture, and asking before work is thrown away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import tr
from lrviz.files.lectures.reader import SUFFIX, digest
from lrviz.files.lectures.writer import ChangedElsewhereError, write_lecture
from lrviz.ui import preferences
from lrviz.ui.dialogs.base import ask_for_path
from lrviz.ui.lecture.composer import Composer
from lrviz.ui.state.document_state import Origin
from lrviz.ui.state.session import Session

Then = Callable[[], object] | None


class Saver:
    def __init__(self, window: QWidget, session: Session, composer: Composer) -> None:
        self._window, self._session, self._composer = window, session, composer

    def save(self, then: Then = None) -> None:
        if self._session.document.state.origin.path:
            self._write(None, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None, suggested: Path | None = None) -> None:
        origin = self._session.document.state.origin
        path = suggested or origin.path or origin.beside(SUFFIX)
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
        self._write(path, then)

    def _write(self, chosen: Path | None, then: Then) -> None:
        """Over a file that the user has `chosen`, or else over the version that is known here."""
        document = self._session.document
        listed_what_if = document.list_saved_what_if()
        state, origin = document.state, document.state.origin
        origin.what_if = state.lecture.what_if

        def job() -> tuple[Path, bool]:
            # Looked up only now, since saves and other windows may have written in the meantime.
            path = chosen or origin.path
            assert path
            try:
                content = write_lecture(state.lecture, path, None if chosen else origin.digest)
            except ChangedElsewhereError:
                return path, False
            origin.digest = digest(content)
            return path, True

        def done(outcome: tuple[Path, bool]) -> None:
            path, is_written = outcome
            if not is_written:
                self._tell_of_conflict(path, origin, then)
                return
            document.saved(state, path)
            preferences.note_recent(path)
            self._tell_of_saving(path, state.lecture, listed_what_if)
            if then:
                then()

        name = chosen.name if chosen else origin.path and origin.path.name
        self._session.tasks.start(tr("Saving {name}…", name=name), job, done, writes=True)

    def _tell_of_conflict(self, path: Path, origin: Origin, then: Then) -> None:
        buttons = (
            (tr("Save as…"), partial(self.save_as, then)),
            (tr("Replace it"), partial(self.save_to, path, then)),
        )
        is_on_screen = origin is self._session.document.state.origin
        self._session.notices.warn(
            tr("Not saved: {name} has been changed elsewhere since.", name=path.name),
            *(buttons if is_on_screen else ()),
        )

    def _tell_of_saving(self, path: Path, lecture: Lecture, listed_what_if: bool) -> None:
        notices = self._session.notices
        if listed_what_if:
            notices.say(tr("Saved. The what-if that you saved before is now the last scene."))
        elif lecture.what_if:
            notices.say(
                tr("Saved. What is on screen is kept too, but is not yet one of the scenes."),
                (tr("Update this scene"), self._composer.update),
                (tr("Add it as a scene"), self._composer.add_scene),
            )
        else:
            notices.say(tr("Saved {name}.", name=path.name))

    def after_asking(self, saved: Callable[[], object], given_up: Callable[[], object]) -> None:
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
                self.save(then=saved)
            elif answer == role.Discard:
                given_up()

        box.finished.connect(answered)
        box.open()
