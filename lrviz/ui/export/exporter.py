"""The window's export commands."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.core.run.class_copy import Extras, class_copy
from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.files.access import check_not_read
from lrviz.files.csv_export import write_csv
from lrviz.files.script import write_script
from lrviz.ui.dialogs.base import ask_for_path
from lrviz.ui.export import formats
from lrviz.ui.export.dialog import CLIPBOARD, WHOLE_SCENE, ExportDialog, LectureDialog
from lrviz.ui.state.session import Session

if TYPE_CHECKING:
    from lrviz.ui.export.studio import Studio


class Exporter:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def ask(self, film: bool) -> None:
        self._session.player.pause()
        try:
            if film and len(self._session.document.state.listing.span) <= 1:
                formats.last_filmed_step(
                    self._session.scene
                )  # a refusal comes before the questions
        except InputError as error:
            self._session.notices.report(error)
        else:
            ExportDialog(self._window, self._session, film, self._chosen).open()

    def ask_for_lecture(self) -> None:
        def chosen(kind: str, every_beat: bool, extras: Extras) -> None:
            origin = self._session.document.state.origin
            name = origin.beside(kind) or f"{origin.lesson or 'lrviz'}{kind}"
            write = partial(self.write_lecture, every_beat=every_beat, extras=extras)
            self._ask_for_path(str(name), write)

        self._session.player.pause()
        LectureDialog(self._window, self._session, chosen).open()

    def ask_for_table(self, table: str) -> None:
        self._ask_for_path(f"{table}.csv", partial(self.write_table, table))

    def ask_for_script(self) -> None:
        self._ask_for_path("descent.py", self.write_script)

    def write_table(self, table: str, path: Path) -> None:
        self._start(path, partial(write_csv, self._as_on_screen().on_screen, table, path))

    def write_script(self, path: Path) -> None:
        self._start(path, partial(write_script, self._as_on_screen().on_screen, path))

    def write(self, path: Path, view: str | None = None, zoom: float | None = None) -> None:
        """`view` is one view alone or, for a film, WHOLE_SCENE."""
        studio = self._studio()
        if view == WHOLE_SCENE:
            job = partial(
                formats.write_scene, studio, class_copy(self._lecture(), self._extras()), path, zoom
            )
        else:
            job = partial(formats.write_beat, studio, *self._beat(view), path, zoom)
        kinds = formats.FILMS if view == WHOLE_SCENE else formats.PICTURES + formats.FILMS
        self._draw(path, kinds, job, studio, zoom)

    def write_lecture(self, path: Path, every_beat: bool, extras: Extras) -> None:
        studio = self._studio()
        lecture = self._lecture()

        def job() -> None:
            formats.write_lecture(studio, class_copy(lecture, extras), path, every_beat)

        self._draw(path, formats.LECTURES, job, studio)

    def copy(self, view: str | None = None, zoom: float = formats.USUAL_ZOOM[".png"]) -> None:
        studio, (scene, words) = self._studio(), self._beat(view)

        def job() -> QImage:
            page = studio.turn_to(scene, words).page
            return studio.call(page.image, page.work_out(scene), zoom)

        def done(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._session.notices.say(tr("The picture is on the clipboard."))

        self._session.tasks.start(tr("Copying…"), job, done, studio.dispose)

    def _studio(self) -> "Studio":
        from lrviz.ui.export.studio import Studio  # slow, and not needed for the first screen

        return Studio(self._session.look.theme, self._session.tasks.worker.on_gui_thread)

    def _lecture(self) -> Lecture:
        """With no scenes listed, what is on screen stands for them."""
        state = self._session.document.state
        return state.listing if state.beats else Lecture((state.scene.replaying(),))

    def _extras(self) -> Extras:
        """Return what goes into an export of the screen: answers, only if one is on show."""
        listing = self._session.document.state.listing
        shown = listing.beats[listing.span.start : listing.position + 1]
        return Extras(answers=any(beat.is_answer for beat in (*shown, listing.on_screen)))

    def _as_on_screen(self) -> Lecture:
        listing = self._session.document.state.listing
        if not listing.beats:
            return listing
        return replace(class_copy(listing, self._extras()), left=listing.left)

    def _beat(self, view: str | None) -> tuple[Scene, Words]:
        lecture = self._as_on_screen()
        scene = lecture.on_screen
        words = lecture.words
        return (
            (scene.showing(enlarged=(view,), text_only=False), Words()) if view else (scene, words)
        )

    def _draw(
        self,
        path: Path,
        kinds: Collection[str],
        job: Callable[[], None],
        studio: "Studio",
        zoom: float | None = None,
    ) -> None:
        try:
            formats.check(path, kinds, zoom=zoom)
        except InputError as error:
            self._session.notices.report(error)
        else:
            self._start(path, job, studio.dispose)

    def _chosen(self, kind: str, view: str | None, zoom: float) -> None:
        if kind == CLIPBOARD:
            self.copy(view, zoom)
        else:
            self._ask_for_path(
                f"{view or 'lrviz'}{kind}", partial(self.write, view=view, zoom=zoom)
            )

    def _ask_for_path(self, name: str, chosen: Callable[[Path], None]) -> None:
        suffix = Path(name).suffix
        ask_for_path(self._window, tr("Export"), f"{suffix[1:].upper()} (*{suffix})", chosen, name)

    def _start(
        self, path: Path, job: Callable[[], None], tidy: Callable[[], None] | None = None
    ) -> None:
        def checked_job() -> None:
            check_not_read(path)
            job()

        self._session.tasks.start(
            tr("Writing {name}…", name=path.name),
            checked_job,
            lambda _: self._session.notices.say(tr("Saved {name}.", name=path.name)),
            tidy,
            writes=True,
        )
