"""Every substance, trial and number here is made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.extraction import PIECES, QUESTION, check_invariants
from whygrade.extraction import Question, suggest
from whygrade.extraction.numbers import numbers_in
from whygrade.extraction.sentences import MAX_ABSTRACT_CHARACTERS, respell, split_sentences

ALLOCATION = "Adults were randomly assigned to fictamine (n = 200) or placebo (n = 190)."
SIZES = {"n_treat": 200, "n_ctrl": 190}
EVENTS = SIZES | {"events_treat": 20, "events_ctrl": 38}
RATIO = {"effect_type": "RR", "effect_point": 0.5, "ci_low": 0.3, "ci_high": 0.83}


def read(results="", methods="We tested fictamine.", **asked):
    question = Question(**{"intervention": "fictamine", "outcome": "stroke", "better": "lower"} | asked)
    abstract = f"METHODS: {methods}\nRESULTS: {results}"
    return {found.column: found.value for found in suggest(abstract, question)}


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        (ALLOCATION, SIZES),
        ("Adults (n = 390) were randomised to placebo (n=190) or fictamine (n=200).", SIZES),
        ("We randomised 390 adults, 200 to fictamine and 190 to placebo.", SIZES),
        ("They were allocated to fictamine (n = 200), dummerol (n = 50) or control (n = 190).", SIZES),
        (
            "They were allocated to fictamine (n = 1,200) or placebo (n = 1\u2009190).",
            {"n_treat": 1200, "n_ctrl": 1190},
        ),
        ("Fictamine or placebo was given to forty patients in each group.", {"n_treat": 40, "n_ctrl": 40}),
        ("One hundred and fifteen adults were randomised to fictamine or placebo.", {"n": 115}),
        ("They were randomised to fictamine 5 mg (n = 9), fictamine 9 mg (n = 8) or placebo (n = 7).", {}),
        ("Of 50 adults, 25 patients were randomly assigned to fictamine and the other 25 were not.", {}),
        (ALLOCATION + " Only 301 completed the trial.", {}),
    ],
)
def test_sizes_are_read_only_where_each_arm_has_one(methods, expected):
    assert read(methods=methods) == expected


@pytest.mark.parametrize(
    "results",
    [
        "Stroke occurred in 20 of 200 patients (10.0%) in the fictamine group and in 38 of 190 patients "
        "(20.0%) in the placebo group (relative risk, 0.50; 95% confidence interval [CI], 0.30 to 0.83).",
        "38 (20·0%) of 190 people given placebo had a stroke, as did 20 (10·0%) of 200 given fictamine.",
        "Strokes were rarer with fictamine than with placebo (20/200 vs. 38/190).",
        "Strokes in the placebo and fictamine groups were 38/190 and 20/200, respectively.",
        "With fictamine 20/200 had a stroke, and with placebo 38/190.",
    ],
)
def test_events_go_to_the_right_arm_in_any_word_order(results):
    assert read(results) == EVENTS


def test_counts_are_events_only_if_their_percentages_fit_the_arm_sizes():
    sentence = "Stroke occurred in 20 ({}%) with fictamine and 38 (20%) with placebo."
    assert read(sentence.format(10), ALLOCATION) == EVENTS
    assert read(sentence.format(12), ALLOCATION) == SIZES


def test_the_sizes_analysed_win_over_the_sizes_randomised():
    found = read("Stroke occurred in 20/180 with fictamine and 38/170 with placebo.", ALLOCATION)
    assert found == EVENTS | {"n_treat": 180, "n_ctrl": 170}


def test_arms_are_followed_through_abbreviations_and_group_labels():
    assert (
        read("Stroke: 38/190 with PBO and 20/200 with FTM.", "We gave fictamine (FTM) or placebo (PBO).")
        == EVENTS
    )
    methods = "Group A received placebo and group B received fictamine."
    assert read("Stroke occurred in 38/190 in group A and 20/200 in group B.", methods) == EVENTS


def test_an_arm_without_the_intervention_is_the_control():
    results = "Stroke occurred in 38/190 without fictamine and 20/200 with fictamine."
    assert read(results, comparator="no fictamine") == EVENTS


@pytest.mark.parametrize(
    "results",
    [
        "Nausea occurred in 20/200 with fictamine and 38/190 with placebo.",
        "Stroke or death occurred in 20/200 with fictamine and 38/190 with placebo.",
        "At baseline, 20/200 with fictamine and 38/190 with placebo had had a stroke.",
        "Stroke occurred in 20/200 and 38/190.",
        "Stroke occurred in 20 patients assigned to fictamine and 38 assigned to placebo.",
        "Stroke occurred in 20/200 with fictamine and 38/190 with dummerol.",
        "Stroke occurred in 20/200 (15%) with fictamine and 38/190 (20%) with placebo.",
        "Stroke occurred in 220/200 with fictamine and 38/190 with placebo.",
        "Stroke was less common with fictamine than with placebo (38/190 vs 20/200).",
        "Placebo against fictamine gave a stroke RR of 2.0 (95% CI 1.2 to 3.3).",
        "Stroke was more common with fictamine (RR 0.50, 95% CI 0.30 to 0.83).",
        "Stroke affected 20% with fictamine and 10% with placebo (RR 0.50, 95% CI 0.30 to 0.83).",
        "Fictamine changed stroke (RR 0.50, 99% CI 0.30 to 0.83).",
        "Fictamine changed stroke (RR 0.80, 95% CI 0.30 to 0.83).",
        "Fictamine changed stroke (RR 0.90, 95% CI 0.30 to 0.83).",
        "Fictamine changed stroke (RR 0,50, 95% CI 0,30 to 0,83).",
        "Fictamine changed stroke in men (RR 0.5, 95% CI 0.3-0.83) and stroke in women (RR 1, 95% CI 0.5-2).",
        "Although stroke was seen, gout was rarer with fictamine (RR 0.50, 95% CI 0.30 to 0.83).",
    ],
)
def test_doubtful_numbers_are_declined(results):
    assert read(results) == {}


@pytest.mark.parametrize(
    "statistics",
    [
        "(RR 0.50, 95% CI 0.30 to 0.83)",
        "(risk ratio 0·50 [95% CI 0·30–0·83]; p=0·007)",
        "(relative risk [RR], 0.50; 95 percent confidence interval, 0.30 to 0.83)",
        "(RR = .50; 95% CI: .30, .83)",
        "(RR 0.50 [0.30-0.83])",
    ],
)
def test_an_effect_is_read_in_each_journals_style(statistics):
    assert read(f"Fictamine reduced gout (RR 0.2, 95% CI 0.1-0.4) and stroke {statistics}.") == RATIO


def test_a_difference_keeps_its_minus_signs():
    found = read("Fictamine lowered pain (mean difference −3.0 mm, 95% CI −5.0 to −1.0).", outcome="pain")
    assert found == {"effect_type": "MD", "effect_point": -3, "ci_low": -5, "ci_high": -1}


def test_a_hazard_ratio_claim_gets_the_ratio_and_not_the_counts():
    results = "Stroke occurred in 20/200 with fictamine and 38/190 with placebo (HR 0.50, 95% CI 0.30-0.83)."
    assert read(results, measure="HR") == SIZES | RATIO | {"effect_type": "HR"}


def test_a_hazard_of_death_is_not_offered_as_more_survival():
    results = "Survival with fictamine differed from placebo (HR 1.47, 95% CI 1.16-1.87)."
    assert read(results, outcome="survival", better="higher") == {}


def test_means_are_read_unless_the_spread_or_the_sign_is_in_doubt():
    results = "Pain was 3.1 ± 1.2 with fictamine and 4.5 (SD 1.4) with placebo."
    expected = SIZES | {"mean_treat": 3.1, "sd_treat": 1.2, "mean_ctrl": 4.5, "sd_ctrl": 1.4}
    assert read(results, ALLOCATION, outcome="pain") == expected
    assert read(results + " Values are means ± SEM.", ALLOCATION, outcome="pain") == SIZES
    assert read(results.replace("Pain was", "Pain changed by"), ALLOCATION, outcome="pain") == SIZES


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("Fictamine significantly reduced stroke.", "supports"),
        ("Compared with placebo, fictamine reduced stroke (p = 0.01).", "supports"),
        ("Stroke was significantly higher with placebo than with fictamine.", "supports"),
        ("Stroke was significantly higher with fictamine than with placebo.", "harm"),
        ("Fictamine did not significantly reduce stroke.", "no_effect"),
        ("Stroke was lower with fictamine (p = 0.21).", "no_effect"),
        ("Fictamine significantly reduced gout, but stroke was similar in the two groups.", "no_effect"),
        ("Fictamine reduced stroke.", None),
        ("Fictamine failed to significantly reduce stroke.", None),
        ("Stroke fell significantly in both groups, fictamine and placebo.", None),
        ("Fictamine significantly reduced stroke from baseline.", None),
        ("Fictamine significantly reduced stroke in men. In women, stroke did not differ.", None),
        ("Fictamine significantly reduced gout.", None),
    ],
)
def test_a_direction_needs_a_tested_comparison_of_the_arms(results, expected):
    assert read(results).get("direction") == expected


def test_a_direction_follows_which_way_is_better_and_never_guesses_it():
    assert read("Fictamine significantly reduced stroke.", better="higher") == {"direction": "harm"}
    assert read("Fictamine significantly reduced stroke.", better=None) == {}


def test_what_the_background_says_is_not_this_studys_result():
    assert suggest("BACKGROUND: Fictamine significantly reduced stroke in mice.", QUESTION) == ()


def test_a_paper_on_something_else_gives_nothing():
    results = "Stroke occurred in 20/200 in the intervention group and 38/190 in the control group."
    assert read(results) == EVENTS
    assert read(results, "We tested dummerol.") == {}
    assert read(results, "We tested dummerol.", synonyms=("dummerol",)) == EVENTS


def test_each_suggestion_quotes_its_own_sentence_unchanged():
    result = "Fictamine  reduced stroke vs. placebo (RR 0·50, 95% CI 0·30–0·83)."
    found = {found.column: found for found in suggest(f"{ALLOCATION} {result} It was safe.", QUESTION)}
    assert (found["n_ctrl"].sentence, found["ci_low"].sentence) == (ALLOCATION, result)
    assert {suggestion.made_by for suggestion in found.values()} == {"rules"}


def test_a_text_too_long_for_an_abstract_is_declined():
    assert suggest(ALLOCATION.ljust(MAX_ABSTRACT_CHARACTERS), QUESTION)
    assert split_sentences(ALLOCATION.ljust(MAX_ABSTRACT_CHARACTERS + 1)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.30–0.83", {0.3, 0.83}),
        ("−5.0 to −1·5", {-5, -1.5}),
        ("12,345 of them", {12345}),
        ("Two thousand three hundred and forty-one", {2341}),
        ("0,83", set()),
    ],
)
def test_numbers_are_read_whole_and_with_their_sign(text, expected):
    assert numbers_in(respell(text)) == expected


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25))
def test_any_text_gives_only_grounded_suggestions_of_a_possible_study(pieces):
    check_invariants(" ".join(pieces), QUESTION)
