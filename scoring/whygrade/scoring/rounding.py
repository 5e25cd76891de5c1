"""CPython and Pyodide differ in the last bits of exp, log and erf: round before any threshold."""

from math import floor


def rounded(value: float) -> float:
    """To 9 significant digits. Adding 0.0 turns −0.0, which JSON cannot keep, into 0.0."""
    return float(f"{value:.9g}") + 0.0


def half_up(value: float) -> int:
    return floor(rounded(value) + 0.5)
