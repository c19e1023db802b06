"""A whole lecture as PDF, PowerPoint, a web page or a film, read back as its viewer would."""

import base64
import html.parser
import io
import json
import re
import zipfile
from pathlib import Path

import av
import numpy as np
import pptx
import pytest
from PIL import Image, ImageColor, ImageSequence
from pypdf import PdfReader
from PySide6.QtWidgets import QCheckBox, QDialog

from lrviz.cli import main
from lrviz.files.opening import open_lesson
from lrviz.ui.export.dialog import WHOLE_SCENE
from lrviz.ui.look.theme import THEMES
from tests.ui.driver import until
from tests.ui.lectures import block

MARKUP = "<script>alert(1)</script><img src=x>"
TABLE = "pupil,hours,result\n" + "".join(
    f"Private{i},{i},{'</script>pass' if i in (3, 5, 6, 7) else 'fail'}\n" for i in range(1, 8)
)
TALK = f"""# Week five

## A first fit

{block('data = "marks.csv"; x = "hours"; views = "boundary"; start = [0, 0]; rate = 0.1')}
Hours & $h = g(z)$, {MARKUP.replace("<", "&lt;")}

::: notes
SecretNote
:::

. . .

{block("play = 12; speed = 8")}
After {{{{step}}}} steps.

## Your turn

{block('reset = true; goal = "accuracy >= 70 %"')}
Split them.

::: hint
OpenHint
:::

::: answer
{block("solve = true")}
SecretAnswer
:::
"""


@pytest.fixture
def export(tmp_path, qapp):
    (tmp_path / "marks.csv").write_text(TABLE)
    (tmp_path / "talk.md").write_text(TALK)

    def run(name, *options):
        assert (
            main(["export", str(tmp_path / "talk.md"), "-o", str(tmp_path / name), *options]) == 0
        )
        return tmp_path / name

    return run


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def all_text(path):
    if path.suffix == ".pdf":
        return " ".join(pages_of(path))
    if path.suffix == ".pptx":
        with zipfile.ZipFile(path) as deck:
            return " ".join(deck.read(name).decode("latin-1") for name in deck.namelist())
    return path.read_text("utf-8")


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_a_pdf_has_each_scene_with_a_bookmark_and_text_to_search(export):
    path = export("a.pdf")
    first, second = pages_of(path)[-2:]
    assert all(words in first for words in ("A first fit", "After 12 steps.", "hours"))
    assert "Split them." in second
    reader = PdfReader(export("b.pdf", "--beats"))
    marks = [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline]
    assert (marks[-2][0], marks[-1][0], marks[-1][1] - marks[-2][1]) == (
        "A first fit",
        "Your turn",
        2,
    )
    assert len(reader.pages) == len(pages_of(path)) + 2
    assert len(pages_of(export("c.pdf", "--scene=1"))) == 1


@pytest.mark.parametrize("name", ["a.pdf", "a.html", "a.pptx"])
@pytest.mark.parametrize("asked", [(), ("--notes",), ("--answers",)])
def test_notes_and_answers_are_there_only_on_request(export, name, asked):
    text = all_text(export(name, *asked))
    found = [word in text for word in ("OpenHint", "SecretNote", "SecretAnswer", "Private")]
    assert found == [True, "--notes" in asked, "--answers" in asked, False]
    assert ("Goal met" in text) == ("--answers" in asked and name != "a.pptx")


@pytest.mark.parametrize("name", ["a.pdf", "a.svg", "a.html"])
def test_nor_is_an_answer_in_one_scene_alone(export, name):
    last = f"--scene={len(pages_of(export('all.pdf')))}"
    assert "SecretAnswer" not in all_text(export(name, last))
    assert "SecretAnswer" in all_text(export(name, last, "--answers"))


def test_nor_does_the_next_scene_give_it_away(export, tmp_path):
    (tmp_path / "talk.md").write_text(TALK + "\n## Onward\n\nJ is {{cost}}.\n")
    assert "J is 0.693." in pages_of(export("a.pdf"))[-1]


def test_slides_have_titles_notes_and_runs_that_play(export):
    path = export("a.pptx", "--notes")
    *_, fit, turn = pptx.Presentation(path).slides
    assert [slide.shapes.title.text for slide in (fit, turn)] == ["A first fit", "Your turn"]
    assert fit.notes_slide.notes_text_frame.text == "SecretNote"
    run, still = (slide.shapes[-1] for slide in (fit, turn))
    assert "After 12 steps." in run.element.nvPicPr.cNvPr.get("descr")
    frames = [
        np.asarray(frame.convert("RGB"), int)
        for frame in ImageSequence.Iterator(Image.open(io.BytesIO(run.image.blob)))
    ]
    assert (len(frames) > 10, still.image.ext) == (True, "png")
    assert np.array_equal(frames[0], frames[-1]), "an editor shows the first, so that is the end"
    assert np.abs(frames[1] - frames[0]).mean() > 1
    with zipfile.ZipFile(path) as deck:
        assert not any(
            re.search(b"Private|SecretAnswer", deck.read(name)) for name in deck.namelist()
        )


