"""Columns become the terms that an analyst would fit, or lrviz asks."""

import json
import random
import re
import shlex
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

import lrviz
from lrviz.cli import main
from lrviz.files.source import AmbiguousError, Columns, Source
from lrviz.files.tables import read_pasted

RANDOM = np.random.default_rng(3)
AGE = RANDOM.integers(20, 80, 120)
ILL = (RANDOM.logistic(size=120) < (AGE - 50) / 15).astype(int)
SCORE = RANDOM.normal(50, 10, 120).round(1)


def cycled(values):
    return np.resize(np.array(values, dtype=object), 120)


def source(columns, **given):
    text = pd.DataFrame(columns).to_csv(index=False)
    return Source.of(read_pasted(text), given=Columns(**given)).certain()


def data(columns, **given):
    return source(columns, **given).extract.data


@pytest.fixture
def fit(tmp_path, capsys):
    """Return `lrviz fit`, which gives its JSON or else its refusal."""

    def run(columns, options=""):
        pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
        status = main(["fit", str(tmp_path / "t.csv"), *shlex.split(options), "--json"])
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return run


DOSE = np.arange(1, 8)
TOTAL = np.array([41, 52, 38, 50, 36, 57, 33])
DEAD = np.array([4, 8, 13, 26, 24, 45, 30])
COUNTS = {"s": DEAD, "f": TOTAL - DEAD, "n": TOTAL, "p": (DEAD / TOTAL).round(2)}
COUNTS["%"] = (100 * DEAD / TOTAL).round()


def binomial(inputs, successes, trials):
    outcomes = np.column_stack([successes, trials - successes])
    return sm.GLM(outcomes, sm.add_constant(inputs), sm.families.Binomial()).fit().params


@pytest.mark.parametrize("order", ["sfn", "nsf", "snp", "ns%", "sfn%"])
@pytest.mark.parametrize("names", ["dead alive total", "keimt ruht Samen", "发芽 未发芽 粒数"])
def test_a_third_count_or_a_share_is_no_input_and_the_dose_stays(fit, order, names):
    s, f, n = names.split()
    named = {"s": s, "f": f, "n": n, "p": "rate", "%": "pct"}
    table = {"dose": DOSE} | {named[key]: COUNTS[key] for key in order}
    advice = f"--label {s} --trials {n}"
    assert f"Give {advice}," in fit(table)
    ways = [advice, f"{advice} --all", f"--trials {n}"]
    for options in [*ways, f"--label {s} --failures {f} --all"] if "f" in order else ways:
        assert fit(table, options)["theta"] == approx(binomial(DOSE, DEAD, TOTAL))


def test_python_leaves_out_the_third_count_and_says_so():
    X = pd.DataFrame({"dose": DOSE, "alive": TOTAL - DEAD, "total": TOTAL})
    with pytest.warns(UserWarning, match="Left out.*alive") as caught:
        model = lrviz.fit(X, DEAD, trials="total")
    assert model.theta == approx(binomial(DOSE, DEAD, TOTAL))
    assert caught[0].filename == __file__


def test_doses_that_could_be_row_numbers_are_asked_about(fit):
    table = {"dose": DOSE, "heat": [20, 31, 25, 22, 30, 27, 21], "dead": DEAD, "n": TOTAL}
    assert "--x dose heat, or --x heat" in fit(table, "--all --label dead --trials n")
    table["dish"] = table.pop("dose")
    reordered = {name: table[name] for name in ("dish", "heat", "dead", "n")}
    assert fit(reordered, "--all --label dead --trials n")["inputs"] == ["heat"]


@pytest.mark.parametrize("order", ["kdns", "dkns", "kdsn", "nskd", "dsnk"])
def test_the_advice_for_a_crossed_design_gives_the_binomial_fit(fit, order):
    placed = np.array([40, 40, 46, 46, 52, 52, 38, 38])
    eaten = np.array([9, 14, 17, 12, 22, 19, 11, 21])
    km = np.repeat([0, 3, 7, 15], 2)
    columns = {
        "k": ("Farbe", ["dunkel", "hell"] * 4),
        "d": ("km", km),
        "n": ("GELEGT", placed),
        "s": ("WEG", eaten),
    }
    table = dict(columns[key] for key in order)
    advice = re.search("Give (.*?),", fit(table))[1]
    assert advice == "--label WEG --trials GELEGT"
    expected = binomial(np.column_stack([km, [0, 1] * 4]), eaten, placed)
    assert sorted(fit(table, advice)["theta"]) == approx(sorted(expected))


