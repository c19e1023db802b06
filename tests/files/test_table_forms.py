"""A table as people save or type it gives the same points as a clean one."""

import zipfile

import openpyxl
import pytest

from lrviz.files.source import Source
from lrviz.files.tables import ENCODINGS, choose, extract, read_pasted, read_table

HEADER = ["hours", "income", "passed"]
ROWS = [
    ["1.5", "1200.5", "no"],
    ["2.25", "3400", "yes"],
    ["3", "560.25", "no"],
    ["4.5", "7800", "yes"],
    ["-0.5", "910", "no"],
    ["6.125", "12000", "yes"],
]
X = [[float(a), float(b)] for a, b, _ in ROWS]
Y = [0, 1, 0, 1, 0, 1]


def joined(separator, rows=(HEADER, *ROWS), form="{}"):
    return "".join(separator.join(map(form.format, row)) + "\n" for row in rows)


def grouped(group, decimal):
    marks = str.maketrans({",": group, ".": decimal})
    return [
        HEADER,
        *(
            [f"{float(a):,g}".translate(marks), f"{float(b):,g}".translate(marks), c]
            for a, b, c in ROWS
        ),
    ]


CSV, BODY = joined(","), joined(",", ROWS)
FORMS = {
    "clean": CSV,
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "extra tabs": joined("\t").replace("3\t", "3\t\t"),
    "spaces": joined(" "),
    "aligned": joined(" ", form="{:>9}"),
    "tabs and spaces": joined(" ").replace(" no", "\tno").replace(" yes", "\tyes"),
    "Chinese commas": joined("，"),
    "padded": joined(",", form=" {} "),
    "quoted": joined(",", form='"{}"'),
    "quoted and padded": joined(" , ", form='"{}"'),
    "single quotes": joined(",", form="'{}'"),
    "single-quoted names and spaces": joined(" ", [HEADER], "'{}'") + joined(" ", ROWS),
    "Markdown": "```\n|hours|income|passed|\n|---|---|---|\n"
    + "".join(f"| {' | '.join(row)} |\n" for row in ROWS)
    + "```\n",
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "doubled line ends": CSV.replace("\n", "\r\r\n"),
    "decimal commas": joined(";").replace(".", ","),
    "decimal commas and tabs": joined("\t").replace(".", ","),
    "decimal commas and spaces": joined(" ").replace(".", ","),
    "decimal commas in quotes": joined(",", form='"{}"').replace(".", ","),
    "thousands commas": joined(",", grouped(",", "."), '"{}"'),
    "thousands points": joined(";", grouped(".", ",")),
    "thousands spaces": joined("\t", grouped("\u00a0", ",")),
    "thousands apostrophes": joined(";", grouped("'", ".")),
    "typeset numbers": CSV.replace("-", "−").replace("3400", "$3400").replace("2.25", "２．２５"),
    "negatives in brackets": CSV.replace("-0.5", "(0.5)"),
    "trailing minus": CSV.replace("-0.5", "0.5-"),
    "title": "Exam results, spring term\n\n" + CSV,
    "padded title": "Exam results,,\n,,\n" + CSV,
    "title over spaces": "Spring exam results\n\n" + joined(" "),
    "export details": "Source,Survey\nYear,2024\nRows,6\n" + CSV,
    "separator line": "sep=;\n" + joined(";"),
    "group names": "study,,outcome\n" + CSV,
    "units": "hours,income,passed\nh,EUR,yes/no\n" + BODY,
    "comments": "# by hand, in 2024, at home\n" + CSV.replace("3,560", "#9,9,no\n3,560"),
    "NumPy header": "# " + CSV,
    "NumPy header and spaces": "# " + joined(" "),
    "totals": CSV + "Total,25870.75,\n",
    "totals under the label": CSV + "16.875,25870.75,Total\n",
    "totals without a word": CSV + "16.875,25870.75,\n",
    "rounded totals without a word": joined(";").replace(".", ",") + "16,88;25871;\nA note\n",
    "summary and note": CSV + "\nMean,4311.8,\nSource: a survey\n",
    "empty rows": ",,\n" + CSV.replace("3,560", "\n  \n,,\n3,560") + ",,\n,,\n",
    "empty columns": joined(",", [["", a, "", b, c, ""] for a, b, c in (HEADER, *ROWS)]),
    "separator after the data only": "hours,income,passed\n" + BODY.replace("\n", ",\n"),
    "spellings": CSV.replace("3400,yes", "3400, YES ").replace("910,no", "910,Ｎo."),
    "padded with NULs": CSV.replace("3400,yes", "3400\0,yes\0\0"),
    "label first": joined(",", [[c, a, b] for a, b, c in (HEADER, *ROWS)]),
    "label second": joined(",", [[a, c, b] for a, b, c in (HEADER, *ROWS)]),
    "id": "Student ID,hours,income,passed\n"
    + joined(",", [[70 - 3 * i, *r] for i, r in enumerate(ROWS)]),
    "an id like a comment": "id,hours,income,passed\n"
    + joined(",", [[f"#{i}" if i in (0, 3) else i, *r] for i, r in enumerate(ROWS)]),
    "a name like a comment": "name,hours,income,passed\n# left,1,2,no\n"
    + joined(",", [["#12" if i == 4 else f"P{i}", *r] for i, r in enumerate(ROWS)]),
    "pandas index": ",hours,income,passed\n" + joined(",", [[i, *r] for i, r in enumerate(ROWS)]),
    "R row names": '"hours" "income" "passed"\n'
    + joined(" ", [[f'"car {i}"', *r] for i, r in enumerate(ROWS)]),
    "R row numbers": "hours,income,passed\n"
    + joined(",", [[i + 1, *r] for i, r in enumerate(ROWS)]),
    "prose": "hours,income,passed,note\n"
    + joined(",", [[*r, f'"Late, {i} times;\nsaid ""no"""'] for i, r in enumerate(ROWS)]),
    "ARFF": "% about\n@RELATION r\n@attribute 'hours' real\n"
    "@attribute income numeric\n@attribute passed{no,yes}\n@data\n% rows\n"
    + BODY.replace("no", "'no'"),
    "Orange": joined("\t", [HEADER, ["c", "continuous", "no yes"], ["", "", "class"], *ROWS]),
    "Orange in one line": joined("\t", [["C#hours", "income", "cD#passed"], *ROWS]),
}


