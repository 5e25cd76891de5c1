"""Our pooled results beside metafor's."""

from tests.support.report import table
from tests.support.trials import cochrane_analyses, indexed, real_claim, reference
from whygrade.scoring import pool


def row(name, cases):
    gaps = {key: [] for key in ("mu", "se", "tau2")}
    for expected, studies in cases:
        pooled = pool(studies, expected["measure"]).pooled
        for key, found in gaps.items():
            wanted = float(expected[key])
            found.append(abs(getattr(pooled, key) - wanted) / max(1, abs(wanted)))
    agreeing = sum(max(three) <= 1e-6 for three in zip(*gaps.values(), strict=True))
    return [name, len(cases), agreeing, *(f"{max(found):.1e}" for found in gaps.values())]


def section():
    rows = [
        row("Published tables", [(reference(slug), real_claim(slug).studies) for slug in indexed()]),
        row("Cochrane analyses, drawn at random", cochrane_analyses()),
        row("Cochrane analyses where metafor's own search fails", cochrane_analyses("hard_")),
    ]
    return f"""## Agreement with metafor

Each table is pooled and compared with metafor 4.8's REML fit; where metafor stops short or does not converge,
the reference is the global maximum from a grid search. A difference is absolute, or relative for a value above 1:
results are stored to 9 significant digits, so a τ² in the thousands (grams²) cannot agree to six decimal places.

{table(["Data", "Analyses", "Within 1e-6", "Largest gap in μ", "in SE", "in τ²"], rows)}
"""
