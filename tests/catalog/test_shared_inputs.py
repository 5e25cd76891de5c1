import pytest

from tests.support.editing import CITING, QUESTION, add_claim, whygrade, write
from whygrade.catalog import open_catalog, open_claim
from whygrade.catalog.collected import write_mismatched_pmids
from whygrade.scoring import DEFAULT_POLICY, Attention, BadInput, assess

SERIOUS = '[[safety]]\nseverity = "serious"\ndescription = "Made-up scales"\n'


def load(root, slug="zorblex"):
    return open_catalog(root).load(slug)


def test_a_catalog_needs_only_its_claims(tmp_path):
    add_claim(tmp_path)
    write(tmp_path / "claims" / ".DS_Store", "")
    catalog = open_catalog(tmp_path)
    assert (catalog.slugs(), catalog.policy, catalog.audit_result()) == (["zorblex"], DEFAULT_POLICY, None)


@pytest.mark.parametrize("name", ["Zorblex", " ZOR-BLEX", "zörblex", "zorb"])
def test_an_interventions_signals_reach_a_claim_by_any_of_its_names(tmp_path, name):
    shared = 'name = "Zorblex"\nsynonyms = ["Zorb"]\ncategory = "potion"\n'
    write(tmp_path / "interventions/z.toml", shared + SERIOUS)
    own = '[[safety]]\nseverity = "minor"\ndescription = "Hiccups"\n'
    add_claim(tmp_path, more=own, question=QUESTION.replace("Zorblex", name))
    claim = load(tmp_path).claim
    assert ([signal.severity for signal in claim.safety], claim.category) == (["minor", "serious"], "potion")
    assert assess(claim).status == "safety_review"


def test_every_file_that_names_an_intervention_applies(tmp_path):
    write(tmp_path / "interventions/zorblex.toml", 'category = "potion"\n')
    write(
        tmp_path / "interventions/classes/a.toml",
        'name = "Blexes"\nsynonyms = ["Zorblex"]\ncategory = "x"\n' + SERIOUS,
    )
    add_claim(tmp_path)
    claim = load(tmp_path).claim
    assert (claim.category, len(claim.safety)) == ("potion", 1)


def test_grade_on_a_folder_in_a_catalog_uses_its_shared_inputs_and_policy(tmp_path, monkeypatch):
    folder = add_claim(tmp_path)
    alone = whygrade("grade", folder, "--json").json
    write(tmp_path / "interventions/zorblex.toml", SERIOUS)
    write(
        tmp_path / "catalog.toml",
        '[policy]\nversion = "2"\nevidence.letters.A = 95\nevidence.letters.B = 90\n',
    )
    monkeypatch.chdir(folder)
    within = whygrade("grade", ".", "--json").json
    assert (alone["evidence"]["letter"], alone["status"]) == ("B", "published")
    assert (within["evidence"]["letter"], within["status"]) == ("C", "safety_review")
    assert within["policy_fingerprint"] != alone["policy_fingerprint"]


@pytest.mark.parametrize(
    "name",
    [
        "Integrity.csv",
        "integrity.xlsx",
        "catalog.toml.txt",
        "intervention/z.toml",
        "interventions/z.toml.txt",
    ],
)
def test_a_misnamed_shared_file_is_not_passed_over(tmp_path, name):
    add_claim(tmp_path)
    write(tmp_path / name, "")
    with pytest.raises(BadInput, match="not read"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("interventions/other.toml", "[[saftey]]\n"),
        ("integrity.csv", "pmid,integrity\n90000001,retarcted\n"),
        ("integrity.csv", "pmid,dio,integrity\n,10.5555/cited,retraction\n"),
        ("journals.csv", "name,predatroy\nAnnals of Fiction,yes\n"),
        ("journals.csv", "name,sjr_percentile\nAnnals of Fiction,140\n"),
    ],
)
def test_a_bad_shared_file_stops_the_claims_that_it_might_reach(tmp_path, name, content):
    add_claim(tmp_path, studies=CITING)
    write(tmp_path / name, content)
    for attempt in (lambda: load(tmp_path), lambda: open_catalog(tmp_path).survey()):
        with pytest.raises(BadInput, match=name):
            attempt()


@pytest.mark.parametrize("row", ["90000001,,retraction", ",https://doi.org/10.5555/CITED,Retracted"])
def test_one_retraction_reaches_every_claim_that_cites_the_paper(tmp_path, row):
    add_claim(tmp_path, "one", studies=CITING)
    add_claim(tmp_path, "two", studies=CITING)
    write(tmp_path / "integrity.csv", f"pmid,doi,integrity\n{row}\n")
    for slug in ("one", "two"):
        assert [study.retracted for study in load(tmp_path, slug).claim.studies] == [False] * 4 + [True]


def test_a_retraction_by_doi_reaches_a_study_that_gives_only_its_pmid(tmp_path):
    add_claim(tmp_path, studies=CITING.replace("10.5555/cited", ""))
    write(
        tmp_path / "integrity.csv",
        "pmid,doi,integrity\n90000001,10.5555/cited,clear\n,10.5555/cited,retraction\n",
    )
    assert load(tmp_path).claim.studies[-1].retracted


