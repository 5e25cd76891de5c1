import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.editing import GOOD, QUESTION, add_claim, write
from whygrade.catalog import open_catalog, open_claim
from whygrade.catalog.toml_file import parse_toml
from whygrade.catalog.toml_writing import toml_text
from whygrade.scoring import Attention, BadInput, SafetySignal, Source

FULL = """intervention = "Zorbléx"
outcome = "dragon pox"
statement = "It's said to help."
measure = "RR"
better = "lower"
design = "rct"        # for rows that name none
threshold = 0.85
synonyms = ["zorb", "ZX-1"]

[[safety]]
severity = "minor"
description = "Hiccups"
regulator_warning = true

[[sources]]
layer = "authority"
name = "Fictional Authority"
position = "supportive"
url = "https://example.org/a"
date = 2025-01-31

[attention]
search = { count = 5200, median = 300, p95 = 9000 }
"""


def read(folder, content):
    write(folder / "claim.toml", content)
    return open_claim(folder)[1]


def problems(folder, content):
    with pytest.raises(BadInput) as caught:
        read(folder, content)
    return caught.value.problems


def test_a_lone_claim_folder_gives_every_value(tmp_path):
    claim = read(tmp_path, FULL).claim
    assert (claim.intervention, claim.measure, claim.better, claim.design) == (
        "Zorbléx",
        "RR",
        "lower",
        "rct",
    )
    assert (claim.threshold, claim.synonyms, claim.studies) == (0.85, ("zorb", "ZX-1"), ())
    assert claim.safety == (SafetySignal("minor", "Hiccups", regulator_warning=True),)
    url, date = "https://example.org/a", "2025-01-31"
    assert claim.sources == (Source("authority", "Fictional Authority", "supportive", url=url, date=date),)
    assert claim.attention == (Attention("search", 5200, 300, 9000),)


SAVED_OTHERWISE = {
    "byte-order mark": FULL.encode("utf-8-sig"),
    "UTF-16": FULL.encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + FULL.encode("utf-16-be"),
    "Windows-1252": FULL.encode("cp1252"),
    "CRLF": FULL.replace("\n", "\r\n"),
    "CR": FULL.replace("\n", "\r"),
    "keys in another case": FULL.replace("better", "Better").replace("[[safety]]", "[[SAFETY]]"),
    "hyphen in a key": FULL.replace("regulator_warning", "Regulator-Warning"),
    "words in another case": FULL.replace('"lower"', '" Lower"')
    .replace('"RR"', '"rr"')
    .replace("minor", "MINOR"),
    "usual spellings": FULL.replace('"rct"', '"Randomized controlled trial"').replace('"RR"', '"risk ratio"'),
    "smart quotes": FULL.replace('= "', "= “").replace('["', "[“").replace(', "', ", “").replace('"', "”"),
    "single smart quotes": FULL.replace('"dragon pox"', "‘dragon pox’"),
    "no-break spaces": FULL.replace(" = ", "\u00a0=\u00a0"),
    "True": FULL.replace("true", "True"),
    "quoted values": FULL.replace("true", '"yes"')
    .replace("0.85", '"0.85"')
    .replace("2025-01-31", '"2025-01-31"'),
    "one [safety]": FULL.replace("[[safety]]", "[safety]"),
}


