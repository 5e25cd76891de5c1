"""How many real letters move when one of our own constants does."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache

from tests.support.report import table
from tests.support.trials import indexed, real_claim
from tests.validation.direction import labelled_claims
from whygrade.scoring import DEFAULT_POLICY, BadInput, assess
from whygrade.scoring.explore import as_confirmed
from whygrade.scoring.policy.constants import constants


@cache
def claims():
    return [
        real_claim(slug) for slug, (_, row) in indexed().items() if row["measure"] != "MD"
    ] + labelled_claims()


@cache
def grades(policy):
    return [(g.evidence.letter, g.actionable) for g in (as_confirmed(assess(c, policy)) for c in claims())]


def moved(constant, factor):
    """(letters, actionable flags) that move; None where the value would put a scale out of order."""
    # A ratio's size is its distance from 1 on the log scale.
    value = constant.value**factor if constant.path == "effects.ratio_threshold" else constant.value * factor
    value = min(
        constant.high,
        max(constant.low, round(value) if isinstance(constant.value, int) and constant.value > 1 else value),
    )
    for key in reversed(constant.path.split(".")):
        value = {key: value}
    try:
        policy = DEFAULT_POLICY.override(value, name="moved", version="1")
    except BadInput:
        return None
    pairs = list(zip(grades(DEFAULT_POLICY), grades.__wrapped__(policy), strict=True))
    return tuple(sum(before[part] != after[part] for before, after in pairs) for part in (0, 1))


def section():
    ours = [c for c in constants() if c.ours and isinstance(c.value, int | float) and c.section != "upkeep"]
    with ProcessPoolExecutor() as workers:
        down, up = (list(workers.map(moved, ours, [factor] * len(ours))) for factor in (0.8, 1.2))
    results = sorted(zip(ours, down, up, strict=True), key=lambda r: -sum(sum(side or ()) for side in r[1:]))
    rows = [
        [
            f"`{constant.path}`",
            constant.value,
            *("{} / {}".format(*side) if side else "out of order" for side in sides),
        ]
        for constant, *sides in results
        if any(side != (0, 0) for side in sides)
    ]
    return f"""## How much our own constants matter

Each numeric † constant of the scoring is moved by 20% either way, alone, and {len(claims())} real claims are graded again: the
published tables that need no chosen threshold, and the labelled Cochrane analyses above. Counts stay whole numbers, values
stay within their limits, and the ratio threshold moves on the log scale. Each cell is letters moved / `actionable` flags moved.

{table(["Constant", "Value", "−20%", "+20%"], rows)}

The other {len(ours) - len(rows)} move nothing here. That says little for many of them: these data hold no reviews, animal studies, journals,
sources or attention, so the constants for those are never used.
"""
