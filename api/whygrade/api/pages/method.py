"""The method page. Every number on it comes from the policy in force."""

from itertools import groupby
from operator import attrgetter

from whygrade.api.pages.rendering import render
from whygrade.api.pages.site import Site
from whygrade.scoring.policy.constants import constants


def method_page(site: Site) -> str:
    policy = site.snapshot.policy()
    by_section = attrgetter("section")
    sections = groupby(sorted(constants(policy), key=by_section), key=by_section)
    return render(
        site,
        "method.html",
        title="How claims are graded",
        description="The studies are judged in three independent ways, and one verdict weighs all three.",
        path="/method",
        policy=policy,
        constants={section: list(entries) for section, entries in sections},
        audit=site.snapshot.site.audit,
    )
