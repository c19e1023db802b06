"""Where the views stand: one large and two small, or those enlarged side by side."""

import html

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Display
from lrviz.core.words import tr
from lrviz.ui.controls import Chooser, IconButton, Note, boxed, column, row
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.state.session import Session


def places(area: QRect, count: int, gap: int) -> list[QRect]:
    x, y, width, height = area.x(), area.y(), area.width(), area.height()
    if count < 3:
        each = (width - gap * (count - 1)) // count
        return [QRect(x + i * (each + gap), y, each, height) for i in range(count)]
    main, half = round(0.58 * (width - gap)), (height - gap) // 2
    side = (x + main + gap, width - main - gap)
    return [
        QRect(x, y, main, height),
        QRect(side[0], y, side[1], half),
        QRect(side[0], y + half + gap, side[1], height - half - gap),
    ]


def with_view(display: Display, name: str, instead_of: str) -> dict[str, object]:
    """The change that puts one view in another's place. If both are on show, they swap."""
    swap = {instead_of: name, name: instead_of}
    field = "enlarged" if display.enlarged else "views"
    return {field: tuple(swap.get(each, each) for each in display.visible)}


class ViewPanel(QWidget):
    """A view, under a title that chooses another."""

    def __init__(self, session: Session, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._name = session, name
        self.view = view = VIEWS[name](session.look)
        view.session = session
        view.setObjectName(name)
        titles: dict[object, str] = {key: tr(kind.title) for key, kind in VIEWS.items()}
        self.chooser = Chooser(
            session,
            tr("View"),
            lambda frame: titles,
            lambda frame: name,
            lambda other: session.document.show(**with_view(session.scene.display, other, name)),
        )
        self.chooser.setObjectName("chooser")
        self.chooser.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._source = Note()
        self.enlarge = IconButton(session, "enlarge", "", size=16)
        self.enlarge.clicked.connect(self._toggle)
        self._controls = boxed(row(*view.controls(), spacing=2))
        beside, below = ([], [self._controls]) if view.controls_below else ([self._controls], [])
        header = row(self.chooser, self._source, *beside, self.enlarge, spacing=2)
        header.setStretch(1, 1)
        self._controls.setContentsMargins(*((6, 2, 4, 2) if below else (0, 0, 0, 0)))
        layout = column(header, view, *below, spacing=0)
        layout.setStretch(1, 1)
        layout.setContentsMargins(4, 3, 4, 4)
        self.setLayout(layout)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def restyle(self, frame: Frame, main: bool, presenting: bool) -> None:
        look, data = self._session.look, frame.scene.setup.data
        enlarged = bool(frame.scene.display.enlarged)
        self.view.restyle(look)
        title = QFontMetrics(look.font(bold=True)).horizontalAdvance(self.chooser.currentText())
        self.chooser.setMaximumWidth(title + look.px(42))
        self.chooser.setMinimumWidth(look.px(60))
        self.enlarge.set_icon("restore" if enlarged else "enlarge")
        self.enlarge.set_tip(
            tr("Show all the views (Esc)") if enlarged else tr("Enlarge this view")
        )
        self.enlarge.setVisible(not presenting)
        self._controls.setVisible(self.view.controls_below or not presenting)
        self._source.show_text(data.name if main else "")
        credit = f"<span>{html.escape(data.credit)}</span>"
        self._source.setToolTip(credit if main and data.credit else "")

    def _toggle(self) -> None:
        document = self._session.document
        document.show(enlarged=() if document.scene.display.enlarged else (self._name,))


class ViewArea(QWidget):
    """A view is made when it is first shown. While hidden it is given nothing, so costs nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.panels: dict[str, ViewPanel] = {}
        self.presenting = False
        self._shown: list[ViewPanel] = []
        self._arranged: object = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 240)
        session.document.displayed.connect(self._subscribe)
        session.player.framed.connect(self._present)
        session.document.replaced.connect(self._start_afresh)
        session.hovered.connect(self._point)
        session.restyled.connect(session.player.refresh)
        self._arrange(Frame(session.scene))
        self._subscribe()

    def _wanted(self) -> dict[str, ViewPanel]:
        names = known(self._session.scene.display.visible)
        for name in names:
            if name not in self.panels:
                self.panels[name] = ViewPanel(self._session, name, self)
        return {name: self.panels[name] for name in names}

    def _subscribe(self) -> None:
        preparers = (panel.view.prepare for panel in self._wanted().values())
        self._session.player.subscribe(self, filter(None, preparers))

    def _start_afresh(self) -> None:
        """What a preparer keeps, such as a landscape's axes, belongs to the scene that has gone."""
        for panel in self.panels.values():
            panel.view.prepare = panel.view.preparer()
        self._subscribe()

    def _present(self) -> None:
        player = self._session.player
        assert player.frame
        self._arrange(player.frame)
        for panel in self._shown:
            panel.view.hover = self._session.hover
            panel.view.present(player.frame, player.prepared)

    def _arrange(self, frame: Frame) -> None:
        display, data = frame.scene.display, frame.scene.setup.data
        state = (display.views, display.enlarged, data.name, self._session.look, self.presenting)
        if state == self._arranged:
            return
        self._arranged, self._shown = state, list(self._wanted().values())
        focused = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.setFocusProxy(self._shown[0].view)
        for panel in self._shown:
            panel.restyle(frame, panel is self._shown[0], self.presenting)
        self._place()
        for panel in self._shown:
            panel.show()
        if focused:
            self.setFocus()
        for panel in self.panels.values():
            if panel not in self._shown:
                panel.hide()

    def _place(self) -> None:
        rects = places(self.rect(), len(self._shown), self._session.look.px(8))
        for panel, rect in zip(self._shown, rects, strict=True):
            panel.setGeometry(rect)

    def _point(self) -> None:
        for panel in self._shown:
            panel.view.point_at(self._session.hover)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
