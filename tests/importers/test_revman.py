"""RevMan's files against RevMan's own results. What is not from the specimens is made up."""

import csv
from math import exp, log, sqrt
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.shared import SPECIMENS, needs_shared
from tests.support.workbooks import zipped
from whygrade.importers.revman.labels import compared, stated_direction
from whygrade.importers.revman.trials import trials_of
from whygrade.importers.source import read_source, source_in
from whygrade.scoring import BadInput, pool

REVMAN = SPECIMENS / "revman"
REVIEW = REVMAN / "antibiotics-for-sore-throat.rm5"


def studies_of(analysis):
    return {arrival.study.study_id: arrival.study for arrival in trials_of(analysis, [])}


def effects_of(analysis):
    pooled = pool(studies_of(analysis).values(), analysis.measure).pooled
    return {study.study_id: (study.estimate, study.ci_low, study.ci_high) for study in pooled.studies}


def rows_in(name):
    with (REVMAN / name).open(encoding="utf-8-sig", errors="replace") as stream:
        return list(csv.DictReader(stream))


@needs_shared
def test_each_effect_in_the_review_agrees_with_revmans_own():
    root = ElementTree.parse(REVIEW).getroot()
    names = {study.get("ID"): study.get("NAME") for study in root.iter("STUDY")}
    agreeing = 0
    for analysis, outcome in zip(read_source(REVIEW).analyses, root.iter("DICH_OUTCOME"), strict=True):
        parts = [analysis.subgroup(number) for number in analysis.subgroups] or [analysis]
        for part, element in zip(parts, outcome.findall("DICH_SUBGROUP") or [outcome], strict=True):
            theirs = {
                names[data.get("STUDY_ID")]: [
                    float(data.get(key)) for key in ("EFFECT_SIZE", "CI_START", "CI_END")
                ]
                for data in element.iter("DICH_DATA")
                if data.get("ESTIMABLE") == "YES"
            }
            assert effects_of(part) == {
                name: pytest.approx(values, rel=1e-6) for name, values in theirs.items()
            }
            agreeing += len(theirs)
    assert agreeing == len(root.findall(".//DICH_DATA[@ESTIMABLE='YES']")) > 150


@needs_shared
def test_the_review_gives_its_labels_judgements_and_references():
    analyses = {analysis.number: analysis for analysis in read_source(REVIEW).analyses}
    assert len(analyses) == 21
    assert {(compared(one), stated_direction(one)) for one in analyses.values()} == {
        (("Antibiotics", "Placebo"), "lower")
    }
    brink = studies_of(analyses["1.1"])["Brink 1951"]
    assert (brink.events_treat, brink.n_treat, brink.events_ctrl, brink.n_ctrl) == (119, 277, 129, 198)
    assert (brink.year, brink.journal, brink.risk_of_bias) == (1951, "American Journal of Medicine", "high")
    assert (brink.design, studies_of(analyses["4.1"])["Bennike 1951"].design) == (
        "rct",
        "non_randomised_trial",
    )


@needs_shared
def test_a_trial_split_over_subgroups_is_one_study_with_all_its_people():
    studies = studies_of(read_source(REVIEW).analyses[3]).values()
    outcome = ElementTree.parse(REVIEW).find(".//DICH_OUTCOME[@ID='CMP-001.04']")
    assert len(studies) == 15
    for column, total in {"n_treat": "TOTAL_1", "events_ctrl": "EVENTS_2"}.items():
        assert sum(getattr(study, column) for study in studies) == int(outcome.get(total))


@needs_shared
def test_each_effect_in_the_csv_export_agrees_with_revmans_own():
    analyses = read_source(REVMAN / "revman5_export_Fleiss1993.csv").analyses
    assert [(one.number, one.measure, compared(one)[0]) for one in analyses] == [
        ("1.1", "OR", "Aspirin"),
        ("1.2", "MD", "Mental Health Treatment"),
    ]
    theirs = {
        row["Name"]: pytest.approx(
            [float(row[key]) for key in ("Effect Estimate", "CI Start", "CI End")], abs=1e-6
        )
        for row in rows_in("revman5_export_Fleiss1993.csv")
        if row["Year of study"]
    }
    assert effects_of(analyses[0]) | effects_of(analyses[1]) == theirs
    # RevMan's fixed-effect inverse-variance pool is our common-effect estimate.
    common = pool(studies_of(analyses[1]).values(), "MD").pooled.common_effect
    assert (common.estimate, common.ci_low) == pytest.approx((-0.70938839, -1.25848502), abs=1e-6)


