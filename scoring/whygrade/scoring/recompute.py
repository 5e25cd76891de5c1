"""Runs a record's inputs through the methods again, and compares values and reason codes, never prose."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import isclose
from typing import Any, Literal

from whygrade.scoring.claim import Claim
from whygrade.scoring.codec import from_data, to_data
from whygrade.scoring.pipeline import assess
from whygrade.scoring.policy import DEFAULT_POLICY, POLICY_FORMAT, Policy
from whygrade.scoring.problems import BadInput

TOLERANCE = 1e-7
# The hashes are checked outside the core.
_NOT_COMPARED = frozenset({"summary", "reason", "policy_fingerprint", "audit_hash"})


@dataclass(frozen=True, slots=True)
class Difference:
    path: str
    stored: Any
    recomputed: Any


@dataclass(frozen=True, slots=True)
class Recomputation:
    outcome: Literal["match", "mismatch", "cannot_recompute"]
    differences: tuple[Difference, ...] = ()


def recompute(claim_data: Any, assessment_data: Any, policy_data: Any) -> Recomputation:
    """All three are JSON data. Inputs that could never have been graded are a mismatch."""
    if isinstance(policy_data, Mapping):
        runnable = {"format": POLICY_FORMAT, "formulas": DEFAULT_POLICY.versions}
        unknown = tuple(differences({key: policy_data.get(key) for key in runnable}, runnable, "policy"))
        if unknown:
            return Recomputation("cannot_recompute", unknown)
    try:
        fresh = to_data(assess(from_data(Claim, claim_data), Policy(policy_data)))
    except BadInput as error:
        return Recomputation("mismatch", (Difference("inputs", "graded", str(error)),))
    found = tuple(differences(assessment_data, fresh))
    return Recomputation("mismatch" if found else "match", found)


def differences(stored: Any, fresh: Any, path: str = "") -> Iterator[Difference]:
    """Labels and whole numbers must be equal; other numbers must agree to 1e-7."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        for key in {**fresh, **stored}:
            place = f"{path}.{key}" if path else key
            if key in _NOT_COMPARED:
                continue
            if key in stored and key in fresh:
                yield from differences(stored[key], fresh[key], place)
            else:
                yield Difference(place, stored.get(key, "absent"), fresh.get(key, "absent"))
    elif isinstance(stored, list) and isinstance(fresh, list):
        if len(stored) != len(fresh):
            yield Difference(path + ".length", len(stored), len(fresh))
        else:
            for index, pair in enumerate(zip(stored, fresh, strict=True)):
                yield from differences(*pair, f"{path}[{index}]")
    elif not _agree(stored, fresh):
        yield Difference(path, stored, fresh)


def _agree(stored: Any, fresh: Any) -> bool:
    if type(fresh) is float and type(stored) in (int, float) and abs(stored) < 1e308:
        return isclose(stored, fresh, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    # In Python, True equals 1.
    return bool(stored == fresh) and (type(stored) is bool) == (type(fresh) is bool)
