"""The meta-analysis alone: every unretracted row that has an effect, whatever its design."""

from collections.abc import Iterable
from dataclasses import dataclass

from whygrade.scoring.assessment import Pooled
from whygrade.scoring.checks import claim_warnings, require_sound
from whygrade.scoring.claim import SYNTHESES, Better, Claim, Measure, Study
from whygrade.scoring.effects.base import Entry, exclusion, read_base
from whygrade.scoring.effects.benefit import benefit_of
from whygrade.scoring.effects.sizes import default_measure, own_units
from whygrade.scoring.policy import DEFAULT_POLICY, Policy
from whygrade.scoring.pooling.reml import random_effects
from whygrade.scoring.pooling.summary import columns, summarise
from whygrade.scoring.problems import Problem
from whygrade.scoring.trace import Trace
from whygrade.scoring.words import describe, text


@dataclass(frozen=True, slots=True)
class PoolResult:
    """`probability` and `threshold` are None unless `better` was given."""

    pooled: Pooled
    probability: float | None
    threshold: float | None
    warnings: tuple[Problem, ...]


def pool(
    studies: Iterable[Study],
    measure: Measure | None = None,
    *,
    better: Better | None = None,
    threshold: float | None = None,
    domain: str | None = None,
    baseline_risk: float | None = None,
    policy: Policy = DEFAULT_POLICY,
) -> PoolResult:
    """Pool a table's rows, in their own order. Raises BadInput for impossible input."""
    rows = tuple(studies)
    claim = Claim(
        "", "", rows, better, measure, domain=domain, threshold=threshold, baseline_risk=baseline_risk
    )
    require_sound(claim, policy, graded=False)
    measure = measure or default_measure(rows)
    trace = Trace()
    base = read_base([row for row in rows if not row.retracted], None, measure, policy["effects"], trace)
    usable = [entry for entry in base if not isinstance(entry.effect, str)]
    excluded = [exclusion(row, "retracted") for row in rows if row.retracted]
    excluded += [exclusion(entry.study, entry.effect) for entry in base if isinstance(entry.effect, str)]
    fitted = random_effects(*columns(usable)) if usable else None
    benefit = benefit_of(claim, measure, policy["effects"])
    return PoolResult(
        summarise(usable, fitted, excluded, measure, baseline_risk, policy["effect"]),
        benefit.probability(fitted.mu, fitted.se) if benefit and fitted else None,
        own_units(benefit.sign * benefit.delta, measure) if benefit else None,
        (
            *_mix_warnings(usable),
            *(Problem(describe(step)) for step in trace.steps),
            *claim_warnings(claim, policy),
        ),
    )


def _mix_warnings(entries: list[Entry]) -> list[Problem]:
    designs = {entry.design for entry in entries} - {"unclassified"}
    kinds = {"synthesis" if design in SYNTHESES else design == "rct" for design in designs}
    mixes: dict[str, list[str]] = {
        "designs": sorted(designs) if len(kinds) > 1 else [],
        "species": sorted({entry.species for entry in entries}),
    }
    return [
        Problem(text("warning.mixed_pool", what=what, kinds=", ".join(found)), text("remedy.mixed_pool"))
        for what, found in mixes.items()
        if len(found) > 1
    ]
