"""The lessons in Simplified Chinese."""

import re
from collections import Counter
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator

from lrviz.files.lectures.reader import read_lecture
from lrviz.files.lessons import lessons
from lrviz.files.markdown.formulas import formulas_in
from tests.lessons.beats import CODE, NUMBER

FOLDER = files("lrviz.assets") / "translations"
TERMS = {
    "hypothesis": "假设函数",
    "decision boundary": "决策边界",
    "cost function": "代价函数",
    "gradient descent": "梯度下降",
    "log-odds": "对数几率",
    "maximum likelihood": "极大似然估计",
    "regularisation": "正则化",
}


@pytest.fixture(scope="module")
def messages():
    (context,) = ElementTree.fromstring((FOLDER / "lessons_zh_CN.ts").read_bytes())
    assert not context.findtext("name")
    return {m.findtext("source"): m.find("translation") for m in context.iter("message")}


@pytest.fixture(scope="module")
def chinese(messages):
    return {english: translation.text for english, translation in messages.items()}


def english_strings():
    for lesson in lessons().values():
        lecture = read_lecture(lesson.file)
        yield lecture.title
        for scene in lecture.scenes:
            yield from (scene.title, scene.caption, scene.notes)
            for run in (scene.run, *scene.pinned):
                data = run.setup.data
                names = (data.name, data.label, *data.inputs, *data.classes)
                yield from (name for name in names if re.search("[A-Za-z]{2}", name))


def test_every_string_has_a_finished_translation_and_none_is_left_over(messages):
    assert set(messages) == set(english_strings())
    for english, translation in messages.items():
        assert "type" not in translation.attrib, english
        assert re.search("[一-鿿]", translation.text), english


@pytest.mark.parametrize(
    "parts",
    [
        re.compile(NUMBER).findall,
        lambda text: formulas_in("", [text]),
        CODE.findall,
        re.compile(r"\*\*|\$").findall,
    ],
    ids=["numbers", "formulas", "code", "markup"],
)
def test_translations_keep(parts, chinese):
    for english, translation in chinese.items():
        assert Counter(parts(translation)) == Counter(parts(english)), english


def test_translations_keep_something_to_try(chinese):
    for english, translation in chinese.items():
        assert translation.startswith("**试一试：**") == english.startswith("**Try:**"), english


@pytest.mark.parametrize(("term", "textbook"), TERMS.items(), ids=list(TERMS))
def test_the_textbooks_terms_are_used(term, textbook, chinese):
    uses = [translation for english, translation in chinese.items() if term in english.lower()]
    assert uses
    assert [translation for translation in uses if textbook not in translation] == []


def test_the_compiled_catalogue_is_up_to_date(chinese):
    """If not: pyside6-lrelease assets/translations/lessons_zh_CN.ts"""
    catalogue = QTranslator()
    assert catalogue.load("lessons_zh_CN", str(FOLDER))
    assert {english: catalogue.translate("", english) for english in chinese} == chinese
