"""Other keyboards, and a touchpad."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from pytest import approx

KEYS = Qt.KeyboardModifier


@pytest.mark.parametrize(
    "alt_gr", [KEYS.GroupSwitchModifier, KEYS.ControlModifier | KEYS.AltModifier]
)
def test_a_key_with_alt_gr_is_the_letter_that_it_types(ui, alt_gr):
    def press(key, letter):
        QTest.sendKeyEvent(QTest.KeyAction.Click, ui.window.focusWidget(), key, letter, alt_gr)
        ui.done()
        return ui.scene.display.speed, len(ui.data.classes)

    assert [press(Qt.Key.Key_9, "]") for _ in range(2)] == [(1, 2), (2, 2)]
    assert press(Qt.Key.Key_8, "[") == press(Qt.Key.Key_7, "{") == (1, 2)
    ui.press("+")
    assert ui.scene.display.speed == 2


def test_on_a_mac_no_command_is_cmd_m_and_the_usual_ones_need_no_fn(launch, monkeypatch):
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        ui = launch()
    actions = ui.window.commands.actions
    every = [key.toString() for action in actions.values() for key in action.shortcuts()]
    assert (len(set(every)), "Ctrl+M" in every, "F5" in every) == (len(every), False, True)
    for name in ("add-point", "present", "controls", "rename", "delete", "reset", "end"):
        assert actions[name].shortcut().toString().startswith(("Ctrl+", "Backspace"))
    ui.press("Ctrl+D")
    assert len(ui.lecture.beats) == 1


def test_a_pinch_zooms_about_the_fingers(ui):
    before, place = np.array(ui.view().viewRange()), ui.pixel((0.5, 0.5))
    ui.pinch(place, 1.25)
    ui.done()
    assert np.ptp(ui.view().viewRange(), axis=1) == approx(np.ptp(before, axis=1) / 1.25, rel=0.01)
    assert (ui.pixel((0.5, 0.5)) - place).manhattanLength() <= 2
