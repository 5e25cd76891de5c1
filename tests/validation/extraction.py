"""Measures the extraction rules against people's labels: python -m tests.validation.extraction"""

import argparse
import hashlib
import html
import json
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import isclose, sqrt

from tests.support.shared import SPECIMENS
from whygrade.extraction import Question, suggest

ABSTRACTS = SPECIMENS / "abstracts"
FILES = ("rct_direction.jsonl", "rct_numbers.jsonl")
TARGET = 0.9
# With better="higher", each of the doctors' labels has one direction.
DIRECTIONS = {
    "significantly increased": "supports",
    "significantly decreased": "harm",
    "no significant difference": "no_effect",
}
GOLD_KEYS = {
    "Arm sizes": {"n_treat": "intervention_group_size", "n_ctrl": "comparator_group_size"},
    "Event counts": {"events_treat": "intervention_events", "events_ctrl": "comparator_events"},
    "Means and SDs": {
        "mean_treat": "intervention_mean",
        "sd_treat": "intervention_standard_deviation",
        "mean_ctrl": "comparator_mean",
        "sd_ctrl": "comparator_standard_deviation",
    },
}
KINDS = ("Direction", *GOLD_KEYS, "Effect with its CI (side only)")


@dataclass(frozen=True)
class Answer:
    """One labelled question of one kind. `offered` is None where the rules declined."""

    kind: str
    row: dict
    gold: object
    offered: object
    sentence: str

    @property
    def right(self):
        if isinstance(self.gold, tuple) and self.offered:
            return all(isclose(a, b) for a, b in zip(self.gold, self.offered, strict=True))
        return self.gold == self.offered


def is_for_tuning(row):
    return hashlib.sha256(row["pmcid"].encode()).digest()[0] % 2 == 0


@cache
def all_rows(name):
    with (ABSTRACTS / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def rows(name, part):
    """Split by trial across both files. An abstract filed under two ids is held out only if both are."""
    seen = {row["abstract"] for file in FILES for row in all_rows(file) if is_for_tuning(row)}
    return [row for row in all_rows(name) if (row["abstract"] in seen) == (part == "tuning")]


def read(row):
    names = (html.unescape(row[key]) for key in ("intervention", "outcome", "comparator"))
    return {found.column: found for found in suggest(row["abstract"], Question(*names, better="higher"))}


def side_of(found):
    """What an interval says about direction. No label gives the interval itself."""
    null = 0 if found["effect_type"].value in ("MD", "SMD") else 1
    if found["ci_low"].value > null:
        return "supports"
    return "harm" if found["ci_high"].value < null else "no_effect"


def answers(part):
    for row in rows("rct_direction.jsonl", part):
        found, gold = read(row), DIRECTIONS[row["gold"]["label"]]
        stated, effect = found.get("direction"), found.get("effect_type")
        yield Answer(KINDS[0], row, gold, stated and stated.value, stated and stated.sentence)
        yield Answer(KINDS[-1], row, gold, effect and side_of(found), effect and effect.sentence)
    for row in rows("rct_numbers.jsonl", part):
        found = read(row)
        for kind, keys in GOLD_KEYS.items():
            gold = tuple(row["gold"].get(key) for key in keys.values())
            offered = [found[column] for column in keys if column in found]
            # A number offered where the label says "not reported" is wrong, not unjudged.
            if offered or None not in gold:
                values = tuple(suggestion.value for suggestion in offered) or None
                gold = None if None in gold else gold
                yield Answer(kind, row, gold, values, offered and offered[0].sentence)


def wilson(right, offered, z=1.959964):
    centre = (right + z * z / 2) / (offered + z * z)
    half = z * sqrt(right * (offered - right) / offered + z * z / 4) / (offered + z * z)
    return abs(centre - half), centre + half


def table_row(name, results):
    offered = [result for result in results if result.offered]
    right = sum(result.right for result in offered)
    trials = len({result.row["pmcid"] for result in offered})
    if offered:
        low, high = wilson(right, len(offered))
        precision = f"{right / len(offered):.0%} ({low:.0%}–{high:.0%})"
        verdict = "met" if right / len(offered) >= TARGET else "missed"
        verdict += "" if trials >= 10 else ", on few trials"
    else:
        precision, verdict = "none offered", "not measured"
    coverage = f"{len(offered) / len(results):.0%}"
    cells = (name, len(results), f"{len(offered)} ({trials})", right, precision, coverage, verdict)
    return f"| {' | '.join(map(str, cells))} |"


def section(part):
    results = list(answers(part))
    trials = len({result.row["pmcid"] for result in results})
    directions = [result for result in results if result.kind == "Direction" and result.offered]
    calls = Counter(
        (result.offered == "no_effect", result.gold == "no_effect", result.right) for result in directions
    )
    invented, reversed_ = calls[False, True, False], calls[False, False, False]
    differences = sum(result.offered != "no_effect" for result in directions)
    table = "\n".join(table_row(kind, [r for r in results if r.kind == kind]) for kind in KINDS)
    return f"""## Extraction from abstracts

`python -m tests.validation.extraction` asks the rules each labelled question about a real trial's abstract.
The trials are split in two by a hash of their PubMed Central id, and the rules were tuned on one half.
These figures are for the {part} half, {trials} trials. An answer is right only if all its numbers are.
Coverage is the share of questions that got an answer.

| suggestion | questions | offered (trials) | right | precision (95% CI) | coverage | {TARGET:.0%} target |
|---|---|---|---|---|---|---|
{table}

- Of {differences} suggestions that the arms differed, the label was "no significant difference" for
  {invented} and the other way round for {reversed_}. These are the errors that could raise a grade.
- The number labels come from each paper's full results, so most are not in the abstract at all. They
  often count the people analysed for that outcome, where the abstract counts those randomised: that is
  scored as wrong.
- No label gives an effect with its interval, so that row checks only that the interval lies on the labelled
  side of no effect, or spans it. Nothing labels a study's total size (`n`), and it is not measured.
- Questions on one trial are not independent, so the (Wilson) intervals are too narrow.

Direction labels are by doctors, from DeYoung, Lehman, Nye, Marshall and Wallace, "Evidence Inference 2.0"
(2020). Number labels are from Yun, Pogrebitskiy, Marshall and Wallace, "Automatically Extracting Numerical
Results from Randomized Controlled Trials with Large Language Models" (2024)."""


def print_tuning_errors():
    for result in answers("tuning"):
        if result.offered and not result.right:
            question = " | ".join(result.row[key] for key in ("intervention", "comparator", "outcome"))
            print(f"{result.kind}: {result.offered}, not {result.gold}\n  {question}\n  {result.sentence}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="measure the tuning half, and list its errors")
    args = parser.parse_args()
    if not ABSTRACTS.is_dir():
        sys.exit("The labelled abstracts are read from ../shared/specimens/abstracts, which is absent.")
    if args.tuning:
        print_tuning_errors()
    print(section("tuning" if args.tuning else "held-out"))


if __name__ == "__main__":
    main()
