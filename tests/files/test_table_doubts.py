"""A table that could be read in two ways is read by its evidence, or refused with the cause."""

import numpy as np
import pandas as pd
import pytest

from lrviz.core.words import InputError
from lrviz.files.source import AmbiguousError, Columns, Source
from lrviz.files.tables import Cases, from_arrays, read_pasted

HOURS = [1.5, 4, 2.5, 5.5, 3, 6.5, 0.5, 4.5, 2, 7, 3.5, 5]
SLEEP = [8, 6.5, 7, 7.5, 5, 6, 6.5, 8.5, 7.5, 5.5, 8, 5]
PASSED = [0, 1, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0]


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def marks(labels=PASSED, header="hours,sleep,passed"):
    return f"{header}\n" + lines(*zip(map(float, HOURS), map(float, SLEEP), labels, strict=True))


def source(text, **given):
    return Source.of(read_pasted(text.replace(" / ", "\n")), given=Columns(**given)).certain()


def data(text, **given):
    return source(text, **given).extract.data


GROUPED = {
    "dose,outcome,freq / 1,0,18 / 1,1,2 / 2,0,13 / 2,1,7": (1, "count", 2),
    "Dosis,Ausgang,Tiere / 1,0,18 / 1,1,2 / 2,0,13 / 2,1,7 / 3,0,8 / 3,1,12": (1, "count", 2),
    "k,sex,ill / 40,f,no / 31,m,no / 9,m,yes / 4,f,yes": (2, "count", 0),
    ",Sex,Age,Survived,N / 1,f,a,No,3 / 2,m,a,No,35 / 3,f,a,Yes,20 / 4,m,a,Yes,57": (3, "count", 4),
    "hours,passed,count / 1.5,no,3 / 2.5,yes,1 / 3.25,no,2 / 4,yes,5": (1, "count", 2),
    "dose,cases,cured / 10,5,0 / 20,4,0 / 30,6,1 / 40,2,1 / 50,3,2": (2, "trials", 1),
    "Dosis,Fälle,geheilt / 10,5,0 / 20,4,0 / 30,6,1 / 40,2,1 / 50,2,2": (2, "trials", 1),
    "x,n,y / 1.69,59,6 / 1.72,60,13 / 1.75,62,18 / 1.78,56,28": (2, "trials", 1),
    "dose,killed,total / 0.5,1,20 / 1.5,4,20 / 2.5,9,21 / 3.5,13,19": (1, "trials", 2),
    "temp,broken,rings / " + "66,0,6 / 70,1,6 / 57,0,6 / 53,2,6 / " * 6: (1, "trials", 2),
    "sexe,dose,morts,effectif / m,0.5,1,20 / m,1.5,4,20 / f,0.5,2,20 / f,1.5,12,20": (
        2,
        "trials",
        3,
    ),
    "age,yes,no / 20.5,3,40 / 30.5,8,31 / 40.5,19,22 / 50.5,28,7": (1, "failures", 2),
    "0.5,1,9 / 1.5,4,6 / 2.5,7,3 / 3.5,9,1": (1, "failures", 2),
    "noise,disease,healthy / 0,12,900 / 2,31,450 / 4,17,160 / 5,28,190": (1, "failures", 2),
    "exposed,cases,controls / 1,70,55 / 0,12,31": (1, "failures", 2),
    "drug,stroke,total / 0,90,5000 / 1,52,5010": (1, "trials", 2),
    "Dosis,krank,gesund / 1,2,18 / 2,8,11 / 3,16,5": (1, "failures", 2),
    "fee,stay,go / 4.5,31,10 / 2.5,17,26 / 6.5,40,8 / 3.5,22,19": (1, "failures", 2),
    "years,bad,men / 5,0,90 / 15,2,50 / 25,6,45 / 35,9,40 / 45,11,30": (1, "trials", 2),
    "dose,ill,Count of ID / 1,1,4 / 1,0,16 / 2,1,9 / 2,0,11": (1, "count", 2),
    "drug,better,patients / 1,1,25 / 1,0,15 / 0,1,15 / 0,0,25": (1, "count", 2),
    "dose,outcome,N / 1,0,9 / 2,0,7 / 2,1,2 / 3,0,4 / 3,1,5 / 4,1,8 / 5,1,9": (1, "count", 2),
    "x,ill,wt / 2,0,11 / 1,1,4 / 4,1,19 / 1,0,16 / 4,0,1 / 3,1,13 / 2,1,9 / 3,0,7": (1, "count", 2),
    "x,outcome,wt,share,sum / 1,1,1,.1,.1 / 1,0,4,.4,.5 / 2,1,3,.3,.8 / 2,0,2,.2,1": (
        1,
        "count",
        2,
    ),
    "dose,r,m,sex / 1,2,20,M / 2,9,20,M / 3,17,20,M / 1,1,20,F / 2,5,20,F / 3,12,20,F": (
        1,
        "trials",
        2,
    ),
    "age,town,notUsing,using / 20,no,50,7 / 20,yes,31,12 / 30,no,42,25 / 30,yes,18,33": (
        3,
        "failures",
        2,
    ),
}


