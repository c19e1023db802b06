"""The main window: it lays the parts out, and owns their lifetimes."""

from pathlib import Path

import shiboken6
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QLineEdit, QMainWindow, QWidget

from lrviz.core.run.scene import Display
from lrviz.files.opening import Opened
from lrviz.ui import actions, devices, preferences
from lrviz.ui.collector import Collector
from lrviz.ui.controls import boxed, column, row
from lrviz.ui.dialogs.inputs import axes_dialog
from lrviz.ui.export.exporter import Exporter
from lrviz.ui.hall.console import Console, is_wide
from lrviz.ui.hall.presenter import Presenter
from lrviz.ui.hall.view_controls import ViewControls
from lrviz.ui.lecture.composer import Composer
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.lecture.notes import Notes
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
from lrviz.ui.stage.letterbox import Letterbox
from lrviz.ui.stage.panel import Dress
from lrviz.ui.stage.stage import Stage
from lrviz.ui.state.session import Session
from lrviz.ui.state.tools import TOOLS
from lrviz.ui.storage.following import Follower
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
_FIELD_KEYS = _CONTROL_KEYS - {Qt.Key.Key_Up, Qt.Key.Key_Down}  # which a clicker may send


def _in_usual_views(opened: Opened) -> Opened:
    """Plain data opens beside the side views last used. A lecture brings its own."""
    views = tuple(preferences.recall("views").split())
    usable = len(set(views) & VIEWS.keys()) == len(views) == 3 and views[0] == "boundary"
    if opened.is_lecture or not usable or opened.scene.display.views != Display().views:
        return opened
    return opened.with_scene(opened.scene.showing(views=views))


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, opened: Opened, adjust: Adjust | None = None) -> None:
        super().__init__()
        self._collector = Collector()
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

        self.appearance = Appearance()
        self.session = session = Session(_in_usual_views(opened), self.appearance.look(self.size()))
        self.navigator = Navigator(session)
        self.composer = Composer(session)
        self.presenter = Presenter(self, session, self.appearance, self.actions)
        self.saver = Saver(self, session, self.composer)
        self.follower = Follower(session, self.navigator, self.appearance)
        self.loader = Loader(
            self, session, self.navigator, self.saver, self.follower, self.appearance
        )
        self.exporter = Exporter(self, session)
        self.recovery = Recovery(session)
        self.quitter = Quitter(session, self.saver, self.recovery, self.close)
        session.typing_must_end.connect(self._end_typing)
        self._style()
        self._build()
        self.appearance.changed.connect(self._apply_appearance)
        self.presenter.changed.connect(self._dress_stage)
        session.document.listed.connect(self._entitle)
        session.document.listed.connect(self._show_notes)
        session.axes_clicked.connect(self.rename_axes)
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
            self.presenter.changed,
        ):
            signal.connect(commands.refresh)

        drops = (
            commands.menu(menu(self)) for menu in (actions.datasets_menu, actions.lessons_menu)
        )
        self.toolbar = Toolbar(session, commands.actions, *drops)
        self.side = SidePanel(session)
        layouts = commands.menu(actions.layout_menu(self))
        self.lecture_panel = LecturePanel(
            session, self.navigator, self.composer, commands.actions, layouts
        )
        self.stage = Stage(session)
        self._letterbox = Letterbox(self.stage)
        self.notes = Notes(session, largest=15)
        self.console = Console(session, self.navigator, self.presenter, commands.actions)
        self.notice_bar = NoticeBar(session)
        self.playback_bar = PlaybackBar(session, commands.actions)

        self._controls = boxed(column(self.lecture_panel, self.side, spacing=4))
        self.view_controls = ViewControls(session, self.stage)
        self._beside = row(spacing=10)
        self._beside.addLayout(
            column(self._letterbox, self.view_controls, self.notes, spacing=4), 1
        )
        self._beside.addWidget(self.console)
        middle = boxed(row(self._controls, self._beside, spacing=10))
        self._layout = column(self.toolbar, middle, self.notice_bar, self.playback_bar, spacing=4)
        self._layout.setStretch(1, 1)
        central.setLayout(self._layout)
        # A click on a control that takes no focus reaches here, and so the main plot.
        central.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        central.setFocusProxy(self.stage)
        self.setCentralWidget(central)
        self.setFocusProxy(self.stage)
        self._apply_appearance()
        self.stage.setFocus()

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
        faces_class, controls = self.appearance.faces_class, self.appearance.shows_controls
        is_bare = faces_class and not controls
        self.menuBar().setVisible(not faces_class)
        self.toolbar.setVisible(not faces_class)
        self._controls.setVisible(controls)
        self._controls.setFixedWidth(look.px(244))
        self.playback_bar.setVisible(not is_bare)
        for part in (self.console, self.view_controls):
            part.setVisible(self.appearance.has_projector)
        self._layout.setContentsMargins(*((0, 0, 0, 0) if is_bare else (10, 4, 10, 6)))
        self.notice_bar.hints, self.notice_bar.faces_class = not presenting, is_bare
        self.notice_bar.refresh()
        self._show_notes()
        self._dress_stage()
        self.session.player.refresh()

    def _dress_stage(self) -> None:
        appearance, projector = self.appearance, self.presenter.projector
        if projector:
            ways = QBoxLayout.Direction
            self._beside.setDirection(
                ways.LeftToRight if is_wide(self.size()) else ways.TopToBottom
            )
            self.console.sync()
            self._letterbox.show_as(projector.dress, projector.size())
        else:
            controls = appearance.shows_controls or not appearance.presenting
            self._letterbox.show_as(Dress(self.session.look, appearance.presenting, controls))

    def _show_notes(self) -> None:
        """For the whole of a lecture that has any, so that the stage keeps its size."""
        has_notes = any(beat.notes for beat in self.session.document.state.beats)
        self.notes.setVisible(has_notes and not self.appearance.presenting)
        self.notes.setFixedHeight(self.session.look.px(46))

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
        self.stage.retire()
        self.console.next.shut_down()
        if old := self.takeCentralWidget():
            shiboken6.delete(old)
        self.session.notices.clear()
        self._build()
        self.recovery.offer()
        self.navigator.retranslate()
        self.presenter.rearrange()

    def toggle_presenting(self) -> None:
        if not self.presenter.is_on:
            self._remember_geometry()
        self.presenter.toggle()
        self.stage.setFocus()

    def escape(self) -> None:
        """Close the innermost thing. What is part of the beat on show is not one."""
        session, display = self.session, self.session.scene.display
        beat = session.document.state.beat
        own = beat.display if beat and self.presenter.is_on else Display()
        if self._is_on_control:
            self.stage.setFocus()
        elif self.presenter.is_blank:
            self.presenter.toggle_blank()
        elif session.hand.is_up:
            session.editor.pick_tool(TOOLS[0])
        elif session.scene.selected not in (None, own.selected):
            session.document.show(selected=own.selected)
        elif display.enlarged != own.enlarged:
            session.document.show(enlarged=own.enlarged)
        elif self.appearance.faces_class and self.appearance.shows_controls:
            self.appearance.toggle_controls()
        elif self.presenter.is_on:
            self.toggle_presenting()

    def rename_class(self) -> None:
        if self.toolbar.isVisible():
            self.toolbar.classes.rename()

    def rename_axes(self) -> None:
        axes_dialog(self, self.session).open()

    @property
    def _is_on_control(self) -> bool:
        return not isinstance(self.focusWidget(), View | Stage | None)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Not by ~, which drops these flags' bits in some releases of Python.
            plain = event.modifiers() in Qt.KeyboardModifier.KeypadModifier
            keys = _FIELD_KEYS if isinstance(self.focusWidget(), QLineEdit) else _CONTROL_KEYS
            if plain and self._is_on_control and event.key() in keys:
                event.accept()
                return True
        return devices.is_handled(self, event) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Windows sends one as soon as the geometry is set, when nothing else has been made."""
        self._resized.start()

    def _follow_size(self) -> None:
        if self.appearance.look(self.size()) != self.session.look or self.presenter.projector:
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
            if not self.session.document.state.beats:
                preferences.remember("views", " ".join(self.session.scene.display.views))
            for dialog in self.findChildren(QDialog):
                dialog.reject()
            parts = (self.presenter, self.console.next, self.follower)
            for part in (*parts, self.session, self.navigator, self.recovery):
                part.shut_down()
            self.closed.emit()

    def dispose(self) -> None:
        """Once it is closed. A pyqtgraph view left for the interpreter's exit crashes it."""
        shiboken6.delete(self)
        self._collector.close()

    def _end_typing(self) -> None:
        """A field takes its text as it loses the focus."""
        for dialog in self.findChildren(SceneDialog):
            if dialog.isVisible():
                dialog.accept()
        if isinstance(self.focusWidget(), QLineEdit):
            self.stage.setFocus()

    def _remember_geometry(self) -> None:
        preferences.remember("geometry", self.saveGeometry().toHex().toStdString())
