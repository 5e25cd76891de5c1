"""What-if: a signed claim with the reader's changes. `choices` are the form's (name, value) pairs."""

import json
from functools import lru_cache
from typing import Any

from whygrade.scoring import Claim, Policy, Study, default_measure, from_data
from whygrade.scoring.checks import study_problems
from whygrade.scoring.explore import Scenario, apply_scenario
from whygrade.scoring.problems import BadInput, Problem
from whygrade.widget.browser.unsigned import Graded, charts, graded, report, typed_number

Choices = tuple[tuple[str, str], ...]
_COUNTED = {
    "events_treat": "Treated, with the outcome",
    "n_treat": "Treated, in all",
    "events_ctrl": "Controls, with the outcome",
    "n_ctrl": "Controls, in all",
}
_MEASURED = {"n": "People", "effect_point": "Effect", "ci_low": "From", "ci_high": "To"}
_WHOLE = {*_COUNTED, "n"}


def what_if(claim: str, policy: str, choices: list[list[str]], lang: str) -> dict[str, Any]:
    pairs = _pairs(choices)
    try:
        return report(*_graded(claim, policy, pairs), lang, _unfinished_trial(pairs))
    except BadInput as error:
        return {"problems": [f"{problem.message} {problem.remedy}".strip() for problem in error.problems]}


def what_if_charts(claim: str, policy: str, choices: list[list[str]], lang: str) -> str:
    return charts(*_graded(claim, policy, _pairs(choices)))


def _pairs(choices: list[list[str]]) -> Choices:
    return tuple((name, value) for name, value in choices)


@lru_cache(1)
def _signed(claim: str, policy: str) -> tuple[Claim, Policy]:
    return from_data(Claim, json.loads(claim)), Policy(json.loads(policy))


@lru_cache(1)
def _graded(claim_text: str, policy_text: str, choices: Choices) -> Graded:
    claim, policy = _signed(claim_text, policy_text)
    return graded(apply_scenario(claim, _scenario(claim, choices)), policy)


def _scenario(claim: Claim, choices: Choices) -> Scenario:
    typed = dict(choices)
    return Scenario(
        without=tuple(value for name, value in choices if name == "without"),
        without_conflicted=("without_all", "conflicted") in choices,
        without_high_risk=("without_all", "high_risk") in choices,
        without_preprints=("without_all", "preprints") in choices,
        threshold=typed_number(typed["threshold"], "δ") if "threshold" in typed else None,
        baseline_risk=_baseline_risk(typed["baseline_percent"]) if "baseline_percent" in typed else None,
        added=_imagined(claim, typed),
    )


def _baseline_risk(text: str) -> float:
    percent = typed_number(text.strip().removesuffix("%"), "Risk without treatment")
    if not 0 < percent < 100:
        raise BadInput([Problem("The risk without treatment must be above 0% and below 100%.")])
    return percent / 100


def _imagined(claim: Claim, typed: dict[str, str]) -> tuple[Study, ...]:
    columns = next((form for form in (_COUNTED, _MEASURED) if form.keys() <= typed.keys()), None)
    if columns is None:
        return ()
    cells: dict[str, Any] = {
        column: typed_number(typed[column], name, whole=column in _WHOLE) for column, name in columns.items()
    }
    name = "Your imagined trial"
    while any(study.study_id == name for study in claim.studies):
        name += "′"
    measure = (claim.measure or default_measure(claim.studies)) if columns is _MEASURED else None
    trial = Study(name, design="rct", species="human", risk_of_bias="low", effect_type=measure, **cells)
    if problems := study_problems(trial):
        raise BadInput(Problem(f"The imagined trial: {problem.message}") for problem in problems)
    return (trial,)


def _unfinished_trial(choices: Choices) -> list[str]:
    filled = {name for name, _ in choices} & {*_COUNTED, *_MEASURED}
    if filled and filled not in (set(_COUNTED), set(_MEASURED)):
        return ["The imagined trial is not counted until all four of its numbers are given."]
    return []
