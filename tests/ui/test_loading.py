import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLabel

from tests.ui.driver import LEFT, PLAIN, until

PLAIN_TABLE = "hours,passed\n1,no\n2,yes\n3,no\n?,no\n4,yes\n"
WIDE_TABLE = "id,a,b,c,kind,sex\n" + "".join(
    f"{i},{i * 0.7 % 3:.1f},{i * 1.3 % 5:.1f},{i * 0.9 % 7:.1f},{'xyz'[i % 3]},{'mf'[i % 2]}\n"
    for i in range(1, 25)
)


def drop(ui, path, wait=True):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    at, copy = ui.pixel((0, 0)), Qt.DropAction.CopyAction
    handle = ui.window.windowHandle()
    QApplication.sendEvent(handle, QDragEnterEvent(at, copy, mime, LEFT, PLAIN))
    QApplication.sendEvent(handle, QDropEvent(QPointF(at), copy, mime, LEFT, PLAIN))
    if wait:
        ui.settle()


def written(folder, text, name="table.csv", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def ready(dialog):
    until(lambda: dialog.message.text() != "Reading…")


def test_a_plain_file_opens_at_once_and_tells_of_skipped_rows(ui, tmp_path):
    ui.press("Ctrl+O")
    ui.give_path(written(tmp_path, PLAIN_TABLE))
    assert (ui.data.inputs, ui.data.classes, len(ui.data)) == (("hours",), ("no", "yes"), 4)
    assert "cell: 1" in ui.message
    ui.push("Show them")
    assert ui.dialog.page.toPlainText().startswith("Line 5: ")
    ui.press("Esc")
    ui.press("S")
    assert ui.run.theta == pytest.approx([-2.270461, 0.908184], abs=1e-6)
    ui.press("Ctrl+N")
    ui.menu("File", "Open recent", "table.csv")
    assert ui.data.name == "table.csv"


def test_a_failed_load_leaves_the_scene_as_it_was(ui, tmp_path):
    scene = ui.scene
    for name, text, cause in (("a.csv", "", "empty"), ("a.lrviz", '{"format": "lr', "damaged")):
        drop(ui, written(tmp_path, text, name))
        assert cause in ui.message
        assert ui.scene is scene


def test_a_load_can_be_cancelled(ui, tmp_path):
    scene = ui.scene
    drop(ui, written(tmp_path, "1.5,2.5,0\n2.5,1.5,1\n" * 400_000), wait=False)
    assert "Reading table.csv" in ui.message
    ui.window.notice_bar.buttons[0].click()
    ui.drain()
    assert ui.scene is scene


def test_a_wide_file_asks_and_the_choice_can_change_without_the_file(ui, tmp_path):
    path = written(tmp_path, WIDE_TABLE)
    drop(ui, path)
    ready(ui.dialog)
    ui.choose("Label", "kind")
    ready(ui.dialog)
    ui.push("None")
    for name in "ca":
        ui.tick_column(name)
        ready(ui.dialog)
    for widget in (ui.dialog.preview, ui.dialog.grid):  # the preview ignores the mouse
        QTest.mouseMove(ui.dialog.windowHandle(), widget.geometry().center())
    classes = ui.dialog.classes
    ui.click_on(
        classes.viewport(), classes.visualItemRect(classes.item(1)).topLeft() + QPoint(9, 9)
    )
    ready(ui.dialog)
    ui.choose("Positive class", "x")
    ready(ui.dialog)
    assert len(ui.dialog.preview.frame.scene.setup.data) == 16
    ui.push("Use these columns")
    assert (ui.data.inputs, ui.data.classes, ui.scene.setup.model.positive) == (
        ("c", "a"),
        ("x", "z"),
        0,
    )

    path.unlink()
    ui.press("Ctrl+I")
    ready(ui.dialog)
    ui.push("None")
    ready(ui.dialog)
    assert not ui.dialog.ok.isEnabled()
    ui.tick_column("c")
    ready(ui.dialog)
    ui.push("Use these columns")
    assert ui.data.inputs == ("c",)


def test_the_sheet_can_be_chosen(ui, tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "first"), (book.create_sheet("Later"), "second")):
        for cells in ([name, "y"], [1.5, 0], [2.5, 1], [3.5, 0]):
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    drop(ui, tmp_path / "book.xlsx")
    ready(ui.dialog)
    ui.choose("Sheet", "Later")
    ready(ui.dialog)
    ui.push("Use these columns")
    assert ui.data.inputs == ("second",)


