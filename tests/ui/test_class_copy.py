"""Every export starts from the class's copy, and writes over nothing that was read."""

import re

import numpy as np
import pytest
from PIL import Image

from lrviz.cli import main
from lrviz.files.lectures.writer import write_lecture
from lrviz.ui.look.theme import THEMES
from tests.private_words import lecture_with_secrets
from tests.ui.drawn import count_of, pixels_of
from tests.ui.lectures import block
from tests.ui.test_handouts import all_text, pages_of

QUESTION = "## A\n\n" + block('data = "t.csv"; start = [0, 0]; rate = 0.3; play = 3') + "Go on.\n\n"
ANSWER = f"::: answer\n{block('play = 60')}There.\n:::\n"


@pytest.fixture
def export(tmp_path, qapp):
    (tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n5,1\n")

    def run(text, name, *options, status=0):
        (tmp_path / "t.md").write_text(text, encoding="utf-8")
        assert (
            main(["export", str(tmp_path / "t.md"), "-o", str(tmp_path / name), *options]) == status
        )
        return tmp_path / name

    return run


@pytest.mark.parametrize("name", ["a.pdf", "a.pptx", "a.html", "a.svg"])
@pytest.mark.parametrize("seed", range(3))
def test_no_private_word_nested_anywhere_reaches_an_export(export, name, seed):
    text = lecture_with_secrets(1000 + seed, scenes=4)
    exported = all_text(export(text, name))
    assert "SECRET" not in exported
    public = re.findall(r"SEEN\w*", text)
    assert [word for word in public[: 1 if name == "a.svg" else None] if word not in exported] == []


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.png", ["--zoom=1"]),
        ("a.gif", ["--view", "cost", "--zoom=0.3"]),
        ("a.csv", ["--table=trace"]),
        ("a.py", []),
    ],
)
def test_an_answers_run_leaves_no_trace_in_an_export_of_its_question(export, name, options):
    without = export(QUESTION, name, *options).read_bytes()
    assert export(QUESTION + ANSWER, name, *options).read_bytes() == without
    assert export(QUESTION + ANSWER, name, *options, "--answers").read_bytes() != without


def test_nor_in_an_export_from_the_window_until_it_is_on_screen(export, lecturing, tmp_path):
    ui = lecturing(QUESTION + ANSWER, presenting=False)
    for last_step in ("3", "63"):
        ui.window.exporter.write_table("trace", tmp_path / "a.csv")
        ui.settle()
        assert (tmp_path / "a.csv").read_text().split()[-1].split(",")[0] == last_step
        ui.press("PgDown")
        ui.settle()


def test_nor_on_the_projector(export, lecturing):
    pictures = []
    for text in (QUESTION + ". . .\n\nThere.", QUESTION + ANSWER):
        ui = lecturing(text.replace("play = 3", 'play = 3\nviews = ["cost", "landscape"]'))
        ui.settle()
        pictures.append([pixels_of(ui.view(name)) for name in ("cost", "landscape")])
    assert all(map(np.array_equal, *pictures))


@pytest.mark.parametrize("name", ["t.csv", "plot.png", "other.csv", "below/../t.csv"])
def test_no_export_writes_over_what_it_read(export, tmp_path, capsys, name):
    (tmp_path / "below").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "plot.png")
    (tmp_path / "other.csv").write_bytes((tmp_path / "t.csv").read_bytes())
    (tmp_path / "other.md").write_text(block('data = "other.csv"'))
    text = QUESTION + "![](plot.png)\n\n## B\n\n" + block('copy = "other.md"')
    before = (tmp_path / name).read_bytes()
    assert export(text, name, status=2).read_bytes() == before
    assert "has read" in capsys.readouterr().err


def test_nor_does_one_from_the_window(export, lecturing, tmp_path):
    before = (tmp_path / "t.csv").read_bytes()
    ui = lecturing(QUESTION, presenting=False)
    ui.window.exporter.write_table("weights", tmp_path / "t.csv")
    ui.settle()
    assert ((tmp_path / "t.csv").read_bytes(), "has read" in ui.message) == (before, True)


def test_a_handout_can_leave_the_ink_out(export, lecturing, tmp_path):
    ui = lecturing(QUESTION, presenting=False)
    ui.settle()
    ui.press("I")
    ui.drag((1.5, 0.2), (4.5, 0.8))
    write_lecture(ui.lecture, tmp_path / "inked.lrviz")
    counts = []
    for options in ([], ["--no-ink"]):
        assert (
            main(["export", str(tmp_path / "inked.lrviz"), "-o", str(tmp_path / "a.png"), *options])
            == 0
        )
        counts.append(count_of(THEMES["light"].pen, np.asarray(Image.open(tmp_path / "a.png"))))
    assert (counts[0] > 500, counts[1]) == (True, 0)
    sizes = []
    for name in ("with.pdf", "without.pdf"):
        ui.press("Ctrl+L")
        if name == "without.pdf":
            ui.push("With the ink")
        ui.push("Export")
        ui.give_path(tmp_path / name)
        sizes.append((tmp_path / name).stat().st_size)
    assert sizes[1] < sizes[0]


def test_chinese_in_a_pdf_is_found_by_a_search(export, chinese_font):
    (page,) = pages_of(export("## 假设表示\n\n用一个平方，看见长方形 $x_{\\text{一}}$", "a.pdf"))
    assert re.sub(r"\s", "", page).startswith("假设表示用一个平方，看见长方形一")


@pytest.mark.parametrize("name", ["a.pdf", "a.pptx", "a.html"])
def test_a_handout_keeps_each_beats_figure(export, name):
    text = (
        QUESTION + "First {{step}} steps.\n\n. . .\n\n" + block("play = 9") + "Then {{step}} steps."
    )
    exported = re.sub(r"</?span[^>]*>", "", all_text(export(text, name)))
    assert ("First 3 steps." in exported, "Then 12 steps." in exported) == (True, True)
