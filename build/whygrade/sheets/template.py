"""An empty study table as a workbook, with a drop-down list or a hint on every column."""

from pathlib import Path

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from whygrade.catalog.saving import write_atomically
from whygrade.scoring.checks.studies import CHOICES
from whygrade.scoring.claim import MAX_STUDIES
from whygrade.sheets.workbook_writing import new_workbook, workbook_bytes
from whygrade.tables.columns import FLAG_COLUMNS, STUDY_COLUMNS, WHOLE_COLUMNS

# A spreadsheet would turn these into numbers or dates.
_TEXT_COLUMNS = ("study_id", "included_in", "trial_id", "doi", "pmid", "issn")
_HINTS = {
    "study_id": "The only required column: a name of its own for each study, such as first author and year.",
    "year": "The year of publication.",
    "design": "Empty takes the claim's design. Crossover and cluster trials are rct.",
    "species": "Empty means human.",
    "n": "People in the study. Empty means both arms' sum; in a crossover trial, count them once here.",
    "n_treat": "People in the treatment arm.",
    "n_ctrl": "People in the control arm.",
    "events_treat": "People in the treatment arm who had the outcome.",
    "events_ctrl": "People in the control arm who had the outcome.",
    "mean_treat": "The treatment arm's mean.",
    "sd_treat": "The treatment arm's standard deviation, not its standard error.",
    "mean_ctrl": "The control arm's mean.",
    "sd_ctrl": "The control arm's standard deviation, not its standard error.",
    "effect_type": "The measure that effect_point is in.",
    "effect_point": "A reported effect, treatment against control. A ratio as printed, not its logarithm.",
    "se": "The effect's standard error; for a ratio, that of its logarithm.",
    "variance": "The square of se. Give se, variance or the interval.",
    "ci_low": "The lower limit of the 95% confidence interval.",
    "ci_high": "The upper limit of the 95% confidence interval.",
    "direction": "What the study found. Leave it empty where the row has numbers: it overrides them.",
    "appraisal": "0 to 100, 100 the soundest. It wins over risk_of_bias.",
    "risk_of_bias": "The overall judgement.",
    "duration_weeks": "Treatment or follow-up, in weeks.",
    "preprint": "Not yet peer reviewed.",
    "retracted": "A retracted study is left out of everything, and lowers the score.",
    "conflicted": "Funded or run by a party with an interest in the result.",
    "cochrane": "A Cochrane review.",
    "included_in": "The study_id of the meta-analysis or review that holds this study, or none.",
    "trial_id": "The same text on rows that are arms of one trial, so that a shared control counts once.",
    "outcome_match": "How closely the study's outcome is the claim's. Empty means direct.",
    "population_match": "How closely the study's people are the claim's. Empty means direct.",
    "doi": "Such as 10.1000/abc123.",
    "pmid": "The PubMed identifier.",
    "url": "Where the study can be read.",
    "journal": "The journal's name.",
    "issn": "The journal's ISSN, such as 1234-5679.",
    "title": "The paper's title.",
    "notes": "Yours: never read or published.",
}


def write_template(path: Path) -> None:
    header = (*STUDY_COLUMNS, "notes")
    book = new_workbook(header)
    sheet = book.worksheets[0]
    for number, column in enumerate(header, 1):
        letter = get_column_letter(number)
        rule = _rule(column)
        rule.promptTitle, rule.prompt = column, _HINTS[column]
        rule.allow_blank = rule.showInputMessage = rule.showErrorMessage = True
        rule.add(f"{letter}2:{letter}{MAX_STUDIES + 1}")
        sheet.add_data_validation(rule)
        if column in _TEXT_COLUMNS:
            sheet.column_dimensions[letter].number_format = "@"
    write_atomically(path, workbook_bytes(book))


def _rule(column: str) -> DataValidation:
    if words := CHOICES.get(column, ("yes", "no") if column in FLAG_COLUMNS else ()):
        return DataValidation(type="list", formula1=f'"{",".join(words)}"')
    if column in WHOLE_COLUMNS:
        return DataValidation(type="whole", operator="greaterThanOrEqual", formula1="0")
    if column == "appraisal":
        return DataValidation(type="decimal", operator="between", formula1="0", formula2="100")
    return DataValidation()
