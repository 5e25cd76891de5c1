"""CPython and Pyodide differ in the last bits of exp, log and erf: round before any threshold."""

from math import floor


def rounded(value: float) -> float:
    """To 9 significant digits, and never −0.0, which JSON cannot keep."""
    # This runs a dozen times a study, and % is the quickest way to format.
    return float("%.9g" % value) if value else 0.0  # noqa: UP031


def half_up(value: float) -> int:
    return floor(rounded(value) + 0.5)