@pytest.mark.parametrize(
    "levels",
    [
        "1 2 3 crew",
        "1 2 3a 3b 4",
        "0 1 2 3 4 船员",
        " ".join(map(str, range(1, 15))) + " ICU",
    ],
)
def test_no_lettered_group_is_lost_among_codes(levels):
    table = {"age": AGE, "deck": cycled(levels.split()), "ill": ILL}
    words = [level for level in levels.split() if not level.isdigit()]
    with pytest.raises(AmbiguousError, match=f"--category deck, or --missing {' '.join(words)}"):
        source(table)
    found = data(table, categories=["deck"])
    assert (len(found), found.levels) == (120, {1: tuple(levels.split())})
    assert len(data(table, missing=words)) == sum(map(str.isdigit, table["deck"]))


def test_a_large_lettered_group_among_many_codes_is_asked_about():
    with pytest.raises(AmbiguousError, match="--missing ICU"):
        source({"ward": cycled([*range(1, 40), *["ICU"] * 4]), "ill": ILL})


def test_a_lettered_group_is_found_anywhere_in_a_long_table():
    rows = "1,0\n2,1\n3,0\n" * 50_000
    table = read_pasted(f"deck,y\n{rows}crew,1\ncrew,0\n{rows * 4}")
    assert "crew" in Source.of(table).doubt.cause


@pytest.mark.parametrize(
    "cells",
    [cycled([1, 2, 3, "unknown"]), [*cycled([1, 2, 3])[1:], "2x"], ["n.b."] * 3 + [*AGE[3:]]],
    ids=["a word for missing", "one slip", "among measurements"],
)
def test_other_words_among_numbers_are_skipped_unasked(cells):
    found = source({"a": cells, "ill": ILL}).extract
    assert found.skipped == sum(isinstance(cell, str) for cell in cells)


@pytest.mark.parametrize(
    "levels",
    [
        "0-4|5-9|10-14|15-19|20+",
        "<5|5–9|10–14|≥15",
        "under 18|18 to 24|25 to 64|over 64",
        "Under 65|65+",
        "<=50K|>50K",
        "0|1-2|3|4-10|11 or more",
        "5岁以下|5-9岁|10-14岁|15岁以上",
        "unter 5|5 bis 9|10 bis 14",
        "$0-$999|$1,000-$9,999|$10,000-$49,999|$100,000+",
        "500-999|1.000-4.999|10.000-19.999",
        "(-5,0]|(0,5]|(5,50]|(50,100]|(100,1000]",
        "0.5-1.5|1.5-2.5|10.5-12",
        "grade 2|Grade 9|grade 10",
        "A1|A2|B1|B2|C1",
        "week-1|week-2|week-10",
        "5 mg|10 mg|100 mg|placebo",
    ],
)
def test_levels_are_sorted_by_their_numbers(levels):
    expected = tuple(levels.split("|"))
    shuffled = random.Random(1).sample(expected, len(expected))
    table = {"band": cycled(shuffled), "ill": ILL}
    assert data(table, x=["band"], label="ill").levels[0] == expected
    assert data(table, x=["ill"], label="band", classes=shuffled).classes == expected


@pytest.mark.parametrize("schools", [3, 12, 120])
@pytest.mark.parametrize(
    "name",
    [
        "SCHOOLID",
        "schoolid",
        "CNTSCHID",
        "IDSCHOOL",
        "school_id",
        "HHID",
        "USERID",
        "zip code",
        "zip",
        "学校代码",
    ],
)
def test_ids_are_no_inputs_unless_they_are_named(name, schools):
    table = {"score": SCORE, name: cycled(range(1001, 1001 + schools)), "passed": ILL}
    assert data(table, every=True).inputs == data(table).inputs == ("score",)
    assert data(table, x=[name]).inputs == (name,)


@pytest.mark.parametrize("name", ["LIPID", "paid", "uric_acid", "THYROID", "fluid", "bid", "covid"])
def test_a_word_that_ends_in_id_is_an_input(name):
    assert data({name: AGE, "score": SCORE, "y": ILL}, every=True).inputs == (name, "score")


