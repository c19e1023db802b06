"""Guessing and choosing columns, and the points that come of it."""

import csv

import numpy as np
import pandas as pd
import pytest

from lrviz.core.progress import Cancelled, listening
from lrviz.files.source import Source
from lrviz.files.tables import Choice, choose, extract, from_arrays, guess, read_pasted, read_table


def points(text, **options):
    table = read_pasted(text)
    return extract(table, choose(table, **options))


def made_up(header, kinds, rows=60):
    """A table with a column for each letter of `kinds`."""
    rng = np.random.default_rng(0)
    makers = {
        "f": lambda: rng.normal(50, 10, rows).round(2),
        "i": lambda: rng.integers(18, 80, rows),
        "b": lambda: rng.integers(0, 2, rows),
        "g": lambda: rng.integers(1, 5, rows),
        "s": lambda: rng.choice(["F", "M"], rows),
        "t": lambda: rng.choice(["red", "green", "blue"], rows),
        "n": lambda: np.arange(1, rows + 1),
        "l": lambda: rng.integers(10**6, 10**7, rows),
        "w": lambda: [f"name {i}" for i in range(rows)],
        "c": lambda: [f"{'' if i % 3 else 'PC '}{7919 * i}" for i in range(rows)],
        "e": lambda: ["late", "ill", *[""] * (rows - 2)],
        "1": lambda: [1] * rows,
    }
    lines = [",".join(map(str, row)) for row in zip(*(makers[k]() for k in kinds), strict=True)]
    return read_pasted("\n".join([header, *lines]))


@pytest.mark.parametrize(
    ("header", "kinds", "inputs", "label", "plain"),
    [
        ("", "ffb", (0, 1), 2, True),
        ("", "bff", (1, 2), 0, True),
        ("", "nffb", (1, 2), 3, True),
        ("", "lsfff", (2, 3), 1, False),
        ("", "gffff", (1, 2), 0, False),
        ("", "ibgfg", (0, 3), 4, False),
        ("", "1ffb", (1, 2), 3, False),
        ("", "bfb", (0, 1), 2, True),
        ("x,y,c", "bbb", (0, 1), 2, True),
        ("hours,pass", "nb", (0,), 1, True),
        ("id,hours,pass", "nfb", (1,), 2, True),
        ("identifier,a,b,y", "lffb", (1, 2), 3, True),
        ("a,Sample Number,b,y", "fifb", (0, 2), 3, True),
        ("a,room number,y", "fib", (0, 1), 2, True),
        ("a,b,y,id", "ffbn", (0, 1), 2, True),
        ("name,a,b,group", "wfft", (1, 2), 3, True),
        ("admit,gre,gpa,rank", "bifg", (1, 2), 0, False),
        ("User ID,Gender,Age,Salary,Purchased", "lsifb", (2, 3), 4, False),
        ("PassengerId,Survived,Pclass,Name,Sex,Age,Fare,Port", "nbgwsift", (5, 6), 1, False),
        ("row.names,sbp,ldl,famhist,chd", "nifsb", (1, 2), 4, False),
        ("size,rooms,price", "fgf", (0, 2), 1, False),
        ("age,ticket,year,fare,y", "icifb", (0, 3), 4, False),
        ("x,pick,", "fbe", (0,), 1, True),
        ("a,b", "ff", (0,), 1, False),
    ],
)
def test_guesses(header, kinds, inputs, label, plain):
    assert guess(made_up(header, kinds)) == (Choice(inputs, label), plain)


def test_what_is_not_given_is_guessed_around_what_is():
    table = made_up("sex,Age,weight,colour,sick", "siftb")
    assert choose(table, x=["age"]) == Choice((1,), 4)
    assert choose(table, x=["5", "3"], positive="m") == Choice((4, 2), 0, None, "m")
    assert choose(table, label="sex") == Choice((1, 2), 0)
    assert choose(table, classes=["red", "blue"]) == Choice((1, 2), 3, ("red", "blue"))


def test_a_name_comes_before_a_position():
    table = from_arrays({"2": [1.5, 2.5], "1": [3.5, 4.5]}, [0, 1])
    assert choose(table, x=["1"]).inputs == (1,)


def test_orange_names_its_label_even_among_words():
    table = read_pasted("lived\tage\tsex\nd\td\td\nclass\t\t\nno\told\tm\nyes\tyoung\tf\n")
    assert (guess(table)[0], len(table)) == (Choice((1, 2), 0), 2)


