"""The text of one cell: tidied on the way in, and harmless to a spreadsheet on the way out."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

Cell = str | int | float | bool | None

# "none" is not here: it is an answer under included_in and the two match columns.
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nr", "n/r", "n.r.", "not reported", "not available"}
    | {"not applicable", "null", ".", "-", "--", "–", "—", "−"}
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# Terminal colour codes, control characters, zero-width spaces and direction overrides.
_INVISIBLE = (
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad"
    r"\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", text))
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A user's text, short and printable, for a message."""
    text = tidy(text[:200])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def _could_be_formula(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(("\t", "\r")) or bare.lstrip().startswith(_FORMULA_STARTS)


def safe_cell(text: str) -> str:
    """An apostrophe before whatever a spreadsheet would run as a formula."""
    return "'" + text if _could_be_formula(text) else text


def without_guard(text: str) -> str:
    """The inverse of `safe_cell`."""
    return text[1:] if text.startswith("'") and _could_be_formula(text) else text


def cell_text(cell: Cell, decimal_mark: str = ".") -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, str):
        return safe_cell(cell)
    return repr(cell).removesuffix(".0").replace(".", decimal_mark)


def csv_line(cells: Iterable[str], separator: str = ",") -> str:
    """One record, without a line end."""
    line = io.StringIO()
    # The writer quotes a cell for the characters of its line end, so that must hold both.
    csv.writer(line, delimiter=separator, lineterminator="\r\n").writerow(cells)
    return line.getvalue()[:-2]


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    return "".join(csv_line(map(cell_text, row), separator) + "\n" for row in (header, *rows))
