"""A RevMan 5 review (.rm5)."""

from collections import defaultdict
from dataclasses import replace
from math import isfinite
from xml.etree.ElementTree import Element

from whygrade.importers.reference import first_valid, year_in
from whygrade.importers.revman.analysis import Analysis, DataRow, Kind
from whygrade.importers.revman.judgements import Judgement, judged, risk_note
from whygrade.importers.safe_xml import text_of
from whygrade.scoring.claim import RiskOfBias, Study
from whygrade.scoring.identifiers import normal_doi, normal_pmid
from whygrade.scoring.problems import BadInput, Problem
from whygrade.tables.cells import quoted, tidy
from whygrade.tables.spellings import is_crossover

_KINDS: dict[str, Kind] = {
    "DICH": "events",
    "CONT": "means",
    "IV": "estimates",
    "IPD": "observed_less_expected",
}
_FIGURES = {
    "events_treat": "EVENTS_1",
    "events_ctrl": "EVENTS_2",
    "n_treat": "TOTAL_1",
    "n_ctrl": "TOTAL_2",
    "mean_treat": "MEAN_1",
    "mean_ctrl": "MEAN_2",
    "sd_treat": "SD_1",
    "sd_ctrl": "SD_2",
    "effect": "EFFECT_SIZE",
    "ci_low": "CI_START",
    "ci_high": "CI_END",
    "analysed": "ESTIMATE",
    "se": "SE",
    "observed_less_expected": "O_E",
    "variance": "VAR",
}
# Each domain is a question such as "was allocation concealed?".
_RISKS: dict[str, RiskOfBias] = {"YES": "low", "UNKNOWN": "unclear", "NO": "high"}


def review_analyses(review: Element, file: str) -> list[Analysis]:
    trials = _trials(review)
    title, doi = text_of(review.find("COVER_SHEET/TITLE")), normal_doi(review.get("DOI", ""))
    source = ", ".join(filter(None, (title, doi and f"doi:{doi}")))
    analyses = []
    for comparison in review.iterfind("ANALYSES_AND_DATA/COMPARISON"):
        comparison_name = text_of(comparison.find("NAME")) or ""
        for outcome in comparison:
            prefix = outcome.tag.removesuffix("_OUTCOME")
            if prefix not in _KINDS:
                continue
            analysis = Analysis(
                number=tidy(f"{comparison.get('NO')}.{outcome.get('NO')}"),
                name=text_of(outcome.find("NAME")) or "",
                comparison=comparison_name,
                kind=_KINDS[prefix],
                measure_name=text_of(outcome.find("EFFECT_MEASURE"))
                or tidy(outcome.get("EFFECT_MEASURE", "")),
                treatment=text_of(outcome.find("GROUP_LABEL_1")),
                control=text_of(outcome.find("GROUP_LABEL_2")),
                left_label=text_of(outcome.find("GRAPH_LABEL_1")),
                right_label=text_of(outcome.find("GRAPH_LABEL_2")),
                counts_non_events=outcome.get("SWAP_EVENTS") == "YES",
                pools_subgroups=outcome.get("TOTALS", "YES") == "YES",
                credit=source or None,
            )
            for number, group in enumerate((outcome, *outcome.iterfind(f"{prefix}_SUBGROUP"))):
                if number:
                    analysis.subgroups[number] = text_of(group.find("NAME")) or ""
                analysis.rows += [
                    _row(data, number, trials, file) for data in group.iterfind(f"{prefix}_DATA")
                ]
            analyses.append(analysis)
    return analyses


def _row(data: Element, subgroup: int, trials: dict[str, tuple[DataRow, bool]], file: str) -> DataRow:
    key = data.get("STUDY_ID", "")
    if key not in trials:
        message = f"An analysis uses {quoted(key)}, which is not among the review's studies."
        raise BadInput([Problem(message, "Save the review again in RevMan.", file)])
    trial, crossover = trials[key]
    figures = {name: _number(data, attribute, file) for name, attribute in _FIGURES.items()}
    people = int(max(figures["n_treat"] or 0, figures["n_ctrl"] or 0))
    study = replace(trial.study, n=people) if crossover and people > 0 else trial.study
    return DataRow(study, figures, subgroup, trial.notes)


def _number(data: Element, attribute: str, file: str) -> float | None:
    text = data.get(attribute)
    try:
        value = float(text) if text else None
    except ValueError:
        message = f"{quoted(data.get('STUDY_ID', ''))} has {quoted(text or '')}, which is not a number."
        raise BadInput([Problem(message, "Correct it in RevMan.", file, column=attribute)]) from None
    return value if value is not None and isfinite(value) else None


def _trials(review: Element) -> dict[str, tuple[DataRow, bool]]:
    """Each trial by its key, and whether it is a crossover."""
    judgements: defaultdict[str, list[Judgement]] = defaultdict(list)
    for item in review.iterfind("QUALITY_ITEMS/QUALITY_ITEM"):
        domain = (text_of(item.find("NAME")) or "")[:100]
        for entry in item.iterfind("QUALITY_ITEM_DATA/QUALITY_ITEM_DATA_ENTRY"):
            if risk := _RISKS.get(entry.get("RESULT", "")):
                judgements[entry.get("STUDY_ID", "")].append(Judgement(domain, risk))
    methods = {
        described.get("STUDY_ID"): "\n".join(
            filter(
                None, map(text_of, described.findall("CHAR_METHODS/P") or described.findall("CHAR_METHODS"))
            )
        )
        for described in review.iterfind("CHARACTERISTICS_OF_STUDIES/*/INCLUDED_CHAR")
    }
    trials = {}
    for element in review.iterfind("STUDIES_AND_REFERENCES/STUDIES/*/STUDY"):
        key = element.get("ID", "")
        described, found = methods.pop(key, ""), judgements.pop(key, [])
        study = judged(_cited(element), found, described)
        trials[key] = DataRow(study, {}, notes=risk_note(found)), is_crossover(described)
    return trials


def _cited(study: Element) -> Study:
    primary = study.findall("REFERENCE[@PRIMARY='YES']") or study.findall("REFERENCE")
    paper = primary[0] if primary else Element("REFERENCE")

    def identifiers(*kinds: str) -> list[str | None]:
        return [found.get("VALUE") for found in paper.iterfind("*/IDENTIFIER") if found.get("TYPE") in kinds]

    return Study(
        tidy(study.get("NAME") or study.get("ID", "")),
        year=year_in(study.get("YEAR"), text_of(paper.find("YR")), study.get("NAME")),
        doi=first_valid(normal_doi, identifiers("DOI")),
        # Not MEDLINE: older numbers of that type look like PMIDs, and are other papers'.
        pmid=first_valid(normal_pmid, identifiers("PUBMED")),
        journal=text_of(paper.find("SO")),
        title=text_of(paper.find("TI")),
    )