@pytest.mark.parametrize(
    ("labels", "classes", "y"),
    [
        ("1 2 1.0 2e0 1", ("1", "2"), [0, 1, 0, 1, 0]),
        ("+1 -1 +1 1 -1.0", ("-1", "+1"), [1, 0, 1, 1, 0]),
        ("10 9 10 9 2", ("2", "9", "10"), [2, 1, 2, 1, 0]),
        ("Yes no YES Yes no", ("no", "Yes"), [1, 0, 1, 1, 0]),
        ("是 否 是 否 否", ("否", "是"), [1, 0, 1, 0, 0]),
        ("+ - + - -", ("+", "-"), [0, 1, 0, 1, 1]),
        ("none mild none mild average", ("average", "mild", "none"), [2, 1, 2, 1, 0]),
        ("a a a a a", ("a",), [0] * 5),
    ],
)
def test_classes(labels, classes, y):
    found = points("x,y\n" + "".join(f"{i},{label}\n" for i, label in enumerate(labels.split())))
    assert (found.data.classes, found.data.y.tolist()) == (classes, y)
    assert found.positive == len(classes) - 1


def test_rows_are_skipped_only_for_bad_cells_in_chosen_columns():
    text = (
        'x,note,y\nNA,,0\n1,"two\nlines",0\n\n2,?,1\nabc,,1\n3,,?\ninf,,0\n1e200,,1\n'
        "4,Smith, J,1\n1_0,,0\n5,,0\n6,,1\n#N/A,,1\n7\n8,,0\n9,,1\n"
    )
    found = points(text, x=["x"], label="y")
    assert found.data.x.ravel().tolist() == [1, 2, 5, 6, 8, 9]
    assert found.skipped == 9
    assert found.skipped_rows(8) == [
        (2, "“x” has no value"),
        (7, "“abc” in “x” is not a number"),
        (8, "“y” has no value"),
        (9, "“inf” in “x” is too large"),
        (10, "“1e200” in “x” is too large"),
        (11, "the number of cells is 4, which does not match the columns"),
        (12, "“1_0” in “x” is not a number"),
        (15, "“x” has no value"),
    ]


def test_rows_of_other_classes_are_not_skipped():
    found = points("x,y\n1,a\n2,b\n?,b\n3,c\n?,c\n", classes=["C", "a"], positive="A")
    assert (found.data.classes, found.positive, found.skipped) == (("a", "c"), 0, 1)


def test_two_words_make_an_input_that_says_which_is_one():
    found = points("student,y\nYes,1\nno,0\nyes ,0\n?,1\nno,1\n")
    assert found.data.levels == {0: ("no", "Yes")}
    assert (found.data.x.ravel().tolist(), found.skipped) == ([1, 0, 1, 0], 1)


@pytest.mark.parametrize(
    "text",
    [
        "x y\n1,5 a\n2,5 b\n",
        "y,x\nGroup 1,1.5\nGroup 2,2.5\n",
        "1 Jan 2020\t1.5\ta\n2 Jan 2020\t2.5\tb\n3 Jan 2020\t?\tb\n",
        "Doe, J\t1,5\ta\nRoe, K\t2,5\tb\nPoe, E\t\tb\n",
        f"x,note,y\n1.5,{'long ' * 100_000},a\n2.5,{'long ' * 100_000},b\n",
    ],
    ids=range(5),
)
def test_text_in_cells_does_not_hide_the_separator(text):
    assert points(text).data.x.tolist() == [[1.5], [2.5]]


def test_a_bad_first_row_is_counted_not_taken_for_a_title():
    assert points("abc,1\n1,0\n3,1\n5,0\n7,1\n").skipped == 1


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("1.5,8,0 2,4,1 4,5,1 5,6,1 12.5,23,3", 4),
        ("1.5,8,0 2,?,1 4,5,1 5,6,1 12.5,19,3", 4),
        ("1.5,8,0 2,4,1 4,5,1 5,6,1 12.5,24,3", 5),
        ("1,2,0 " * 11 + "3,4,1 14,26,1", 12),
        ("1,1,0 2,2,0 3,3,1 6,6,1", 4),
        ("0,0,0 0,1,0 1,0,1 1,1,1", 4),
    ],
)
def test_a_last_row_of_sums_is_no_point(rows, kept):
    assert len(read_pasted("\n".join(["a,b,y", *rows.split()]))) == kept


def test_sums_below_a_long_table():
    table = read_pasted("1.5,0\n2.5,1\n" * 40_000 + "160000,40000\n")
    assert extract(table, guess(table)[0]).data.counts.tolist() == [40_000, 40_000]


