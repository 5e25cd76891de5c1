"""The pooled effect on one line, for outcomes that are measured and not counted."""

from whygrade.scoring.assessment import Assessment
from whygrade.scoring.claim import Claim
from whygrade.widget.charts.doubt import unless_doubted
from whygrade.widget.charts.markup import dot, figure, label, legend, line, plot
from whygrade.widget.charts.numbers import MEASURE_NAMES, capitalised, interval, number
from whygrade.widget.charts.scale import Z_95, effect_scale

_HEIGHT = 76


def size_plot(claim: Claim, assessment: Assessment) -> str:
    pooled = assessment.effect.pooled
    if pooled.mu is None or pooled.se is None:
        return ""
    low, high = pooled.mu - Z_95 * pooled.se, pooled.mu + Z_95 * pooled.se
    # Room on the far side of both lines, so that each reads as a line between two regions.
    edge = effect_scale(claim, assessment, []).threshold or 0.0
    scale = effect_scale(claim, assessment, [low, high, -pooled.mu / 4, 1.4 * edge])
    marks = [
        scale.backdrop(_HEIGHT),
        line("span", scale.at(low), 48, scale.at(high), 48),
        dot("estimate", scale.at(pooled.mu), 48, 8),
        label("estimate-label", scale.at(pooled.mu), 30, number(pooled.estimate)),
    ]
    against = f" against {claim.comparator}" if claim.comparator else ""
    subject = f"{capitalised(claim.outcome)}, {claim.intervention}{against}"
    reach = interval(pooled.ci_low, pooled.ci_high)
    drawn = figure(
        "size",
        f"{subject}: the best estimate of the {MEASURE_NAMES[scale.measure]} is {number(pooled.estimate)}, "
        f"with a likely range of {reach}.",
        plot(_HEIGHT, marks) + scale.axis(),
        f"A line from {reach}, with a dot at {number(pooled.estimate)}.",
        legend(scale.keys()),
    )
    return unless_doubted(assessment, drawn)
