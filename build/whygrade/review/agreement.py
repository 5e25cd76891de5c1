"""How well two raters agree on an ordered scale."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class Agreement(NamedTuple):
    exact: float
    within_one: float
    weighted_kappa: float | None
    we_more_lenient: float
    we_stricter: float


def agreement(pairs: Sequence[tuple[int, int]]) -> Agreement:
    """Each pair is our place on the scale and theirs, from 0 for the most favourable.

    Kappa is Cohen's with linear weights: one less the ratio of the distance seen to that expected by chance.
    """
    count = len(pairs)
    ours, theirs = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    seen = sum(abs(a - b) for a, b in pairs) * count
    by_chance = sum(abs(a - b) * ours[a] * theirs[b] for a in ours for b in theirs)
    return Agreement(
        exact=sum(a == b for a, b in pairs) / count,
        within_one=sum(abs(a - b) <= 1 for a, b in pairs) / count,
        weighted_kappa=1 - seen / by_chance if by_chance else None,
        we_more_lenient=sum(a < b for a, b in pairs) / count,
        we_stricter=sum(a > b for a, b in pairs) / count,
    )
