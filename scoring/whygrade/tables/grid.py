"""Text to numbered rows of cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from whygrade.scoring.problems import BadInput, Problem
from whygrade.tables.decoding import decode_text
from whygrade.tables.headings import HEADER_SEARCH_ROWS, NumberedCells, heading_key

MAX_COLUMNS = 500
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_MOST_SEPARATORS = 200_000
_SAMPLE_CHARACTERS = 50_000


class Grid(NamedTuple):
    """The rows that are not blank. A workbook has no `separator`."""

    rows: list[NumberedCells]
    separator: str | None
    assumptions: tuple[str, ...]


def split_text(
    data: bytes, file: str | None = None, *, headings: Container[str] = (), stop_after: int | None = None
) -> Grid:
    """`headings` are keys that the header may hold: they tell the separator from commas in a title."""
    decoded = decode_text(data, file)
    assumptions = [decoded.assumption] if decoded.assumption else []
    separator = _find_separator(decoded.text[:_SAMPLE_CHARACTERS], headings)
    if separator != ",":
        assumptions.append(f"Read {_SEPARATORS[separator]} as the separator.")
    rows = list(islice(_records(decoded.text, separator, file), stop_after))
    return Grid(rows, separator, tuple(assumptions))


def within_width(line: int, cells: list[str], file: str | None) -> list[str]:
    """Spreadsheets may save thousands of empty columns; full ones are refused."""
    if any(islice(cells, MAX_COLUMNS, None)):
        raise _too_wide(line, file)
    return cells[:MAX_COLUMNS]


def _too_wide(line: int, file: str | None) -> BadInput:
    message = f"The row has more than {MAX_COLUMNS} columns."
    return BadInput([Problem(message, "Remove the columns that are not needed.", file, line)])


def _find_separator(sample: str, headings: Container[str]) -> str:
    others = [separator for separator in _SEPARATORS if separator != "," and separator in sample]
    if not others:
        return ","
    if declared := re.match(r'"?sep=([,;\t|])"?[\r\n]', sample):
        return declared[1]
    lines = list(islice(filter(str.strip, sample.splitlines()), HEADER_SEARCH_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        """The known headings and width of the best header, else how many rows are of one width."""
        rows = [_split_line(line, separator) for line in lines]
        known = [sum(heading_key(cell) in headings for cell in row) for row in rows]
        if any(known):
            return max(known), len(rows[known.index(max(known))])
        widths = [len(row) for row in rows if len(row) > 1]
        return 0, max(map(widths.count, widths), default=0)

    return max([",", *others], key=fit)


def _split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _records(text: str, separator: str, file: str | None) -> Iterator[NumberedCells]:
    latest, line, separators = "", 1, 0

    def lines() -> Iterator[str]:
        nonlocal latest, separators
        for latest in io.StringIO(text, newline=""):
            separators += latest.count(separator)
            if separators > _MOST_SEPARATORS:  # the reader would hold all of the row's cells at once
                raise _too_wide(line, file)
            yield latest

    # Strict, because a lenient reader lets one stray quotation mark swallow the rows below it.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line, separators = reader.line_num + 1, 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            within_one_line = reader.line_num == line and latest.count('"') % 2 == 0
            if not within_one_line or len(latest) > csv.field_size_limit():
                raise BadInput([_broken_record(error, file, line)]) from None
            cells = _split_line(latest.rstrip("\r\n"), separator)  # such as `"Smith" 2019`
        if len(cells) > MAX_COLUMNS:
            cells = within_width(line, cells, file)
        if cells and (cells[0].strip() or "".join(cells).strip()):
            yield line, cells


def _broken_record(error: csv.Error, file: str | None, line: int) -> Problem:
    if "field limit" in str(error):
        message = f"A cell is longer than {csv.field_size_limit():,} characters."
        return Problem(message, "Shorten it, or close its quotation mark.", file, line)
    remedy = 'Close it, or double it ("") if it is part of the text.'
    return Problem("A quotation mark opens here and is not closed at the end of a cell.", remedy, file, line)
