"""The window asks about a column that is in doubt, and each answer can be given in the dialog."""

import numpy as np
import pandas as pd
import pyreadstat
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from scipy.io import savemat

from tests.files.test_table_programs import FRAME, ZONES, X, Y, write_weighted
from tests.ui.test_loading import drop, ready, written


def asked(ui, path):
    drop(ui, path)
    ready(ui.dialog)
    return ui.dialog.message.text()


def accept(ui):
    ready(ui.dialog)
    assert "Answer" not in ui.dialog.message.text()
    ui.push("Use these columns")


def csv(folder, **columns):
    return written(folder, pd.DataFrame(columns).to_csv(index=False, lineterminator="\n"))


def test_a_lettered_code_becomes_a_level_with_a_tick(ui, tmp_path):
    path = csv(tmp_path, age=FRAME.age, deck=["1", "2", "3", "crew"] * 25, saved=Y)
    assert "“crew” could be a level or a missing value. Answer under “Category”" in asked(ui, path)
    ui.tick_column("deck", 1)
    accept(ui)
    assert (len(ui.data), ui.data.levels) == (100, {1: ("1", "2", "3", "crew")})


def test_the_outcome_is_offered_as_the_label_and_the_other_can_be_chosen(ui, tmp_path):
    path = csv(tmp_path, angina=Y, age=FRAME.age, gender=["man", "woman"] * 50)
    assert "Either “angina” or “gender”" in asked(ui, path)
    assert ui.find(QComboBox, "Label").currentText() == "angina"
    ui.choose("Label", "gender")
    accept(ui)
    assert ui.data.label == "gender"


def test_a_mistyped_label_can_be_called_missing(ui, tmp_path):
    path = csv(tmp_path, age=FRAME.age, result=["pass", "fail"] * 49 + ["fial", "pass"])
    assert "“fial”, on line 100" in asked(ui, path)
    QTest.keyClicks(ui.dialog.missing, "fial")
    accept(ui)
    assert ui.data.classes == ("fail", "pass")


def test_labelled_codes_open_as_levels_and_can_be_unticked(ui, tmp_path):
    path = tmp_path / "survey.sav"
    pyreadstat.write_sav(
        FRAME.assign(pay=FRAME.age % 3), path, variable_value_labels={"zone": ZONES}
    )
    asked(ui, path)
    assert ui.dialog.inputs.items[1].checkState(1) == Qt.CheckState.Checked
    ui.tick_column("zone", 1)
    accept(ui)
    assert (ui.data.x.tolist(), ui.data.levels) == (X.tolist(), {})


def test_fractional_weights_can_be_waived(ui, tmp_path):
    write_weighted(tmp_path / "survey.sav", np.linspace(0.5, 2, 100))
    assert "weights its rows by “wtss”" in asked(ui, tmp_path / "survey.sav")
    assert not ui.dialog.ok.isEnabled()
    ui.choose("Each row is", "One case")
    accept(ui)
    assert ui.data.x.tolist() == X.tolist()


def test_a_matlab_files_other_table_is_chosen_as_a_sheet(ui, tmp_path):
    savemat(tmp_path / "ex.mat", {"X": X, "y": Y, "Xval": X[:30], "yval": Y[:30]})
    asked(ui, tmp_path / "ex.mat")
    ui.choose("Sheet", "Xval, yval")
    accept(ui)
    assert (ui.data.inputs, ui.data.x.tolist()) == (("Xval1", "Xval2"), X[:30].tolist())
