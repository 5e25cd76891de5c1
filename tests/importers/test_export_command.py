"""`whygrade export-table`. The studies are made up."""

import csv
import io
import shutil
import subprocess

import pytest
from openpyxl import load_workbook

from whygrade.catalog import open_claim
from whygrade.sheets import read_table

STUDIES = """\
study_id,design,n_treat,n_ctrl,events_treat,events_ctrl,effect_point,\
ci_low,ci_high,yi,vi,trial_id,retracted,title
"=SUM(1,2)",,100,100,10,20,,,,,,,,-minus
Müller,Crossover trial,40,40,,,0.8,0.65,0.98,,,,,
Logged,,,,,,,,,-0.31,0.02,,,
Low dose,,50,50,12,20,,,,,,T,,
High dose,,50,50,10,20,,,,,,T,,
Withdrawn dose,,50,50,1,20,,,,,,T,yes,
No events,,20,20,0,0,,,,,,,,
Cohort,cohort,900,900,50,90,,,,,,,,
Retracted,,100,100,1,50,,,,,,,yes,
"""


@pytest.fixture
def claim(tmp_path):
    folder = tmp_path / "fictamine"
    folder.mkdir()
    (folder / "claim.toml").write_text(
        'intervention = "fictamine"\noutcome = "falls"\nbetter = "lower"\nmeasure = "RR"\ndesign = "rct"\n'
    )
    (folder / "studies.csv").write_text(STUDIES, encoding="utf-8")
    return folder


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
def test_an_export_reads_back_as_the_same_studies_without_a_warning(command, claim, tmp_path, name):
    command("export-table", claim, "-o", tmp_path / name)
    table = read_table(tmp_path / name)
    assert (table.studies, table.warnings) == (open_claim(claim)[1].claim.studies, ())


def test_effects_weights_and_masses_are_the_grades_own(command, claim, tmp_path):
    graded = command("grade", claim, "--json")
    command("export-table", claim, "-o", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert command("export-table", claim).startswith(text)
    rows = list(csv.DictReader(io.StringIO(text)))
    pooled, counted = graded["effect"]["pooled"]["studies"], graded["evidence"]["studies"]
    for column, key, studies in [
        *((column, key, pooled) for column, key in {"yi": "y", "vi": "variance", "weight": "weight"}.items()),
        ("mass", "mass", counted),
    ]:
        exported = sorted(float(row[column]) for row in rows if row[column])
        assert exported == pytest.approx(sorted(study[key] for study in studies))
    left_out = [row["study_id"] for row in rows if row["left_out"]]
    assert left_out == [row["study_id"] for row in rows if not row["yi"]]
    assert left_out == ["High dose", "Withdrawn dose", "No events", "Cohort", "Retracted"]
    assert float(rows[3]["computed_effect"]) == 0.55


def test_no_cell_of_an_export_is_a_formula(command, claim, tmp_path):
    assert '\n"\'=SUM(1,2)",' in command("export-table", claim)
    command("export-table", claim, "-o", tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx").active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n", "b"}


@pytest.mark.parametrize(
    ("name", "cause"), [("studies.csv", "own table"), ("studies.xlsx", "own table"), ("a.pdf", ".xlsx")]
)
def test_an_export_never_replaces_the_editors_table(command, claim, name, cause):
    assert cause in command("export-table", claim, "-o", claim / name, status=2)
    assert (claim / "studies.csv").read_text(encoding="utf-8") == STUDIES


def test_metafor_repeats_the_pool_from_an_export(command, claim, tmp_path):
    rscript = shutil.which("Rscript")
    if rscript is None:
        pytest.skip("install R and metafor, and put Rscript on PATH")
    command("export-table", claim, "-o", tmp_path / "out.csv")
    script = (
        'if (!requireNamespace("metafor", quietly=TRUE)) quit(status=3);'
        'fit <- metafor::rma(yi, vi, data=read.csv("out.csv"), control=list(threshold=1e-12));'
        'cat(sprintf("%.10f", c(fit$k, fit$b, fit$se, fit$tau2)))'
    )
    result = subprocess.run(
        [rscript, "-e", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    if result.returncode == 3:
        pytest.skip("install the R package metafor")
    pooled = command("grade", claim, "--json")["effect"]["pooled"]
    ours = [pooled[key] for key in ("k", "mu", "se", "tau2")]
    assert list(map(float, result.stdout.split())) == pytest.approx(ours, abs=1e-6), result.stderr
