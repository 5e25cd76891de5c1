"""Cells into a workbook, with numbers exact and text never a formula."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from whygrade.sheets.workbook import STUDIES_SHEET
from whygrade.tables import Cell, safe_cell


def put_cell(sheet: Any, row: int, column: int, value: Cell) -> None:
    if value is None:
        return
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value, cell.data_type = safe_cell(ILLEGAL_CHARACTERS_RE.sub("", value)), "s"
    elif isinstance(value, float):
        cell.value, cell.data_type = repr(value), "n"  # openpyxl would round to 16 digits
    else:
        cell.value = value


def new_workbook(header: Sequence[str], rows: Iterable[Sequence[Cell]] = ()) -> Workbook:
    book = Workbook()
    sheet: Any = book.worksheets[0]
    sheet.title = STUDIES_SHEET
    sheet.freeze_panes = "B2"
    for line, row in enumerate((header, *rows), 1):
        for column, value in enumerate(row, 1):
            put_cell(sheet, line, column, value)
    for cell, heading in zip(sheet[1], header, strict=False):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = (
            26 if cell.column == 1 else max(12, len(heading) + 4)
        )
    return book


def workbook_bytes(book: Workbook) -> bytes:
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
