import logging

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase

from lrviz.files.opening import first_sample
from lrviz.ui import app
from lrviz.ui.window import Window
from tests.ui.driver import Driver, at, opened, pause, points, until
from tests.ui.lectures import written
from tests.ui.samples import THETA, X, Y


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LRVIZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # or it would call on the tester's desktop
    return tmp_path / "home"


@pytest.fixture
def chinese_font(qapp):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("this system has no Chinese font")


@pytest.fixture
def launch(qtbot, qapp, caplog):
    """Opens windows. Anything that they log fails the test, as pytest-qt does for exceptions."""
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    windows = []

    def start(what=None, size=(1280, 720), language="en"):
        app.prepare(language)
        window = Window(opened(what or first_sample()))
        windows.append(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        pause(0.08)
        driver = Driver(window)
        driver.done()
        return driver

    yield start
    for window in windows:
        window.quitter.close_without_asking()
        window.dispose()
    app.prepare("en")
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def ui(launch):
    """The window as it opens with no arguments."""
    return launch()


@pytest.fixture
def lecturing(launch, tmp_path):
    """A Markdown lecture; unless told otherwise, as its class sees it, at the window's size."""

    def start(text, size=(1280, 720), presenting=True):
        ui = launch(written(tmp_path, text), size)
        if presenting:
            ui.window.appearance.set_presenting(True)
            until(lambda: ui.window.stage.size() == ui.window.size())
            ui.done()
        return ui

    return start


@pytest.fixture
def look_at(launch):
    """One view, filling the window, of the binary sample unless another is given."""

    def start(view, setup=None, theta=THETA, **display):
        ui = launch(at(setup or points(X, Y), theta, enlarged=(view,), **display))
        return ui, ui.drawn(view)

    return start
