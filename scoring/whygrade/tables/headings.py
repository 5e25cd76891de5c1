"""Finds the header among a table's first rows, and what each heading means."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from whygrade.tables.cells import tidy

HEADER_SEARCH_ROWS = 50
NumberedCells = tuple[int, list[str]]


class Header(NamedTuple):
    """`position` is the index, among the rows given, of the header's last row."""

    position: int
    headings: list[str]


@lru_cache(maxsize=1024)
def _short_key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def heading_key(text: str) -> str:
    """What is left of a heading or keyword without its letter case, spaces and punctuation."""
    return _short_key(text[:200])


def index_headings(columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each heading's key, with the name of its column."""
    return {heading_key(heading): name for name, others in columns.items() for heading in (name, *others)}


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches  # slow to import, and needed only for mistakes

    by_key = {heading_key(option): option for option in known}
    key = heading_key(name)
    close = get_close_matches(key, by_key, n=1, cutoff=0.6)
    close = close or [option for option in by_key if len(key) > 3 and option.startswith(key)]
    return by_key[close[0]] if close else None


def find_header(rows: Sequence[NumberedCells], names: Mapping[str, str], required: Sequence[str]) -> Header:
    """The first row that names the required columns and one more, else the row that names most."""
    best, best_score = 0, (False, 0)
    for position, (_, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        known = _known(cells, names)
        score = (known.issuperset(required), len(known))
        if score > best_score:
            best, best_score = position, score
        if score >= (True, 2):
            break
    for lower in (best + 1, best):
        if 0 < lower < len(rows) and (joined := _join(rows[lower - 1][1], rows[lower][1], names)):
            return Header(lower, joined)
    return Header(best, [tidy(cell) for cell in rows[best][1]])


def _known(cells: Iterable[str], names: Mapping[str, str]) -> set[str]:
    return {names[key] for key in map(heading_key, cells) if key in names}


def _join(upper: list[str], lower: list[str], names: Mapping[str, str]) -> list[str] | None:
    """A header in two rows, as "Control" spanning "Events" and "Total"; None if these are not one."""
    if any(cell[:1].isdigit() and not cell.startswith("95") for cell in lower):
        return None
    joined, group, pairs = [], "", 0
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above.strip() or group
        if group and heading_key(below) and heading_key(f"{group} {below}") in names:
            joined.append(tidy(f"{group} {below}"))
            pairs += 1
        else:
            joined.append(tidy(below) or tidy(above))
    return joined if pairs >= 2 else None
