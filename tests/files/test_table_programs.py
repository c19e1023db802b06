"""The files of SPSS, Stata, SAS, MATLAB and R give the model that those programs would fit."""

import json
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
import statsmodels.formula.api as smf
from pytest import approx
from scipy import sparse
from scipy.io import savemat

from lrviz.cli import main
from lrviz.core.words import InputError
from lrviz.files import options
from lrviz.files.origins import table_source
from lrviz.files.source import AmbiguousError, Columns

RANDOM = np.random.default_rng(4)
FRAME = pd.DataFrame(
    {
        "age": RANDOM.integers(20, 60, 100).astype(float),
        "zone": RANDOM.integers(1, 4, 100).astype(float),
        "ill": RANDOM.integers(0, 2, 100).astype(float),
    }
)
ZONES = {1: "north", 2: "coast", 3: "hills"}
X = FRAME[["age", "zone"]].to_numpy()
Y = FRAME.ill.to_numpy()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"


def source(path, **given):
    return table_source(path, Columns(**given)).certain()


def data(path, **given):
    return source(path, **given).extract.data


@pytest.mark.parametrize(
    ("write", "about", "levels"),
    [
        (pyreadstat.write_sav, {"variable_measure": {"zone": "nominal"}}, ("1", "2", "3")),
        (pyreadstat.write_sav, {"variable_value_labels": {"zone": ZONES}}, (*ZONES.values(),)),
        (pyreadstat.write_dta, {"variable_value_labels": {"zone": ZONES}}, (*ZONES.values(),)),
        (pyreadstat.write_sav, {"variable_measure": {"zone": "ordinal"}}, None),
        (pyreadstat.write_dta, {"variable_value_labels": {"zone": {1: "low", 3: "high"}}}, None),
        (pyreadstat.write_xport, {"file_format_version": 5}, None),
        (pyreadstat.write_xport, {"file_format_version": 8}, None),
    ],
)
def test_codes_are_levels_if_they_are_nominal_or_all_labelled(write, about, levels, path):
    write(FRAME, path, **about)
    found = source(path)
    assert found.extract.data.levels.get(1) == levels
    assert ("categories: zone" in "".join(found.remarks)) == bool(levels)
    assert data(path, numbers=["zone"]).x.tolist() == X.tolist()


def test_codes_that_are_mostly_labelled_are_asked_about(path):
    frame = FRAME.assign(zone=np.resize([1, 2, 3, 4], len(FRAME)))
    pyreadstat.write_dta(frame, path, variable_value_labels={"zone": ZONES})
    with pytest.raises(AmbiguousError, match="--category zone, or --number zone"):
        source(path).certain()


def test_a_labelled_input_gives_statsmodels_weights(path, capsys):
    pyreadstat.write_dta(FRAME, path, variable_value_labels={"zone": ZONES})
    assert main(["fit", str(path), "--all"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if "zone =" in line[:6]]
    expected = smf.logit("ill ~ age + C(zone)", FRAME).fit(disp=0).params.iloc[1:3]
    assert [row[2] for row in rows] == ["coast", "hills"]
    assert [float(row[3]) for row in rows] == approx(expected.tolist())


def test_a_code_can_be_declared_missing_by_its_label(path):
    pyreadstat.write_sav(FRAME, path, variable_value_labels={"zone": ZONES})
    assert data(path, missing=["Coast"]).levels == {1: ("north", "hills")}


def test_a_nominal_column_of_many_values_is_asked_about(path):
    pyreadstat.write_sav(FRAME, path, variable_measure={"age": "nominal"})
    with pytest.raises(AmbiguousError, match="--category age, or --number age"):
        source(path)
    assert data(path, numbers=["age"]).x.tolist() == X.tolist()


def write_weighted(path, weights, note=""):
    """pyreadstat cannot write WEIGHT BY, so its slot is found in the file and put in the header."""
    frame = FRAME.assign(note=[f"n{i}{note}" for i in FRAME.index], wtss=weights)
    pyreadstat.write_sav(frame[["age", "note", "wtss", "zone", "ill"]], path)
    content = bytearray(path.read_bytes())
    slot = (content.index(b"WTSS    ") - 176) // 32 + 1  # a header, and then 32 bytes a slot
    content[76:80] = struct.pack("<i", slot)
    path.write_bytes(content)


@pytest.mark.parametrize("characters", [0, 7, 30, 253, 254, 300, 502, 503, 800])
def test_weight_by_gives_each_rows_cases(characters, path):
    weights = RANDOM.integers(0, 4, 100)
    write_weighted(path, weights.astype(float), "x" * characters)
    found = source(path, every=True)
    assert found.extract.data.x.tolist() == X.repeat(weights, axis=0).tolist()
    assert "weights its rows by wtss" in "".join(found.remarks)


def test_fractional_weights_are_refused_until_they_are_waived(path):
    write_weighted(path, RANDOM.uniform(0.5, 2, 100))
    assert not table_source(path, Columns()).is_plain
    with pytest.raises(AmbiguousError, match=r"weights its rows by “wtss”.*--ungrouped"):
        source(path)
    assert data(path, every=True, ungrouped=True).x.tolist() == X.tolist()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ("华北地区", "沿海地区", "西部山区")),
        ("cp1251", ("север", "побережье", "холмы")),
        ("cp1252", ("Nordküste", "Süden", "Hügel")),
        ("utf-8", ("华北地区", "Süden", "холмы")),
    ],
)
def test_an_old_stata_file_is_read_in_the_given_or_the_likely_encoding(encoding, names, path):
    stand_ins = [
        letter * len(name.encode(encoding)) for letter, name in zip("QJZ", names, strict=True)
    ]
    labels = {"zone": dict(enumerate(stand_ins, 1))}
    frame = FRAME.assign(town=[stand_ins[i % 2] for i in FRAME.index])
    pyreadstat.write_dta(frame, path, version=12, variable_value_labels=labels)
    content = path.read_bytes()
    for stand_in, name in zip(stand_ins, names, strict=True):
        content = content.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(content)
    for given in (encoding, None):
        found = source(path, x=["zone", "town"], encoding=given)
        assert found.extract.data.levels == {0: names, 1: tuple(sorted(names[:2]))}
        assert found.table.encoding.guessed == (not given and encoding != "utf-8")
    garbled = data(path, x=["zone"], label="ill", encoding="cp437").levels[0]
    assert garbled == tuple(name.encode(encoding).decode("cp437") for name in names)


