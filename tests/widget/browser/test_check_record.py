import json

import pytest

from tests.widget.claims import zorbium
from whygrade.scoring import DEFAULT_POLICY, assess, to_data
from whygrade.widget.browser.check import check_record

HONEST = to_data(assess(zorbium()))


def checked(policy=DEFAULT_POLICY.data, **changes):
    repeated = {key: HONEST[key] for key in ("status", "actionable", "summary")}
    subject = {**repeated, "claim": to_data(zorbium()), "assessment": HONEST, **changes}
    return check_record(json.dumps({"credentialSubject": subject}), json.dumps(policy))["outcome"]


def test_an_honest_record_matches():
    assert checked() == "match"


@pytest.mark.parametrize(
    "changes",
    [
        {"actionable": False},
        {"status": "disputed"},
        {"summary": "It cures everything."},
        {"assessment": None},
        {"claim": None},
        {"claim": to_data(zorbium(events_treat=115))},
    ],
)
def test_a_record_at_odds_with_itself_is_a_mismatch(changes):
    assert checked(**changes) == "mismatch"


def test_an_unknown_formula_is_neither_a_match_nor_a_mismatch():
    formulas = {**DEFAULT_POLICY.versions, "evidence": "99.0.0"}
    assert checked({**DEFAULT_POLICY.data, "formulas": formulas}) == "cannot_recompute"
