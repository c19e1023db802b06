"""Using the window as a person does: every key and click goes in through the window system."""

import threading
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QSlider,
    QWidget,
)

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.files.opening import Opened
from tests.ui.drawn import Drawn

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def points(x, y, **model):
    return Setup.of(Dataset.of(x, y)).with_model(**model)


def at(setup, theta, **display):
    run = Run.starting(setup.with_descent(start="given"), np.array(theta, dtype=float))
    return Scene(run, Scene.of(setup).display).showing(**display)


def opened(what):
    if isinstance(what, Setup):
        return Opened.of(what)
    return Opened(Lecture((what,))) if isinstance(what, Scene) else what


def pause(seconds):
    """Run the event loop, leaving the GIL free for the worker, which QTest.qWait does not."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        pause(0.003)


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session

    @property
    def scene(self):
        return self.session.scene

    @property
    def run(self):
        return self.scene.run

    @property
    def data(self):
        return self.scene.setup.data

    @property
    def numbers(self):
        return self.session.player.frame.numbers

    @property
    def message(self):
        return self.window.notice_bar.label.text()

    @property
    def dialog(self):
        return next(d for d in self.window.findChildren(QDialog)[::-1] if d.isVisible())

    @property
    def moving(self):
        projector = self.window.presenter.projector
        stages = [self.window.stage, *([projector.stage] if projector else [])]
        return any(stage.transition.is_under_way for stage in stages)

    @property
    def lecture(self):
        return self.session.document.state.listing

    @property
    def words(self):
        return Drawn.words(self.window.stage)

    def readout(self, name):
        return self.window.playback_bar.findChild(QWidget, name).text()

    def view(self, name="boundary"):
        return self.window.stage.panels[name].view

    def drawn(self, name="boundary"):
        return Drawn(self.view(name))

    def settle(self):
        pause(0)
        player, tasks = self.session.player, self.session.tasks
        until(
            lambda: (
                not self.window.isVisible() or (player.settled and not (tasks.busy or self.moving))
            )
        )
        pause(0)

    @contextmanager
    def exporting(self):
        """Meanwhile a file is being written, as a long film would be."""
        finished = threading.Event()
        self.session.tasks.start("Writing…", lambda: finished.wait(60), lambda _: None, writes=True)
        try:
            yield
        finally:
            finished.set()

    def drain(self):
        """Wait for cancelled work to stop, by queuing behind it."""
        self.session.tasks.start("", lambda: None, lambda _: None)
        self.settle()

    def done(self):
        """Settle, unless a run is playing."""
        pause(0.04) if self.session.player.playing else self.settle()

    def press(self, *keys, wait=True):
        until(self._take_focus)
        target = self._front
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                target.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
        if wait:
            self.done()

    @property
    def _front(self):
        return QApplication.activeModalWidget() or self.window

    def _take_focus(self):
        """Asked anew each time: a dialog may come or go meanwhile, and take the focus with it."""
        if QApplication.activePopupWidget():  # an open list gets the keys, whatever is active
            return True
        if not self._front.isActiveWindow():
            self._front.activateWindow()
        return self._front.isActiveWindow()

    def play_to_the_end(self):
        self.press(*["]"] * 10, "Space")
        self.settle()

    def pixel(self, xy, view="boundary"):
        """Where a place in a plot is in the window, by pyqtgraph's own reckoning."""
        plot = self.view(view)
        at = plot.mapFromScene(plot.plotItem.vb.mapViewToScene(QPointF(*xy)))
        return plot.viewport().mapTo(self.window, at)

    def click(self, xy, button=LEFT, view="boundary"):
        QTest.mouseClick(self.window.windowHandle(), button, PLAIN, self.pixel(xy, view))
        self.done()

    def hover(self, xy, view="boundary"):
        QTest.mouseMove(self.window.windowHandle(), self.pixel(xy, view))
        self.done()

    def drag(self, start, end, view="boundary", each=None):
        self.drag_pixels(self.pixel(start, view), self.pixel(end, view), each)

    def drag_pixels(self, start, end, each=None):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, LEFT, PLAIN, start)
        for x, y in np.linspace(start.toTuple(), end.toTuple(), 7)[1:]:
            QTest.mouseMove(handle, QPoint(round(x), round(y)))
            self.done()
            if each:
                each()
        QTest.mouseRelease(handle, LEFT, PLAIN, end)
        self.done()

    def wheel(self, xy, notches, view="boundary"):
        at = QPointF(self.pixel(xy, view))
        QTest.wheelEvent(self.window.windowHandle(), at, QPoint(0, 120 * notches))
        self.done()

    def pinch(self, pixel, growth):
        at, zoom = QPointF(pixel), Qt.NativeGestureType.ZoomNativeGesture
        device, on_screen = QPointingDevice.primaryPointingDevice(), self.window.mapToGlobal(at)
        event = QNativeGestureEvent(zoom, device, 2, at, at, on_screen, growth - 1, QPointF())
        QApplication.sendEvent(self.window.windowHandle(), event)

    def find(self, kind, name, within=None):
        found = [
            widget
            for widget in (within or self._front).findChildren(kind)
            if widget.isVisible()
            and name
            in (widget.accessibleName(), isinstance(widget, QAbstractButton) and widget.text())
        ]
        assert found, f"no {kind.__name__} called {name}"
        if self.window.side.isAncestorOf(found[0]):
            self.window.side.ensureWidgetVisible(found[0], 0, 30)
        return found[0]

    def click_on(self, widget, at=None):
        top = widget.window()
        at = widget.mapTo(top, at or QPoint(10, widget.height() // 2))
        QTest.mouseClick(top.windowHandle(), LEFT, PLAIN, at)

    def push(self, name, within=None):
        self.click_on(self.find(QAbstractButton, name, within))
        self.done()

    def unfold(self, title):
        self.push(title)
        pause(0.06)

    def type_into(self, name, text):
        field = self.find(QLineEdit, name)
        self.click_on(field)
        self.press("Ctrl+A", wait=False)
        QTest.keyClicks(field, text)
        self.press("Return")

    def choose(self, name, text, within=None):
        box = self.find(QComboBox, name, within)
        assert box.findText(text) >= 0, f"no {text} in {name}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.done()

    def tick_column(self, name, part=0):
        """In the dialog's checklist: as an input, or with `part` 1 as a category."""
        checklist = self.dialog.inputs
        item = next(item for item in checklist.items if item.text(0).startswith(name))
        box = checklist.visualRect(checklist.indexFromItem(item, part))
        self.click_on(checklist.viewport(), QPoint(box.left() + 9, box.center().y()))

    def show(self, title, instead_of="sigmoid"):
        self.choose("View", title, within=self.window.stage.panels[instead_of])

    def slide(self, name, start, end):
        """Drag a slider between two shares of its length."""
        slider = self.find(QSlider, name)
        ends = (QPoint(round(s * (slider.width() - 1)), slider.height() // 2) for s in (start, end))
        self.drag_pixels(*(slider.mapTo(self.window, at) for at in ends))

    def menu(self, *path):
        menu = self.window.menuBar()
        for title in path:
            action = next(a for a in menu.actions() if a.text().replace("&", "") == title)
            submenu = action.menu()
            self.click_on(menu, menu.actionGeometry(action).center())
            if submenu:
                menu = submenu
                until(menu.isVisible)
        self.done()

    def tick(self, view, *path):
        """Through the small menu on a plot."""
        button = self.find(QAbstractButton, "Show or hide marks", self.window.stage.panels[view])

        def choose():
            menu = button.menu()
            for title in path:
                action = next(each for each in menu.actions() if each.text() == title)
                self.click_on(menu, menu.actionGeometry(action).center())
                if menu := action.menu():
                    until(menu.isVisible)

        QTimer.singleShot(20, choose)
        self.click_on(button)
        until(lambda: not button.menu().isVisible())
        self.done()

    def turn_part_way(self, key, milliseconds):
        """Press a key, and hold the motion that it starts at that moment."""
        self.press(key, wait=False)
        until(lambda: self.moving)
        self.window.stage.transition.pause()
        self.window.stage.transition.setCurrentTime(milliseconds)

    def give_path(self, path, wait=True):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.press("Return", wait=wait)
