"""A view under its title. With its controls on, the title chooses another view."""

import html
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Display, Scene
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.controls import Chooser, IconButton, Note, boxed, column, row
from lrviz.ui.look.theme import Look
from lrviz.ui.plots.base.lettering import laid_out
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.catalogue import VIEWS, views_for
from lrviz.ui.stage.marks_menu import marks_button
from lrviz.ui.state.session import Session

TITLE_HEIGHT = 28  # pixels, at scale 1


class Dress(NamedTuple):
    look: Look
    for_class: bool = False  # plain paper, and nothing that only the lecturer needs
    controls: bool = True


def with_view(display: Display, name: str, instead_of: str) -> dict[str, object]:
    """The change that puts one view in another's place. If both are on show, they swap."""
    swap = {instead_of: name, name: instead_of}
    field = "enlarged" if display.enlarged else "views"
    return {field: tuple(swap.get(each, each) for each in getattr(display, field))}


def title_height(look: Look, display: Display, view: str) -> int:
    return look.px(TITLE_HEIGHT) if display.shows("title", view) else 0


def draw_title(painter: QPainter, view: View, rect: QRect) -> None:
    at = QPointF(rect.left() + view.look.px(6), rect.top() + view.look.px(TITLE_HEIGHT) / 2)
    laid_out(view.look, tr(view.title), at, bold=True, room=rect.width() - view.look.px(8)).draw(
        painter
    )


class _Header(QWidget):
    def __init__(self, session: Session, view: View, controls: QWidget | None) -> None:
        super().__init__()
        self._session, self._name, self._controls = session, view.objectName(), controls
        titles = {key: tr(kind.title) for key, kind in VIEWS.items()}

        def options(frame: Frame) -> dict[object, str]:
            return {
                key: titles[key] for key in (*views_for(frame.scene), self._name) if key in titles
            }

        self._chooser = Chooser(
            session, tr("View"), options, lambda frame: self._name, self._choose
        )
        self._chooser.setObjectName("chooser")
        self._chooser.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._source = Note()
        marks = marks_button(session, view)
        self._enlarge = IconButton(session, "enlarge", "", size=16)
        self._enlarge.clicked.connect(self._toggle)
        beside = [controls] if controls else []
        layout = row(self._chooser, self._source, *beside, marks, self._enlarge, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def restyle(self, scene: Scene, names_data: bool, width: int) -> None:
        look, data, enlarged = self._session.look, scene.setup.data, bool(scene.display.enlarged)
        title = QFontMetrics(look.font(bold=True)).horizontalAdvance(self._chooser.currentText())
        self._chooser.setMaximumWidth(title + look.px(42))
        self._chooser.setMinimumWidth(look.px(60))
        self._enlarge.set_icon("restore" if enlarged else "enlarge")
        self._enlarge.set_tip(
            tr("Show all the views (Esc)") if enlarged else tr("Enlarge this view")
        )
        if self._controls:  # each is in the View menu too
            needed = title + look.px(112) + self._controls.sizeHint().width()
            self._controls.setVisible(width >= needed)
        self._source.show_text(data.name if names_data else "")
        credit = f"<span>{html.escape(data.credit)}</span>"
        self._source.setToolTip(credit if names_data and data.credit else "")

    def _choose(self, other: str) -> None:
        self._session.document.show(**with_view(self._session.scene.display, other, self._name))

    def _toggle(self) -> None:
        document = self._session.document
        document.show(enlarged=() if document.scene.display.enlarged else (self._name,))


class ViewPanel(QWidget):
    """Its controls are made when first wanted, so a projector never has any."""

    def __init__(self, session: Session, name: str, dress: Dress, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._dress = session, dress
        self.view = view = VIEWS[name](dress.look)
        view.session = session
        view.setObjectName(name)
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._header: _Header | None = None
        self._below: QWidget | None = None
        self._is_titled = True
        self._column = column(view, spacing=0)
        self.setLayout(self._column)

    def restyle(self, scene: Scene, dress: Dress, is_main: bool, width: int) -> None:
        self._dress = dress
        if dress.look != self.view.look:
            self.view.restyle(dress.look)
        if dress.controls and not self._header:
            self._add_controls()
        for widget in filter(None, (self._header, self._below)):
            widget.setVisible(dress.controls)
        if self._header:
            self._header.restyle(scene, is_main and not dress.for_class, width)
        title = title_height(dress.look, scene.display, self.view.objectName())
        self._column.setContentsMargins(*((4, 3, 4, 4) if dress.controls else (0, title, 0, 0)))
        self._column.activate()
        self.update()

    def entitle(self, display: Display) -> None:
        if (is_titled := self.view.is_titled(display)) != self._is_titled:
            self._is_titled = is_titled
            self.update()

    def _add_controls(self) -> None:
        view = self.view
        controls = boxed(row(*view.controls(), spacing=2))
        self._header = _Header(self._session, view, None if view.controls_below else controls)
        self._column.insertWidget(0, self._header)
        if view.controls_below:
            self._below = controls
            controls.setContentsMargins(6, 2, 4, 2)
            self._column.addWidget(controls)
        self._column.setStretchFactor(view, 1)

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        look = self._dress.look
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(look.theme.paper))
            painter.setPen(Qt.PenStyle.NoPen if self._dress.for_class else QColor(look.theme.rule))
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(card, look.px(8), look.px(8))
            if self._is_titled and not self._dress.controls:
                draw_title(painter, self.view, self.rect())