@pytest.mark.parametrize("content", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_a_file_saved_another_way_reads_like_the_clean_one(tmp_path, content):
    assert read(tmp_path, content).claim == read(tmp_path, FULL).claim


def test_curly_quotes_within_text_stay(tmp_path):
    content = QUESTION + 'statement = "The “best”, they say."\ndraft = True\n'
    assert read(tmp_path, content).claim.statement == "The “best”, they say."


def test_a_guessed_encoding_is_said(tmp_path):
    assert "Windows-1252" in str(read(tmp_path, FULL.encode("cp1252")).warnings[0])


@pytest.mark.parametrize(
    ("old", "new", "row", "said"),
    [
        ("[[safety]]", "[[saftey]]", 10, "Did you mean `safety`?"),
        ("regulator_warning", "regulator_warnign", 13, "Did you mean `regulator_warning`?"),
        ("severity", "severty", 11, "Did you mean `severity`?"),
        ('"minor"', '"severe"', 11, "one of minor, moderate, serious"),
        ("true", '"maybe"', 13, "true or false"),
        ("threshold", "treshold", 7, "Did you mean `threshold`?"),
        ("true\n", "true\ndraft = true\n", 14, "move it above the first [section]"),
        ("0.85", "0,85", 7, "decimal point"),
        ("0.85", "nan", 7, "must be a number"),
        ("0.85", "-1", 7, "impossible"),
        ("2025-01-31", "01/02/2025", 20, "year-month-day"),
        ("2025-01-31", '"1 Feb"', 20, "year-month-day"),
        ('"lower"', "lower", 5, "straight quotes"),
        ("true", "yes", 13, "true or false"),
        ("https://example.org/a", "javascript:alert(1)", 19, "web address"),
        ('["zorb", "ZX-1"]', '"zorb, ZX-1"', 8, "must be a list"),
        (", p95 = 9000", "", 23, "`p95` in [attention.search] is missing"),
        ("threshold = 0.85", 'Better = "higher"', 5, "twice"),
        ("threshold = 0.85", "<<<<<<< HEAD", 7, "merge"),
        ("threshold = 0.85", "format = 2", None, "Upgrade whygrade"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_remedy(tmp_path, old, new, row, said):
    (problem,) = problems(tmp_path, FULL.replace(old, new))
    assert (problem.file, problem.row) == (str(tmp_path / "claim.toml"), row)
    assert said in str(problem)


def test_safety_sections_in_two_spellings_are_both_kept(tmp_path):
    content = FULL + '[[Safety]]\nseverity = "serious"\ndescription = "Scales"\n'
    assert [signal.severity for signal in read(tmp_path, content).claim.safety] == ["minor", "serious"]


def test_safety_as_a_sentence_is_refused(tmp_path):
    assert "[[safety]]" in str(problems(tmp_path, QUESTION + 'safety = "serious liver damage"')[0])


def test_the_problems_of_both_files_come_together(tmp_path):
    write(tmp_path / "studies.csv", "study_id,year\nA,soon\n")
    found = problems(tmp_path, 'intervention = "Zorblex"\nbetter = "less"\n')
    assert [(problem.file.rpartition("/")[2], problem.row) for problem in found] == [
        ("claim.toml", None),
        ("claim.toml", 2),
        ("studies.csv", 2),
    ]


def test_effects_need_better(tmp_path):
    write(tmp_path / "studies.csv", "study_id,events_treat,n_treat,events_ctrl,n_ctrl\nA,1,10,2,10\n")
    assert "better" in str(problems(tmp_path, 'intervention = "Zorblex"\noutcome = "dragon pox"\n')[0])


def test_a_core_problem_of_one_study_names_its_row(tmp_path):
    write(tmp_path / "studies.csv", "study_id,included_in\nA,\nA 2,Nowhere\n")
    (problem,) = problems(tmp_path, QUESTION)
    assert (problem.file, problem.row, problem.column) == (str(tmp_path / "studies.csv"), 3, "included_in")


def test_a_misspelt_domain_is_warned_of(tmp_path):
    assert "Did you mean mental_health?" in str(
        read(tmp_path, QUESTION + 'domain = "mental helth"').warnings[0]
    )
    assert read(tmp_path, QUESTION + 'domain = "Mental health"').warnings == ()


@pytest.mark.parametrize(
    ("content", "said"),
    [("# " + "x" * 1_000_000, "1 MB"), ("a = " + "[" * 5000, "nested too deeply")],
    ids=("size", "depth"),
)
def test_past_a_limit_a_file_is_refused(tmp_path, content, said):
    assert said in str(problems(tmp_path, content)[0])


@pytest.mark.parametrize(
    ("name", "said"),
    [("studies.csv.txt", "not read"), ("study.csv", "not read"), ("studies.xls", "not read")],
)
def test_a_misnamed_study_table_is_not_passed_over(tmp_path, name, said):
    write(tmp_path / name, GOOD)
    assert said in str(problems(tmp_path, QUESTION)[0])


def test_two_study_tables_are_refused(tmp_path):
    write(tmp_path / "studies.csv", GOOD)
    write(tmp_path / "studies.tsv", GOOD)
    assert "two study tables" in str(problems(tmp_path, QUESTION)[0])


def test_a_table_named_in_another_case_is_read(tmp_path):
    write(tmp_path / "Studies.CSV", GOOD)
    assert len(read(tmp_path, QUESTION).claim.studies) == 4


def test_a_misnamed_claim_file_is_pointed_out(tmp_path):
    write(tmp_path / "claim.toml.txt", QUESTION)
    with pytest.raises(BadInput, match=r"Rename claim\.toml\.txt"):
        open_claim(tmp_path)


def test_a_catalog_and_a_claim_are_not_mistaken_for_each_other(tmp_path):
    folder = add_claim(tmp_path)
    with pytest.raises(BadInput, match="a catalog, not one claim"):
        open_claim(tmp_path)
    with pytest.raises(BadInput, match="one claim, not a catalog"):
        open_catalog(folder)


def test_a_folder_name_must_be_a_slug(tmp_path):
    add_claim(tmp_path, "Zorblex Pox")
    with pytest.raises(BadInput, match="no slug"):
        open_catalog(tmp_path).load("Zorblex Pox")


@settings(max_examples=150)
@given(st.text() | st.text("\\e\x1b\"'\n\r\x7f[]#"))
def test_any_text_is_written_so_that_it_reads_back(text):
    written = toml_text({"reviews": [{"justification": text, "texts": [text]}]})
    assert parse_toml(written.encode(), "x").data == {"reviews": [{"justification": text, "texts": [text]}]}