@needs_shared
@pytest.mark.parametrize("name", ["web_data-rows.csv", "web_overall-estimates-and-settings.csv"])
def test_revman_webs_effects_agree_and_its_unused_zeros_are_not_data(name):
    deaths, means = read_source(REVMAN / name).analyses
    assert (deaths.measure, means.measure, stated_direction(deaths)) == ("OR", "SMD", None)
    assert effects_of(deaths) == {
        row["Study"]: pytest.approx([float(row[key]) for key in ("Mean", "CI start", "CI end")], abs=1e-6)
        for row in rows_in("web_data-rows.csv")[:7]
    }
    amis, davis = studies_of(deaths)["AMIS"], studies_of(means)["Davis"]
    assert (amis.year, amis.events_treat, amis.mean_treat, amis.effect_point) == (1980, 246, None, None)
    assert (davis.events_treat, davis.mean_treat, davis.sd_ctrl, davis.n_ctrl) == (None, 5, 3.8, 13)


SETTINGS = (
    "Analysis group,Analysis number,Analysis name,Analysis group name,Data type,Log-scale data,"
    "Effect measure,Graph label (left),Graph label (right)\n"
    "1,1,Survival,Fictamine versus placebo,Contrast level,true,Hazard Ratio,"
    "Favours placebo,Favours fictamine\n"
)
DATA_ROWS = (
    "Analysis group,Analysis number,Study,GIV Mean,GIV SE,Mean,CI start,CI end\n1,1,A 2001,0.5,0.1,0,0,0\n"
)
RISKS = (
    "Study,Domain (judgement): Random sequence generation,Domain (judgement): Blinding\n"
    "A 2001,Low risk,High risk\n"
)
PACKAGE = {
    "X-analysis-data/X-overall-estimates-and-settings.csv": SETTINGS,
    "X-analysis-data/X-data-rows.csv": DATA_ROWS,
    "X-study-data/X-risk-of-bias.csv": RISKS,
}


@pytest.mark.parametrize("given", ["flat.zip", "nested.zip", "X-analysis-data/X-data-rows.csv"])
def test_a_data_package_is_read_zipped_or_not_with_its_risk_of_bias(tmp_path, given):
    (tmp_path / "flat.zip").write_bytes(zipped(PACKAGE))
    (tmp_path / "nested.zip").write_bytes(zipped({"X-files/X-data.zip": zipped(PACKAGE)}))
    for name, text in PACKAGE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (analysis,) = read_source(tmp_path / given).analyses
    study = studies_of(analysis)["A 2001"]
    assert (study.effect_type, study.effect_point, study.se) == ("HR", exp(0.5), 0.1)
    assert (study.year, study.design, study.risk_of_bias) == (2001, "rct", "high")
    assert (compared(analysis), stated_direction(analysis)) == (("Fictamine", "placebo"), "higher")


def test_data_rows_without_their_settings_are_refused(tmp_path):
    (tmp_path / "X-data-rows.csv").write_text(DATA_ROWS)
    with pytest.raises(BadInput, match="without X-overall-estimates-and-settings"):
        read_source(tmp_path / "X-data-rows.csv")


def made_up(
    kind, rows, attributes="", measure="", labels=("Favours fictamine", "Favours control"), methods=""
):
    data = "".join(f'<{kind}_SUBGROUP><{kind}_DATA STUDY_ID="A" {row}/></{kind}_SUBGROUP>' for row in rows)
    xml = f"""<COCHRANE_REVIEW><STUDIES_AND_REFERENCES><STUDIES><INCLUDED_STUDIES><STUDY ID="A" NAME="A"/>
    </INCLUDED_STUDIES></STUDIES></STUDIES_AND_REFERENCES><CHARACTERISTICS_OF_STUDIES><X>
    <INCLUDED_CHAR STUDY_ID="A"><CHAR_METHODS>{methods}</CHAR_METHODS></INCLUDED_CHAR></X>
    </CHARACTERISTICS_OF_STUDIES><ANALYSES_AND_DATA><COMPARISON NO="1"><{kind}_OUTCOME NO="1" {attributes}>
    <EFFECT_MEASURE>{measure}</EFFECT_MEASURE><GROUP_LABEL_1>Fictamine</GROUP_LABEL_1>
    <GRAPH_LABEL_1>{labels[0]}</GRAPH_LABEL_1><GRAPH_LABEL_2>{labels[1]}</GRAPH_LABEL_2>{data}
    </{kind}_OUTCOME></COMPARISON></ANALYSES_AND_DATA></COCHRANE_REVIEW>"""
    return source_in(xml.encode(), Path("r.rm5")).analyses[0]


