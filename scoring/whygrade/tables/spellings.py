"""The usual ways to write each keyword of a study table."""

from whygrade.scoring.checks.studies import CHOICES
from whygrade.tables.headings import heading_key

# A design is known by what is left once these are gone: "double-blind randomized controlled trial".
_DESIGN_FILLER = (
    *("doubleblind", "singleblind", "openlabel", "placebo", "controlled", "clinical", "trial", "study"),
    *("parallel", "group", "multicentre", "multicenter", "prospective", "retrospective"),
)
_MATCH = {"direct": "yes full exact", "partial": "partly indirect", "none": "no"}
# Keys, as `heading_key` leaves them.
_OTHER_SPELLINGS = {
    "design": {
        "meta_analysis": "ma systematicreviewandmetaanalysis systematicreviewwithmetaanalysis srma",
        "systematic_review": "sr",
        "rct": "randomised randomisedcontrol crossover randomisedcrossover crossoverrandomised crossoverrct "
        "cluster clusterrandomised clusterrct",
        "non_randomised_trial": "nonrandomised nonrct nrct cct quasirandomised quasirct quasiexperimental",
        "case_control": "nestedcasecontrol",
        "in_vitro": "cellculture",
        "unclassified": "unknown",
    },
    "species": {
        "human": "humans people homosapiens",
        "animal": "animals mouse mice rat rats rabbit rabbits dog dogs pig pigs",
        "in_vitro": "cell cells cellculture cellline",
    },
    "effect_type": {
        "RR": "riskratio relativerisk",
        "OR": "oddsratio",
        "HR": "hazardratio",
        "SMD": "standardisedmeandifference stdmeandifference hedgesg",
        "MD": "meandifference weightedmeandifference wmd",
    },
    # Not "positive" or "negative": they may mean the sign of the effect.
    "direction": {
        "supports": "support supporting supportive benefit beneficial",
        "no_effect": "nodifference nobenefit",
        "harm": "harms harmful",
    },
    "risk_of_bias": {
        "low": "lowrisk lowriskofbias",
        "some": "someconcerns someconcern moderate moderaterisk medium",
        "unclear": "unclearrisk unclearriskofbias noinformation",
        "high": "highrisk highriskofbias serious seriousrisk critical criticalrisk",
    },
    "outcome_match": _MATCH,
    "population_match": _MATCH,
}
_WORDS = {
    column: {
        key: word
        for word in words
        for key in (word.replace("_", "").lower(), *_OTHER_SPELLINGS[column].get(word, "").split())
    }
    for column, words in CHOICES.items()
}


def spelled(column: str, text: str) -> str | None:
    """The model's word for `text` in this column, or None."""
    key = heading_key(text).replace("ized", "ised")
    if column == "design" and key not in _WORDS[column]:
        for filler in _DESIGN_FILLER:
            key = key.replace(filler, "")
    return _WORDS[column].get(key)


def is_crossover(design: str) -> bool:
    return "crossover" in heading_key(design)
