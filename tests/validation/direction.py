"""Which way is better for a Cochrane outcome, from its name. The word lists are model-labelled.

A name that matches both lists, or neither, is ambiguous and is skipped. So is any rating scale of
function or quality of life, since scales run both ways.
"""

import re

from tests.support.fictional import claim
from tests.support.trials import cochrane_analyses

_LOWER = re.compile(
    r"mortality|death|adverse|complication|bleeding|ha?emorrhage|infection|stroke|infarction|fracture|nausea|headache"
    r"|cancer|recurrence|failure|worsening|withdrawal|drop-?out|leaving|lost to|admission|hospitalisation|abscess"
    r"|length of|days in hospital|transfus|blood loss|graft loss|pain (?:score|disability)|anxiety|depress|ptsd"
    r"|tears|typhoid|fistula|dehiscence|obstruction|abruption|angina|ana?emia|persistence|morbidity|self-injury"
    r"|\b(?:uti|dvt|vte|saes?)\b|cardiovascular events|hba1c|\bldl\b|cholesterol|not successful|poor response"
    r"|secondary intervention|rescue medication|incontinence episodes|wet nights|air leak|diplopia|delayed graft",
    re.IGNORECASE,
)
_HIGHER = re.compile(
    r"clinical pregnanc|live birth|remission rate|treatment respons|response rate|responder|abstinen|resolution"
    r"|stone-free rate|(?:pass|attempt) success|detection rate|dry nights|regrowth|independent (?:walking|procedure)"
    r"|gait speed|walking velocity|6mwd|\bfev1\b|\bfvc\b|\be?gfr\b",
    re.IGNORECASE,
)


def better(outcome):
    lower, higher = bool(_LOWER.search(outcome)), bool(_HIGHER.search(outcome))
    return None if lower == higher else "lower" if lower else "higher"


def labelled_claims():
    """Every study counts as an RCT. Means are graded as SMDs, since no threshold is recorded for their units."""
    return [
        claim(studies, design="rct", better=good, measure="RR" if row["measure"] == "RR" else "SMD")
        for row, studies in cochrane_analyses()
        if (good := better(row["outcome"]))
    ]