COUNTS = 'EVENTS_1="{}" TOTAL_1="50" EVENTS_2="20" TOTAL_2="50"'


@pytest.mark.parametrize(
    ("labels", "attributes", "better"),
    [
        (("Favours fictamine", "Favours control"), "", "lower"),
        (("Favors placebo", "Favors treatment"), "", "higher"),
        (("Favours [experimental]", "Favours [control]"), "", None),
        (("Lower with fictamine", "Higher with fictamine"), "", None),
        (("Favours fictamine", "Favours experimental"), "", None),
        (("Favours fictamine", ""), "", None),
        (("Favours fictamine", "Favours control"), 'SWAP_EVENTS="YES"', None),
    ],
)
def test_better_comes_only_from_labels_that_state_it(labels, attributes, better):
    assert stated_direction(made_up("DICH", [], attributes, labels=labels)) == better


def test_a_control_arm_repeated_across_subgroups_counts_once():
    study = studies_of(made_up("DICH", [COUNTS.format(12), COUNTS.format(10)]))["A"]
    assert (study.events_treat, study.n_treat, study.events_ctrl, study.n_ctrl) == (22, 100, 20, 50)


def test_subgroups_that_the_review_does_not_pool_are_never_added_up():
    analysis = made_up("DICH", [COUNTS.format(12), COUNTS.format(10)], 'TOTALS="SUB"')
    with pytest.raises(BadInput, match=r"--analysis 1\.1\.1"):
        studies_of(analysis)
    assert studies_of(analysis.subgroup(2))["A"].events_treat == 10


def test_means_split_over_subgroups_are_combined_as_one_group():
    row = 'MEAN_1="{0}" SD_1="1" TOTAL_1="10" MEAN_2="{0}" SD_2="2" TOTAL_2="10"'
    study = studies_of(made_up("CONT", [row.format(0), row.format(2)], 'EFFECT_MEASURE="MD"'))["A"]
    assert (study.mean_treat, study.sd_treat, study.n_ctrl) == (1, pytest.approx(sqrt(38 / 19)), 20)


def test_a_crossover_trials_people_count_once():
    assert studies_of(made_up("DICH", [COUNTS.format(1)], methods="Cross-over trial"))["A"].n == 50


def test_reported_estimates_and_peto_statistics_are_read_in_natural_units():
    interval = f'CI_START="{0.8 * exp(-0.196)}" CI_END="{0.8 * exp(0.196)}"'
    for row in (f'EFFECT_SIZE="0.8" SE="0.1" {interval}', f'ESTIMATE="{log(0.8)}" SE="0.1"'):
        study = studies_of(made_up("IV", [row], measure="Hazard Ratio"))["A"]
        assert (study.effect_type, study.effect_point, study.se) == ("HR", pytest.approx(0.8), 0.1)
    study = studies_of(made_up("IPD", ['O_E="-2" VAR="8"'], measure="Peto Odds Ratio"))["A"]
    assert (study.effect_type, study.effect_point, study.variance) == ("OR", exp(-0.25), 0.125)


@pytest.mark.parametrize(
    ("kind", "row", "measure", "cause"),
    [
        (
            "IV",
            'EFFECT_SIZE="0.8" SE="0.1" CI_START="0.604" CI_END="0.996"',
            "Risk Ratio",
            "no study with usable",
        ),
        ("IV", 'ESTIMATE="0.1" SE="0.1"', "Rate Ratio", "none of RR"),
        (
            "CONT",
            'MEAN_1="1" SD_1="0" TOTAL_1="9" MEAN_2="2" SD_2="1" TOTAL_2="9"',
            "MD",
            "no study with usable",
        ),
        ("DICH", COUNTS.format(51), "RR", "51 events among 50"),
        ("DICH", COUNTS.format("many"), "RR", "not a number"),
    ],
    ids=["a ratio that was not analysed as one", "another measure", "no SD", "too many events", "no number"],
)
def test_what_cannot_be_used_is_refused_with_the_reason(kind, row, measure, cause):
    with pytest.raises(BadInput, match=cause):
        studies_of(made_up(kind, [row], measure=measure))


def test_a_revman_web_row_without_an_analysis_is_named(tmp_path):
    (tmp_path / "a-overall-estimates-and-settings.csv").write_text(
        SETTINGS + "1,1,Made up,G,Dichotomous,,Risk Ratio,,\n"
    )
    rows = tmp_path / "a-data-rows.csv"
    rows.write_text("Analysis group,Analysis number,Study,Experimental cases,Experimental N\n-,-,Units,,\n")
    with pytest.raises(BadInput, match="row 2, column Analysis number: The row names no analysis"):
        read_source(rows)