def test_statas_long_strings_are_read(path):
    frame = FRAME.assign(地区=["沿海", "Süden"] * 50)
    frame.to_stata(path, version=118, convert_strl=["地区"])
    assert data(path, x=["地区"], label="ill").levels == {0: ("Süden", "沿海")}


MATLAB = {
    "columns": {"X": X, "y": Y[:, None]},
    "labels first, as bytes, among other things": {
        "y": Y.astype("uint8"),
        "X": X,
        "k": 3,
        "s": "a",
    },
    "transposed": {"X": X.T, "y": Y},
    "sparse": {"X": sparse.csc_matrix(X), "y": Y},
    "a struct": {"data": {"X": X, "y": Y}},
    "vectors": {"y": Y, "age": X[:, 0], "zone": X[:, 1]},
    "one matrix": {"data": np.column_stack([X, Y])},
    "names in cells": {"meas": X, "state": np.array(["a", "b"], dtype=object)[Y.astype(int)]},
}


@pytest.mark.parametrize("form", MATLAB)
def test_matlab_variables_of_one_length_make_a_table(form, path):
    savemat(path, MATLAB[form], appendmat=False, do_compression=True)
    found = data(path)
    assert (found.x.tolist(), found.y.tolist()) == (X.tolist(), Y.tolist())


def test_matlabs_training_and_test_sets_are_sheets(path):
    sets = {"X": X, "y": Y, "Xval": X[:9], "yval": Y[:9], "Xtest": X[9:18], "ytest": Y[9:18]}
    savemat(path, sets, appendmat=False)
    found = source(path)
    assert found.table.sheets == ("X, y", "Xval, yval", "Xtest, ytest")
    assert found.table.names == ("X1", "X2", "y")
    assert data(path, sheet="3").x.tolist() == X[9:18].tolist()


def test_a_matlab_file_without_a_table_says_so(path):
    savemat(path, {"alpha": 0.1}, appendmat=False)
    with pytest.raises(InputError, match="holds no table"):
        source(path)


@pytest.mark.parametrize("compression", ["gzip", "xz", None])
def test_rs_factors_keep_their_order_and_na_is_missing(compression, path):
    frame = pd.DataFrame(
        {
            "age": pd.array([None, *FRAME.age[1:]], dtype="Int32"),
            "gears": pd.Categorical.from_codes(FRAME.zone.astype(int) - 1, [*"534"]),
            "ill": pd.Categorical.from_codes(Y.astype(int), ["well", "sick"]),
        }
    )
    rdata.write_rds(path, frame, compression=compression)
    found = data(path)
    assert (found.levels, found.classes) == ({1: ("5", "3", "4")}, ("well", "sick"))
    assert found.x.tolist() == (X[1:] - [0, 1]).tolist()


def test_the_data_frames_of_an_r_workspace_are_sheets(path):
    rdata.write_rda(path, {"train": FRAME, "alpha": 0.1, "test": FRAME[:30]})
    assert source(path).table.sheets == ("train", "test")
    assert data(path, sheet="Test").x.tolist() == X[:30].tolist()


@pytest.mark.parametrize(
    ("start", "package", "extra"),
    [(b"MATLAB 5.0 MAT-file", "scipy", "matlab"), (b"RDX3\nX\n\0\0\0\x03", "rdata", "r")],
)
def test_the_refusal_names_the_extra_that_is_missing(start, package, extra, path, monkeypatch):
    path.write_bytes(start)
    (path.parent / f"{package}.py").write_text("raise ModuleNotFoundError")
    monkeypatch.setenv("PYTHONPATH", str(path.parent))
    with pytest.raises(InputError, match=rf"extra “{extra}”.*\[{extra}\]"):
        source(path)


def test_number_fits_labelled_codes_as_one_slope(path, capsys):
    pyreadstat.write_sav(FRAME, path, variable_value_labels={"zone": ZONES})
    assert main(["fit", str(path), "--number", "zone", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["terms"][-1] == "zone"
    provenance = source(path, numbers=["zone"]).setup.data.provenance
    assert options.remembered(provenance).numbers == ("zone",)
