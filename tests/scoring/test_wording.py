"""Gate L. The sentences in data/ are model-labelled; the held-out third is only ever counted."""

from pathlib import Path
from unicodedata import normalize

import pytest

from tests.support.trials import rows_of
from whygrade.scoring import check_wording

DATA = Path(__file__).parent / "data"


def spans(text):
    matches = check_wording(text).matches
    assert all(text[match.start : match.end] == match.text and match.reason for match in matches)
    return [(match.text, match.code) for match in matches]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Miracle", [("Miracle", "miracle")]),
        ("A miracle cure.", [("miracle", "miracle"), ("cure", "cure")]),
        ("It is not a drug, but it cures colds.", [("cures", "cure")]),
        ("Not only does it cure gout", [("cure", "cure")]),
        ("The cure rate is high. It cures all.", [("cures", "cure")]),
        ("THE WORLD’S  FIRST", [("WORLD’S  FIRST", "worlds_first")]),
        (
            "It works for everyone, with no side effects",
            [("works for everyone", "everyone"), ("no side effects", "no_side_effects")],
        ),
        ("İ😀ﬁ ｍｉｒａｃｌｅ", [("ｍｉｒａｃｌｅ", "miracle")]),
        ("mira\u00adcle", [("mira\u00adcle", "miracle")]),
        ("Pain stops instantly in seconds", [("stops instantly in seconds", "instant")]),
        ("기적의 열매", [("기적", "miracle")]),
        ("絕無副作用", [("絕無副作用", "no_side_effects")]),
    ],
)
def test_overstatement_is_reported_with_its_span_in_the_original_text(text, found):
    assert spans(text) == found
    assert check_wording(text).result == "fail"


@pytest.mark.parametrize(
    "text",
    [
        "Immediate-release melatonin",
        "not a miracle cure",
        "The cure rate was 80%.",
        "It secures the catheter.",
        "No serious adverse events were seen",
        "A miracle cure does not exist.",
        "기적의 치료제가 아닙니다.",
        "並非奇蹟",
    ],
)
def test_negation_and_technical_terms_pass(text):
    assert (check_wording(text).result, spans(text)) == ("pass", [])


def test_korean_saved_as_separate_letters_is_read_whole():
    assert check_wording(normalize("NFD", "기적의 열매")).result == "fail"


def test_no_statement_is_not_checked():
    assert {check_wording(text).result for text in (None, "", " \n")} == {"not_checked"}


def test_the_reason_quotes_the_spans():
    assert check_wording("Miracle {cure}").reason == "The statement overstates: “Miracle”, “cure”."


def test_the_tuning_sentences():
    rows = rows_of(DATA / "wording_tuning.csv")
    wrong = [
        r["sentence"]
        for r in rows
        if (check_wording(r["sentence"]).result == "fail") != (r["overstated"] == "yes")
    ]
    assert (len(rows), wrong) == (140, [])
