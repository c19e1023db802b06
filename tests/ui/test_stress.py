"""Every action, in a seeded random order, while the worker runs.

LRVIZ_STRESS=100000 runs that many actions; LRVIZ_SEED gives another order.
"""

import os
import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QListWidget,
    QMessageBox,
    QSlider,
    QToolButton,
)

from lrviz.core.model.generators import GENERATORS
from lrviz.core.run.class_copy import Extras
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lectures.writer import write_lecture
from lrviz.files.lessons import lessons
from lrviz.files.opening import open_lesson
from lrviz.ui.controls import Disclosure, NumberField
from lrviz.ui.export.dialog import WHOLE_SCENE
from lrviz.ui.export.formats import LECTURES
from lrviz.ui.look.theme import THEMES
from tests.core.oracles import survey, textbook
from tests.ui.driver import LEFT, PLAIN, RIGHT, pause

KEYS = [
    *("Space", "Right", "Left", "Ctrl+Z") * 4,
    *"0123ADERSLNPFCGW[].,",
    *("Home", "End", "Esc", "Del", "Insert", "Shift+Left", "Shift+Up", "Shift+P", "Ctrl+Y"),
    *("Ctrl+N", "Ctrl+Shift+N", "Ctrl+1", "Ctrl+2", "Ctrl+M", "Ctrl+U", "Ctrl+Del", "Ctrl+Up"),
    *("PgDown", "PgUp", "A", "A", "]", "]"),
    *("PgDown", "PgDown", "PgUp", "Ctrl+B", "Ctrl+B", "Shift+Del", "Ctrl+PgDown", "Ctrl+Home"),
    *("M", "I", "O", "Shift+I", "Shift+T", "A", "Alt+Left", "Alt+Up", "Alt+Down", "Alt+Home"),
    *("+", "-", "Ctrl+L", "Ctrl+Shift+E"),
]
ACTIONS_A_WINDOW = 500
DISCARD = QMessageBox.StandardButton.Discard.value


