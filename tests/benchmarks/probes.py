"""Measurements of lrviz in a real window. Each runs in a process of its own, and prints JSON."""

import gc
import json
import os
import resource
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.files.lectures.writer import write_lecture
from lrviz.files.opening import open_lecture, open_named
from lrviz.files.origins import generated
from lrviz.files.source import Columns
from lrviz.ui import app
from lrviz.ui.window import Window
from tests.benchmarks.peers import WINDOW, two_classes
from tests.ui.driver import LEFT, PLAIN, Driver, opened, pause, points, until

FOLDER = Path(tempfile.mkdtemp())
EXAMPLE = Path(__file__).parents[2] / "docs/example"
FOREVER = 999_999


def data(count, classes=2, features="linear"):
    setup = (
        points(*two_classes(count)) if classes == 2 else generated("k-blobs", count, 1, 5, classes)
    )
    return setup.with_model(features=features)


def launch(what):
    app.prepare("en")
    window = Window(opened(what))
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setGeometry(0, 0, *WINDOW)
    window.show()
    ui = Driver(window)
    pause(0.3)
    ui.settle()
    gc.freeze()
    return ui


def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def resident_mib():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def playing(ui, speed, seconds):
    """The wall clock, the GUI thread's CPU clock and the step, at each frame."""
    marks = []
    ui.session.document.show(speed=speed)
    ui.session.player.play(FOREVER)
    pause(0.3)

    def mark():
        marks.append((time.perf_counter(), time.thread_time(), ui.run.step))

    ui.session.player.framed.connect(mark)
    pause(seconds)
    ui.session.player.framed.disconnect(mark)
    ui.session.player.pause()
    ui.settle()
    return np.array(marks)


def lateness(action):
    """How long `action` takes, and how long the event loop is held up meanwhile."""
    ticks, timer = [time.perf_counter()], QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    ticks.append(time.perf_counter())
    timer.stop()
    gaps = 1000 * np.diff(ticks)
    return {"ms": gaps.sum(), "late_ms": np.percentile(gaps, 95), "worst_ms": gaps.max()}


def answered(ui, action):
    """Milliseconds from an event until its last frame has been painted."""
    pause(0.04)
    began = time.perf_counter()
    action()
    while not ui.session.player.settled or ui.session.tasks.busy:
        pause(0.001)
    QApplication.processEvents()
    QApplication.sync()
    return 1000 * (time.perf_counter() - began)


def median_answer(ui, action, count=15):
    return statistics.median(answered(ui, lambda i=i: action(i)) for i in range(count))


def frame(count, classes=2, features="linear", view="sigmoid"):
    scene = Scene.of(data(count, classes, features)).showing(views=("boundary", view, "cost"))
    return frames_of(launch(scene))


def surface_frame():
    return frames_of(launch(Scene.of(data(100)).showing(enlarged=("surface",))))


def image_frame(count, side, view):
    """The built-in digits, or as many made-up images as are asked for."""
    setup = open_named("digits", Columns()).scene.setup
    if count:
        random = np.random.default_rng(0)
        y = random.integers(10, size=count)
        setup = points(random.random((10, side**2))[y] + 9 * random.random((count, side**2)), y)
    scene = Scene.of(setup).with_case(setup.data.x[0])
    return frames_of(launch(scene.showing(views=("weight-images", view, "cost"))))


def frames_of(ui):
    marks = playing(ui, 120, 1.5)
    cpu_ms = 1000 * np.median(np.diff(marks[:, 1]))
    return {"cpu_ms": cpu_ms, "fps": (len(marks) - 1) / np.ptp(marks[:, 0]), "mib": peak_mib()}


def flat_out(count):
    scene, trainer = Scene.of(data(count)), Trainer()
    run = trainer.seek(scene.run, FOREVER, time.perf_counter() + 0.3)
    alone = trainer.seek(run, FOREVER, time.perf_counter() + 1.5).step - run.step
    ui, marks = launch(Scene.of(scene.setup)), []
    late = lateness(lambda: marks.extend(playing(ui, "max", 2.5)))
    wall, _, steps = np.transpose(marks)
    share = np.ptp(steps) / np.ptp(wall) / (alone / 1.5)
    return {"gap_ms": 1000 * np.percentile(np.diff(wall), 95), "share": share, **late}


