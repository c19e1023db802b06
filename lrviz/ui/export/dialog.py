"""What to export, in which format and at what size."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from lrviz.core.run.class_copy import Extras
from lrviz.core.words import tr
from lrviz.ui.controls import boxed, label, row
from lrviz.ui.dialogs.base import Dialog, combo_box, spin_box
from lrviz.ui.export.formats import FILMS, MOST_ZOOM, PICTURES, USUAL_ZOOM
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.stage.page import SIZE
from lrviz.ui.state.session import Session

CLIPBOARD, WHOLE_SCENE = "clipboard", "scene"


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        film: bool,
        chosen: Callable[[str, str | None, float], None],
    ) -> None:
        super().__init__(parent, tr("Export a film") if film else tr("Export a picture"))
        names = known(session.scene.display.visible)
        views: dict[str, object] = {tr("All on show"): None} | {
            tr(VIEWS[n].title): n for n in names
        }
        if film and len(session.document.state.listing.span) > 1:
            views = {tr("The whole scene, beat by beat"): WHOLE_SCENE} | views
        self.views = combo_box(views, next(iter(views.values())))
        kinds: dict[str, object] = {s[1:].upper(): s for s in (FILMS if film else PICTURES)}
        self.kind = combo_box(kinds if film else kinds | {tr("Clipboard"): CLIPBOARD})
        self._zoom, self._pixels = spin_box(1, 0.25, 8, 0.25), label(style="note")
        self._zoom.setAccessibleName(tr("Scale"))
        self.add(tr("Views"), self.views)
        self.add(tr("Format"), self.kind)
        self.add(tr("Scale"), boxed(row(self._zoom, self._pixels, None)))
        self.kind.currentIndexChanged.connect(self._on_kind)
        self._zoom.valueChanged.connect(self._on_zoom)
        self._on_kind()
        self.accepted.connect(
            lambda: chosen(self.kind.currentData(), self.views.currentData(), self._zoom.value())
        )
        self.lay_out(tr("Export"))
        self.setMinimumWidth(session.look.px(380))

    def _on_kind(self) -> None:
        suffix = self.kind.currentData().replace(CLIPBOARD, ".png")
        self._zoom.setEnabled(suffix in USUAL_ZOOM)
        self._zoom.setMaximum(MOST_ZOOM.get(suffix, 1))
        self._zoom.setValue(USUAL_ZOOM.get(suffix, 1))
        self._on_zoom()

    def _on_zoom(self) -> None:
        size = SIZE * self._zoom.value()
        raster = self._zoom.isEnabled()
        self._pixels.setText(
            f"{size.width()} × {size.height()}" if raster else tr("sharp at any size")
        )


class LectureDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, chosen: Callable[[str, bool, Extras], None]
    ) -> None:
        super().__init__(parent, tr("Export the lecture"))
        self.kind = combo_box({"PDF": ".pdf", "PowerPoint": ".pptx", tr("Web page"): ".html"})
        self.add(tr("Format"), self.kind)
        lecture = session.document.state.listing
        beats = lecture.beats or (session.scene,)
        self._beats = self._box(
            tr("A page for every beat"), len(lecture.beats) > len(lecture.spans)
        )
        notes = self._box(tr("With the notes"), any(beat.notes for beat in beats))
        answers = self._box(tr("With the challenges' answers"), any(b.is_answer for b in beats))
        ink = self._box(tr("With the ink"), any(beat.ink for beat in beats))
        ink.setChecked(True)

        def accept() -> None:
            extras = Extras(notes.isChecked(), answers.isChecked(), ink.isChecked())
            chosen(self.kind.currentData(), self._beats.isChecked(), extras)

        self.kind.currentIndexChanged.connect(self._on_kind)
        self.accepted.connect(accept)
        self.lay_out(tr("Export"))
        self.setMinimumWidth(session.look.px(380))

    def _box(self, text: str, matters: bool) -> QCheckBox:
        """Return a tick box, which is put in the form only if it matters to this lecture."""
        box = QCheckBox(text)
        if matters:
            self.form.addRow(box)
        return box

    def _on_kind(self) -> None:
        """A web page always has every beat. That tick does not outlast the choice."""
        is_fixed = self.kind.currentData() == ".html"
        if is_fixed or not self._beats.isEnabled():
            self._beats.setChecked(is_fixed)
        self._beats.setEnabled(not is_fixed)