@pytest.mark.parametrize("text", GROUPED)
def test_a_table_that_looks_grouped_is_not_fitted_until_that_is_settled(text):
    label, kind, counts = GROUPED[text]
    with pytest.raises(AmbiguousError, match=f"looks grouped.*--{kind}.*--ungrouped") as raised:
        source(text)
    choice = raised.value.source.choice
    assert (choice.label, choice.cases) == (label, Cases(kind, counts))
    assert source(text, cases=(kind, str(counts + 1))).choice == choice


def test_trials_and_failures_are_both_offered_where_no_name_tells_which():
    with pytest.raises(AmbiguousError, match=r"--trials b, or --label a --failures b"):
        source("x,a,b / 0,12,900 / 2,31,450 / 4,17,160")


@pytest.mark.parametrize(
    "text",
    [
        "dose,total,share / 1,20,10% / 3,20,35% / 9,20,60% / 27,20,95%",
        "dose,n,p / 1,20,0.1 / 2,20,0.35 / 4,20,0.6 / 8,20,0.95",
        "dose,dead/n / 1,2/20 / 2,7/20 / 4,12/20",
    ],
)
def test_groups_without_a_column_of_successes_are_refused(text):
    with pytest.raises(AmbiguousError, match=r"a class of its own.*--trials.*--classes"):
        source(text)


@pytest.mark.parametrize(
    "text",
    [
        "x,y / 1,0 / 2,1",
        "x,y / 1.5,-1 / 2.5,1",
        "a,b,y / 1,5,0 / 2,3,1 / 4,4,2",
        "x,kind / 1,cat / 2,dog / 3,fox",
        "x1,x2,y / 1,1,0 / 1,4,1 / 2,2,0 / 2,6,1 / 3,3,0 / 3,8,1",
        "hours,attempts,passed / 4.5,3,0 / 2.5,1,1 / 6.5,2,1 / 1.5,4,0 / 3.5,2,0",
    ],
)
def test_small_tables_of_cases_are_not_taken_for_groups(text):
    assert len(data(text)) == text.count(" / ")


def test_a_column_that_is_named_as_an_input_is_no_count():
    text = "age,count,y / 20,3,0 / 30,5,1 / 40,2,0 / 50,9,1"
    assert len(data(text, x=["age", "count"])) == len(data(text, ungrouped=True)) == 4


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ("x,y,k / 1,0,2 / 1,1,1 / 2,0,0 / 2,1,3 / 3,?,4 / 3,1,", ("count", "k")),
        ("x,y,k / 1,1,3 / 2,3,3 / 3,?,4 / 3,1, / 4,0,0", ("trials", "k")),
        ("x,y,k / 1,1,2 / 2,3,0 / 3,?,4 / 3,1,", ("failures", "k")),
    ],
)
def test_counts_give_the_table_written_out(text, cases):
    found = source(text, label="y", cases=cases).extract
    assert found.data.x.ravel().tolist() == [1, 1, 1, 2, 2, 2]
    assert (found.data.y.tolist(), found.skipped) == ([0, 0, 1, 1, 1, 1], 2)
    assert found.data.classes == ("0", "1")


