"""Dates as spreadsheets write them."""

import re

from whygrade.tables.cells import quoted
from whygrade.tables.numbers import Unreadable

_DATE = r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?(?:[ T]\d{1,2}:\d\d.*)?"
_REMEDY = "Write it as year-month-day, such as 2025-01-31."


def read_date(text: str, month_first: bool | None) -> str:
    """An ISO date. 01/02/2024 is refused unless `month_first` says which way it runs."""
    from datetime import date  # study tables have no dates, and `grade` must start quickly

    not_a_date = Unreadable(f"{quoted(text)} is not a date.", _REMEDY)
    match = re.fullmatch(_DATE, text, re.ASCII)
    if match is None or 4 not in (len(match[1]), len(match[4])):
        raise not_a_date
    first, second, last = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        parts = (first, second, last)
    elif month_first is None and first != second and max(first, second) <= 12:
        raise Unreadable(f"{quoted(text)} is ambiguous: the day or the month may come first.", _REMEDY)
    elif month_first or (month_first is None and second > 12):
        parts = (last, first, second)
    else:
        parts = (last, second, first)
    try:
        return date(*parts).isoformat()
    except ValueError:
        raise not_a_date from None