def assert_clean(table, names=tuple(HEADER), plain=True):
    source = Source.of(table).certain()
    found = source.extract
    assert (*found.data.inputs, found.data.label) == names
    assert found.data.x.tolist() == X
    assert found.data.y.tolist() == Y
    assert (found.data.classes, found.positive, found.skipped) == (("no", "yes"), 1, 0)
    assert source.is_plain == plain


@pytest.mark.parametrize("form", FORMS)
def test_text_forms(form, tmp_path):
    path = tmp_path / "marks.txt"
    path.write_bytes(FORMS[form].encode())
    assert_clean(read_table(path))


@pytest.mark.parametrize("text", [BODY, "A title\n" + BODY, joined(" ", ROWS).replace(".", ",")])
def test_no_header(text):
    assert_clean(read_pasted(text), ("column 1", "column 2", "column 3"))


@pytest.mark.parametrize(
    ("separator", "names"),
    [
        (",", ("% fat", "# of cars", "<b>x</b>")),
        (",", ("# of cars", "x; y", "a b c")),
        (",", ("2023", "2024", "passed")),
        (",", ("2010", "2020", "passed")),
        (",", ("hours", "2020", "passed")),
        (",", ("'90s", "teachers' pay", "C# exam")),
        ("   ", ("hours studied", "net income", "passed")),
    ],
)
def test_unusual_names(separator, names):
    table = read_pasted(joined(separator, [names, *ROWS, *ROWS]))
    assert (table.names, len(table)) == (names, 12)