@pytest.mark.parametrize(
    ("row", "kind", "cause"),
    [
        ("2,1,2.5", "count", "line 3, “k” is 2.5"),
        ("2,1,-1", "count", "line 3, “k” is -1"),
        ("2,1,1e300", "count", "more than 2,000,000 cases"),
        ("2,5,4", "trials", "line 3, “y” is more than “k”"),
        ("2,0.5,4", "trials", "whole number"),
    ],
)
def test_impossible_counts(row, kind, cause):
    with pytest.raises(InputError, match=cause):
        data(f"x,y,k / 1,0,3 / {row}", label="y", cases=(kind, "k"))


def summaries(*names, decimals=2):
    table = pd.DataFrame({"hours": HOURS, "sleep": SLEEP, "passed": PASSED})
    return table.describe().loc[list(names)].round(decimals).to_numpy().tolist()


NAMED = "name,hours,sleep,passed\n" + lines(*zip("abcdefghijkl", HOURS, SLEEP, PASSED, strict=True))
DESCRIBED = ("count", "mean", "std", "min", "25%", "50%", "75%", "max")


@pytest.mark.parametrize(
    "closing",
    [
        [["Mittelwert", *summaries("mean")[0]]],
        [["", *summaries("mean", decimals=1)[0]]],
        [["평균", *summaries("mean", decimals=15)[0]]],
        [["Moyenne", 3.79, 6.75, 6]],
        [["Moyenne", 3.79, 6.75, 1]],
        [["Moyenne", 3.79, 6.75, "50%"]],
        [["Σ", 45.5, 81, 6], ["Ø", 3.79, 6.75, 0.5], ["n = 12, spring", "", "", ""]],
        [["Max", 7, 8.5, 1]],
        [["最低", 0.5, 5, 0], ["最高", 7, 8.5, 1], ["平均分", 3.79, 6.75, 0.5]],
        [["Highest", 7, 8.5, 1], ["Lowest", 0.5, 5, 0]],
        [["Mediana", 3.75, 6.75, 1]],
        [["Failed", 2.75, 6.75, 0], ["Passed", 4.83, 6.75, 1]],
        [["Total", 40, 70, 5]],
        [[f"row {i}", *row] for i, row in enumerate(summaries(*DESCRIBED))],
    ],
    ids=lambda rows: str(rows[0]),
)
def test_closing_summaries_are_known_by_their_numbers_and_are_reported(closing):
    found = source(NAMED + lines(*closing))
    assert found.extract.data.y.tolist() == PASSED
    assert list(found.table.footer) == list(range(14, 14 + len(closing)))
    assert found.remarks[0].startswith("Left out as a summary or a note: line 14")


def test_a_last_row_of_zeros_among_many_zeros_is_data():
    spent = np.random.default_rng(0).integers(-80, 99, (99, 7)).clip(0)
    rows = [*([*row, i % 2] for i, row in enumerate(spent)), [0] * 8]
    found = source("a,b,c,d,e,f,g,y\n" + lines(*rows))
    assert (len(found.extract.data), found.remarks) == (100, [])


def test_a_last_row_with_too_many_cells_is_skipped_and_is_no_summary():
    found = source(marks() + "1,2,3,4\n")
    assert (found.extract.skipped, found.remarks) == (1, [])


def test_a_student_called_max_is_data():
    assert len(data(NAMED + "Max,4.5,7,1\n")) == 13


@pytest.mark.parametrize("name", ["SD", "Total"])
def test_a_case_whose_name_is_a_heading_is_kept_and_reported(name):
    found = source(NAMED + f"{name},4.5,7,1\n")
    assert len(found.extract.data) == 13
    assert found.remarks == ["Kept as data, though it could be a summary: line 14."]


def test_extremes_are_known_under_any_heading():
    rows = zip("abcdefghijkl", (x + 0.2 for x in HOURS), range(91, 31, -5), PASSED, strict=True)
    closing = lines(["Höchste", 7.2, 91, 1], ["Tiefste", 0.7, 36, 0])
    assert data("name,hours,score,passed\n" + lines(*rows) + closing).y.tolist() == PASSED


