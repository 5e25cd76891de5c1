from tests.fuzz.extraction import check_invariants
from tests.support.shared import needs_shared
from tests.validation.extraction import FILES, TARGET, answers, rows
from whygrade.extraction import Question

pytestmark = needs_shared


def test_no_abstract_is_in_both_halves():
    tuning, held_out = (
        {row["abstract"] for name in FILES for row in rows(name, part)} for part in ("tuning", "held-out")
    )
    assert min(len(tuning), len(held_out)) > 200
    assert tuning.isdisjoint(held_out)


def test_directions_agree_with_the_doctors_on_the_tuning_half():
    offered = [answer for answer in answers("tuning") if answer.kind == "Direction" and answer.offered]
    assert len(offered) >= 100
    assert sum(answer.right for answer in offered) / len(offered) >= TARGET


def test_real_abstracts_give_only_grounded_suggestions():
    for row in rows("rct_numbers.jsonl", "tuning"):
        check_invariants(row["abstract"], Question(row["intervention"], row["outcome"], row["comparator"]))
