"""Bringing data onto the screen: from files, the clipboard, built-in sets and generators."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from lrviz.core.explain.advice import repeated_terms_remark
from lrviz.core.model.dataset import Dataset, Provenance
from lrviz.core.model.features import input_symbols
from lrviz.core.model.setup import Setup, naming
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Display, Scene
from lrviz.core.words import InputError, tr
from lrviz.files import finding, opening, origins, tables
from lrviz.files.lectures.reader import SUFFIX
from lrviz.files.names import translated
from lrviz.files.opening import Opened
from lrviz.files.source import Source
from lrviz.files.tables.extraction import Extract
from lrviz.ui import preferences
from lrviz.ui.dialogs.base import ask_for_path
from lrviz.ui.dialogs.columns import ColumnsDialog
from lrviz.ui.dialogs.text import TextDialog
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.look.appearance import Appearance
from lrviz.ui.state.document_state import Work
from lrviz.ui.state.session import Session
from lrviz.ui.storage.following import Follower
from lrviz.ui.storage.saving import Saver

_TABLES = (
    "*.csv *.tsv *.txt *.data *.dat *.tab *.arff *.xlsx *.xlsm *.xlsb *.xls *.ods *.sav *.dta "
    "*.zsav *.xpt *.sas7bdat *.mat *.rds *.rda *.RData *.gz *.zip"
)
_LECTURES = " ".join(f"*{suffix}" for suffix in (SUFFIX, *opening.MARKDOWN_SUFFIXES))
_MOST_LISTED = 5000
_MOST_KNOWN = 4

Adjust = Callable[[Scene], Scene]


class Loader:
    """Nothing on screen changes until a load has succeeded."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        navigator: Navigator,
        saver: Saver,
        follower: Follower,
        appearance: Appearance,
    ) -> None:
        self._window, self._session, self._navigator, self._saver = (
            window,
            session,
            navigator,
            saver,
        )
        self._follower, self._appearance = follower, appearance
        self._known: deque[Source] = deque(maxlen=_MOST_KNOWN)  # the tables read lately
        self._unanswered: Source | None = None
        self.recipe: tuple[str, int, float, int, int | None] = ("blobs", 120, 1.0, 0, None)

    def begin(self, opened: Opened, adjust: Adjust | None) -> None:
        """With what the window was opened on."""
        self._note(opened)
        source = opened.unanswered or opened.source
        if source and (opened.unanswered or not source.is_plain):
            self._ask_for_columns(source, adjust)
        self._navigator.arrive()

    def new(self, inputs: int) -> None:
        data = Dataset(inputs=input_symbols(inputs))
        self._load(Opened.of(Setup(data)))

    def ask_for_file(self) -> None:
        kinds = tr("Tables and lectures") + f" ({_TABLES} {_LECTURES});;" + tr("All files") + " (*)"
        ask_for_path(self._window, tr("Open"), kinds, self.open)

    def open(self, path: Path) -> None:
        text = tr("Reading {name}…", name=path.name)
        if opening.is_lecture(path):
            self._after_asking(partial(self._read_lecture, text, path))
        else:
            self._read(text, lambda: Source.of(tables.read_table(path), path))

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        self._read(tr("Reading…"), lambda: Source.of(tables.read_pasted(text)))

    def builtin(self, name: str) -> None:
        self._read(tr("Reading…"), partial(origins.builtin_source, name))

    def generate(
        self,
        name: str,
        size: int = 120,
        noise: float = 1,
        seed: int = 0,
        classes: int | None = None,
    ) -> None:
        self.recipe = recipe = (name, size, noise, seed, classes)
        self._session.tasks.start(
            tr("Generating…"), lambda: Opened.of(origins.generated(*recipe)), self._load
        )

    def lesson(self, name: str) -> None:
        self._after_asking(partial(self._open_lecture, opening.open_lesson(name)))

    def ask_for_scenes(self, use: Callable[[Lecture], None]) -> None:
        """Read another lecture, leaving this one open."""

        def read(path: Path) -> None:
            text, job = tr("Reading {name}…", name=path.name), partial(opening.open_lecture, path)
            self._session.tasks.start(text, job, lambda opened: use(opened.lecture))

        ask_for_path(
            self._window, tr("Copy scenes"), tr("lrviz lectures") + f" ({_LECTURES})", read
        )

    @property
    def has_table(self) -> bool:
        return bool(self._session.scene.setup.data.provenance or self._unanswered)

    def choose_columns(self) -> None:
        """Of the table that the points on screen came from."""
        origin, provenance = (
            self._session.document.state.origin,
            self._session.scene.setup.data.provenance,
        )
        if not provenance:
            if self._unanswered:
                self._ask_for_columns(self._unanswered)
            return
        known = [
            *self._known,
            *filter(None, origin.manuscript.sources if origin.manuscript else ()),
        ]
        beside = [origin.path.parent / provenance.table] if origin.path else []
        job = partial(
            finding.found_again, provenance, known, [*beside, *preferences.recent_files()]
        )
        self._session.tasks.start(tr("Reading…"), job, partial(self._on_search, provenance))

    def _on_search(self, provenance: Provenance, source: Source | None) -> None:
        def read(path: Path) -> None:
            job = partial(finding.read_as_before, provenance, path)
            self._session.tasks.start(tr("Reading {name}…", name=path.name), job, ask)

        def ask(source: Source) -> None:
            ColumnsDialog(self._window, self._session, source, self._use_columns).open()

        if source:
            ask(source)
        else:
            title = tr(
                "Where is {name}?", name=provenance.table or self._session.scene.setup.data.name
            )
            ask_for_path(self._window, title, tr("All files") + " (*)", read)

    def _use_columns(self, opened: Opened) -> None:
        """Of the table on screen, so the settings stay; and if they are the same, so does all."""
        old, new = self._session.scene.setup, opened.scene.setup
        if new.data.provenance != old.data.provenance:
            with suppress(InputError):
                new = new.with_settings_of(old).checked()
            self._load(replace(opened, lecture=Opened.of(new).lecture))

    def _ask_for_columns(self, source: Source, adjust: Adjust | None = None) -> None:
        source = source.with_every_pixel()
        ColumnsDialog(
            self._window, self._session, source, partial(self._load, adjust=adjust)
        ).open()

    def _read(self, text: str, read: Callable[[], Source]) -> None:
        def job() -> Opened | Source:
            source = read()
            return Opened.from_table(source) if source.is_plain else source

        def done(result: Opened | Source) -> None:
            if isinstance(result, Opened):
                self._load(result)
            else:
                self._ask_for_columns(result)

        self._session.tasks.start(text, job, done)

    def _after_asking(self, proceed: Callable[[list[Work]], None]) -> None:
        """`proceed` gets the work that the user gives up. Mid-lecture, it is set aside unasked."""
        document = self._session.document
        if document.state.has_unsaved_scenes and not self._appearance.presenting:
            self._session.player.pause()
            self._saver.after_asking(lambda: proceed([]), lambda: proceed(document.state.work))
        else:
            proceed([])

    def _read_lecture(self, text: str, path: Path, given_up: list[Work]) -> None:
        read = partial(opening.open_lecture, path)
        self._session.tasks.start(text, read, lambda opened: self._open_lecture(opened, given_up))

    def _open_lecture(self, opened: Opened, given_up: list[Work]) -> None:
        self._session.typing_must_end.emit()
        self._navigator.open(opened, given_up)
        self._note(opened)

    def _load(self, opened: Opened, adjust: Adjust | None = None) -> None:
        self._session.typing_must_end.emit()
        state = self._session.document.state
        display = replace(state.scene.display, live_fit=False, threshold=0.5, hidden=())
        if state.origin.lesson or not {"boundary", "line"} & set(display.visible):
            display = Display()  # new points should be seen
        scene = Scene.of(opened.scene.setup, display).in_suitable_views()
        if opened.source and opened.source.builtin:
            scene = scene.with_setups(naming(translated))
        try:
            scene = adjust(scene) if adjust else scene
        except InputError as error:
            self._session.notices.report(error)
            return
        self._session.document.load(scene)
        self._note(opened)

    def _note(self, opened: Opened) -> None:
        self._unanswered = opened.unanswered
        if opened.source and all(each.table is not opened.source.table for each in self._known):
            self._known.appendleft(opened.source)
        named = opened.source or opened.manuscript
        if path := opened.path or (named and named.path):
            preferences.note_recent(path)
        if opened.manuscript:
            self._follower.tell_of(opened.manuscript)
        if opened.saved and 0 < opened.lecture.position == opened.saved.position:
            number = opened.lecture.scene_index + 1
            text = tr("This is scene {number}, where the lecture was saved.", number=number)
            self._session.notices.say(text, (tr("First scene"), partial(self._navigator.go_to, 0)))
        if opened.source:
            self._tell_of_reading(opened.source)
        self._session.document.listed.emit()

    def _tell_of_reading(self, source: Source) -> None:
        show = [(tr("Show them"), partial(self._list, source.extract))]
        repeats = repeated_terms_remark(self._session.scene.setup)
        if text := " ".join(filter(None, [*source.losses, repeats])):
            self._session.notices.say(text, *(show if source.extract.skipped else ()))

    def _list(self, extract: Extract) -> None:
        rows = extract.skipped_rows(_MOST_LISTED)
        lines = [tr("Line {line}: {reason}", line=line, reason=reason) for line, reason in rows]
        text = "\n".join([*lines, "…"] if extract.skipped > len(rows) else lines)
        TextDialog(self._window, tr("Skipped rows"), text).open()