@pytest.mark.parametrize(
    "state", ["not_checked", "clear", "correction", "expression_of_concern", "reinstatement"]
)
def test_only_a_retraction_takes_a_study_out(tmp_path, state):
    add_claim(tmp_path, studies=CITING)
    write(tmp_path / "integrity.csv", f"pmid,integrity\n90000001,{state}\n")
    study = load(tmp_path).claim.studies[-1]
    assert (study.integrity, study.retracted) == (state, False)


def test_a_retracted_source_is_left_out(tmp_path):
    source = 'layer = "authority"\nname = "Fictional"\nposition = "supportive"\n'
    source += "pmid = 90000002\ndate = 2025-01-31\n"
    add_claim(tmp_path, more="[[sources]]\n" + source)
    write(tmp_path / "integrity.csv", "pmid,integrity\n90000002,retraction\n")
    entry = load(tmp_path)
    assert entry.claim.sources == ()
    assert "retracted" in entry.warnings[0].message


@pytest.mark.parametrize(
    ("exists", "mismatched", "strict", "check", "held"),
    [
        ("yes", False, True, "confirmed", False),
        ("no", False, False, "missing", True),
        ("", False, False, "unchecked", False),
        ("", False, True, "unchecked", True),
        ("yes", True, False, "mismatch", False),
        ("yes", True, True, "mismatch", True),
    ],
)
def test_which_pmids_hold_a_claim(tmp_path, exists, mismatched, strict, check, held):
    folder = add_claim(tmp_path, studies=CITING)
    write(tmp_path / "integrity.csv", f"pmid,integrity,pmid_exists\n90000001,,{exists}\n")
    write(tmp_path / "catalog.toml", f"hold_unchecked_pmids = {str(strict).lower()}\n")
    write_mismatched_pmids(folder, ["90000001"] * mismatched)
    entry = load(tmp_path)
    assert entry.claim.studies[-1].pmid_check == check
    assert [(problem.row, problem.column) for problem in entry.holds] == [(6, "pmid")] * held


@pytest.mark.parametrize("row", ["Another Name,2345-6787 1234-5679,yes", "ANNALS OF FICTION.,,yes"])
def test_only_cited_journals_are_copied_into_a_claim(tmp_path, row):
    add_claim(tmp_path, studies=CITING)
    write(tmp_path / "journals.csv", f"name,issn,predatory\nUncited,,no\n{row}\n")
    claim = load(tmp_path).claim
    assert len(claim.journals) == 1
    assert [(out.study_id, out.code) for out in assess(claim).evidence.excluded] == [
        ("Cited", "predatory_journal")
    ]


def add_potions(root, counts, more=""):
    for count in counts:
        add_claim(root, f"potion-{count}", f'category = "Potion"\n{more}[attention]\nsearch = {count}\n')


def test_a_baseline_is_computed_from_eight_claims_and_not_from_seven(tmp_path):
    add_potions(tmp_path, range(100, 800, 100))
    assert load(tmp_path, "potion-100").claim.attention == (Attention("search", 100),)
    add_potions(tmp_path, [9999], "draft = true\n")
    assert load(tmp_path, "potion-100").claim.attention == (Attention("search", 100),)
    add_potions(tmp_path, [800])
    # R's quantile(1:8 * 100, c(0.5, 0.95)) is 450 and 765.
    assert open_claim(tmp_path / "claims/potion-100")[1].claim.attention == (
        Attention("search", 100, 450, 765),
    )


def test_a_claims_own_baseline_comes_before_a_stated_one_and_that_before_a_computed_one(tmp_path):
    add_potions(tmp_path, range(100, 900, 100))
    add_claim(tmp_path, more='category = "potion"\nattention.search = { count = 5, median = 1, p95 = 2 }\n')
    write(tmp_path / "catalog.toml", "[baselines.potion]\nsearch = { median = 10, p95 = 20 }\n")
    assert load(tmp_path, "potion-100").claim.attention == (Attention("search", 100, 10, 20),)
    assert load(tmp_path).claim.attention == (Attention("search", 5, 1, 2),)


def test_renames_lead_to_the_end_of_their_chain(tmp_path):
    add_claim(tmp_path)
    write(tmp_path / "catalog.toml", '[renames]\nfirst = "second"\nsecond = "zorblex"\n')
    assert open_catalog(tmp_path).settings.renames == {"first": "zorblex", "second": "zorblex"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("format = 2\nnovelty = 1", "format 2, and this whygrade reads format 1. Upgrade"),
        ('titel = "x"', "Did you mean `title`"),
        ('base_url = "example.org"', "web address"),
        ("[policy.evidence.letters]\nA = 85", "version of their own"),
        ('[policy]\nname = "default"\nversion = "2"\nevidence.letters.A = 85', "unchanged policy"),
        ('[policy]\nversion = "2"\n[policy.evidence.leters]\nA = 85', "leters"),
        ('[policy]\nversion = "2"\nevidence.letters.A = 2025-01-31', "letters.A"),
        ("[baselines.potion]\nsearch = { median = 20, p95 = 10 }", "below the median"),
        ('[renames]\na = "b"\nb = "a"', "circle"),
        ('[renames]\nold = "nowhere"', "no claim"),
        ('[renames]\nzorblex = "other"', "still a claim folder"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, content, said):
    add_claim(tmp_path)
    write(tmp_path / "catalog.toml", content)
    with pytest.raises(BadInput, match=r"catalog\.toml") as caught:
        open_catalog(tmp_path)
    assert said in str(caught.value)
