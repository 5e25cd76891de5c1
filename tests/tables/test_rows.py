import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.shared import SPECIMENS, needs_shared
from whygrade.scoring import BadInput
from whygrade.tables import csv_text, read_rows, safe_cell, split_text
from whygrade.tables.cells import tidy, without_guard


def test_any_table_is_read_by_its_own_column_names():
    rows = read_rows(
        b"Traffic\n\nClaim;Page views;Paid;Kind\na;1 200;yes;Short-Form\nb;NA;;\n",
        {"slug": ("claim",), "views": ("page views",), "paid": (), "kind": (), "absent": ()},
        required=("slug",),
    )
    read = [
        (r.line, r.text("slug"), r.integer("views"), r.flag("paid"), r.choice("kind", ["short_form"]))
        for r in rows
    ]
    assert read == [(4, "a", 1200, True, "short_form"), (5, "b", None, None, None)]
    assert [row.number("absent") for row in rows] == [None, None]
    assert not rows.problems


def test_bad_cells_are_raised_together_in_the_order_of_the_file():
    rows = read_rows(b"a,b\nx,1.5\n1,y\n", {"a": (), "b": ()}, file="t.csv")
    assert [row.integer(column) for column in "ab" for row in rows] == [None, 1, None, None]
    with pytest.raises(BadInput) as caught:
        rows.raise_problems()
    assert [(problem.row, problem.column) for problem in caught.value.problems] == [
        (2, "a"),
        (2, "b"),
        (3, "b"),
    ]


@pytest.mark.parametrize(
    ("text", "month_first", "date"),
    [
        ("2024-02-01", None, "2024-02-01"),
        ("2024/2/1 10:30", None, "2024-02-01"),
        ("31.01.2024", None, "2024-01-31"),
        ("1/31/2024", None, "2024-01-31"),
        ("7/12/2023 0:00", True, "2023-07-12"),
        ("7/12/2023", False, "2023-12-07"),
        ("01/02/2024", None, None),
        ("2024-02-30", None, None),
        ("1/2/24", True, None),
    ],
)
def test_a_date_is_read_only_where_it_can_mean_one_day(text, month_first, date):
    rows = read_rows(f"day\n{text}\n".encode(), {"day": ()})
    assert [row.date("day", month_first) for row in rows] == [date]
    assert bool(rows.problems) == (date is None)


def test_a_table_without_known_headings_is_split_by_its_most_regular_separator():
    grid = split_text(b"Interest, by week\n\nWeek;x\n2020;1,5\n2021;2\n")
    assert (grid.separator, grid.rows[-2]) == (";", (4, ["2020", "1,5"]))


@needs_shared
def test_scimagos_decimal_commas_are_not_thousands():
    rows = read_rows((SPECIMENS / "journals/scimago_2002_head.csv").read_bytes(), {"sjr": (), "title": ()})
    values = [row.number("sjr") for row in rows]
    assert 37.525 in values
    assert max(values) < 100
    assert not rows.problems


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", "\r1", "  =1", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_guarded(text):
    assert safe_cell(text) == "'" + text


def test_numbers_are_written_bare_and_exact():
    text = csv_text(["a", "b", "c", "d"], [[-1.5, 0.1 + 0.2, True, None], ["-1.5", 3.0, "x\ry", 1e-30]])
    assert list(csv.reader(io.StringIO(text, newline="")))[1:] == [
        ["-1.5", "0.30000000000000004", "TRUE", ""],
        ["'-1.5", "3", "x\ry", "1e-30"],
    ]


@given(st.text("'=+-@ a,\";\n\té"))
def test_text_comes_back_as_it_was_written(text):
    assert without_guard(safe_cell(text)) == text
    (row,) = read_rows(csv_text(["id", "text"], [[1, tidy(text)]]).encode(), {"id": (), "text": ()})
    assert row.written("text") == tidy(text)
