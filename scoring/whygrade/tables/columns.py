"""The columns of a study table, and the headings that other tools give them."""

from dataclasses import fields

from whygrade.scoring.claim import Measure, Study
from whygrade.tables.cells import Cell

STUDY_COLUMNS = tuple(field.name for field in fields(Study) if field.name not in ("integrity", "pmid_check"))
FLAG_COLUMNS = ("preprint", "retracted", "conflicted", "cochrane")
WHOLE_COLUMNS = ("year", "n", "n_treat", "n_ctrl", "events_treat", "events_ctrl", "bi", "di")

# Where there is no study_id, the first of these that is present names the studies.
LABEL_COLUMNS = ("study_id", "study", "author", "trial", "name", "id")
# Columns whose heading names the measure.
NATURAL_ESTIMATES: dict[str, Measure] = {"RR": "RR", "OR": "OR", "HR": "HR", "SMD": "SMD", "MD": "MD"}
LOG_ESTIMATES: dict[str, Measure] = {"log_RR": "RR", "log_OR": "OR", "log_HR": "HR"}
# Other tools' spreads, which belong to `yi` where the row has one.
FOREIGN_SPREADS = {"sei": "se", "vi": "variance", "lower": "ci_low", "upper": "ci_high"}
# The other columns that each of a study's values may come from.
SOURCES = {
    "effect_point": (*NATURAL_ESTIMATES, "yi", *LOG_ESTIMATES),
    "se": ("sei",),
    "variance": ("vi",),
    "ci_low": ("lower", "interval"),
    "ci_high": ("upper", "interval"),
    "n_treat": ("bi",),
    "n_ctrl": ("di",),
}
DECIMAL_COLUMNS = (
    *("mean_treat", "sd_treat", "mean_ctrl", "sd_ctrl", "appraisal", "duration_weeks"),
    *("effect_point", *SOURCES["effect_point"], *FOREIGN_SPREADS, *FOREIGN_SPREADS.values()),
)
# What `export-table` adds after yi and vi. These and `notes` are known, and never read.
COMPUTED_COLUMNS = (
    "computed_measure",
    "computed_effect",
    "computed_ci_low",
    "computed_ci_high",
    "weight",
    "mass",
    "left_out",
)

# From here on headings are keys, as `heading_key` leaves them.
_ARMS = {
    "treat": "treat treatment treated trt intervention int experimental exp e t 1",
    "ctrl": "ctrl control controls con comparator placebo c 2",
}
_ARM_VALUES = {"n": "n total", "events": "events event cases", "mean": "mean", "sd": "sd"}
_OTHER_HEADINGS = {
    "study": "studlab slab studyname studylabel studyorsubgroup authoryear",
    "author": "authors firstauthor",
    "name": "label",
    "year": "publicationyear yearofpublication yearofstudy studyyear",
    "design": "studydesign studytype",
    "n": "ni samplesize participants totaln ntotal",
    "n_treat": "n1i",
    "n_ctrl": "n2i",
    "events_treat": "ai tpos",
    "events_ctrl": "cpos",
    "bi": "tneg",
    "di": "cneg",
    "mean_treat": "m1i m1",
    "mean_ctrl": "m2i m2",
    "sd_treat": "sd1i",
    "sd_ctrl": "sd2i",
    "effect_type": "measure effectmeasure sm",
    "effect_point": "effect effectsize estimate effectestimate pointestimate",
    "RR": "riskratio relativerisk",
    "OR": "oddsratio",
    "HR": "hazardratio",
    "SMD": "hedgesg standardisedmeandifference standardizedmeandifference",
    "MD": "meandifference",
    "log_RR": "lnrr logriskratio",
    "log_OR": "lnor logoddsratio",
    "log_HR": "lnhr loghazardratio",
    "yi": "te",
    "se": "standarderror stderr stderror selogrr selogor seloghr selnrr selnor selnhr",
    "variance": "var",
    "sei": "sete",
    "vi": "",
    "lower": "cilb cilower lowerci lci lcl lower95ci 95cilower lowerlimit cistart conflow",
    "upper": "ciub ciupper upperci uci ucl upper95ci 95ciupper upperlimit ciend confhigh",
    # metafor's control events where the table has `ai`; otherwise a whole interval.
    "ci": "",
    "interval": "95ci ci95 confidenceinterval 95confidenceinterval",
    "risk_of_bias": "rob overallriskofbias overallrob",
    "duration_weeks": "weeks followupweeks",
    "pmid": "pubmedid",
    "notes": "",
}


def _names() -> dict[str, str]:
    names = {
        key: f"{value}_{arm}"
        for arm, arm_words in _ARMS.items()
        for value, value_words in _ARM_VALUES.items()
        for arm_word in arm_words.split()
        for value_word in value_words.split()
        for key in (value_word + arm_word, arm_word + value_word)
    }
    for name in (*STUDY_COLUMNS, *LABEL_COLUMNS, *COMPUTED_COLUMNS, *_OTHER_HEADINGS):
        names[name.replace("_", "").lower()] = name
        names |= dict.fromkeys(_OTHER_HEADINGS.get(name, "").split(), name)
    return names


COLUMN_NAMES = _names()


def study_cells(study: Study) -> dict[str, Cell]:
    """The cells that are not empty, in the table's usual order."""
    cells = ((column, getattr(study, column)) for column in STUDY_COLUMNS)
    return {column: cell for column, cell in cells if cell is not None and cell is not False}
