"""Gate Φ: is there a physical route from the intervention to the outcome?"""

from whygrade.scoring.assessment import Gate
from whygrade.scoring.claim import Claim
from whygrade.scoring.gates import outcome
from whygrade.scoring.gates.terms import first_listed, plain
from whygrade.scoring.policy import Rules, domain_key


def check_plausibility(claim: Claim, is_huge: bool, rules: Rules) -> Gate:
    names = (claim.intervention, claim.mechanism, claim.form, *claim.synonyms)
    if entry := first_listed(names, rules["implausible"], rules["words_between"]):
        return outcome("fail", "no_physical_route", why=entry["reason"])
    category, domain = plain(claim.category or ""), domain_key(claim.domain)
    for mismatch in rules["mismatches"]:
        if category in map(plain, mismatch["categories"]) and domain in mismatch["domains"]:
            return outcome("fail", "category_mismatch", why=mismatch["reason"])
    if not any(names):
        return outcome("not_checked", "no_intervention")
    # A huge effect only warns: some vaccines are that good.
    return outcome("pass", "plausible_but_huge" if is_huge else "plausible")
