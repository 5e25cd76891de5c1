"""Made-up literatures whose truth is known."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import exp, log

import numpy as np

from tests.support.fictional import claim
from tests.support.report import percent, table
from tests.validation.corrections import pet_peese, selection_model
from whygrade.scoring import Study, assess, pool
from whygrade.scoring.explore import as_confirmed

RUNS = 1000
USEFUL = 0.7
UNPUBLISHED = 0.7
# Which trials risk going unpublished, judged from the trial's own pooled row.
BIASES = {
    "none": lambda result: False,
    "not significant": lambda result: (result.ci_high or 1) >= 1,
    "wrong way": lambda result: (result.estimate or 1) >= 1,
}
SETTINGS = list(product(BIASES, (0, 0.2), (5, 10, 20)))


def trial(rng, name, risk, ratio, tau):
    arm = round(min(5000, max(10, rng.lognormvariate(log(75), 1))))
    treated_risk = min(0.95, risk * ratio * exp(rng.gauss(0, tau)))
    counts = np.random.RandomState(rng.getrandbits(32)).binomial(arm, [treated_risk, risk])
    return Study(
        name,
        design="rct",
        n_treat=arm,
        n_ctrl=arm,
        events_treat=int(counts[0]),
        events_ctrl=int(counts[1]),
        duration_weeks=rng.choice((4, 12, 26, 52)),
        risk_of_bias=rng.choice(("low", "low", "some", "unclear", "high")),
    )


def literature(rng, ratio, bias, tau, size):
    risk, published = rng.uniform(0.1, 0.4), []
    while len(published) < size:
        study = trial(rng, f"Made-up {len(published)}", risk, ratio, tau)
        if rng.random() >= UNPUBLISHED or not BIASES[bias](pool([study]).pooled):
            published.append(study)
    return claim(published)


def tally(ratio, setting):
    rng, counts = random.Random(f"{ratio} {setting}"), Counter()
    for _ in range(RUNS):
        graded = as_confirmed(assess(literature(rng, ratio, *setting)))
        pooled = graded.effect.pooled
        counts["p"] += pooled.ci_high < 1
        counts["missed"] += not graded.actionable
        counts["safety"] += graded.status == "safety_review"
        if graded.actionable:
            benefit = np.array([-study.y for study in pooled.studies])
            variance = np.array([study.variance for study in pooled.studies])
            counts["ours"] += 1
            counts["warned"] += graded.status == "published_with_warning"
            for name, correct in (("selection", selection_model), ("pet", pet_peese)):
                estimate, p = correct(benefit, variance)
                counts[name + " p"] += p < 0.025
                counts[name + " estimate"] += estimate > -log(0.9)
    return counts


def section():
    with ProcessPoolExecutor() as workers:
        useless, useful = (
            list(workers.map(tally, [ratio] * len(SETTINGS), SETTINGS)) for ratio in (1, USEFUL)
        )
    rules = ("ours", "p", "selection estimate", "selection p", "pet estimate", "pet p")
    header = ["Bias", "τ", "Trials", "whygrade", "Pooled p < 0.05"]
    header += ["+ selection model > δ", "+ its p < 0.05", "+ PET-PEESE > δ", "+ its p < 0.05"]
    wrong = [
        [*name, *(percent(c[rule], RUNS) for rule in rules)]
        for name, c in zip(SETTINGS, useless, strict=True)
    ]
    missed = [
        [*name, *(percent(RUNS - c[rule], RUNS) for rule in rules)]
        for name, c in zip(SETTINGS, useful, strict=True)
    ]

    def rates(counts, key, biased):
        chosen = [
            c[key] for c, setting in zip(counts, SETTINGS, strict=True) if (setting[0] != "none") == biased
        ]
        return f"{percent(min(chosen), RUNS)} to {percent(max(chosen), RUNS)}"

    warned = percent(sum(c["warned"] for c in useless), sum(c["ours"] for c in useless), 0)
    return f"""## Simulated literatures

Each row is {RUNS:,} seeded, made-up literatures of randomised trials: a control risk from 10% to 40%, arms of a median
75 people (log-normal, 10 to 5,000), mixed risks of bias and lengths. τ is the spread of the true log risk ratio between
trials. Under a bias, {UNPUBLISHED:.0%} of unfavourable trials never appear: those without a significant benefit, or those whose
result points the wrong way. "Trials" are those that do appear.
A letter near a boundary counts as confirmed, which is the worst case. A rate near 10% is uncertain by about 2 points.

The last four columns are not in the product. Each shows whygrade with one more condition: that a three-parameter
selection model, or PET-PEESE, still finds an effect beyond δ, or still finds a significant one. The selection model's
step is at significance, so it fits the first bias and not the second.

**A useless treatment (risk ratio 1) is called actionable** in {rates(useless, "ours", False)} of honest literatures, and in
{rates(useless, "ours", True)} of biased ones. {warned} of those wrong grades carry a warning.

{table(header, wrong)}

**A useful treatment (risk ratio {USEFUL}) is missed** in {rates(useful, "missed", False)} of honest literatures.

{table(header, missed)}

**A harmless treatment draws a safety warning** in {rates(useless, "safety", False)} of honest literatures about a useless
treatment ({rates(useless, "safety", True)} of biased ones), and in {rates(useful, "safety", False)} of those about a useful one.
"""
