"""The lessons in Simplified Chinese."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from lrviz.core import words
from lrviz.core.explain.figures import FIGURE
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lessons import lessons
from lrviz.files.markdown.filters import simplified
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.outline import outline
from lrviz.files.markdown.writer import markdown_of
from lrviz.files.names import translated
from lrviz.files.opening import open_lesson
from lrviz.files.origins import builtin_source
from lrviz.files.source import Columns
from lrviz.ui import app
from tests.lessons.beats import DECIMAL

CHINESE = re.compile("[一-鿿]")
TERMS = [
    "因变量",
    "正向类",
    "负向类",
    "假设函数",
    "判定边界",
    "决策边界",
    "代价函数",
    "损失函数",
    "非凸函数",
    "几率",
    "对数几率回归",
    "极大似然估计",
    "对数似然",
    "交叉熵",
    "二项逻辑回归",
    "多项逻辑回归",
    "参数冗余",
    "正则项",
]


@pytest.fixture
def in_chinese(qapp):
    app.prepare("zh_CN")
    yield
    app.prepare("en")


def english_names(data):
    levels = (level for _, each in data.categories for level in each)
    names = (data.name, data.label, *data.inputs, *data.classes, *levels)
    return [
        n for n in names if re.search("[a-z]{2}", n) and not (CHINESE.search(n) or "pixel" in n)
    ]


def text_of(nodes):
    return markdown_of(simplified(nodes))


def formulas(text):
    without_words = re.sub(r"\\(?:text|mathrm)\{[^}]*\}", "", text)
    return re.findall(r"\$\$.*?\$\$|```.*?```", without_words, re.DOTALL)


@pytest.mark.parametrize("lesson", lessons().values(), ids=lessons())
def test_each_beat_keeps_its_formulas_figures_and_colours_and_has_no_block(lesson):
    english, chinese = (
        [
            beat
            for section in outline(lesson.words_in(code), Findings())[1][1:]
            for beat in section.beats
        ]
        for code in ("en", "zh_CN")
    )
    for source, beat in zip(english, chinese, strict=True):
        original, text = text_of(source.words), text_of(beat.words)
        assert not beat.blocks
        assert beat.begins == source.begins
        assert CHINESE.search(text) or original[0] in "$`"
        assert not re.search(r"\\(?:text|mathrm)\{[A-Za-z]", text)
        assert bool(beat.notes) >= bool(source.notes)
        for parts in (formulas, FIGURE.findall, DECIMAL.findall, re.compile(r"\{\.[\w-]+").findall):
            assert Counter(parts(text)) == Counter(parts(original)), text
        assert set(DECIMAL.findall(text_of(source.notes))) <= set(
            DECIMAL.findall(text_of(beat.notes))
        )


def test_the_textbooks_terms_are_used():
    course = "".join(lesson.words_in("zh_CN") for lesson in lessons().values())
    assert [term for term in TERMS if term not in course] == []


@pytest.mark.parametrize("name", lessons())
def test_the_pictures_are_the_same_with_chinese_names(name, request):
    english = open_lesson(name).lecture
    request.getfixturevalue("in_chinese")
    chinese = open_lesson(name).lecture
    assert (words.language(), chinese.title) == ("zh_CN", lessons()[name].title)
    assert CHINESE.search(chinese.title)
    for source, beat in zip(english.beats, chinese.beats, strict=True):
        assert (beat.run.theta == source.run.theta).all()
        unworded = {field: getattr(source, field) for field in ("title", "caption", "notes")}
        assert replace(beat, run=source.run, pinned=source.pinned, **unworded) == source
        assert english_names(beat.setup.data) == []


@pytest.mark.parametrize("name", BUILTIN)
def test_every_built_in_column_and_class_has_a_chinese_name(name, in_chinese):
    assert english_names(translated(builtin_source(name, Columns(every=True)).setup.data)) == []
