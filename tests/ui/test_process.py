"""lrviz as a whole process: how it starts, fails and ends."""

import os
import subprocess
import sys
import textwrap

import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap, QPixmapCache, QResizeEvent
from PySide6.QtWidgets import QApplication

from lrviz.files.lectures.reader import read_lecture
from lrviz.ui.window import Window
from tests.ui.driver import pause, until

# Runs `act(ui)` once the real entry point has its window up.
HARNESS = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from tests.ui.driver import Driver, pause, until
import lrviz
from lrviz.cli import main

def begin():
    act(Driver(next(w for w in app.topLevelWidgets() if isinstance(w, QMainWindow))))

from lrviz.ui.app import prepare

prepare()
app = QApplication.instance()
QTimer.singleShot(0, begin)
"""


def python(script, pytestconfig):
    command = [sys.executable, "-c", HARNESS + textwrap.dedent(script)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, cwd=pytestconfig.rootpath
    )


def lrviz(*arguments, **environment):
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    }
    command = [sys.executable, "-m", "lrviz", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=bare | environment
    )


def test_closing_mid_run_exits_with_status_0(pytestconfig):
    script = """
        def act(ui):
            ui.press("Space")
            until(lambda: ui.run.step > 100)
            print(ui.session.player.playing)
            ui.press("Ctrl+Q", wait=False)
        sys.exit(main(["moons", "--features", "poly8", "--speed", "max"]))
    """
    done = python(script, pytestconfig)
    assert (done.returncode, done.stdout) == (0, "True\n"), done.stderr


def test_show_takes_options_and_gives_back_what_was_left(pytestconfig):
    script = """
        def act(ui):
            ui.press("Insert", "S")
            print(ui.run.theta.tolist())
            ui.window.quitter.close_without_asking()
        left = lrviz.show([1, 2, 3, 4], [5, 7, 5, 7], features="poly2", l2=1)
        print(left.theta.tolist())
        print(left.X.shape, left.y.tolist(), len(left.terms))
    """
    done = python(script, pytestconfig)
    on_screen, returned, points = done.stdout.splitlines()
    assert (returned, points) == (on_screen, "(5, 1) [5, 7, 5, 7, 5] 3"), done.stderr


def test_blas_has_one_thread_for_as_long_as_the_window_is_open(pytestconfig):
    script = """
        from threadpoolctl import threadpool_info, threadpool_limits
        def act(ui):
            print(threadpool_info()[0]["num_threads"])
            ui.window.close()
        threadpool_limits(2)
        lrviz.show([1, 2, 3], [0, 1, 0])
        print(threadpool_info()[0]["num_threads"])
    """
    assert python(script, pytestconfig).stdout.split() == ["1", "2"]


def test_a_double_click_on_a_broken_lecture_tells_of_it_in_the_window(pytestconfig, tmp_path):
    (tmp_path / "a.lrviz").write_text("{")
    script = f"""
        def act(ui):
            print(ui.message)
            ui.window.close()
        sys.exit(main(["--from-desktop", {str(tmp_path / "a.lrviz")!r}]))
    """
    assert "a.lrviz" in python(script, pytestconfig).stdout


def test_a_lecture_that_macos_hands_over_is_opened(pytestconfig):
    script = """
        from PySide6.QtGui import QFileOpenEvent
        def act(ui):
            app.sendEvent(app, QFileOpenEvent("tests/files/data/version1.lrviz"))
            ui.settle()
            print(ui.window.windowTitle())
            ui.window.close()
        sys.exit(main(["--from-desktop"]))
    """
    assert "version1.lrviz" in python(script, pytestconfig).stdout


def test_show_takes_pandas_and_lists_and_can_be_called_twice(pytestconfig):
    script = """
        import pandas as pd
        def act(ui):
            print(ui.data.inputs, ui.data.classes)
            ui.window.close()
        lrviz.show(pd.DataFrame({"age": [1, 2, 3], "pay": [4, 2, 5]}), pd.Series(list("aba")))
        QTimer.singleShot(0, begin)
        lrviz.show([1, 2, 3], [True, False, True])
    """
    done = python(script, pytestconfig)
    assert done.returncode == 0, done.stderr
    first, second = done.stdout.splitlines()
    assert first == "('age', 'pay') ('a', 'b')"
    assert second.endswith("('False', 'True')")


def test_an_unexpected_exception_is_logged_and_shown_and_the_lecture_goes_on(pytestconfig, home):
    script = """
        def act(ui):
            QTimer.singleShot(0, lambda: 1 / 0)
            pause(0.05)
            print(ui.message)
            ui.press("Right")
            print(ui.run.step)
            ui.window.close()
        sys.exit(main([]))
    """
    done = python(script, pytestconfig)
    assert done.returncode == 0
    assert "ZeroDivisionError" in done.stdout
    assert done.stdout.endswith("\n1\n")
    assert "Traceback" in (home / "lrviz.log").read_text()


def test_a_fault_in_drawing_does_not_end_the_process(pytestconfig, home):
    script = """
        from lrviz.ui.plots.sigmoid import SigmoidView
        SigmoidView.draw_still = SigmoidView.draw = lambda *arguments: 1 / 0
        def act(ui):
            for _ in range(20):
                ui.press("Right", "G")
            print(ui.run.step, "ZeroDivisionError" in ui.message)
            ui.window.close()
        sys.exit(main([]))
    """
    done = python(script, pytestconfig)
    assert (done.returncode, done.stdout) == (0, "20 True\n")
    assert (home / "lrviz.log").read_text().count("Unexpected error") == 1


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_work_is_offered_back_after_a_kill_to_one_window_only(pytestconfig, launch, home):
    script = f"""
        import os, pathlib
        def act(ui):
            ui.press("Ctrl+N", "Insert", "Ctrl+M")
            until(lambda: list(pathlib.Path({str(home)!r}).glob("recovery/[!.]*.lrviz")))
            os.kill(os.getpid(), 9)
        main([])
    """
    assert python(script, pytestconfig).returncode == -9
    (snapshot,) = home.glob("recovery/*.lrviz")
    ignored = launch()
    assert "did not close properly" in ignored.message
    assert "did not close" not in launch().message
    ignored.window.close()
    ui = launch()
    ui.push("Restore it")
    assert (len(ui.data), len(ui.session.document.state.beats)) == (1, 1)
    assert ui.window.isWindowModified()
    until(lambda: not snapshot.exists())
    pause(0.05)
    assert len(list(home.glob("recovery/*.lrviz"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_gets_a_sentence():
    done = lrviz()
    assert done.returncode == 2
    assert done.stderr.startswith("lrviz: There is no display")


def test_qt_has_room_to_keep_the_still_marks_of_a_4k_projector(ui):
    keys = [QPixmapCache.insert(QPixmap(3840, 2160)) for _ in range(4)]
    assert all(key.isValid() for key in keys)
    QPixmapCache.clear()


def test_export_needs_no_display(tmp_path):
    done = lrviz(
        "export", "iris", "--l2", 1, "--view", "roc", "--zoom", 2, "-o", tmp_path / "a.png"
    )
    assert done.returncode == 0, done.stderr
    assert Image.open(tmp_path / "a.png").size == (2560, 1440)


@pytest.mark.parametrize(("more", "step"), [([], "100,000"), (["--steps=100001"], "100,001")])
def test_a_picture_of_an_endless_run_stops_unless_told_to_go_on(tmp_path, more, step):
    lrviz("export", "blobs", "--rate=1e-5", *more, "-o", tmp_path / "a.svg")
    assert f">{step}<" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["-o", "a.bmp"], "must end in"), (["-o", "a.png", "--view", "pie"], "boundary, sigmoid")],
)
def test_a_senseless_export_is_refused(arguments, cause):
    done = lrviz("export", "iris", *arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize("notebook", [True, False])
def test_an_interrupt_closes_the_window_and_keeps_the_work(notebook, pytestconfig, home):
    script = f"""
        import _thread, threading, types
        def act(ui):
            ui.press("Insert")
            threading.Timer(0.05, _thread.interrupt_main).start()
        if {notebook}:
            sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: None)
            assert len(lrviz.show([1, 2, 3], [0, 1, 0]).X) == 4
            sys.exit()
        sys.exit(main([]))
    """
    done = python(script, pytestconfig)
    assert (done.returncode, "Traceback" in done.stderr) == (0 if notebook else 130, False)
    (snapshot,) = home.glob("recovery/*")
    assert len(read_lecture(snapshot).on_screen.setup.data) == (4 if notebook else 61)


def test_the_window_asks_about_a_table_that_fit_would_refuse(pytestconfig, tmp_path):
    (tmp_path / "a.csv").write_text("dose,n,dead\n1.5,5,0\n2.5,4,1\n3.5,6,4\n4.5,5,5\n")
    script = f"""
        def act(ui):
            until(ui.dialog.ok.isEnabled)
            print(len(ui.data))
            ui.push("Use these columns")
            print(len(ui.data), ui.scene.setup.model.strength)
            ui.window.close()
        sys.exit(main([{str(tmp_path / "a.csv")!r}, "--l2", "2"]))
    """
    assert python(script, pytestconfig).stdout.split() == ["0", "20", "2.0"]


def test_the_window_opens_where_setting_its_geometry_resizes_it_at_once(launch, monkeypatch):
    """As on Windows, for a maximised window."""

    def restore(window, geometry):
        QApplication.sendEvent(window, QResizeEvent(QSize(1280, 720), QSize()))
        return True

    monkeypatch.setattr(Window, "restoreGeometry", restore)
    assert launch(size=(1920, 1080)).session.look.scale > 1
