import re

import pytest

from tests.support.editing import GOOD, files_in, whygrade, write
from whygrade.catalog import open_catalog
from whygrade.catalog.layout import claim_slug

NAMES = ("--intervention", "Zorbléx's root", "--outcome", "dragon pox")


@pytest.fixture
def root(tmp_path):
    assert whygrade("init", tmp_path / "c", "--title", 'The "best" grades').status == 0
    return tmp_path / "c"


def test_a_new_catalog_and_claim_check_clean_and_can_be_graded(root):
    assert whygrade("new", root, *NAMES, "--better", "Lower", "--design", "RCT").status == 0
    assert whygrade("check", root, "--strict").status == 0
    catalog = open_catalog(root)
    entry = catalog.load("zorblexs-root-dragon-pox")
    assert (catalog.settings.title, entry.claim.better, entry.claim.design) == (
        'The "best" grades',
        "lower",
        "rct",
    )
    write(entry.table, GOOD)
    assert whygrade("grade", entry.folder, "--json").json["evidence"]["letter"] == "B"


def test_a_new_claim_is_a_draft_unless_asked(root):
    whygrade("new", root, "one", *NAMES)
    whygrade("new", root, "two", *NAMES, "--no-draft")
    assert [open_catalog(root).load(slug).draft for slug in ("one", "two")] == [True, False]


def test_the_hints_in_catalog_toml_work_when_uncommented(root):
    whygrade("new", root, "new-slug", *NAMES)
    path = root / "catalog.toml"
    write(path, re.sub(r"(?m)^# (?=\[|[\w.-]+ = )", "", path.read_text()))
    settings = open_catalog(root).settings
    assert (settings.policy["evidence"]["letters"]["A"], settings.renames) == (85, {"old-slug": "new-slug"})


def test_a_claim_can_start_with_a_workbook(root):
    whygrade("new", root, "one", *NAMES, "--xlsx")
    entry = open_catalog(root).load("one")
    assert (entry.table.name, entry.claim.studies) == ("studies.xlsx", ())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("one", *NAMES), "exists already"),
        (("../escape", *NAMES), "no slug"),
        (("two", *NAMES, "--better", "less"), "one of lower, higher"),
        (("two", *NAMES, "--measure", "RR", "--threshold", "-1"), "impossible"),
        (("two",), "--intervention and --outcome"),
        (("--intervention", "가상약", "--outcome", "pox"), "give one"),
    ],
)
def test_a_refused_claim_changes_nothing(root, arguments, said):
    whygrade("new", root, "one", *NAMES)
    before = files_in(root.parent)
    run = whygrade("new", root, *arguments)
    assert (run.status, files_in(root.parent)) == (2, before)
    assert said in run.err


def test_init_never_overwrites(root):
    before = files_in(root)
    assert (whygrade("init", root).status, files_in(root)) == (2, before)


def test_hundreds_of_claims_come_from_a_table_and_a_second_run_changes_nothing(root, tmp_path):
    lines = "".join(f"Zorblex {number};dragon pox;0,85;zorb | ZX\n" for number in range(200))
    table = write(tmp_path / "list.csv", "Our list\nIntervention;Outcome;Threshold;Synonyms\n" + lines)
    assert "Added 200 claims" in whygrade("new", root, "--from", table, "--better", "lower").out
    claim = open_catalog(root).load("zorblex-199-dragon-pox").claim
    assert (claim.threshold, claim.better, claim.synonyms) == (0.85, "lower", ("zorb", "ZX"))
    before = files_in(root)
    assert "200 already there" in whygrade("new", root, "--from", table).out
    assert files_in(root) == before


def test_a_table_with_bad_rows_names_them_all_and_adds_nothing(root, tmp_path):
    table = write(
        tmp_path / "list.csv", "intervention,outcome,better\nA,pox,lower\nB,,lower\nC,pox,less\nA,pox,\n"
    )
    run = whygrade("new", root, "--from", table)
    assert re.findall(r"row (\d), column (\w+)", run.err) == [
        ("3", "outcome"),
        ("4", "better"),
        ("5", "slug"),
    ]
    assert (run.status, open_catalog(root).slugs()) == (2, [])


def test_a_slug_is_cut_to_the_limit():
    assert claim_slug("z" * 119, "dragon pox") == "z" * 119
