"""An edit adds rows and fills empty cells, and loses nothing. The studies are made up."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.chart import BarChart
from openpyxl.styles import Font

from tests.support.workbooks import workbook
from whygrade.scoring import BadInput, Study
from whygrade.sheets import read_table
from whygrade.sheets.editing import edit_table
from whygrade.sheets.template import write_template


@pytest.fixture
def path(tmp_path):
    return tmp_path / "studies.csv"


def test_a_missing_table_is_made(path):
    assert edit_table(path, add=[{"n": 10, "study_id": "=A", "notes": "x, y"}]) == (1, 0)
    assert path.read_text() == 'study_id,n,notes\n\'=A,10,"x, y"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_edit_keeps_the_files_own_manner(path, encoding):
    before = (
        'Mein Titel\r\n\r\nStudy;Appraisal;Farbe\r\n"Müller";80,5;"zwei\nZeilen"\r\nB;;"a\nb"\r\n* Fußnote'
    )
    path.write_bytes(before.encode(encoding))
    edit = edit_table(
        path, add=[{"study_id": "C", "appraisal": 1.234, "year": 2001}], fill={"B": {"appraisal": 7.5}}
    )
    assert edit == (1, 1)
    assert path.read_bytes() == (
        'Mein Titel\r\n\r\nStudy;Appraisal;Farbe;year\r\n"Müller";80,5;"zwei\nZeilen";\r\nB;7,5;"a\nb";\r\n'
        "* Fußnote\r\nC;1,2340;;2001\r\n"
    ).encode(encoding)


def test_only_empty_cells_are_filled_and_a_file_with_nothing_new_is_untouched(path):
    path.write_text("study,yi,sei,year,retracted,n\nA,0.5,0.1,NR,no,10\n")
    stamp = path.stat().st_mtime_ns
    offered = {"year": 2001, "retracted": True, "n": 20, "effect_point": 3.0, "se": 0.4}
    assert edit_table(path, fill={"A": offered, "absent": offered}, measure="RR") == (0, 0)
    assert path.stat().st_mtime_ns == stamp


def test_a_new_row_goes_under_another_tools_headings(path):
    path.write_text("study,ai,n1i,ci,n2i\nA,1,10,2,10\n")
    edit_table(
        path, add=[{"study_id": "B", "n_treat": 30, "n_ctrl": 40, "events_treat": 3, "events_ctrl": 4}]
    )
    assert path.read_text().endswith("A,1,10,2,10\nB,3,30,4,40\n")


@pytest.mark.parametrize(
    ("before", "row"),
    [
        (b"study_id\nA\n", {"study_id": "A"}),
        (b"study_id\nA\n", {"study_id": "B", "n": -1}),
        ("study_id\nMüller\n".encode("cp1252"), {"study_id": "김"}),
        (
            b"study,yi,sei\nA,0.5,0.1\n",
            {"study_id": "B", "effect_type": "RR", "effect_point": 1.0, "se": 0.1},
        ),
    ],
    ids=[
        "a duplicate",
        "an impossible row",
        "a letter the encoding lacks",
        "a row that would change another",
    ],
)
def test_an_edit_that_would_spoil_the_table_writes_nothing(path, before, row):
    path.write_bytes(before)
    with pytest.raises(BadInput, match="Nothing was written"):
        edit_table(path, add=[row])
    assert path.read_bytes() == before


def test_a_workbook_keeps_its_formats_lists_and_other_sheets(tmp_path):
    path = tmp_path / "studies.xlsx"
    write_template(path)
    book = load_workbook(path)
    book.active["A2"] = "A"
    book.active["A2"].font = Font(italic=True)
    book.create_sheet("Mine")["A1"] = "kept"
    book.save(path)
    edit_table(path, add=[{"study_id": "B", "appraisal": 0.1 + 0.2}], fill={"A": {"design": "rct"}})
    edit_table(path, add=[{"study_id": "C"}])
    assert read_table(path).studies == (Study("A", design="rct"), Study("B", appraisal=0.1 + 0.2), Study("C"))
    book = load_workbook(path)
    assert (book["Mine"]["A1"].value, book.active["A2"].font.italic) == ("kept", True)
    assert len(book.active.data_validations.dataValidation) == book.active.max_column


@pytest.mark.parametrize("what", ["charts", "formulas"])
def test_a_workbook_that_saving_would_harm_is_left_alone(tmp_path, what):
    path = tmp_path / "studies.xlsx"
    book = load_workbook(io.BytesIO(workbook([["study_id"], ["A"]])))
    if what == "charts":
        book.active.add_chart(BarChart())
    else:
        book.create_sheet()["A1"] = "=1+1"
    book.save(path)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=what):
        edit_table(path, add=[{"study_id": "B"}])
    assert path.read_bytes() == before
