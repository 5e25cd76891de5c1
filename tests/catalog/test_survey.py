import os
import pickle

import pytest

from tests.support.editing import CITING, GOOD, QUESTION, add_claim, append, rows, write
from whygrade.catalog import open_catalog, shared, survey
from whygrade.catalog.collected import write_attention


@pytest.fixture
def root(tmp_path):
    add_claim(tmp_path, "citing", studies=CITING)
    add_claim(tmp_path, "other", question=QUESTION.replace("Zorblex", "Quuxine"))
    for count in range(1, 9):
        question = QUESTION.replace("Zorblex", "Flarnol")
        add_claim(
            tmp_path, f"potion-{count}", f'category = "potion"\nattention.news = {count}\n', GOOD, question
        )
    return tmp_path


def reached(root, edit):
    """The claims that a build would load again. It must hold every claim whose inputs really changed."""
    catalog = open_catalog(root)
    before = catalog.survey()
    entries = {slug: catalog.load(slug) for slug in catalog.slugs()}
    edit()
    catalog = open_catalog(root)
    after = catalog.survey(before.memo)
    assert after == open_catalog(root).survey()
    keys = {key for key, _ in before.shared.items() ^ after.shared.items()}
    stale = {
        slug
        for slug, entry in entries.items()
        if before.stamps[slug] != after.stamps[slug] or keys & {*entry.uses}
    }
    for slug in entries.keys() - stale:
        assert (catalog.load(slug).claim, catalog.load(slug).holds) == (
            entries[slug].claim,
            entries[slug].holds,
        )
    return stale


POTIONS = {f"potion-{count}" for count in range(1, 9)}


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("claims/other/studies.csv", GOOD + rows(1, name="New"), {"other"}),
        ("claims/other/candidates/1.json", "{}", set()),
        ("integrity.csv", "doi,integrity\n10.5555/cited,retraction\n", {"citing"}),
        ("integrity.csv", "doi,integrity\n10.5555/uncited,retraction\n", set()),
        ("journals.csv", "issn,predatory\n1234-5679,yes\n", {"citing"}),
        ("journals.csv", "name,predatory\nannals of fiction,yes\n", {"citing"}),
        ("interventions/quuxine.toml", 'mechanism = "magic"', {"other"}),
        ("catalog.toml", "hold_unchecked_pmids = true", {"citing"}),
        ("catalog.toml", "baselines.potion.news = { median = 1, p95 = 2 }", POTIONS),
    ],
)
def test_a_change_reaches_only_the_claims_that_use_it(root, name, content, expected):
    assert reached(root, lambda: write(root / name, content)) == expected


def test_one_claims_attention_reaches_its_category_through_the_baseline(root):
    more = 'category = "potion"\n'
    append(root / "claims/other/claim.toml", more)
    assert reached(root, lambda: write_attention(root / "claims/other", {"news": 500})) == POTIONS | {"other"}


def test_checking_a_paper_again_reaches_no_claim(root):
    path = write(root / "integrity.csv", "pmid,integrity,checked\n90000001,clear,2025-01-01\n")
    assert reached(root, lambda: write(path, path.read_text().replace("2025", "2026"))) == set()


def test_an_edit_that_keeps_the_size_and_time_is_seen(root):
    path = root / "claims/other/studies.csv"
    status = path.stat()

    def edit():
        write(path, GOOD.replace("80", "20"))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    assert reached(root, edit) == {"other"}


def test_with_its_memo_a_survey_parses_only_the_claim_that_changed(root, monkeypatch):
    memo = open_catalog(root).survey().memo
    append(root / "claims/potion-1/claim.toml", "# A comment.\n")
    parsed, read = [], survey.read_claim_file
    monkeypatch.setattr(survey, "read_claim_file", lambda folder: parsed.append(folder.name) or read(folder))
    open_catalog(root).survey(memo)
    assert parsed == ["potion-1"]


def test_a_remembered_retraction_still_applies_and_its_file_is_not_parsed_again(root, monkeypatch):
    write(root / "integrity.csv", "pmid,integrity,pmid_exists\n90000001,retraction,yes\n90000002,clear,no\n")
    before = open_catalog(root).survey()
    monkeypatch.setattr(shared, "read_paper_index", None)
    catalog = open_catalog(root)
    assert catalog.survey(before.memo).shared == before.shared
    study = catalog.load("citing").claim.studies[-1]
    assert (study.retracted, study.pmid_check) == (True, "confirmed")


def test_a_surveyed_catalog_can_be_sent_to_another_process(root):
    catalog = open_catalog(root)
    catalog.survey()
    assert pickle.loads(pickle.dumps(catalog)).load("potion-1").claim == catalog.load("potion-1").claim