def test_the_encoding_can_be_chosen(ui, tmp_path):
    drop(ui, written(tmp_path, "größe,y\n1.5,0\n2.5,1\n3.5,0\n"))
    ui.press("Ctrl+I")
    ready(ui.dialog)
    ui.choose("Text encoding", "cp1252: " + "größe".encode().decode("cp1252"))
    ready(ui.dialog)
    assert ui.dialog.inputs.items[0].text(0) == "größe".encode().decode("cp1252")


def test_pasted_cells_open_and_their_names_stay_text(ui):
    QApplication.clipboard().setText("<b>x</b>\ty\n1,5\t<i>a</i>\n2,5\tb\n3,5\t<i>a</i>\n")
    ui.press("Ctrl+V")
    assert (ui.data.inputs, ui.data.x.ravel().tolist()) == (("<b>x</b>",), [1.5, 2.5, 3.5])
    assert {each.textFormat() for each in ui.window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_a_file_of_one_class_gets_a_hint(ui, tmp_path):
    drop(ui, written(tmp_path, "x,y\n1.5,a\n2.5,a\n"))
    if QApplication.activeModalWidget():
        ready(ui.dialog)
        ui.push("Use these columns")
    assert "Only one class" in ui.message
    ui.click((2, 0))
    assert ui.numbers is not None


def test_datasets_and_generators_come_from_the_menu(ui):
    ui.menu("File", "Datasets", "Palmer penguins")
    assert (len(ui.data), ui.scene.setup.model.mode == "softmax") == (342, True)
    ui.press("Ctrl+G")
    ui.choose("Shape", "The unit circle")
    ui.find(QAbstractSpinBox, "Points").setValue(300)
    ui.find(QAbstractSpinBox, "Noise").setValue(0)
    ui.push("Generate")
    assert len(ui.data) == 300
    assert np.array_equal(ui.data.y, np.hypot(*ui.data.x.T) >= 1)


def test_features_that_cannot_be_computed_are_refused(ui, tmp_path):
    drop(ui, written(tmp_path, "x,y\n1e40,0\n2e40,1\n3e40,0\n"))
    ui.choose("Features", "Degree 8")
    assert "lower degree" in ui.message
    assert ui.scene.setup.model.features == "linear"


def test_a_grouped_table_is_asked_about_with_the_likely_answer_chosen(ui, tmp_path):
    drop(ui, written(tmp_path, "dose,n,dead\n1.5,5,0\n2.5,4,1\n3.5,6,4\n4.5,5,5\n"))
    ready(ui.dialog)
    assert "looks grouped" in ui.dialog.message.text()
    assert ui.find(QComboBox, "Trials").currentText() == "n"
    ui.choose("Each row is", "Successes and failures")
    ready(ui.dialog)
    assert "Cases: 30" in ui.dialog.message.text()
    ui.choose("Each row is", "Successes out of trials")
    ready(ui.dialog)
    ui.push("Use these columns")
    assert (ui.data.inputs, ui.data.counts.tolist()) == (("dose",), [10, 10])


def test_the_dialog_settles_the_decimal_mark_missing_cells_and_a_class_called_na(ui, tmp_path):
    drop(ui, written(tmp_path, "pay,area\n950,EU\n1.200,NA\n999,EU\n2.500,EU\n800,NA\n"))
    ready(ui.dialog)
    assert "could mean 1.2 or 1200" in ui.dialog.message.text()
    ui.choose("Numbers", "1.234,5")
    QTest.keyClicks(ui.dialog.missing, "999")
    ready(ui.dialog)
    assert "could be a class" in ui.dialog.message.text()
    classes = ui.dialog.classes
    ui.click_on(
        classes.viewport(), classes.visualItemRect(classes.item(1)).topLeft() + QPoint(9, 9)
    )
    ready(ui.dialog)
    ui.push("Use these columns")
    assert (ui.data.x.ravel().tolist(), ui.data.classes) == ([950, 1200, 2500, 800], ("EU", "NA"))


def test_a_guessed_encoding_is_shown_with_the_names_that_each_gives(ui, tmp_path):
    drop(ui, written(tmp_path, "x,y\n1.5,否\n2.5,是\n3.5,否\n", encoding="gbk"))
    ready(ui.dialog)
    assert "encoding is a guess" in ui.dialog.message.text()
    ui.choose("Text encoding", "gb18030: 否, 是")
    ready(ui.dialog)
    ui.push("Use these columns")
    assert ui.data.classes == ("否", "是")


def test_rows_left_out_are_told_of(ui, tmp_path):
    drop(ui, written(tmp_path, "x,y\n1.5,0\n2.5,1\n3.25,0\n4.5,1\n2.9375,0.5\n"))
    assert (len(ui.data), ui.message) == (4, "Left out as a summary or a note: line 6.")
