"""Grades a record's studies again, and says in a sentence how the result compares."""

import json
from typing import Any

from whygrade.scoring.recompute import Difference, recompute

_NAMED = 3
# What a record repeats from its assessment, for readers that look no deeper.
_REPEATED = ("status", "actionable", "summary")


def check_record(record: str, policy: str) -> dict[str, str]:
    subject = json.loads(record)["credentialSubject"]
    stored = subject.get("assessment")
    if not isinstance(stored, dict):
        return _answer("mismatch", "The record is no notice, yet holds no assessment.")
    if differing := [key for key in _REPEATED if subject.get(key) != stored.get(key)]:
        return _answer("mismatch", f"The record's {differing[0]} is not that of its own assessment.")
    result = recompute(subject.get("claim"), stored, json.loads(policy))
    if result.outcome == "match":
        return _answer("match", "Grading the studies again gave the same result.")
    if result.outcome == "mismatch":
        return _answer(
            "mismatch", f"Grading the studies again gave another result{_listed(result.differences)}."
        )
    return _answer("cannot_recompute", "The record was graded by a formula that this version does not have.")


def _answer(outcome: str, text: str) -> dict[str, str]:
    return {"outcome": outcome, "text": text}


def _listed(differences: tuple[Difference, ...]) -> str:
    named = [
        f"{difference.path} is {_shown(difference.recomputed)}, not {_shown(difference.stored)}"
        for difference in differences[:_NAMED]
    ]
    if len(differences) > _NAMED:
        named.append(f"and {len(differences) - _NAMED} more")
    return ": " + "; ".join(named) if named else ""


def _shown(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    return text if len(text) <= 80 else text[:79] + "…"