def test_a_description_below_numbered_rows_is_left_out():
    table = pd.DataFrame({"hours": HOURS, "sleep": SLEEP, "passed": PASSED})
    assert data(pd.concat([table, table.describe()]).to_csv()).y.tolist() == PASSED


def test_ordinary_tables_lose_no_row_and_raise_no_doubt():
    for seed in range(400):
        random = np.random.default_rng(seed)
        m, classes = random.choice([20, 30, 100]), random.choice([2, 2, 3, 4])
        kinds = [
            *(random.integers(0, most, m) for most in (2, 6, 11, 80)),
            random.integers(0, 15, m) / 2,
            random.normal(5, 2, m).round(1),
        ]
        inputs = [kinds[i] for i in random.choice(6, random.integers(1, 4), replace=False)]
        y = random.permutation(np.arange(m) % classes)
        if seed % 3 == 0:
            inputs[0], y = np.sort(inputs[0]), np.sort(y)
        header = ",".join([*"abc"[: len(inputs)], "group\n"]) if seed % 5 else ""
        assert len(source(header + lines(*zip(*inputs, y, strict=True))).table) == m, seed


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (marks(header="0,1,target"), ("0", "1", "target")),
        (marks(["no", "yes"] * 6, "0,1,target"), ("0", "1", "target")),
        (marks(header="0,1,0"), ("0", "1", "0 (3)")),
        (marks([0, 1, 2] * 4, "0,1,2"), ("0", "1", "2")),
        ("0,target\n" + lines(*zip(HOURS, PASSED, strict=True)), ("0", "target")),
        ("0,1\n" + lines(*zip(map(float, HOURS), PASSED, strict=True)), ("0", "1")),
        (
            "0,0\n" + lines(*((x + 0.1, y) for x, y in zip(HOURS, PASSED, strict=True))),
            ("0", "0 (2)"),
        ),
        (
            "0,1\n" + lines(*((int(x * 10), y) for x, y in zip(SLEEP, PASSED, strict=True))),
            ("0", "1"),
        ),
        ("spring term survey\n" + marks().replace(",", " "), ("hours", "sleep", "passed")),
        ("Survey, spring term, class A\n" + marks(), ("hours", "sleep", "passed")),
        (marks(header="a,b,y\n(h),(h),-").replace(",", " "), ("a", "b", "y")),
        (marks(header="Q1,Q2,Q3\nHow long?,How well?,Did it work?"), ("Q1", "Q2", "Q3")),
        (marks(header="habits,,passed\nhours,sleep,"), ("hours", "sleep", "passed")),
        (marks().replace("\n", ";;\n"), ("hours", "sleep", "passed")),
    ],
    ids=range(14),
)
def test_the_header_is_found(text, names):
    found = source(text)
    assert (found.table.names, len(found.extract.data)) == (names, 12)


@pytest.mark.parametrize("xs", [HOURS, sorted(x + 0.1 for x in HOURS), range(50, 62)])
def test_a_first_point_that_reads_like_numbered_columns_is_kept(xs):
    assert len(data("0,1\n" + lines(*zip(xs, PASSED, strict=True)))) == 13


def test_no_row_that_could_be_data_vanishes_unsaid():
    found = source(NAMED.replace("\nb,", "\n#3 Smith,").replace("\nc,", "\n# c,"))
    assert len(found.extract.data) == 11
    assert found.remarks == ["Left out as a comment: line 4."]


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("AA Aa aa", ("AA", "Aa", "aa")),
        ("AA Aa BB", ("AA", "Aa", "BB")),
        ("AaBb AABB AABB", ("AABB", "AaBb")),
        ("M m F", ("F", "M")),
        ("no No yes", ("no", "yes")),
        ("0 1 .a", ("0", "1")),
        ("0 1 ~", ("0", "1")),
        ("male female NA", ("female", "male")),
        ("1 4 9", ("1", "4", "9")),
        ("0 0.5 1", ("0", "0.5", "1")),
    ],
)
def test_classes_that_are_clear(labels, classes):
    assert data(marks(labels.split() * 4)).classes == classes


