"""Real Cochrane analyses, graded on their earlier trials and judged by their later ones."""

from dataclasses import replace

from tests.support.report import percent, table
from tests.support.trials import cochrane_analyses
from tests.validation.direction import labelled_claims
from whygrade.scoring import assess, pool
from whygrade.scoring.explore import as_confirmed


def pooled(claim):
    return pool(claim.studies, claim.measure, better=claim.better)


def is_actionable(claim):
    return as_confirmed(assess(claim)).actionable


def is_significant(claim):
    result, none = pooled(claim).pooled, int(claim.measure == "RR")
    return result.k >= 2 and (result.ci_high < none if claim.better == "lower" else result.ci_low > none)


def splits(claim):
    """(earlier, later) after each year that leaves at least two usable trials on both sides."""
    for year in sorted({study.year for study in claim.studies if study.year}):
        earlier = replace(claim, studies=tuple(s for s in claim.studies if s.year and s.year <= year))
        later = replace(claim, studies=tuple(s for s in claim.studies if s.year and s.year > year))
        if min(pooled(earlier).pooled.k, pooled(later).pooled.k) >= 2:
            yield earlier, later


def row(name, rule, claims):
    outcomes = []
    for claim in claims:
        if later := next((later for earlier, later in splits(claim) if rule(earlier)), None):
            result = pooled(later)
            points_to_benefit = result.pooled.mu * (1 if claim.better == "higher" else -1) > 0
            outcomes.append((rule(claim), is_significant(claim), points_to_benefit, result.probability > 0.5))
    shares = [f"{sum(held)} ({percent(sum(held), len(held), 0)})" for held in zip(*outcomes, strict=True)]
    return [name, len(outcomes), *shares]


def section():
    labelled = labelled_claims()
    claims = [claim for claim in labelled if next(splits(claim), None)]
    header = ["Rule", "Analyses called", "Same rule holds on all trials", "All trials: p < 0.05"]
    header += ["Later trials alone: toward benefit", "Later trials alone: beyond δ"]
    rows = [
        row("whygrade: actionable", is_actionable, claims),
        row("Pooled p < 0.05", is_significant, claims),
    ]
    return f"""## Back-test on Cochrane analyses

The {len(cochrane_analyses())} analyses record neither design nor good direction. Every study is assumed to be a randomised trial,
and the direction is model-labelled from the outcome's name (the word lists in `tests/validation/direction.py`), which
leaves {len(labelled)} once ambiguous names are skipped. {len(claims)} of those have a year with at least two usable trials before it
and two after. Each rule is applied year by year, and its first call is judged by what came later.

{table(header, rows)}

These counts are too small to rank the two rules, and later trials are not the truth: they can share the earlier ones' bias.
"""
