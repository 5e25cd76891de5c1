import pytest

from tests.support.editing import CITING, GOOD, QUESTION, add_claim, rows, whygrade, write

SIGNAL = '[[safety]]\nseverity = "serious"\ndescription = "Made-up scales"\n'


def test_every_problem_of_a_catalog_is_reported_at_once(tmp_path):
    write(tmp_path / "catalog.toml", 'titel = "x"\n')
    write(tmp_path / "journals.csv", "name,cope\nAnnals of Fiction,perhaps\n")
    write(tmp_path / "interventions/zorblex.toml", "[[saftey]]\n")
    write(tmp_path / "integrity.csv", "pmid,integrity,pmid_exists\n90000001,,no\n")
    write(tmp_path / "keys.json", "{}")
    add_claim(tmp_path, "a", "treshold = 1\n", GOOD.replace("80", "800", 1))
    add_claim(tmp_path, "b", studies=CITING)
    add_claim(
        tmp_path, "c", studies=GOOD.replace(rows(4), rows(1) + rows(1, name="R", design="meta_analysis"))
    )
    run = whygrade("check", tmp_path, "--json")
    found = [(error["file"].removeprefix(f"{tmp_path}/"), error["row"]) for error in run.json["errors"]]
    assert run.status == 1
    assert found == [
        ("catalog.toml", 1),
        ("interventions/zorblex.toml", 1),
        ("journals.csv", 2),
        ("claims/a/claim.toml", 4),
        ("claims/a/studies.csv", 2),
        ("claims/b/studies.csv", 6),
        ("claims/c/studies.csv", 2),
        ("keys.json", None),
    ]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("claims/zorblex/claim.toml", QUESTION + 'statement = "A miracle cure."', "overstates"),
        ("claims/zorblex/claim.toml", QUESTION + "attention.search = 5", "no usable baseline"),
        ("claims/zorblex/studies.csv", "study_id\n", "no studies"),
        ("claims/zorblex/studies.csv", GOOD.replace("rct", ""), "no design"),
        ("claims/again/claim.toml", QUESTION, "same question"),
        ("claims/loose.toml", QUESTION, "in no claim's folder"),
        ("interventions/quuxine.toml", "", "No claim uses this file"),
        ("interventions/zorblax.toml", SIGNAL, "nothing there applies"),
    ],
)
def test_a_warning_fails_only_a_strict_check(tmp_path, name, content, said):
    add_claim(tmp_path)
    assert whygrade("check", tmp_path, "--strict").out == "Checked 1 claim: 0 errors, 0 warnings.\n"
    write(tmp_path / name, content)
    run = whygrade("check", tmp_path)
    assert said in run.out
    assert (run.status, whygrade("check", tmp_path, "--strict").status) == (0, 1)


def test_a_longer_name_that_misses_its_safety_file_is_warned_of(tmp_path):
    add_claim(tmp_path, question=QUESTION.replace("Zorblex", "dried Zorblex extract"))
    write(tmp_path / "interventions/zorblex.toml", SIGNAL)
    assert "add it to that file's synonyms" in whygrade("check", tmp_path).out


def test_one_claim_folder_can_be_checked(tmp_path):
    good, bad = add_claim(tmp_path, "good"), add_claim(tmp_path, "bad", "treshold = 1\n")
    assert (whygrade("check", good).status, whygrade("check", bad).status) == (0, 1)


def test_what_is_no_catalog_or_a_newer_one_is_bad_input(tmp_path):
    assert whygrade("check", tmp_path).status == 2
    write(tmp_path / "catalog.toml", "format = 2\n")
    run = whygrade("check", tmp_path)
    assert (run.status, run.out) == (2, "")
    assert "Upgrade whygrade" in run.err
