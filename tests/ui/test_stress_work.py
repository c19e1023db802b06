"""Making, opening, saving, restoring and quitting, in two windows and a seeded random order.

Every point and title that is made is unique, and must be found again unless the user gave it up.
LRVIZ_STRESS and LRVIZ_SEED work as in test_stress.py.
"""

import random
from contextlib import suppress

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from lrviz.core.words import InputError
from lrviz.files.lectures.reader import read_lecture
from tests.ui.driver import until
from tests.ui.test_stress import SEED, WINDOWS

ACTIONS = 120


def marks_in(scenes):
    scenes = [scene for scene in scenes if scene]
    points = {tuple(point) for scene in scenes for point in scene.run.latest.data.x.tolist()}
    return points | {scene.title for scene in scenes}


def marks_in_file(path):
    lecture = read_lecture(path)
    return marks_in([*lecture.scenes, lecture.unlisted])


class User:
    def __init__(self, launch, seed, folder, home):
        self.launch, self.random, self.folder, self.home = launch, random.Random(seed), folder, home
        self.windows = [launch()]
        self.made = set()
        self.saved = {}  # by file

    def act(self):
        weights = {
            self.place: 10,
            self.add_scene: 4,
            self.move_on: 8,
            self.move_on_and_undo: 1,
            self.save: 6,
            self.save_behind_an_export: 1,
            self.open: 3,
            self.restore: 3,
            self.quit: 1.5,
            self.open_a_window: 1.5,
            self.wait_for_snapshots: 0.3,
        }
        ui = self.random.choice(self.windows)
        self.random.choices(list(weights), list(weights.values()))[0](ui)
        self.answer(ui)
        self.windows = [each for each in self.windows if each.window.isVisible()] or [self.launch()]

    def place(self, ui):
        ui.session.player.pause()
        point = tuple(self.random.random() for _ in ui.data.inputs)
        ui.session.editor.add_points(point, 0)
        self.made.add(point)

    def add_scene(self, ui):
        ui.press("Ctrl+M", "Ctrl+T")
        ui.dialog.title.setText(title := str(self.random.random()))
        ui.press(self.random.choice(["Return", "Esc"]))
        self.made.add(title)

    def move_on(self, ui):
        way = self.random.choice(["PgUp", "PgDown", "PgUp", "PgDown", "Ctrl+N", "lesson", "data"])
        if way == "lesson":
            ui.window.loader.lesson("classification")
        elif way == "data":
            ui.window.loader.generate("blobs", 10)
        else:
            ui.press(way)

    def move_on_and_undo(self, ui):
        ui.press("Ctrl+N", "Ctrl+Z", *self.random.choice([[], ["Ctrl+Y"]]))

    def save(self, ui):
        ui.press("Ctrl+S")

    def save_behind_an_export(self, ui):
        if ui.session.document.state.origin.path:
            with ui.exporting():
                ui.press("Ctrl+S", self.random.choice(["PgDown", "Ctrl+N", "Ctrl+Q"]), wait=False)

    def open(self, ui):
        if self.saved:
            ui.window.loader.open(self.random.choice(sorted(self.saved)[-2:]))

    def restore(self, ui):
        if offer := ui.session.notices.standing:
            dict(offer.buttons)["Restore it"]()

    def quit(self, ui):
        ui.press("Ctrl+Q")

    def open_a_window(self, ui):
        if len(self.windows) < 2:
            self.windows.append(self.launch())

    def wait_for_snapshots(self, ui):
        """A crash would now lose nothing."""
        until(lambda: self.made <= self.on_disk(), seconds=10)

    def answer(self, ui):
        ui.done()
        while any(dialog.isVisible() for dialog in ui.window.findChildren(QDialog)):
            if isinstance(ui.dialog, QFileDialog):
                ui.give_path(self.folder / f"{len(self.saved):03}.lrviz")
            else:
                assert isinstance(QApplication.activeModalWidget(), QMessageBox)
                answer = self.random.choice(["Save", "Save", "Don't save", "Cancel"])
                if answer == "Don't save":
                    self.made -= self.held(ui) - set().union(*self.saved.values())
                ui.push(answer)
            self.check_files()
        if "changed elsewhere" in ui.message and ui.window.isVisible():
            ui.press("Ctrl+Shift+S")
            self.answer(ui)

    def held(self, ui):
        return marks_in([ui.scene, *ui.session.document.state.beats])

    def on_disk(self):
        snapshots = set()
        for path in self.home.glob("recovery/[!.]*.lrviz"):
            with suppress(InputError):  # its window has just removed it
                snapshots |= marks_in_file(path)
        return snapshots.union(*self.saved.values())

    def check_files(self):
        for path in self.folder.glob("[!.]*.lrviz"):
            now = marks_in_file(path) & self.made
            assert self.saved.get(path, set()) <= now, "a save removed work"
            self.saved[path] = now

    def check(self):
        self.check_files()
        held = self.on_disk()
        for ui in self.windows:
            held |= self.held(ui) | marks_in(ui.session.document.set_aside)
        assert self.made <= held


@pytest.mark.parametrize("seed", range(SEED, SEED + 2 * WINDOWS))
def test_no_work_is_lost(launch, tmp_path, home, seed):
    user = User(launch, seed, tmp_path, home)
    for _ in range(ACTIONS):
        user.act()
        user.check()
    for ui in user.windows:
        while ui.window.isVisible():
            user.quit(ui)
            user.answer(ui)

    ui, offered = launch(), set()
    while ui.session.notices.standing:
        user.restore(ui)
        ui.done()
        offered |= user.held(ui)
    assert len(user.made) > 5
    assert user.made <= offered.union(*user.saved.values())
