"""Each constant with its meaning and source, for the method page."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from whygrade.scoring.policy import DEFAULT_POLICY, IDENTITY, Policy, bundled, leaves

SOURCES = {
    "ours": "This project's own choice",
    "score": "The published Evidence Score methodology",
    "protocol": "The TERVYX protocol (K. Kim, doi:10.5281/zenodo.17365759)",
    "consensus": "gpt-dict.com's methodology",
    "statistics": "Usual practice in meta-analysis",
}


@dataclass(frozen=True, slots=True)
class Constant:
    """`ours` is the † of the method page. `low` and `high` bound what an override may set."""

    section: str
    path: str
    value: Any
    meaning: str
    source: str
    ours: bool
    low: float | None
    high: float | None


@cache
def _notes() -> dict[str, list[Any]]:
    notes: dict[str, list[Any]] = bundled("notes.json")
    return notes


def constant(path: str, value: Any) -> Constant:
    """A table's entries share the table's note, unless they have their own."""
    table, _, key = path.rpartition(".")
    source, meaning, *bounds = _notes().get(path) or _notes()[table]
    low, high = bounds or (None, None)
    meaning = meaning.replace("{}", key.replace("_", " "))
    return Constant(
        path.partition(".")[0], path, value, meaning, SOURCES[source], source == "ours", low, high
    )


def constants(policy: Policy = DEFAULT_POLICY) -> tuple[Constant, ...]:
    """In the default policy's order. A value that a catalog overrides is credited to the catalog."""
    defaults = dict(leaves(DEFAULT_POLICY.data))
    values = dict.fromkeys(defaults) | dict(leaves(policy.data))
    found = []
    for path, value in values.items():
        if value is not None and path.partition(".")[0] not in IDENTITY:
            entry = constant(path, value)
            if value != defaults.get(path):
                entry = replace(entry, source=f"This catalog's own choice ({policy.name})", ours=True)
            found.append(entry)
    return tuple(found)
