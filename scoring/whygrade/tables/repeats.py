"""Rows that would count the same people twice: a study entered again, or a row of totals."""

from dataclasses import replace

from whygrade.scoring.claim import Study
from whygrade.scoring.problems import Problem
from whygrade.tables.cells import quoted
from whygrade.tables.headings import heading_key
from whygrade.tables.rows import Row, Rows

_TOTALS = frozenset(
    {"total", "totals", "subtotal", "grandtotal", "sum", "overall", "pooled", "combined", "summary"}
    | {"total95ci", "subtotal95ci", "totalevents", "allstudies", "average", "mean", "remodel", "femodel"}
    | {"randomeffects", "randomeffectsmodel", "fixedeffect", "fixedeffectmodel", "commoneffectmodel"}
    | {"pooledestimate", "overalleffect", "gesamt", "summe", "합계", "合計", "總計", "合计", "总计"}
)
_COUNTS = ("n", "n_treat", "n_ctrl", "events_treat", "events_ctrl")
Entry = tuple[Row, Study]


def without_totals(table: Rows, entries: list[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        row, study = entry
        named = len(study.study_id) < 25 and heading_key(study.study_id) in _TOTALS
        if not named:
            kept.append(entry)
        elif entry is entries[-1] and _adds_up(study, [other for _, other in kept]):
            table.assumptions.append(f"Skipped row {row.line}, which adds up the rows above it.")
        else:
            remedy = "Delete the row. If a study has this name, add its year to the name."
            row.complain("study_id", f"{quoted(study.study_id)} looks like a summary of other rows.", remedy)
    return kept


def _adds_up(total: Study, parts: list[Study]) -> bool:
    counts = {column: count for column in _COUNTS if (count := getattr(total, column)) is not None}
    return bool(counts) and all(
        count == sum(getattr(part, column) or 0 for part in parts) for column, count in counts.items()
    )


def without_duplicates(table: Rows, entries: list[Entry]) -> list[Entry]:
    """A paper entered twice alike counts once. Entered twice differently, only the editor can choose."""
    kept = []
    lines: dict[str, int] = {}
    papers: dict[tuple[str, str], Entry] = {}
    # One paper's rows are different evidence only as different trials, or as different arms of one.
    arms: dict[tuple[int, Study], Entry] = {}
    for entry in entries:
        row, study = entry
        keys = [(column, value) for column, value in (("doi", study.doi), ("pmid", study.pmid)) if value]
        key = next((key for key in keys if key in papers), None)
        first = entry if key is None else papers[key]
        papers.update({key: first for key in keys if key not in papers})
        alike = arms.setdefault((first[0].line, _findings(study)), entry) if keys else entry
        if key and alike is not entry:
            message = f"{_same_paper(study, alike, key)} It is counted once."
            table.warnings.append(Problem(message, "Delete one row.", table.file, row.line, key[0]))
        elif key and not (study.trial_id and first[1].trial_id):
            remedy = "Keep one row. For two arms of a trial give both one trial_id; for two trials, one each."
            row.complain(key[0], f"{_same_paper(study, first, key)} Their values differ.", remedy)
        elif (line := lines.setdefault(study.study_id.casefold(), row.line)) != row.line:
            remedy = "Delete one row, or tell different studies apart, as in 2019a and 2019b."
            row.complain("study_id", f"{quoted(study.study_id)} is also the name of row {line}.", remedy)
        else:
            kept.append(entry)
    return kept


def _findings(study: Study) -> Study:
    return replace(study, study_id="", doi=None, pmid=None, url=None, title=None)


def _same_paper(study: Study, earlier: Entry, key: tuple[str, str]) -> str:
    return (
        f"{quoted(study.study_id)} is a duplicate of {quoted(earlier[1].study_id)} in row {earlier[0].line}: "
        f"both have the {key[0].upper()} {key[1]}."
    )