def test_a_web_page_stands_alone_and_users_text_stays_text(export):
    page = Tags(export("a.html").read_text("utf-8"))
    assert [tag for tag, _ in page.tags].count("script") == 2
    assert MARKUP in "".join(page.texts)
    addresses = [at[key] for _, at in page.tags for key in ("src", "href") if key in at]
    assert {address.split(";")[0] for address in addresses} == {"data:image/webp"}
    assert not any(key.startswith("on") for _, at in page.tags for key in at)


def test_a_web_page_has_each_frame_of_a_run_with_its_own_figures(export):
    text = export("a.html").read_text("utf-8")
    data = json.loads(re.search(r'application/json">(.*?)</script>', text)[1])
    (run,) = (beat for beat in data["beats"] if len(beat["frames"]) > 1)
    assert [int(frame["figures"]["step 2"]) for frame in run["frames"]] == [*range(13), 12]
    pictures = [data["pictures"][n] for n in run["views"][0]["frames"][:-1]]
    assert len(set(pictures)) == 13
    assert Image.open(io.BytesIO(base64.b64decode(pictures[0].split(",")[1]))).width > 600


def frames_of(path):
    with av.open(str(path)) as film:
        codec = film.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_range) == (1, 1, 1)
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in film.decode(video=0)]


def test_a_scene_s_film_goes_through_its_beats_in_true_colours(export):
    scene = f"--scene={len(pages_of(export('all.pdf'))) - 1}"
    frames = frames_of(export("a.mp4", scene, "--zoom=1"))
    still = np.asarray(Image.open(export("a.png", scene, "--zoom=1")), int)
    assert np.abs(frames[-1] - still).mean() < 2 < np.abs(frames[0] - still).mean()
    for colour in map(ImageColor.getrgb, THEMES["light"].classes[:2]):
        inside = np.all(still == colour, axis=-1)
        assert np.abs(np.median(frames[-1][inside], axis=0) - colour).max() <= 4


def test_a_gif_keeps_the_colour_of_a_thin_line_over_shading(tmp_path, qapp):
    for name in ("a.gif", "a.png"):
        scene = ["learning-rate", "--scene=2", "--view=landscape", "--zoom=.75"]
        assert main(["export", *scene, "-o", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / "a.gif") as film:
        film.seek(film.n_frames - 1)
        errors = np.asarray(film.convert("RGB"), int) - np.asarray(Image.open(tmp_path / "a.png"))
    assert (np.abs(errors).max(axis=-1) > 40).mean() < 3e-4


@pytest.fixture
def talk(lecturing, tmp_path):
    (tmp_path / "marks.csv").write_text(TABLE)
    return lecturing(TALK, presenting=False)


def test_from_the_window_a_look_at_powerpoint_does_not_leave_the_notes_ticked(talk, tmp_path):
    talk.press("Ctrl+L")
    talk.choose("Format", "PowerPoint")
    talk.choose("Format", "PDF")
    talk.push("With the challenges' answers")
    talk.push("Export")
    (suggested,) = map(Path, talk.dialog.selectedFiles())
    assert (suggested.parent, suggested.suffix) == (tmp_path, ".pdf")
    talk.give_path(tmp_path / "a.pdf")
    text = all_text(tmp_path / "a.pdf")
    assert (talk.message, "SecretAnswer" in text, "SecretNote" in text) == ("Saved a.pdf.", 1, 0)


def test_nothing_is_asked_that_cannot_matter(ui):
    ui.press("Ctrl+Shift+E")
    assert (ui.window.findChildren(QDialog), "no run to film" in ui.message) == ([], True)
    ui.press("Ctrl+L")
    assert ui.dialog.findChildren(QCheckBox) == []


@pytest.mark.parametrize("kind", ["PDF", "PowerPoint", "Web page"])
def test_cancel_leaves_no_file(launch, tmp_path, kind):
    ui, folder = launch(open_lesson("lecture-one")), tmp_path / "out"
    folder.mkdir()
    ui.press("Ctrl+L")
    ui.choose("Format", kind)
    ui.push("Export")
    ui.give_path(folder / "a", wait=False)
    until(lambda: list(folder.iterdir()))
    ui.push("Cancel")
    ui.drain()
    assert (list(folder.iterdir()), ui.message) == ([], "Cancelled.")


def test_a_scene_s_film_from_the_window_stops_before_the_answer(talk, tmp_path):
    lengths = []
    for beats in (("Ctrl+PgDown",) * (len(talk.lecture.spans) - 1), ("PgDown", "PgDown")):
        talk.press(*beats)
        talk.window.exporter.write(tmp_path / "a.mp4", "scene", 0.25)
        talk.settle()
        lengths.append(len(frames_of(tmp_path / "a.mp4")))
    assert lengths[1] > lengths[0] + 25


def test_a_scene_s_film_is_of_the_screen_if_the_lecture_has_gone_meanwhile(ui, tmp_path):
    ui.press("Right", "Right")
    ui.window.exporter.write(tmp_path / "a.gif", WHOLE_SCENE, 0.25)
    ui.drain()
    assert (ui.message, Image.open(tmp_path / "a.gif").n_frames) == ("Saved a.gif.", 3)