@pytest.mark.parametrize("text", ["Name,100,passed\n{}", "name,mark,passed\n{}All,55,overall\n"])
def test_a_class_made_by_one_row_at_an_end_is_not_plain(text):
    rows = "Al,41.5,no\nBo,62,yes\nCy,48,no\nDi,70,yes\nEd,66,yes\nFay,39,no\n"
    assert Source.of(read_pasted(rows)).is_plain
    assert not Source.of(read_pasted(text.format(rows))).is_plain


def test_whole_numbers_with_a_space_after_each_comma():
    table = read_pasted("a, b, y\n" + "1, 2, 0\n3, 4, 1\n" * 3)
    assert (table.names, table.preview(1)) == (("a", "b", "y"), [["1", "2", "0"]])


def test_percentages_are_fractions():
    assert points("x,y\n12.5%,0\n7 %,1\n").data.x.ravel().tolist() == [0.125, 0.07]


def test_a_long_sorted_table_with_a_footer():
    rows = "".join(f"{i / 7},{i % 977},{'ab'[i >= 69_990]}\n" for i in range(70_000))
    table = read_pasted(f"u,v,kind\n{rows}?,1,a\nTotal,1,\n")
    found = extract(table, guess(table)[0])
    assert np.array_equal(found.data.x[:, 0], np.arange(70_000) / 7)
    assert found.data.counts.tolist() == [69_990, 10]
    assert found.skipped_rows(5) == [(70_002, "“u” has no value")]
    assert table.preview(1) == [["0.0", "0", "a"]]
    assert table.labels(1) == tuple(map(str, range(100)))


def test_progress_is_not_reported_so_often_that_other_threads_starve():
    reports = []
    with listening(reports.append):
        read_pasted("0.123456,-1.654321,a\n" * 100_000)
    assert 2 <= len(reports) <= 5


def test_reading_can_be_cancelled():
    def cancel(fraction):
        raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        read_pasted("1,0\n2,1\n")


@pytest.mark.parametrize("rows", [1, 3, 500])
def test_exported_points_open_unchanged(rows, tmp_path):
    rng = np.random.default_rng(rows)
    x = rng.normal(size=(rows, 2)) * 10.0 ** rng.integers(-300, 140, (rows, 2))
    x[0] = 1.234, 5.678
    classes = ["'-", "'=1+1", '\'@home, "x"']
    with (tmp_path / "points.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        body = [[*point, classes[i % 3]] for i, point in enumerate(x.tolist())]
        csv.writer(stream).writerows([["'+a; b", "x₂", "'=y"], *body])
    table = read_table(tmp_path / "points.csv")
    choice, plain = guess(table)
    data = extract(table, choice).data
    assert (data.inputs, data.label) == (("+a; b", "x₂"), "=y")
    assert data.classes == tuple(name[1:] for name in classes[:rows])
    assert data.x.tobytes() == x.tobytes()
    assert plain or rows == 1


@pytest.mark.parametrize("kind", [np.array, np.float32, list, pd.Series, np.ma.masked_invalid])
def test_arrays_keep_every_bit(kind):
    values = kind([0.1, 1 / 3, np.nan, 1.234, 5.0])
    table = from_arrays(values, [0, 1, 1, 0.0, None])
    found = extract(table, guess(table)[0])
    assert found.data.x.ravel().tolist() == [float(values[i]) for i in (0, 1, 3)]
    assert (found.data.inputs, found.data.label, found.data.classes) == (("x",), "y", ("0", "1"))
    assert [line for line, _ in found.skipped_rows(9)] == [3, 5]


def test_y_is_the_label_whatever_x_looks_like():
    table = from_arrays([[1, 0], [2, 1], [3, 0], [4, 1]], np.array([[5], [6], [7], [5]]))
    assert (table.names, guess(table)) == (("x₁", "x₂", "y"), (Choice((0, 1), 2), True))


def test_pandas_names_and_types():
    frame = pd.DataFrame({"age": pd.array([30, None, 50], "Int64"), "smokes": [True, True, False]})
    table = from_arrays(frame, pd.Series(["ill", "well", "well"], name="state", dtype="category"))
    data = extract(table, guess(table)[0]).data
    assert (data.inputs, data.label) == (("age", "smokes"), "state")
    assert data.levels == {1: ("False", "True")}
    assert data.x.tolist() == [[30, 1], [50, 0]]


def test_a_pandas_category_of_numbers_has_levels():
    X = pd.DataFrame({"year": pd.Categorical([2007, 2008, 2009, 2007]), "a": [1.5, 2, 3, 4]})
    table = from_arrays(X, [0, 1, 0, 1])
    assert extract(table, choose(table, ["year", "a"])).data.levels == {0: ("2007", "2008", "2009")}