class Monkey:
    def __init__(self, ui, seed, folder):
        self.ui, self.random, self.folder = ui, random.Random(seed), folder
        self.window, self.handle = ui.window, ui.window.windowHandle()
        write_lecture(Lecture((Scene.of(survey(60)),)), folder / "survey.lrviz")
        for disclosure in self.window.findChildren(Disclosure):
            disclosure.heading.setChecked(self.random.random() < 0.7)

    def act(self):
        weights = {
            self.key: 40,
            self.click: 16,
            self.drag: 7,
            self.point: 6,
            self.pinch: 1,
            self.choose: 12,
            self.push: 5,
            self.slide: 6,
            self.type: 2,
            self.tick: 2,
            self.load: 3,
            self.undo_returns_exactly: 2,
            self.compose: 3,
            self.write: 0.7,
            self.restyle: 0.3,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()

    def pick(self, kind, within=None):
        found = (within or self.window.centralWidget()).findChildren(kind)
        found = [widget for widget in found if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(found) if found else None

    def spot(self, view=None):
        panels = [panel for panel in self.window.stage.panels.values() if panel.isVisible()]
        view = view or self.random.choice([*(panel.view for panel in panels), self.window.stage])
        at = QPoint(self.random.randrange(view.width()), self.random.randrange(view.height()))
        return view, view.mapTo(self.window, at)

    def key(self):
        self.window.setFocus()
        self.ui.press(self.random.choice(KEYS), wait=False)

    def click(self):
        QTest.mouseClick(self.handle, self.random.choice([LEFT, RIGHT]), PLAIN, self.spot()[1])

    def drag(self):
        view, at = self.spot()
        if (
            view.objectName() == "boundary"
            and hasattr(view, "frame")
            and len(rows := view.shown_rows())
        ):
            at = self.ui.pixel(view.places(rows[:1])[0]) if self.random.random() < 0.6 else at
        QTest.mousePress(self.handle, LEFT, PLAIN, at)
        for _ in range(3):
            QTest.mouseMove(self.handle, self.spot(view)[1])
            if self.random.random() < 0.1:
                self.key()
            pause(self.random.choice([0, 0.004]))
        QTest.mouseRelease(self.handle, LEFT, PLAIN, at)

    def point(self):
        _, at = self.spot()
        QTest.mouseMove(self.handle, at)
        QTest.wheelEvent(self.handle, QPointF(at), QPoint(0, 120 * self.random.randint(-4, 4)))

    def pinch(self):
        self.ui.pinch(self.spot()[1], self.random.uniform(-1.2, 3))

    def choose(self):
        if (box := self.pick(QComboBox)) and box.count():
            box.activated.emit(self.random.randrange(box.count()))

    def push(self):
        within = self.random.choice([self.window.side, self.window.stage, self.window.notice_bar])
        button = self.pick(QAbstractButton, within)
        if isinstance(button, QToolButton) and (menu := button.menu()):
            menu.aboutToShow.emit()
            self.random.choice(menu.findChildren(QAction)).trigger()
        elif button:
            button.click()

    def slide(self):
        if slider := self.pick(QSlider):
            slider.setValue(self.random.randint(0, slider.maximum()))

    def type(self):
        if number := self.pick(NumberField):
            number.field.setText(self.random.choice(["0", "1e-100", "1e100", "-1e100", "7", "x"]))
            number.field.setModified(True)
            number.field.editingFinished.emit()

    def tick(self):
        if (checklist := self.pick(QListWidget, self.window.side)) and checklist.count():
            item = checklist.item(self.random.randrange(checklist.count()))
            item.setCheckState(self.random.choice(list(Qt.CheckState)[::2]))

    def load(self):
        loader, choice = self.window.loader, self.random.choice
        choice(
            [
                partial(loader.builtin, choice(list(BUILTIN))),
                partial(loader.generate, choice(list(GENERATORS)), choice([2, 30, 700])),
                partial(loader.open, self.folder / "survey.lrviz"),
                partial(loader.lesson, choice([*lessons(), "lecture-two"])),
                partial(loader.open, self.folder / "saved.lrviz"),
                partial(loader.open, Path(__file__).parents[2] / "docs/example/week5.md"),
            ]
        )()

    def compose(self):
        window, choice = self.window, self.random.choice
        names = [f"in {j}" for j in range(len(self.ui.data.inputs))]
        data = self.ui.data
        case = [0 if j in data.levels else self.random.gauss(0, 9) for j in range(len(names))]
        actions = [
            window.commands.actions[f"layout-{choice([0, 1, 2, 3, 3])}"].trigger,
            partial(window.session.editor.add_case, case),
            partial(window.navigator.go_to_scene, len(self.ui.lecture.spans) - 1),  # a challenge
            partial(window.session.editor.rename_inputs, names),
            partial(
                window.composer.insert, open_lesson(choice(list(lessons()))).lecture.beats_of(1)
            ),
        ]
        if self.ui.lecture.beats:
            words = ["{{theta}}", "$J = {{cost}}$ {{probability}}"]
            actions.append(partial(window.composer.describe, "{{step}}", words, "", (), (0, 30)))
        choice(actions)()

    def write(self):
        exporter, kind = self.window.exporter, self.random.choice(list(LECTURES))
        every_beat, *extras = (self.random.random() < 0.5 for _ in range(4))
        contents = every_beat, Extras(*extras)
        if self.random.random() < 0.4:  # these are long, so go on beside what follows, for a while
            self.random.choice(
                [
                    partial(exporter.write_lecture, self.folder / f"lecture{kind}", *contents),
                    partial(exporter.write, self.folder / "scene.mp4", WHOLE_SCENE, 0.25),
                    partial(exporter.write_script, self.folder / "run.py"),
                ]
            )()
            QTimer.singleShot(self.random.randrange(900), self.window, self.ui.session.tasks.cancel)
        self.random.choice(
            [
                partial(self.window.saver.save_to, self.folder / "saved.lrviz"),
                partial(exporter.write, self.folder / "picture.png", zoom=0.3),
                partial(exporter.write, self.folder / "picture.pdf"),
                partial(exporter.write_table, "trace", self.folder / "trace.csv"),
            ]
        )()

    def restyle(self):
        appearance = self.window.appearance
        self.random.choice(
            [
                partial(appearance.set_theme, self.random.choice(list(THEMES))),
                partial(appearance.set_presenting, not appearance.presenting),
                partial(self.window.set_language, self.random.choice(["en", "zh_CN"])),
            ]
        )()
        pause(0.05)

    def undo_returns_exactly(self):
        self.window.setFocus()
        self.ui.session.player.pause()
        self.ui.settle()
        self.answer_dialogs()
        before = self.ui.scene
        self.ui.press(self.random.choice(["Insert", "Ctrl+N", "Home", "N"]), wait=False)
        self.ui.settle()
        if self.ui.run is not before.run:  # an edit may be refused
            self.ui.press("Ctrl+Z")
        assert (self.ui.run, self.ui.scene.pinned) == (before.run, before.pinned)

    def answer_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                self.random.choice([dialog.reject, partial(dialog.done, DISCARD)])()

    def check(self):
        ui = self.ui
        assert np.isfinite(ui.run.theta).all()
        assert ui.run.theta.shape == ui.scene.setup.shape
        assert "damaged" not in ui.message
        frame = ui.session.player.frame
        if ui.session.player.settled:
            assert frame.scene.run is ui.run
            for panel in self.window.stage.panels.values():
                assert not panel.isVisible() or panel.view.frame.scene.run is ui.run
        if frame.numbers:
            assert frame.numbers.cost == pytest.approx(
                textbook(frame.scene.setup, frame.scene.run.theta)[0],
                rel=1e-6,
                abs=slack(frame.scene),
            )


def slack(scene):
    """What rounding can do to z, whose terms may be huge and cancel."""
    setup = scene.setup
    return 1e-9 + 1e-13 * setup.scores(np.abs(scene.run.theta), np.abs(setup.data.x)).max()


SEED = int(os.environ.get("LRVIZ_SEED", "0"))
WINDOWS = int(os.environ.get("LRVIZ_STRESS", "1000")) // ACTIONS_A_WINDOW


@pytest.mark.parametrize("seed", range(SEED, SEED + WINDOWS))
def test_any_actions_in_any_order(launch, tmp_path, seed):
    monkey = Monkey(launch(), seed, tmp_path)
    for _ in range(ACTIONS_A_WINDOW):
        monkey.act()
        pause(monkey.random.choice([0, 0, 0.002, 0.02]))
        monkey.answer_dialogs()
        monkey.check()
