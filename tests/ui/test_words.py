"""Captions and titles: Markdown, formulas, images and live figures."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from lrviz.core.explain.figures import FIGURES
from lrviz.files.opening import open_lecture
from tests.core.oracles import textbook
from tests.ui.drawn import count_of, pixels_of
from tests.ui.driver import until
from tests.ui.lectures import block


def passage(ui):
    return ui.window.stage.slide.caption.passages[0]


def red_image(path):
    image = QImage(40, 20, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff0000"))
    assert image.save(str(path))


def test_markdown_is_set_and_escaped_html_and_dollars_stay_text(lecturing):
    ui = lecturing(
        "## A *title* \\<i>\n\n- **注意：**这里 and `a<b`\n- [a link](https://example.org)\n\n"
        "<cut-off> &lt;b>x\\</b> &amp; a<b and c>d, $5 or $10\n\n| p | q |\n|--|--|\n| 1 | 2 |"
    )
    title, caption = ui.words
    assert title == "A title <i>"
    assert caption.split("\n")[:3] == [
        "注意：这里 and a<b",
        "a link",
        "<cut-off> <b>x</b> & a<b and c>d, $5 or $10",
    ]
    assert ("|" in caption, list(passage(ui).insets)) == (False, [])
    assert count_of(ui.session.look.theme.accent, pixels_of(ui.window.stage)) > 50


def test_a_caption_typed_in_the_window_keeps_html_as_text_but_hides_what_is_private(ui):
    ui.press("Ctrl+M", "Ctrl+T")
    QTest.keyClicks(ui.dialog.caption, '<img src="x"> <b>x</b><!-- a --> [b]{.hidden}!')
    ui.push("OK", within=ui.dialog)
    assert ui.words[-1] == '<img src="x"> <b>x</b> !'


def test_chinese_in_a_formula_reaches_the_screen(lecturing, chinese_font):
    pictures = [
        pixels_of(lecturing(f"## A\n\n$h {text}$").window.stage) for text in ("预测", "时候")
    ]
    assert (pictures[0] != pictures[1]).any(), "boxes would look alike"


def test_a_symbol_takes_the_colour_of_its_mark(lecturing):
    ui = lecturing(
        "## A\n" + block('data = "blobs"; views = []')
        + r"$$\begin{cases} \color{positive}{\blacksquare} & a \end{cases}$$ [■]{.class0}"
    )  # fmt: skip
    pixels = pixels_of(ui.window.stage)
    assert [count_of(ui.session.look.colour_of(k), pixels) > 100 for k in (0, 1, 2)] == [1, 1, 0]


def test_figures_follow_the_picture_in_text_and_in_formulas(lecturing):
    ui = lecturing(
        "## Step {{step}}\n" + block('data = "blobs"') + "{{cost}} $J = {{cost}}$ {{accuracy}}"
    )
    room = ui.window.stage.slide.pixels(ui.window.stage.slide.caption.room)
    pictures = []
    for step in (1, 2):
        ui.press("Ctrl+Right")
        cost = f"{textbook(ui.scene.setup, ui.run.theta)[0]:#.3g}"
        right = 100 * np.mean(ui.scene.predict(ui.data.x) == ui.data.y)
        ((inset, _),) = passage(ui).insets
        assert (ui.words[0], inset.figures) == (f"Step {step}", (cost,))
        assert ui.words[1].split()[::2][:2] == [cost, f"{right:.1f}".removesuffix(".0")]
        pictures.append(pixels_of(ui.window.stage.grab(room).toImage()))
    assert (pictures[0] != pictures[1]).any()


@pytest.mark.parametrize(
    "data", ['data = "line"; holdout = 20; select = 2; without = "x₂"; solve = true', ""]
)
def test_every_figure_has_a_value_or_a_dash(lecturing, data):
    text = " ".join(
        f"{{{{{name}}}}} ${{{{{name}}}}}$" for name in (*FIGURES, "theta1", "odds-ratio1")
    )
    ui = lecturing("## A\n" + block(data) + text)
    assert ("{" in ui.words[1], "–" in ui.words[1]) == (False, not data)


@pytest.mark.parametrize("views", ["[]", '"boundary"'])
def test_words_are_sized_to_fill_their_room(lecturing, views):
    ems = []
    for count in (1, 40, 400):
        ui = lecturing(
            "## A\n" + block(f'data = "blobs"; views = {views}') + "Some words here. " * count
        )
        box = ui.window.stage.slide.caption
        assert box.height <= box.room.height()
        assert count == 1 or box.height > 0.7 * box.room.height()
        ems.append(box.em)
    assert ems[0] > ems[1] > ems[2]


def test_a_full_stop_stays_with_its_formula(lecturing):
    for count in range(10, 16):
        ui = lecturing("## A\n" + block('data = "blobs"') + "i " * count + "$x + y$, so")
        assert [inset.stop for inset, _ in passage(ui).insets] == [","]
        assert "," not in ui.words[1]


def test_saving_puts_the_images_inside_and_leaves_the_markdown_alone(lecturing, launch, tmp_path):
    red_image(tmp_path / "a b.png")
    text = "## A\n\n![](<a b.png>)"
    ui = lecturing(text, presenting=False)
    ui.press("Ctrl+S")
    assert ui.dialog.selectedFiles()[0].endswith("talk.lrviz")
    ui.give_path(tmp_path / "other.md")
    assert (tmp_path / "talk.md").read_text() == text
    (tmp_path / "a b.png").unlink()
    again = launch(open_lecture(tmp_path / "other.md.lrviz"))
    assert count_of("#ff0000", pixels_of(again.window.stage)) > 100_000


def test_an_image_takes_the_width_that_it_is_given(lecturing, tmp_path):
    red_image(tmp_path / "a.png")
    areas = []
    for share in (10, 20):
        ui = lecturing(f"## A\n\n![](a.png){{width={share}%}}")
        areas.append(count_of("#ff0000", pixels_of(ui.window.stage)))
    assert (3.7 < areas[1] / areas[0] < 4.3, "width" in "".join(ui.words)) == (True, False)


@pytest.mark.parametrize("figure", ["", "{{step}}"])
def test_long_notes_scroll_and_do_not_shrink(lecturing, figure):
    notes = "".join(f"- point {n} {figure}\n" for n in range(9))
    ui = lecturing(f"## A\n\nWords.\n\n::: notes\n{notes}:::\n", presenting=False)
    assert ui.window.notes.text.box.em >= 14
    assert ui.window.notes.verticalScrollBar().maximum() > 0


def test_a_drawing_cannot_show_another_file(lecturing, tmp_path):
    red_image(tmp_path / "private.png")
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'viewBox="0 0 9 9"><defs><rect id="r" width="2" height="2" fill="#00ff00"/></defs>'
        f'<image xlink:href="{(tmp_path / "private.png").as_posix()}" width="9" height="9"/>'
        '<use xlink:href="#r"/></svg>'
    )
    pixels = pixels_of(lecturing("## A\n\n![](a.svg)").window.stage)
    assert (count_of("#ff0000", pixels), count_of("#00ff00", pixels) > 0) == (0, True)


def test_the_editor_previews_as_one_types_and_takes_an_image(ui, tmp_path):
    ui.press("Ctrl+M", "Ctrl+T")
    dialog = ui.dialog
    until(lambda: dialog.preview.image)
    before = dialog.preview.image
    QTest.keyClicks(dialog.caption, "Now $z$")
    until(lambda: dialog.preview.image != before)
    red_image(tmp_path / "a.png")
    ui.push("Add an image…")
    ui.give_path(tmp_path / "a.png")
    until(lambda: count_of("#ff0000", pixels_of(dialog.preview.image)))
    ui.push("OK", within=dialog)
    assert count_of("#ff0000", pixels_of(ui.window.stage)) > 1000


def test_a_figure_does_not_give_a_hidden_model_away(lecturing):
    ui = lecturing(
        "## A\n\n"
        + block('data = "blobs"; solve = true; show = ["points"]')
        + "{{accuracy}} of {{rows}}\n\n. . .\n\n"
        + block('reveal = "boundary"')
    )
    assert ui.words[1] == f"? of {len(ui.data)}"
    ui.press("PgDown")
    assert ui.words[1].startswith(f"{100 * ui.numbers.accuracy:.1f}")


@pytest.mark.parametrize(
    ("views", "caption"),
    [
        ('["boundary", "sigmoid", "cost"]', "It gets {{accuracy}} right."),
        ('["boundary"]', "$$" + " + ".join(["a_i"] * 22) + "$$"),
    ],
)
def test_a_brief_or_a_broad_caption_stands_above_the_views_in_large_type(lecturing, views, caption):
    ui = lecturing("## A\n\n" + block(f'data = "blobs"; views = {views}') + caption, (1024, 768))
    slide = ui.window.stage.slide
    assert slide.placement.caption.bottom() < min(view.top() for view in slide.placement.views)
    assert (slide.caption.em >= 28, passage(ui).squeeze > 0.72) == (True, True)


def test_the_editor_names_a_figure_that_does_not_exist(ui):
    ui.press("Ctrl+M", "Ctrl+T")
    QTest.keyClicks(ui.dialog.caption, "{{acuracy}}")
    until(lambda: any("“acuracy” is unknown" in x.text() for x in ui.dialog.findChildren(QLabel)))


BEFORE_AND_AFTER = (
    "## A\n"
    + block("points = [[1, 0], [2, 0], [3, 1], [4, 0], [5, 1], [6, 0], [7, 1], [8, 1]]")
    + block("start = [4.5, -1]")
    + "First {{accuracy}}, now {{accuracy now}}\n\n. . .\n\n"
    + block("solve = true")
    + "Then {{accuracy}}"
)


def test_a_figure_keeps_its_beats_value_unless_it_says_now(lecturing):
    ui = lecturing(BEFORE_AND_AFTER)
    assert ui.words[1:] == ["First 25 %, now 25 %"]
    ui.press("PgDown")
    assert ui.words[1:] == ["First 25 %, now 75 %", "Then 75 %"]
    ui.press("PgUp")
    assert ui.words[1:] == ["First 25 %, now 25 %"]


def test_a_figure_keeps_the_value_at_which_the_lecturer_left_its_beat(lecturing):
    ui = lecturing("## A\n" + block('data = "blobs"') + "At {{step}}\n\n. . .\n\nNow {{step}}")
    for key in ("Ctrl+Right", "Ctrl+Right", "PgDown"):
        ui.press(key)
    assert ui.words[1:] == ["At 2", "Now 0"]


def test_figures_have_three_digits_or_as_many_as_tell_two_apart(lecturing):
    ui = lecturing(
        "## A\n"
        + block("points = [[1, 0], [2, 1], [3, 0]]; start = [1.23412, 5.5517]")
        + "{{theta0}} {{theta1}}\n\n. . .\n\n"
        + block("start = [1.23467, 5.5517]")
        + "{{theta0}} {{theta1}}"
    )
    assert ui.words[1:] == ["1.23 5.55"]
    ui.press("PgDown")
    assert ui.words[1:] == ["1.234 5.55", "1.235 5.55"]
