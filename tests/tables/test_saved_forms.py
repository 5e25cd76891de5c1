"""A table as people really save it reads like the clean one. The studies are made up."""

import codecs

import pytest

from whygrade.scoring import BadInput, Study
from whygrade.tables import read_studies

CLEAN = """study_id,year,design,n_treat,n_ctrl,mean_treat,sd_treat,mean_ctrl,sd_ctrl
Müller 1999,1999,rct,1234,29,-2.3,1.782,-1.3,1.831
Fictor 2001,2001,cohort,36,29,-1.1,0.36,-0.3,0.7
"""
STUDIES = (
    Study(
        "Müller 1999",
        1999,
        "rct",
        n_treat=1234,
        n_ctrl=29,
        mean_treat=-2.3,
        sd_treat=1.782,
        mean_ctrl=-1.3,
        sd_ctrl=1.831,
    ),
    Study(
        "Fictor 2001",
        2001,
        "cohort",
        n_treat=36,
        n_ctrl=29,
        mean_treat=-1.1,
        sd_treat=0.36,
        mean_ctrl=-0.3,
        sd_ctrl=0.7,
    ),
)
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
CONTINENTAL = CLEAN.replace(",", ";").replace(".", ",")
# Each form, with the words in which the reader says what it assumed.
FORMS = {
    "semicolons": (CLEAN.replace(",", ";"), "semicolons"),
    "decimal commas": (CONTINENTAL, "comma as the decimal mark"),
    "tabs": (CLEAN.replace(",", "\t"), "tabs"),
    "a sep line": ("sep=;\n" + CONTINENTAL, "semicolons"),
    "a byte-order mark": (CLEAN.encode("utf-8-sig"), None),
    "UTF-16": (CLEAN.replace(",", "\t").encode("utf-16"), "UTF-16"),
    "UTF-16 big-endian": (codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"), "UTF-16"),
    "UTF-16 without a mark": (CLEAN.encode("utf-16-le"), "UTF-16"),
    "UTF-32": (CLEAN.encode("utf-32"), "UTF-32"),
    "Windows-1252": (CLEAN.encode("cp1252"), "Windows-1252"),
    "Windows line ends": (CLEAN.replace("\n", "\r\n"), None),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), None),
    "a title": ("Table 1, trials; year, design\n\n" + CLEAN, "row 3 as the header"),
    "a title with commas over semicolons": ("A, b, c, d, e, f, g, h, i, j, k\n" + CONTINENTAL, "row 2"),
    "details above": ("Study,Fictamine\nExported,today\n" + CLEAN, "row 3 as the header"),
    "blank rows": (f"\n{HEADER},,,,\n{FIRST}   \n{SECOND}\n\n", None),
    "headings as words": (HEADER.upper().replace("_", " ").replace(",", " , ") + FIRST + SECOND, None),
    "a header in two rows": (
        "Study,Year,Design,Treatment,Control,Treatment,,Control,\n,,,N,N,Mean,SD,Mean,SD\n" + FIRST + SECOND,
        "Control SD as sd_ctrl",
    ),
    "a repeated header": (HEADER + FIRST + HEADER + SECOND, "repeats the header"),
    "a footnote": (CLEAN + "* made up,,,,,,,,\n", "row 4 as a remark"),
    "a row of totals": (CLEAN + "Total,,,1270,58,,,,\n", "adds up"),
    "a Unicode minus": (CLEAN.replace("-", "−"), None),
    "thousands commas": (CLEAN.replace("1234", '"1,234"'), "as thousands"),
    "thousands points": (CONTINENTAL.replace("1234", "1.234"), "as thousands"),
    "thousands spaces": (CONTINENTAL.replace("1234", "1\u202f234"), "decimal mark"),
    "whole numbers with a point": (CLEAN.replace(",29,", ",29.0,"), None),
    "full-width digits": (CLEAN.replace("-2.3", "－２．３"), None),
    "separate accents and odd spaces": (CLEAN.replace("üller ", "u\u0308ller\xa0\u200b"), None),
    "spaces beside quotation marks": (CLEAN.replace("Fictor 2001,", ' "Fictor 2001" ,'), None),
    "empty columns": (CLEAN.replace("\n", "," * 2000 + "\n"), None),
}


def read(table):
    return read_studies(table.encode() if isinstance(table, str) else table, file="t.csv")


