"""A review's judgements of a trial, as a study table holds them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from whygrade.scoring.claim import Design, RiskOfBias, Study

_WORST_LAST: tuple[RiskOfBias, ...] = ("low", "some", "unclear", "high")
_NOT_RANDOMISED = r"\b(?:quasi|non|pseudo|not)[- ]?random"
_RANDOMISATION = r"sequence generation|randomi[sz]ation process"


class Judgement(NamedTuple):
    domain: str
    risk: RiskOfBias


def _overall_risk(judgements: Sequence[Judgement]) -> RiskOfBias | None:
    """The worst of the domains, as the Cochrane Handbook sums them up."""
    return max((judgement.risk for judgement in judgements), key=_WORST_LAST.index, default=None)


def risk_note(judgements: Sequence[Judgement]) -> str | None:
    return "; ".join(f"{judgement.domain}: {judgement.risk}" for judgement in judgements) or None


def _design(judgements: Sequence[Judgement], methods: str = "") -> Design | None:
    """RevMan has no field for it, but only a trial has its randomisation judged.

    A sequence at high risk of bias is, by the Handbook's criteria, one that was not random.
    """
    risks = [risk for domain, risk in judgements if re.search(_RANDOMISATION, domain.lower())]
    if not risks or re.search(r"\b(?:cohort|case.control|observational)\b", methods.lower()):
        return None
    return "non_randomised_trial" if "high" in risks or re.search(_NOT_RANDOMISED, methods.lower()) else "rct"


def judged(study: Study, judgements: Sequence[Judgement], methods: str = "") -> Study:
    return replace(study, design=_design(judgements, methods), risk_of_bias=_overall_risk(judgements))
