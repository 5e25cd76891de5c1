import json
from dataclasses import replace

import pytest

from tests.support.fictional import every_verdict
from tests.widget.claims import confirmed, zorbium
from whygrade.scoring import DEFAULT_POLICY, Claim, Study, assess, present, to_data
from whygrade.widget.browser import answer

TRIAL = {"events_treat": "10", "n_treat": "100", "events_ctrl": "20", "n_ctrl": "100"}


def what_if(claim, *, policy=DEFAULT_POLICY, lang="en", **choices):
    signed = {"claim": json.dumps(to_data(claim)), "policy": json.dumps(policy.data), "lang": lang}
    return json.loads(answer("what_if", json.dumps({**signed, "choices": list(choices.items())})))


def sentence(claim, lang="en"):
    return present(confirmed(claim), assess(confirmed(claim)), lang).sentence


@pytest.mark.parametrize(("group", "gone"), [("high_risk", {1}), ("conflicted", {2, 3}), ("preprints", {4})])
def test_a_group_of_studies_is_switched_off_together(group, gone):
    claim = zorbium(6)
    kept = tuple(study for number, study in enumerate(claim.studies, 1) if number not in gone)
    result = what_if(claim, without_all=group, lang="ko")
    assert result["verdict"]["sentence"] == sentence(replace(claim, studies=kept), "ko")
    assert f"from {len(kept)} studies" in result["facts"][-1][1]


def test_without_any_study_there_is_too_little_evidence():
    result = what_if(zorbium(1), without="Fictional 1")
    assert (result["verdict"]["label"], result["verdict"]["tone"]) == ("Too little evidence", "neutral")


def test_the_records_own_policy_grades_the_scenario():
    strict = DEFAULT_POLICY.override({"evidence": {"letters": {"A": 100}}}, name="strict", version="1.0.0")
    labels = [what_if(zorbium(), policy=policy)["verdict"]["label"] for policy in (DEFAULT_POLICY, strict)]
    assert [label[-1] for label in labels] == ["A", "B"]


def test_a_letter_near_a_boundary_is_shown_with_a_note():
    held = next(claim for claim in every_verdict().values() if assess(claim).status == "pending_review")
    result = what_if(held)
    assert result["verdict"]["sentence"] == sentence(held)
    assert "close to a boundary" in result["notes"][0]


def test_a_measured_trial_is_added_in_the_claims_own_measure():
    studies = (Study("Fictional", n=400, effect_type="SMD", effect_point=-0.5, se=0.1),)
    claim = Claim("Zorbium", "fictional pain", studies, better="lower", design="rct")
    result = what_if(claim, n="1,200", effect_point="−0.5", ci_low="-0.6", ci_high="-0.4")
    assert result["facts"][-1][1].startswith("−0.5") and "from 2 studies" in result["facts"][-1][1]


def test_an_unfinished_trial_is_not_counted_and_the_reader_is_told():
    result = what_if(zorbium(), events_treat="10")
    assert result["verdict"]["sentence"] == sentence(zorbium())
    assert "not counted" in result["notes"][-1]


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"threshold": "much"}, "not a number"),
        ({"threshold": "nan"}, "not a finite number"),
        ({"threshold": "-1"}, "impossible"),
        ({"baseline_percent": "100"}, "below 100%"),
        ({**TRIAL, "events_treat": "101"}, "imagined trial"),
        ({**TRIAL, "n_treat": "99.5"}, "whole number"),
        ({**TRIAL, "n_treat": "1e300"}, "imagined trial"),
    ],
)
def test_an_impossible_scenario_is_explained_and_not_graded(choices, said):
    result = what_if(zorbium(), **choices)
    assert list(result) == ["problems"] and said in result["problems"][0]
