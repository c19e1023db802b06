"""Presenting on a projector, with the console on the laptop. Each probe prints JSON."""

import time

import numpy as np
from PySide6.QtWidgets import QApplication

from lrviz.core.run.scene import Scene
from lrviz.files.lessons import COURSE
from lrviz.files.opening import open_lesson, open_named
from lrviz.files.source import Columns
from lrviz.ui.plots.catalogue import VIEWS, views_for
from tests.benchmarks.probes import answer, data, launch, playing
from tests.ui.driver import pause, until


def presenting(what):
    ui = launch(what)
    ui.window.presenter.toggle()
    ui.window.setGeometry(ui.window.screen().geometry())  # there is no window manager to do it
    pause(0.4)
    ui.settle()
    return ui


def views(names=()):
    """Frames a second of each view in play, alone on the projector."""
    plain, digits = Scene.of(data(1000)), open_named("digits", Columns()).scene
    ui, rates = presenting(plain), {}
    for name in names or VIEWS:
        scene = plain if name in views_for(plain) else digits.with_case(digits.setup.data.x[0])
        ui.session.document.commit(scene.showing(enlarged=(name,)))
        ui.settle()
        marks = playing(ui, 120, 0.7)
        rates[name] = (len(marks) - 1) / np.ptp(marks[:, 0])
    return rates


def turns(lessons=tuple(COURSE)):
    """For each beat: the wait for its first frame, and the frames a second of its motion."""
    ui, found, moves = presenting(open_lesson(lessons[0])), [], []
    transition = ui.window.presenter.projector.stage.transition
    transition.valueChanged.connect(lambda: moves.append(time.perf_counter()))
    for name in lessons:
        ui.window.navigator.open(open_lesson(name))
        for beat in ui.lecture.beats[1:]:
            ui.session.player.finish()
            ui.settle()
            until(lambda: ui.window.console.next.image)
            pause(0.15)
            frame, began = ui.session.player.frame, time.perf_counter()
            moves.clear()
            ui.window.navigator.turn(1)
            while ui.session.player.frame is frame:
                pause(0.001)
            QApplication.sync()
            wait = 1000 * (time.perf_counter() - began)
            until(lambda: not ui.moving)
            rate = (len(moves) - 1) / np.ptp(moves) if len(moves) > 2 else None
            found.append({"beat": beat.title, "wait": wait, "rate": rate})
    return found


if __name__ == "__main__":
    answer(globals())
