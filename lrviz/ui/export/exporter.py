"""The window's export commands."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.files.csv_export import write_csv
from lrviz.ui.dialogs.base import ask_for_path
from lrviz.ui.export import formats
from lrviz.ui.export.dialog import CLIPBOARD, ExportDialog
from lrviz.ui.stage.page import Page
from lrviz.ui.state.session import Session


class Exporter:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def ask(self, film: bool) -> None:
        self._session.player.pause()
        ExportDialog(self._window, self._session, film, self._chosen).open()

    def ask_for_table(self, table: str) -> None:
        self._ask_for_path(f"{table}.csv", partial(self.write_table, table))

    def write_table(self, table: str, path: Path) -> None:
        self._start(path, partial(write_csv, self._session.scene, table, path))

    def write(self, path: Path, view: str | None = None, zoom: float | None = None) -> None:
        try:
            formats.check(path, zoom=zoom)
        except InputError as error:
            self._session.notices.report(error)
            return
        (scene, page), on_gui_thread = self._page(view), self._session.tasks.worker.on_gui_thread
        self._start(path, partial(formats.write, page, scene, path, zoom, on_gui_thread), page)

    def copy(self, view: str | None = None, zoom: float = formats.USUAL_ZOOM[".png"]) -> None:
        (scene, page), tasks = self._page(view), self._session.tasks

        def job() -> QImage:
            return tasks.worker.on_gui_thread(partial(page.image, page.work_out(scene), zoom))

        def done(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._session.notices.say(tr("The picture is on the clipboard."))

        tasks.start(tr("Copying…"), job, done, page.dispose)

    def _page(self, view: str | None) -> tuple[Scene, Page]:
        scene, words = self._session.scene, self._session.document.state.listing.words
        if view:
            scene, words = scene.showing(enlarged=(view,), text_only=False), Words()
        return scene, Page(scene, words, self._session.look.theme)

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

    def _start(self, path: Path, job: Callable[[], None], page: Page | None = None) -> None:
        self._session.tasks.start(
            tr("Writing {name}…", name=path.name),
            job,
            lambda _: self._session.notices.say(tr("Saved {name}.", name=path.name)),
            page.dispose if page else None,
            writes=True,
        )