def live_fit():
    ui = launch(Scene.of(data(1000, features="poly2")))
    ui.session.editor.set_live_fit(True)
    handle, start = ui.window.windowHandle(), ui.pixel(ui.data.x[0])
    QTest.mousePress(handle, LEFT, PLAIN, start)
    return {
        "ms": median_answer(ui, lambda i: QTest.mouseMove(handle, start + QPoint(20 + 5 * i, 0)))
    }


def gestures(count):
    ui = launch(data(count))
    handle, player = ui.window.windowHandle(), ui.session.player
    player.seek(500)
    ui.settle()
    scrub = median_answer(ui, lambda i: player.seek(487 - 31 * i))
    click = median_answer(
        ui, lambda i: QTest.mouseClick(handle, LEFT, PLAIN, ui.pixel((i / 2 - 4, 5)))
    )
    assert len(ui.data) > count + 10
    at = QPointF(ui.pixel((0, 0)))
    return {
        "scrub": scrub,
        "click": click,
        "undo": median_answer(ui, lambda i: ui.press("Ctrl+Z", wait=False), 10),
        "zoom": median_answer(ui, lambda i: QTest.wheelEvent(handle, at, QPoint(0, 120))),
        "hover": median_answer(ui, lambda i: QTest.mouseMove(handle, ui.pixel((i / 100, 0)))),
    }


def open_table(path):
    ui = launch(data(100))
    result = lateness(lambda: (ui.window.loader.open(Path(path)), ui.settle()))
    assert len(ui.data) == 1_000_000
    return result


def long_run():
    ui = launch(data(120, features="poly8"))
    player, before = ui.session.player, resident_mib()
    player.seek(100)
    ui.settle()
    early = median_answer(ui, lambda i: player.seek(97 - 5 * i))
    player.seek(1_000_000)
    until(lambda: player.settled, 300)
    late = median_answer(ui, lambda i: player.seek(999_001 - 7919 * i))
    return {"mib": resident_mib() - before, "early_ms": early, "late_ms": late}


def many_edits():
    ui, random = launch(data(100_000)), np.random.default_rng(0)
    before = resident_mib()
    for _ in range(1000):
        ui.session.editor.move_point(int(random.integers(100_000)), random.normal(size=2), None)
        ui.session.player.step(1)
        ui.settle()
    return {
        "mib": resident_mib() - before,
        "scrub_ms": median_answer(ui, lambda i: ui.session.player.seek(990 - 61 * i)),
    }


def paused():
    launch(data(100))
    pause(1.5)
    began = time.process_time()
    pause(3)
    return {"percent": 100 * (time.process_time() - began) / 3}


def files(count, scenes):
    ui = launch(data(count))
    ui.session.player.seek(20 * scenes)
    ui.settle()
    for _ in range(scenes):
        ui.session.editor.move_point(0, (0, 0), None)
        ui.window.composer.add_scene()
    window, document = ui.window, ui.session.document
    jobs = {
        "save": lambda: window.saver.save_to(FOLDER / "a.lrviz"),
        "recovery snapshot": lambda: write_lecture(document.state.lecture, FOLDER / "b.lrviz"),
        "open": lambda: window.loader.open(FOLDER / "a.lrviz"),
        "turn a scene": lambda: window.navigator.turn(-1),
        "CSV": lambda: window.exporter.write_table("points", FOLDER / "a.csv"),
    }
    for kind in ("PNG", "PDF", "SVG", "GIF"):
        jobs[kind] = lambda kind=kind: window.exporter.write(FOLDER / f"a.{kind.lower()}")
    return {name: answered(ui, job) for name, job in jobs.items()}


def saves():
    """From a saved change of the example lecture to the window."""
    path = Path(shutil.copytree(EXAMPLE, FOLDER / "talk"), "week5.md")
    ui = launch(open_lecture(path))

    def saved(number):
        path.write_text(path.read_text().replace("\n## ", f"\n## {number}", 1))
        lecture = ui.lecture
        return lateness(lambda: until(lambda: ui.lecture.beats is not lecture.beats))["ms"]

    return list(map(saved, range(5)))


def answer(probes):
    os.environ["LRVIZ_HOME"] = str(FOLDER)
    print(json.dumps(probes[sys.argv[1]](*json.loads(sys.argv[2]))))
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, Window):
            widget.quitter.close_without_asking()
            widget.dispose()
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    answer(globals())
