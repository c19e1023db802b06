"""What to export, in which format and at what size."""

from collections.abc import Callable
from itertools import compress

from PySide6.QtWidgets import QCheckBox, QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import boxed, label, row
from lrviz.ui.dialogs.base import Dialog, combo_box, spin_box
from lrviz.ui.export.formats import FILMS, MOST_ZOOM, PICTURES, USUAL_ZOOM, Contents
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
        self, parent: QWidget, session: Session, chosen: Callable[[str, Contents], None]
    ) -> None:
        super().__init__(parent, tr("Export the lecture"))
        self.kind = combo_box({"PDF": ".pdf", "PowerPoint": ".pptx", tr("Web page"): ".html"})
        self.add(tr("Format"), self.kind)
        texts = (
            tr("A page for every beat"),
            tr("With the notes"),
            tr("With the challenges' answers"),
        )
        self._beats, self._notes, _ = boxes = list(map(QCheckBox, texts))
        lecture = session.document.state.listing
        matters = (
            len(lecture.beats) > len(lecture.spans),
            any(beat.notes for beat in lecture.beats),
            any(beat.is_answer for beat in lecture.beats),
        )
        for box in compress(boxes, matters):
            self.form.addRow(box)
        self.kind.currentIndexChanged.connect(self._on_kind)
        self.accepted.connect(
            lambda: chosen(self.kind.currentData(), Contents(*(box.isChecked() for box in boxes)))
        )
        self.lay_out(tr("Export"))
        self.setMinimumWidth(session.look.px(380))

    def _on_kind(self) -> None:
        """A web page always has every beat, and slides their notes. Neither tick outlasts that."""
        for box, kind in ((self._beats, ".html"), (self._notes, ".pptx")):
            is_fixed = self.kind.currentData() == kind
            if is_fixed or not box.isEnabled():
                box.setChecked(is_fixed)
            box.setEnabled(not is_fixed)
