import ast
import re
from string import Formatter

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu, QWidget

from lrviz.core.words import tr
from lrviz.ui import app
from lrviz.ui.controls import Disclosure
from lrviz.ui.plots.catalogue import VIEWS

AS_IN_ENGLISH = {"Softmax"}


def marked_strings(root):
    for path in root.glob("lrviz/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "later"):
                assert not isinstance(node.args[0], ast.JoinedStr), f"{path}:{node.lineno}"
                if isinstance(node.args[0], ast.Constant):
                    yield node.args[0].value


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


@pytest.fixture
def chinese(qapp):
    app.prepare("zh_CN")
    yield
    app.prepare("en")


def test_every_marked_string_is_translated_with_the_same_placeholders(chinese, pytestconfig):
    strings = set(marked_strings(pytestconfig.rootpath))
    assert len(strings) > 400
    assert {text for text in strings if tr(text) == text} == AS_IN_ENGLISH
    assert [text for text in strings if placeholders(tr(text)) != placeholders(text)] == []


def test_no_english_is_left_in_the_chinese_window(launch):
    ui = launch(language="zh_CN")
    for disclosure in ui.window.findChildren(Disclosure):
        disclosure.heading.setChecked(True)
    for name in VIEWS:
        ui.session.document.show(enlarged=(name,))
        ui.settle()
    for menu in ui.window.findChildren(QMenu):
        menu.aboutToShow.emit()
    texts = [
        action.text()
        for action in ui.window.findChildren(QAction)
        if action.objectName().startswith("action-")
    ]
    for widget in ui.window.centralWidget().findChildren(QWidget):
        texts += [widget.accessibleName(), widget.toolTip()]
        if isinstance(widget, QAbstractButton | QLabel):
            texts.append(widget.text())
        elif isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
    english = {
        text for text in texts if re.search("[a-z]{3}", text) and not re.search("[一-鿿]", text)
    }
    assert len(texts) > 500
    assert english == {"English", *AS_IN_ENGLISH}