@pytest.mark.parametrize("labels", ["no yes no yes", "0 1 0 1", "no " * 12])
def test_a_year_among_names(labels):
    rows = [[f"P{i}", 50.5 + i, label] for i, label in enumerate(labels.split())]
    table = read_pasted(joined(",", [["name", 2020, "passed"], *rows]))
    assert (table.names, len(table)) == (("name", "2020", "passed"), len(rows))


def test_years_that_are_not_names():
    assert len(read_pasted("2000,a\n3000,b\n3500,b\n")) == 3
    assert read_pasted("Year,2024\nx,y\n1.5,0\n2.5,1\n").names == ("x", "y")
    assert len(read_pasted("2020,a\n2021,b\n2022,b\n2019,c\n2018,c\n")) == 5


@pytest.mark.parametrize("first", ["6,3,ill,well", "6,3,ill,well,dead,gone", "6,3,ill", "6,4"])
def test_a_line_of_sizes_is_neither_names_nor_data(first):
    table = read_pasted(
        f"{first}\n" + joined(",", [[*x, 0.5, y] for x, y in zip(X, Y, strict=True)])
    )
    assert (len(table), table.unnamed, table.misfits) == (6, {0, 1, 2, 3}, {})


def test_repeated_and_missing_names_are_made_unique():
    assert read_pasted("a,a,,y\n1,2,3,0\n").names == ("a", "a (2)", "column 3", "y")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(
            (name, ("学习时间", "收入", "是否通过"))
            for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")
        ),
        ("cp1252", ("durée", "revenu (€)", "réussi")),
    ],
)
def test_encodings(encoding, names, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(joined(",", [names, *ROWS]).encode(encoding))
    table = read_table(path)
    assert_clean(table, names, plain=encoding.startswith("utf"))
    assert table.encoding.name in ENCODINGS
    assert_clean(read_table(path, encoding=table.encoding.name), names)


def test_class_names_in_a_doubtful_encoding_are_not_plain(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(CSV.replace("no", "否").replace("yes", "是").encode("gbk"))
    table = read_table(path)
    assert not Source.of(table).is_plain
    assert table.encoding.names("gb18030") == "否, 是"
    assert read_table(path, encoding="gb18030").labels(2) == ("否", "是")


def test_the_chosen_encoding_wins(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("é,y\n1,0\n", encoding="utf-8")
    assert read_table(path, encoding="cp1252").names == ("Ã©", "y")


def test_workbook_opens_at_the_sheet_with_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Marks of the spring term"])
    book.create_sheet("Blank")
    sheet = book.create_sheet("Marks")
    sheet["B2"] = "Exam results"
    for row in [[], HEADER, *([*x, row[2]] for x, row in zip(X, ROWS, strict=True))]:
        sheet.append([None, *row])
    sheet.append([None, "Total", 25870.75])
    book.save(tmp_path / "marks.xlsx")
    table = read_table(tmp_path / "marks.xlsx")
    assert (table.sheets, table.sheet, table.encoding) == (("About", "Marks"), "Marks", None)
    assert table.lines[0] == 5
    assert_clean(table, plain=False)
    assert_clean(read_table(tmp_path / "marks.xlsx", sheet="marks"), plain=False)


def test_workbook_numbers_keep_their_value_beside_text_with_decimal_commas(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y"], ["1,5", True], [1.234, False], ["2.125,5", True], ["#N/A", False]]:
        book.active.append(row)
    book.save(tmp_path / "misnamed.csv")
    table = read_table(tmp_path / "misnamed.csv")
    found = extract(table, choose(table))
    assert found.data.x.ravel().tolist() == [1.5, 1.234, 2125.5]
    assert (found.data.classes, found.skipped) == (("FALSE", "TRUE"), 1)


def test_opendocument(tmp_path):
    def cell(text):
        if text[0].isalpha():
            return f'<table:table-cell office:value-type="string" office:string-value="{text}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{text}"/>'

    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in (HEADER, *ROWS)
    )
    with zipfile.ZipFile(tmp_path / "marks.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Marks">{rows}</table:table>')
    assert_clean(read_table(tmp_path / "marks.ods"))
