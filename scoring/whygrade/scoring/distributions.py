"""The normal, logistic and Student's t distributions, and weighted means."""

from collections.abc import Sequence
from functools import lru_cache
from math import erfc, exp, fsum, lgamma, log, log1p, pi, sqrt
from operator import mul

Z_95 = 1.959964


def normal_cdf(z: float) -> float:
    return 0.5 * erfc(-z / sqrt(2))


def logistic(x: float) -> float:
    return 1 / (1 + exp(-x)) if x >= 0 else exp(x) / (1 + exp(x))


def weighted_mean(pairs: Sequence[tuple[float, float]]) -> float:
    """Of (value, weight) pairs."""
    values, weights = zip(*pairs, strict=True)
    return fsum(map(mul, values, weights)) / fsum(weights)


def median(values: Sequence[float]) -> float:
    # The statistics module would double the start-up time.
    ordered = sorted(values)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2


def t_two_sided_p(t: float, df: int) -> float:
    """P(|T| > |t|), which is the regularised incomplete beta function at df / (df + t²)."""
    x, rest = df / (df + t * t), t * t / (df + t * t)
    if rest == 0:
        return 1.0
    a, b = df / 2, 0.5
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest))
    if x < (a + 1) / (a + b + 2):
        return front * _beta_series(a, b, x) / a
    return 1 - front * _beta_series(b, a, rest) / b


def _beta_series(a: float, b: float, x: float) -> float:
    """The hypergeometric series 2F1(a + b, 1; a + 1; x). Its terms are positive and fall."""
    total, term, index = 0.0, 1.0, 0
    while total + term != total:
        total += term
        term *= x * (a + b + index) / (a + 1 + index)
        index += 1
    return total


@lru_cache(maxsize=1024)
def t_95(df: int) -> float:
    """The t with 2.5% beyond it. Newton's method climbs to it from the normal value without overshooting."""
    log_scale = lgamma((df + 1) / 2) - lgamma(df / 2) - log(df * pi) / 2
    t = Z_95
    while True:
        density = exp(log_scale - (df + 1) / 2 * log1p(t * t / df))
        step = (t_two_sided_p(t, df) - 0.05) / (2 * density)
        t += step
        if step < 1e-9:
            return t
