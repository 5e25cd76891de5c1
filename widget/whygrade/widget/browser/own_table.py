"""The drop-in page: a reader's own study table, read and graded as `whygrade grade` would."""

from base64 import b64decode
from functools import lru_cache
from typing import Any

from whygrade.scoring import DEFAULT_POLICY, Claim
from whygrade.scoring.checks import claim_warnings, double_counting
from whygrade.scoring.problems import BadInput, Problem, Refused
from whygrade.tables import StudyTable, read_studies
from whygrade.widget.browser.unsigned import Graded, charts, graded, report, typed_number

_MOST_LISTED = 50
# The core's remedies name the command line's flags. Here the same settings are fields.
_FIELDS = {
    "better": "Choose above whether less or more of the outcome is better.",
    "measure": "Choose the measure of effect above.",
    "threshold": "Give the smallest benefit that matters above, in the measure's own units.",
}


def drop_in(file: str, table: str, settings: dict[str, str]) -> dict[str, Any]:
    """`table` is the file's bytes in base64."""
    try:
        claim, assessment = _graded(file, table, tuple(settings.items()))
    except BadInput as error:
        return {"problems": _listed([_worded(problem) for problem in error.problems])}
    except Refused as refusal:
        return {"problems": [str(refusal)]}
    read = _read(file, table, claim.measure)
    warnings = [*read.warnings, *claim_warnings(claim), *double_counting(claim)]
    return report(claim, assessment, "en", _listed([*read.assumptions, *map(str, warnings)]))


def drop_in_charts(file: str, table: str, settings: dict[str, str]) -> str:
    return charts(*_graded(file, table, tuple(settings.items())))


@lru_cache(1)
def _read(file: str, table: str, measure: Any) -> StudyTable:
    return read_studies(b64decode(table), file=file, measure=measure)


@lru_cache(1)
def _graded(file: str, table: str, settings: tuple[tuple[str, str], ...]) -> Graded:
    given: dict[str, Any] = {name: value.strip() for name, value in settings if value.strip()}
    claim = Claim(
        intervention=given.get("intervention", "the intervention"),
        outcome=given.get("outcome", "the outcome"),
        studies=_read(file, table, given.get("measure")).studies,
        better=given.get("better"),
        measure=given.get("measure"),
        design=given.get("design"),
        threshold=typed_number(given["threshold"], "δ") if "threshold" in given else None,
    )
    return graded(claim, DEFAULT_POLICY)


def _worded(problem: Problem) -> str:
    if problem.file is None and problem.column in _FIELDS:
        return f"{problem.message} {_FIELDS[problem.column]}"
    return str(problem)


def _listed(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LISTED
    return lines if rest <= 0 else [*lines[:_MOST_LISTED], f"And {rest:,} more."]
