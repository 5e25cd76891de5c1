"""What a snapshot keeps beside a record, so that a server need not parse it."""

import re
import unicodedata
from typing import Any

import msgspec

from whygrade.publish.showing import Showing
from whygrade.scoring import Assessment, Claim
from whygrade.scoring.words import LANGUAGES
from whygrade.snapshot import Listing, Words

_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_KEY = 60


def intervention_key(name: str) -> str:
    """For a URL: "St John's Wort" and "st johns wort" are one intervention."""
    bare = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return "-".join(_WORD.findall(unicodedata.normalize("NFC", bare)))[:_LONGEST_KEY].rstrip("-") or "other"


def papers_of(claim: Claim) -> list[str]:
    dois = {f"doi:{cited.doi}" for group in (claim.studies, claim.sources) for cited in group if cited.doi}
    pmids = {
        f"pmid:{cited.pmid}" for group in (claim.studies, claim.sources) for cited in group if cited.pmid
    }
    return sorted(dois | pmids)


def figures_of(assessment: Assessment) -> dict[str, Any]:
    pooled, hype = assessment.effect.pooled, assessment.hype
    return {
        "letter": assessment.evidence.letter,
        "score": assessment.evidence.score,
        "tier": assessment.effect.tier,
        "consensus": assessment.consensus.tier,
        "hype": hype and hype.score,
        "hype_gap": hype and hype.gap,
        "hype_flag": hype and hype.flag,
        "studies": len(assessment.evidence.studies),
        "participants": pooled.participants,
        "measure": pooled.measure,
        "estimate": pooled.estimate,
        "ci_low": pooled.ci_low,
        "ci_high": pooled.ci_high,
        "probability": assessment.effect.probability,
    }


def _translations(showing: Showing) -> str:
    presented = {lang: showing.words(lang) for lang in LANGUAGES if lang != "en"}
    words = {lang: Words(p.label, p.headline, p.sentence, p.advice) for lang, p in presented.items()}
    return msgspec.json.encode(words).decode()


def listing_of(
    showing: Showing, slug: str, version: int, valid_from: str, changed: str | None, preview_note: str | None
) -> Listing:
    claim, words = showing.claim, showing.english
    return Listing(
        slug=slug,
        version=version,
        status=words.status,
        actionable=words.actionable,
        intervention=claim.intervention,
        intervention_key=intervention_key(claim.intervention),
        outcome=claim.outcome,
        comparator=claim.comparator,
        population=claim.population,
        statement=claim.statement,
        category=claim.category,
        tone=words.tone,
        symbol=words.symbol,
        label=words.label,
        headline=words.headline,
        summary=words.sentence,
        advice=words.advice,
        valid_from=valid_from,
        changed=changed,
        reviewed=showing.reviewed,
        outdated_after=showing.outdated_after,
        translations=_translations(showing),
        audit_hash=showing.audit_hash,
        preview_note=preview_note,
        **(figures_of(showing.assessment) if showing.assessment else {}),
    )