@pytest.mark.parametrize(
    ("labels", "cause", "answer", "classes"),
    [
        ("A a B C " * 3, "letter case", {"classes": "AaBC"}, ("A", "a", "B", "C")),
        ("A a B C " * 3, "--classes A B C", {"classes": "ABC"}, ("A", "B", "C")),
        ("EU NA " * 6, "--classes EU NA", {"classes": ["EU", "NA"]}, ("EU", "NA")),
        ("EU NA AS " * 4, "--missing NA", {"missing": ["NA"]}, ("AS", "EU")),
        ("0 1 refused " * 4, "“refused”, on line 4", {"missing": ["Refused"]}, ("0", "1")),
        ("0 1 999 " * 4, "--missing 999", {"missing": ["999.0"]}, ("0", "1")),
        ("1 2 9 " * 4, "--missing 9", {"missing": ["9"]}, ("1", "2")),
        ("0 1 0.4 " + "0 1 1 " * 3, "“0.4”, on line 4", {"classes": "01"}, ("0", "1")),
        ("no yes " * 5 + "no all", "line 13", {"missing": ["all"]}, ("no", "yes")),
    ],
)
def test_classes_that_are_in_doubt(labels, cause, answer, classes):
    text = marks(labels.split())
    with pytest.raises(AmbiguousError, match=cause):
        source(text)
    assert data(text, **answer).classes == classes


def test_merged_spellings_are_reported():
    assert source(marks(["no", "no", "NO", "yes"] * 3)).remarks == [
        "Counted as one class: no = NO."
    ]


def test_a_code_for_missing_is_skipped_in_any_column():
    found = source(marks().replace("8.0", "999"), missing=["999"]).extract
    assert found.skipped_rows(5) == [(2, "“sleep” has no value"), (12, "“sleep” has no value")]


@pytest.mark.parametrize(
    ("separator", "cells", "beside", "values"),
    [
        (";", "950 1.200 12.000", "7", [950, 1200, 12000]),
        ("\t", "950 1.200 12.000", "7,5", [950, 1200, 12000]),
        (";", "2 1.200 12.000", "7", [2, 1.2, 12]),
        (";", "9.500 1.200 12.000", "7.5", [9.5, 1.2, 12]),
        (",", "9.500 1.200 12.000", "7", [9.5, 1.2, 12]),
        ("\t", "9.500 1.200 12.000", "7", [9.5, 1.2, 12]),
        (",", "950 1.200 12.000", "7", None),
        ("\t", "950 1.200 12.000", "7", None),
        (";", "950 1,200 12,000", "7", None),
        (";", "9.500 1.200 12.000", "7", None),
    ],
)
def test_a_point_or_a_comma_before_three_digits(separator, cells, beside, values):
    rows = [("pay", "age", "y"), *((c, beside, i % 2) for i, c in enumerate(cells.split()))]
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    if values is None:
        with pytest.raises(AmbiguousError, match=r"could mean .* --decimal"):
            source(text, x=["pay"])
        mark = "," if "." in cells else "."
        assert data(text, x=["pay"], decimal=mark).x[1, 0] == 1200
    else:
        assert data(text, x=["pay"]).x.ravel().tolist() == values


@pytest.mark.parametrize("name", ["marital_status", "Passenger class", "age category"])
@pytest.mark.parametrize("values", ["ab", "abc"])
def test_a_two_valued_last_column_is_a_likelier_label_than_a_status(name, values):
    text = f"hours,{name},income\n" + lines(*zip(HOURS, values * 6, PASSED, strict=False))
    assert data(text).label == "income"


@pytest.mark.parametrize("kind", [pd.Series, pd.Categorical])
def test_ordered_categories_keep_their_order(kind):
    grades = pd.Categorical(["high", "low"] * 6, ["low", "high"], ordered=True)
    found = Source.of(from_arrays({"hours": HOURS, "pay": grades}, kind(grades))).extract
    assert (found.data.classes, found.positive) == (("low", "high"), 1)
    assert (found.data.levels[1], found.data.x[0, 1]) == (("low", "high"), 1)