def problems(table):
    with pytest.raises(BadInput) as caught:
        read(table)
    return caught.value.problems


def test_a_clean_table_needs_no_assumption():
    table = read(CLEAN)
    assert (table.studies, table.assumptions, table.warnings) == (STUDIES, (), ())
    assert table.rows == {"Müller 1999": 2, "Fictor 2001": 3}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_clean_studies_and_says_what_was_assumed(form):
    data, assumed = FORMS[form]
    table = read(data)
    assert (table.studies, table.warnings) == (STUDIES, ())
    assert assumed in " ".join(table.assumptions) if assumed else not table.assumptions


@pytest.mark.parametrize("marker", ["NA", "NR", "n/a", "N/A", "-", "–", "#N/A", "not reported", "."])
def test_the_usual_markers_mean_missing(marker):
    table = read(f"study_id,n,design,doi,preprint,appraisal\nA{f',{marker}' * 5}\n")
    assert table.studies == (Study("A"),)


def test_a_result_with_a_part_not_reported_is_set_aside_with_a_warning():
    table = read(CLEAN.replace("1.782", "NR"))
    assert table.studies[0] == Study("Müller 1999", 1999, "rct", n_treat=1234, n_ctrl=29)
    assert [(warning.row, warning.column) for warning in table.warnings] == [(2, "sd_treat")]


@pytest.mark.parametrize(
    ("table", "column", "cause"),
    [
        (CONTINENTAL.replace("1234", "1,234"), "n_treat", "the file has decimal commas"),
        (CONTINENTAL.replace("1,782", "1.782"), "sd_treat", "the file has decimal commas"),
        (CLEAN.replace("1234", "1.234"), "n_treat", "the file has decimal points"),
        (CLEAN.replace("1.782", '"1,782"'), "sd_treat", "the file has decimal points"),
        ("study_id;appraisal;n\nA;1,234;20\n", "appraisal", "nothing else in the file"),
        ("study_id;appraisal;n\nA;1.234;1.234\n", "n", "the file has decimal points"),
    ],
)
def test_an_ambiguous_number_stops_the_reading_and_names_the_cause(table, column, cause):
    (problem,) = problems(table)
    assert (problem.row, problem.column) == (2, column)
    assert "ambiguous" in problem.message
    assert cause in problem.message


@pytest.mark.parametrize("text", ["NaN", "inf", "-Infinity", "1e999", "1_0", "12²", "<5", "1,2,3", "0x10"])
def test_what_only_looks_like_a_number_is_refused(text):
    (problem,) = problems(f'study_id,appraisal\nA,"{text}"\n')
    assert (problem.row, problem.column) == (2, "appraisal")


def test_an_unquoted_decimal_comma_never_shifts_the_columns():
    assert "10 cells" in problems(CLEAN.replace("-2.3", "-2,3"))[0].message
    assert "10 cells" in problems(CLEAN.replace("-2.3", "-2,3").replace("sd_ctrl", "sd_ctrl,"))[0].message


@pytest.mark.parametrize("second", [SECOND, SECOND.replace("Fictor 2001", '"Fictor 2001"')])
def test_a_stray_quotation_mark_never_swallows_a_row(second):
    (problem,) = problems(f'{HEADER}"{FIRST}{second}')
    assert problem.row == 2
    assert "quotation mark" in problem.message


def test_a_short_row_draws_a_warning():
    assert "only 2 of 9 cells" in read(CLEAN + "Third,2003\n").warnings[0].message


def test_a_pooled_row_is_never_taken_for_a_study():
    (problem,) = problems("study,yi,sei\nA,0.1,0.2\nB,0.3,0.2\nRE Model,0.2,0.1\n")
    assert (problem.row, problem.column) == (4, "study")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), ".xls"),
        (b"PK\x03\x04", "workbook"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (b"study_idd,n\nA,1\n", "study_id"),
        (b"study_id,n,N\nA,1,2\n", "both mean n"),
    ],
)
def test_a_file_that_is_no_table_is_named_for_what_it_is(data, cause):
    (problem,) = problems(data)
    assert cause in problem.message
    assert problem.file == "t.csv"
    assert problem.remedy


def test_the_header_alone_decides_the_separator():
    assert list(read("study_id\nA; B\nC; D\n").rows) == ["A; B", "C; D"]
