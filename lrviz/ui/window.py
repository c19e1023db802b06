"""The main window: it lays the parts out, and owns their lifetimes."""

from pathlib import Path

import shiboken6
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QMainWindow, QWidget

from lrviz.files.opening import Opened
from lrviz.ui import actions, preferences
from lrviz.ui.controls import boxed, column, row
from lrviz.ui.export.exporter import Exporter
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.lecture.panel import LecturePanel
from lrviz.ui.lecture.scene_dialog import SceneDialog
from lrviz.ui.look.appearance import Appearance, preferred_language
from lrviz.ui.look.icons import icon
from lrviz.ui.look.language import use_language
from lrviz.ui.look.style import apply_palette, style_sheet
from lrviz.ui.menus import Commands
from lrviz.ui.panels.notice_bar import NoticeBar
from lrviz.ui.panels.playback_bar import PlaybackBar
from lrviz.ui.panels.side import SidePanel
from lrviz.ui.panels.toolbar import Toolbar
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.plots.view_area import ViewArea
from lrviz.ui.state.session import Session
from lrviz.ui.storage.loading import Adjust, Loader
from lrviz.ui.storage.quitting import Quitter
from lrviz.ui.storage.recovery import Recovery
from lrviz.ui.storage.saving import Saver

_FIRST_SIZE = QSize(1600, 900)
# A control that was reached by Tab keeps these for itself.
_CONTROL_KEYS = frozenset(
    getattr(Qt.Key, f"Key_{name}")
    for name in ("Space", "Left", "Right", "Up", "Down", "Home", "End")
)


