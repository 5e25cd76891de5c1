"""Two established corrections for publication bias, for effects where positive is benefit.

Each gives the corrected estimate and the one-sided p-value of a benefit.
"""

import numpy as np
from scipy import optimize, special, stats


def _intercept(y, variance, predictor):
    """Weighted least squares with a multiplicative scale, as in Stanley and Doucouliagos."""
    root = 1 / np.sqrt(variance)
    design = np.column_stack([root, predictor * root])
    inverse = np.linalg.pinv(design.T @ design)
    coefficients = inverse @ design.T @ (y * root)
    df = len(y) - 2
    scale = np.sum((y * root - design @ coefficients) ** 2) / df
    return coefficients[0], stats.t.sf(coefficients[0] / np.sqrt(scale * inverse[0, 0]), df)


def pet_peese(y, variance):
    """The effect of an infinitely large trial: by PET, or by PEESE where PET finds one (one-sided p < 0.05)."""
    estimate, p = _intercept(y, variance, np.sqrt(variance))
    return _intercept(y, variance, variance) if p < 0.05 else (estimate, p)


def selection_model(y, variance):
    """The three-parameter step model, with its step at one-sided p = 0.025, and a likelihood-ratio test."""
    cut = 1.959964 * np.sqrt(variance)
    unfavourable = np.sum(y < cut)

    def deviance(mu, tau, log_weight):
        spread = np.sqrt(variance + tau * tau)
        below = special.ndtr((cut - mu) / spread)
        published = 1 - below + np.exp(log_weight) * below
        fit = ((y - mu) / spread) ** 2 / 2 + np.log(spread) + np.log(published)
        return 2 * (np.sum(fit) - unfavourable * log_weight)

    # The weight is bounded, because with every trial on one side of the step its estimate runs away.
    bounds = [(0, 3), (np.log(0.01), np.log(100))]
    free = optimize.minimize(lambda x: deviance(*x), [y.mean(), 0.1, 0], bounds=[(-5, 5), *bounds])
    null = optimize.minimize(lambda x: deviance(0, *x), [0.2, -1], bounds=bounds)
    signed_root = np.sign(free.x[0]) * np.sqrt(max(0, null.fun - free.fun))
    return free.x[0], special.ndtr(-signed_root)
