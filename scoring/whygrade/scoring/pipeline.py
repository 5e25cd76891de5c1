"""One claim through every method, in the order of the method page."""

from dataclasses import replace

from whygrade.scoring.assessment import Assessment, Gates
from whygrade.scoring.checks import require_sound
from whygrade.scoring.claim import Claim
from whygrade.scoring.consensus.tier import grade_consensus
from whygrade.scoring.effects.benefit import benefit_of
from whygrade.scoring.evidence.mass import weigh
from whygrade.scoring.evidence.score import grade_evidence
from whygrade.scoring.gates.plausibility import check_plausibility
from whygrade.scoring.gates.safety import check_safety
from whygrade.scoring.gates.wording import check_wording
from whygrade.scoring.hype.market import grade_markets
from whygrade.scoring.hype.score import grade_hype
from whygrade.scoring.policy import DEFAULT_POLICY, Policy
from whygrade.scoring.pooling.summary import summarise
from whygrade.scoring.screening import screen
from whygrade.scoring.tier.ladder import grade_effect, is_huge
from whygrade.scoring.tier.selection import select
from whygrade.scoring.trace import Trace
from whygrade.scoring.verdict import Grades, actionable, reach_verdict
from whygrade.scoring.words.sentence import sentence


def assess(claim: Claim, policy: Policy = DEFAULT_POLICY) -> Assessment:
    """Grade a claim: a pure function of the claim and the policy. Raises BadInput for impossible input."""
    require_sound(claim, policy)
    assessment = assess_unchecked(claim, policy)
    return replace(assessment, summary=sentence(claim, assessment, "en"))


def assess_unchecked(claim: Claim, policy: Policy) -> Assessment:
    """For the many variations of a claim that is known to be sound. It leaves `summary` empty."""
    trace = Trace()
    base = screen(claim, policy, trace)
    benefit = benefit_of(claim, base.measure, policy["effects"])
    selection = select(base.entries, policy["effect"], trace)
    primaries_show_harm, pool_shows_harm = (
        bool(benefit and fit and benefit.ci_shows_harm(fit.mu, fit.se))
        for fit in (selection.primaries_fit, selection.fit)
    )

    weighed = weigh(base.entries, benefit, primaries_show_harm, policy, trace)
    evidence = grade_evidence(weighed, base.retracted, base.excluded, policy["evidence"], trace)

    excluded = base.excluded + selection.excluded
    pooled = summarise(
        selection.entries, selection.fit, excluded, base.measure, claim.baseline_risk, policy["effect"]
    )
    gates = Gates(
        plausibility=check_plausibility(
            claim, is_huge(pooled, policy["effect"]["huge"]), policy["gates"]["plausibility"]
        ),
        relevance=base.relevance,
        journal_trust=base.journal_trust,
        safety=check_safety(claim, evidence.letter, pool_shows_harm, policy["gates"]["safety"]),
        wording=check_wording(claim.statement, policy),
    )
    grades = Grades(
        evidence,
        grade_effect(selection, pooled, benefit, gates, policy["effect"], trace),
        grade_consensus(claim, weighed, policy["consensus"], trace),
        grade_hype(claim.attention, evidence, policy["hype"], trace),
        grade_markets(claim, policy, trace),
    )
    verdict = reach_verdict(claim, grades, benefit, policy, trace)
    return Assessment(
        actionable=actionable(evidence.letter, verdict.status),
        summary="",
        trace=tuple(trace.steps),
        **verdict._asdict(),
        **grades._asdict(),
    )
