"""The trial is made up, and the model's replies are scripted."""

import pytest

from tests.support.fictional_model import STYLES, replayed_model, saying
from whygrade.extraction import Question, Suggestion
from whygrade.extraction.by_model import suggest_with_model

SENTENCES = (
    "Fictamine was given to 200 adults and placebo to one hundred and ninety.",
    "There were 20 and 38 strokes (RR 0·50, 95% CI 0·30–0·83).",
)
SIZES = [(1, "n_treat", 200), (1, "n_ctrl", 190)]
EFFECT = [(2, "effect_type", "RR"), (2, "effect_point", 0.5), (2, "ci_low", 0.3), (2, "ci_high", 0.83)]


def read(replay, readings, style="openai", better="lower"):
    keys = ("sentence", "column", "value")
    replay.on(style, saying(style, {"readings": [dict(zip(keys, row, strict=True)) for row in readings]}))
    with replayed_model(style) as model:
        return suggest_with_model(" ".join(SENTENCES), Question("fictamine", "stroke", better=better), model)


@pytest.mark.parametrize("style", STYLES)
def test_each_reading_carries_its_sentence_and_the_models_name(replay, style):
    assert read(replay, SIZES + EFFECT, style) == tuple(
        Suggestion(column, value, SENTENCES[number - 1], "test-model")
        for number, column, value in SIZES + EFFECT
    )


@pytest.mark.parametrize(
    "readings",
    [
        pytest.param([(1, "n", 390)], id="calculated"),
        pytest.param([(2, "n", 200)], id="in another sentence"),
        pytest.param([(9, "n", 200)], id="in no sentence"),
        pytest.param([(1, "n", 20)], id="part of a longer number"),
        pytest.param([(1, "n", "200")], id="text for a number"),
        pytest.param([(2, "n", 0.5)], id="a fraction of a person"),
        pytest.param([(1, "n", 200), (1, "n", 190)], id="two values"),
        pytest.param([(2, "appraisal", 95)], id="a column not asked for"),
        pytest.param([(2, "direction", "supports")], id="a verdict of its own"),
        pytest.param([*EFFECT[:3], (2, "ci_high", 0.8)], id="one invented end of an interval"),
        pytest.param([(2, "effect_type", "NNT"), *EFFECT[1:]], id="an unknown measure"),
        pytest.param([(2, "events_treat", 20), (2, "events_ctrl", 38)], id="events out of nobody"),
    ],
)
def test_what_is_not_in_the_source_or_cannot_be_is_dropped(replay, readings):
    assert read(replay, readings) == ()


@pytest.mark.parametrize(("better", "expected"), [("lower", ["supports"]), ("higher", ["harm"]), (None, [])])
def test_the_claim_and_not_the_model_says_which_way_is_better(replay, better, expected):
    assert [found.value for found in read(replay, [(2, "change", "lower")], better=better)] == expected


def test_a_direction_never_overrules_numbers(replay):
    assert "direction" not in {found.column for found in read(replay, [*EFFECT, (2, "change", "lower")])}
