"""Formulas are drawn as LaTeX draws them, or refused with the cause."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from lrviz.cli import main
from lrviz.files.markdown.latex import Tex
from lrviz.ui.look import mathjax_client
from lrviz.ui.look.typeset import FormulaError, typeset
from tests.ui.drawn import pixels_of
from tests.ui.driver import until
from tests.ui.lectures import block

pytestmark = pytest.mark.usefixtures("qapp")


def ink(latex, macros=""):
    """Which pixels are dark, at 100 to an em, with 2 ems to spare all round."""
    formula = typeset(Tex(latex, macros=macros))
    target = QRectF(200, 200, 100 * formula.box[2], 100 * formula.box[3])
    image = QImage(target.size().toSize() + QSize(400, 400), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        formula.draw(painter, target, "#000000")
    return pixels_of(image)[..., 0] < 128


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        (r"\hat\theta = \mathop{\arg\max}\limits_\theta L(\theta)", "^θ=argmaxθL(θ)"),
        (r"\Big\{ x \Big\}", "{x}"),
        (r"\begin{aligned} a &= b \\[4pt] c \end{aligned}", "a=bc"),
        (r"a = b \\ c \\", "a=bc"),
        (r"\text{labels (-1, +1)}", "labels(-1,+1)"),
        (r"\binom{n}{y_{i}}", "(nyi)"),
        (r"\begin{dcases} a & b \end{dcases}", "{ab"),
        (r"\begin{eqnarray} a &=& b \label{c} \end{eqnarray}", "a=b"),
        (r"\text{is_male} = 70% \tag*{a}", "is_male=70%a"),
    ],
)
def test_a_formula_has_one_shape_for_each_symbol(latex, symbols):
    formula = typeset(Tex(latex))
    assert (len(formula.shapes), formula.letters) == (len(symbols), ())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\mathbb R^n \bm x", r"\mathbb{R}^n \boldsymbol{x}"),
        (r"\argmax_k L", r"\operatorname*{arg\,max}_k L"),
        (r"\mathop{\max}\limits_k L", r"\max_k L"),
        (r"\text{if $x$}", r"\text{if }x"),
        (r"a \tag{2}", r"a \qquad\text{(2)}"),
        (r"a \\ c \\", r"\begin{gathered} a \\ c \end{gathered}"),
        (r"\newcommand{\p}[1]{(#1)} \p x", "(x)"),
    ],
)
def test_latex_as_it_is_typed_is_set_as_it_is_meant(typed, meant):
    assert np.array_equal(ink(typed), ink(meant))


@pytest.mark.parametrize("bracket", ["|", r"\|", "[", r"\{", "("])
def test_a_tall_bracket_is_unbroken_and_no_taller_than_its_box(bracket):
    rows = ink(rf"\left{bracket} \vphantom{{\rule[-2.75em]{{0em}}{{6em}}}} \right.").any(axis=1)
    inked = np.flatnonzero(rows)
    assert (540 < len(inked) < 610, np.diff(inked).max()) == (True, 1)


def test_a_long_arrow_is_unbroken_and_a_box_is_hollow():
    columns = np.flatnonzero(ink(r"\xrightarrow{\hspace{8em}}").any(axis=0))
    assert (500 < len(columns) < 700, np.diff(columns).max()) == (True, 1)
    box = ink(r"\boxed{\phantom{xx}}")
    width, height = (box.any(axis=axis).sum() for axis in (0, 1))
    assert (width > 140, box.sum() < 0.4 * width * height) == (True, True)


def test_a_dashed_rule_has_gaps_and_a_box_has_its_ground_and_four_sides():
    solid, dashed = (ink(rf"\begin{{array}}{{c{rule}c}} &\\& \\& \end{{array}}") for rule in "|:")
    assert 0.4 < dashed.sum() / solid.sum() < 0.65
    shapes = typeset(Tex(r"\bbox[yellow, border: 2px solid]{a}")).shapes
    assert [shape.colour for shape in shapes] == ["yellow", *["currentColor"] * 5]


def test_other_scripts_are_left_to_qt_in_whole_runs():
    formula = typeset(Tex(r"h \ge 0.5时，预测 y \text{مرحبا بكم}"))
    assert [each.text for each in formula.letters] == ["时，预测", "مرحبا بكم"]
    (small,) = typeset(Tex(r"J_{\text{训练}}")).letters
    assert (small.text, small.size < 750, small.baseline > 0) == ("训练", True, True)


def test_a_colour_in_braces_colours_only_those():
    shapes = typeset(Tex(r"\color{cost}{a} b {\color{red} c d} e")).shapes
    assert [shape.colour[:4] for shape in shapes] == ["cost", "curr", "red", "red", "curr"]


def test_macros_hold_only_where_they_are_given():
    assert np.array_equal(ink(r"\x", macros="\\def\\x{y}\n"), ink("y"))
    typeset(Tex(r"\def\own{a}\own"))
    for latex in (r"\x", r"\own"):
        with pytest.raises(FormulaError, match="Undefined control sequence"):
            typeset(Tex(latex))


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frac{1}{", "Missing close brace"),
        (r"\boxed{a \\ b}", "inside braces"),
        (r"\def\a{\a\a}\a", "recursive"),
        (r"\def\a{xxxxxxxxxx}\def\b{\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a}" + r"\b" * 15, "too long"),
        (r"\href{https://example.org}{a}", r"\\href"),
        (r"\input{a.tex}", r"\\input"),
        (r"\require{html}\style{color: red}{a}", r"\\style"),
    ],
    ids=range(7),
)
def test_a_formula_that_cannot_be_set_names_the_cause(latex, cause):
    with pytest.raises(FormulaError, match=cause):
        typeset(Tex(latex))


def test_nothing_but_a_colour_gets_from_a_formula_into_a_web_page():
    formula = typeset(Tex(r'\textcolor{url(//example.org)}{a} \textcolor{" onload="b}{中}'))
    drawing = formula.for_the_web("a", [], {})
    assert ("example" in drawing, "onload" in drawing) == (False, False)


def test_a_formula_that_takes_too_long_is_stopped_and_the_next_is_set(monkeypatch):
    typeset(Tex("warm"))
    with monkeypatch.context() as patch:
        patch.setattr(mathjax_client, "MOST_SECONDS", 0)
        with pytest.raises(FormulaError, match="too long"):
            typeset(Tex("x+" * 700))
    assert len(typeset(Tex("after")).shapes) == 5


def test_past_a_scenes_limit_the_earlier_formulas_are_still_drawn(lecturing):
    wide = [f"$${letter}{' ' * 2900}x$$" for letter in "abc"]
    ui = lecturing("## A\n\n" + "\n\n".join(wide))
    insets = list(ui.window.stage.slide.caption.passages[0].insets)
    assert (len(insets), "too many formulas" in ui.words[1]) == (2, True)


def test_an_export_tells_of_every_bad_formula_with_the_files_other_mistakes(tmp_path, capsys):
    command = ["export", str(tmp_path / "a.md"), "-o", str(tmp_path / "a.pdf")]
    text = "## A\n\nSo\n$\\foo$\n\n$$\n\\frac{1}\n$$\n"
    for more, lines in (("", ["4", "6"]), (block("slove = 1"), ["4", "6", "10"])):
        (tmp_path / "a.md").write_text(text + more)
        assert main(command) == 2
        told = capsys.readouterr().err.strip().split("\n")
        assert [line.partition("line ")[2].partition(":")[0] for line in told] == lines
        assert "\\foo" in told[0]
    assert not (tmp_path / "a.pdf").exists()


def test_a_macro_typed_in_the_window_lasts_for_later_scenes(ui):
    for caption in (r"$\newcommand{\pair}{ab}$", r"$\pair$"):
        ui.press("Ctrl+M", "Ctrl+T")
        QTest.keyClicks(ui.dialog.caption, caption)
        ui.push("OK", within=ui.dialog)
    ((inset, _),) = ui.window.stage.slide.caption.passages[0].insets
    assert len(inset.content.shapes) == 2


def test_every_scenes_formulas_are_set_before_its_click(lecturing, monkeypatch):
    asked = []
    ask = mathjax_client.MathJax.ask

    def noting(self, request):
        answer = ask(self, request)
        asked.append(request["latex"])
        return answer

    monkeypatch.setattr(mathjax_client.MathJax, "ask", noting)
    scenes = [f"## {n}\n\n$ahead_{n} = {{{{cost}}}}$\n\n" for n in range(6)]
    ui = lecturing(block('data = "blobs"; solve = true') + "".join(scenes) + "$the last$")
    until(lambda: "the last" in asked)
    asked.clear()
    ui.press(*["PgDown"] * 5)
    assert (ui.words[0], asked) == ("5", [])