def test_an_id_of_a_few_values_may_be_the_label():
    assert data({"score": SCORE, "class_id": cycled([1, 2, 3])}).label == "class_id"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("gender", ["man", "woman"]),
        ("SEX", [1, 2]),
        ("Geschlecht", [0, 1]),
        ("kön", ["M", "F"]),
        ("性别", ["男", "女"]),
        ("smoker", ["no", "yes"]),
        ("hand", ["left", "right"]),
        ("town", ["Bonn", "Lyon", "Oslo"]),
    ],
)
def test_a_last_column_is_not_silently_preferred_to_an_outcome(name, values):
    table = {"angina": ILL, "age": AGE, name: cycled(values)}
    with pytest.raises(AmbiguousError, match="could be the label") as raised:
        source(table)
    assert set(raised.value.doubt.answers) == {("--label", "angina"), ("--label", name)}
    assert data(table, label=name).label == name
    assert data(table, x=["age", name]).label == "angina"


def test_nor_is_it_preferred_to_an_outcome_in_the_middle():
    with pytest.raises(AmbiguousError, match="--label arm, or --label angina"):
        source({"age": AGE, "angina": ILL, "arm": cycled(["drug", "placebo"])})


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("sex age angina", "angina"),
        ("age sex angina", "angina"),
        ("survived age sex", "survived"),
        ("age sex", "sex"),
        ("owner age angina", "angina"),
        ("smoker age state", "state"),
        ("owner age species", "species"),
    ],
)
def test_an_ordinary_label_raises_no_question(header, label):
    words = cycled(["a", "b"])
    columns = {"sex": cycled(["M", "F", "F"]), "age": AGE, "state": words, "species": words}
    table = {name: columns.get(name, RANDOM.permutation(ILL)) for name in header.split()}
    assert data(table).label == label


@pytest.mark.parametrize(
    ("classes", "slips"),
    [
        (["fail", "pass"], ["fial"]),
        (["fail", "pass"], ["pas", "pas"]),
        (["no", "yes"], ["n", "yse"]),
        (["no", "yes"], ["y", "y"]),
        (["N", "Y"], ["U", "U"]),
        (["否", "是"], ["事"]),
        (["bus", "car", "train"], ["trian"]),
        ([0, 1], [2]),
        ([0, 1], [11]),
        ([1, 2, 3], [33]),
    ],
)
def test_a_mistyped_label_does_not_become_a_class(classes, slips):
    labels = cycled(classes)
    labels[40 : 40 + len(slips)] = slips
    table = {"score": SCORE, "result": labels}
    missing = list(dict.fromkeys(map(str, slips)))
    with pytest.raises(AmbiguousError, match=f"line 42.*--missing {' '.join(missing)}, or --cl"):
        source(table)
    assert data(table, missing=missing).classes == tuple(map(str, classes))
    assert len(data(table, classes=[*map(str, classes), *missing])) == 120
    with pytest.raises(ValueError, match="missing="):
        lrviz.fit(SCORE, labels)


@pytest.mark.parametrize(
    "counts",
    [
        {"a": 58, "b": 58, "c": 4},
        {3: 1, 4: 30, 5: 58, 6: 30, 7: 1},
        {"no": 119, "yes": 1},
        {"type 1": 50, "type 2": 40, "type 3": 29, "type 4": 1},
    ],
)
def test_a_rare_class_is_a_class(counts):
    labels = RANDOM.permutation(np.repeat(list(counts), list(counts.values())))
    with warnings.catch_warnings(action="error"):
        assert data({"score": SCORE, "y": labels}).counts.tolist() == list(counts.values())


@pytest.mark.parametrize(
    "head",
    [
        "@relation r\n@attribute zone {1,2,3}\n@attribute y {0,1}\n@data\n",
        "zone,y\nd,d\n,class\n",
        "D#zone,cD#y\n",
    ],
    ids=["ARFF", "Orange", "Orange in one line"],
)
def test_codes_that_a_text_format_declares_nominal_are_levels(head):
    table = read_pasted(head + "1,0\n2,1\n3,0\n1,1\n2,0\n3,1\n")
    assert Source.of(table).certain().extract.data.levels == {0: ("1", "2", "3")}