def _in_usual_views(opened: Opened) -> Opened:
    """Plain data opens beside the side views last used. A lecture brings its own."""
    views = tuple(preferences.recall("views").split())
    usable = len(set(views) & VIEWS.keys()) == len(views) == 3 and views[0] == "boundary"
    if opened.path or opened.lesson or not usable:
        return opened
    return opened.with_scene(opened.scene.showing(views=views))


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, opened: Opened, adjust: Adjust | None = None) -> None:
        super().__init__()
        self._resized = QTimer(self, singleShot=True, interval=60)
        self._resized.timeout.connect(self._follow_size)
        self.setWindowIcon(icon("lrviz"))
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 520)
        if not self.restoreGeometry(QByteArray.fromHex(preferences.recall("geometry").encode())):
            screen = self.screen().availableSize()
            self.resize(screen.boundedTo(_FIRST_SIZE))
            if screen.width() <= _FIRST_SIZE.width() or screen.height() <= _FIRST_SIZE.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)  # or its frame would not fit
        self._closed = False
        self._state_before_presenting = self.windowState()

        self.appearance = Appearance()
        self.session = session = Session(_in_usual_views(opened), self.appearance.look(self.size()))
        self.navigator = Navigator(session)
        self.saver = Saver(self, session, self.navigator)
        self.loader = Loader(self, session, self.navigator, self.saver, self.appearance)
        self.exporter = Exporter(self, session)
        self.recovery = Recovery(session)
        self.quitter = Quitter(session, self.saver, self.recovery, self.close)
        session.typing_must_end.connect(self._end_typing)
        self._style()
        self._build()
        self.appearance.changed.connect(self._apply_appearance)
        session.document.listed.connect(self._entitle)
        self.recovery.offer()
        self.loader.begin(opened, adjust)

    def _build(self) -> None:
        session, central = self.session, QWidget()
        self.commands = commands = Commands(self, central, self._end_typing)
        self.menuBar().clear()
        for menu in actions.menus(self):
            self.menuBar().addMenu(commands.menu(menu))
        for command in actions.unlisted(self):
            commands.register(command)
        document = session.document
        for signal in (
            document.listed,
            document.displayed,
            session.editor.picked,
            self.appearance.changed,
        ):
            signal.connect(commands.refresh)

        drops = (
            commands.menu(menu(self)) for menu in (actions.datasets_menu, actions.lessons_menu)
        )
        self.toolbar = Toolbar(session, commands.actions, *drops)
        self.side = SidePanel(session)
        self.lecture_panel = LecturePanel(session, self.navigator, commands.actions)
        self.view_area = ViewArea(session)
        self.notice_bar = NoticeBar(session)
        self.playback_bar = PlaybackBar(session, commands.actions)
        middle = boxed(row(self.side, self.lecture_panel, self.view_area, spacing=8))
        layout = column(self.toolbar, middle, self.notice_bar, self.playback_bar, spacing=4)
        layout.setStretch(1, 1)
        layout.setContentsMargins(10, 4, 10, 6)
        central.setLayout(layout)
        # A click on a control that takes no focus reaches here, and so the main plot.
        central.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        central.setFocusProxy(self.view_area)
        self.setCentralWidget(central)
        self.setFocusProxy(self.view_area)
        self._apply_appearance()
        self.view_area.setFocus()

    def _style(self) -> None:
        apply_palette(self.session.look)
        self.setStyleSheet(style_sheet(self.session.look))

    def _apply_appearance(self) -> None:
        """Bring the scale, the theme and what is on show into line with the appearance."""
        look, presenting = self.appearance.look(self.size()), self.appearance.presenting
        if look != self.session.look:
            self.session.look = look
            self._style()
            self.session.restyled.emit()
        controls = self.appearance.shows_controls
        self.menuBar().setVisible(not presenting)
        self.toolbar.setVisible(not presenting)
        self.side.setVisible(controls)
        self.playback_bar.controls.setVisible(controls or not presenting)
        self.lecture_panel.set_presenting(presenting, displaced=presenting and controls)
        self.view_area.presenting, self.notice_bar.hints = presenting, not presenting
        self.session.player.refresh()

    def _entitle(self) -> None:
        state = self.session.document.state
        name = (
            state.origin.path.name
            if state.origin.path
            else state.title or state.scene.setup.data.name
        )
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – lrviz" if name else "lrviz[*]")
        self.setWindowModified(state.is_unsaved)

    def set_language(self, code: str) -> None:
        preferences.remember("language", code)
        use_language(preferred_language())
        QTimer.singleShot(0, self, self._rebuild)  # not from inside the menu that is to go

    def _rebuild(self) -> None:
        self.commands.retire()
        if old := self.takeCentralWidget():
            shiboken6.delete(old)
        self.session.notices.clear()
        self._build()
        self.recovery.offer()
        self.navigator.retranslate()

    def toggle_presenting(self) -> None:
        presenting = not self.appearance.presenting
        if presenting:
            self._remember_geometry()
            self._state_before_presenting = self.windowState()
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(full if presenting else self._state_before_presenting)
        self.appearance.set_presenting(presenting)
        self.view_area.setFocus()

    def escape(self) -> None:
        if not isinstance(self.focusWidget(), View | None):
            self.view_area.setFocus()
        elif self.appearance.presenting:
            self.toggle_presenting()
        elif self.session.scene.selected is not None:
            self.session.document.show(selected=None)
        else:
            self.session.document.show(enlarged=())

    def rename_class(self) -> None:
        if self.toolbar.isVisible():
            self.toolbar.classes.rename()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            on_control = not isinstance(self.focusWidget(), View | None)
            if plain and on_control and event.key() in _CONTROL_KEYS:
                event.accept()
                return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Windows sends one as soon as the geometry is set, when nothing else has been made."""
        self._resized.start()

    def _follow_size(self) -> None:
        if self.appearance.look(self.size()) != self.session.look:
            self._apply_appearance()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.loader.open(Path(url.toLocalFile()))
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self.quitter.may_close():
            event.ignore()
        else:
            self._closed = True
            if not self.appearance.presenting:
                self._remember_geometry()
            if not self.session.document.state.scenes:
                preferences.remember("views", " ".join(self.session.scene.display.views))
            for dialog in self.findChildren(QDialog):
                dialog.reject()
            for part in (self.session, self.navigator, self.recovery):
                part.shut_down()
            self.closed.emit()

    def _end_typing(self) -> None:
        """A field takes its text as it loses the focus."""
        for dialog in self.findChildren(SceneDialog):
            if dialog.isVisible():
                dialog.accept()
        if isinstance(self.focusWidget(), QLineEdit):
            self.view_area.setFocus()

    def _remember_geometry(self) -> None:
        preferences.remember("geometry", self.saveGeometry().toHex().toStdString())
