"""What to export, in which format and at what size."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import boxed, label, row
from lrviz.ui.dialogs.base import Dialog, combo_box, spin_box
from lrviz.ui.export.formats import FILMS, MOST_ZOOM, PICTURES, USUAL_ZOOM
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.stage.page import SIZE
from lrviz.ui.state.session import Session

CLIPBOARD = "clipboard"


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        film: bool,
        chosen: Callable[[str, str | None, float], None],
    ) -> None:
        super().__init__(parent, tr("Export the run") if film else tr("Export a picture"))
        names = known(session.scene.display.visible)
        self.views = combo_box({tr("All on show"): None} | {tr(VIEWS[n].title): n for n in names})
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
