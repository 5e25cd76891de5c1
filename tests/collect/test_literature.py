import logging
import threading

import pytest

from tests.support.fictional_pubmed import ANIMALS, HUMANS, RETRACTED, article_xml, search_xml, serve_pubmed
from tests.support.replay import Answer
from whygrade.catalog import open_claim
from whygrade.collect.candidates import read_candidate, waiting_ids

pytestmark = pytest.mark.usefixtures("nothing_found")
ABSTRACT = "Fever was less frequent with fictamine than with placebo (RR 0.50, 95% CI 0.40 to 0.63)."


def trial(number, status="COMPLETED", outcomes=(), papers=()):
    protocol = {
        "identificationModule": {"nctId": f"NCT{number:08}", "briefTitle": f"Made-up trial {number}"},
        "statusModule": {"overallStatus": status},
        "designModule": {"studyType": "INTERVENTIONAL", "designInfo": {"allocation": "RANDOMIZED"}},
        "referencesModule": {"references": [{"pmid": pmid, "type": "RESULT"} for pmid in papers]},
    }
    return {
        "protocolSection": protocol,
        "resultsSection": {"outcomeMeasuresModule": {"outcomeMeasures": outcomes}},
    }


def posted(title="Participants With Fever", kind="COUNT_OF_PARTICIPANTS", values=("40", "20"), **more):
    def by_group(numbers, **extra):
        return [{"groupId": group, "value": n, **extra} for group, n in zip("01", numbers, strict=True)]

    return {
        "title": title,
        "paramType": kind,
        "groups": [{"id": "0", "title": "Placebo for Fictamine"}, {"id": "1", "title": "Fictamine 5 mg"}],
        "denoms": [{"units": "Participants", "counts": by_group(("101", "100"))}],
        "classes": [{"categories": [{"measurements": by_group(values, spread="2")}]}],
        **more,
    }


def test_candidates_stay_outside_the_grade_and_queue_the_claim(whygrade, replay, catalog, make_claim):
    folder = make_claim()
    before = whygrade("grade", folder, "--json").json
    serve_pubmed(replay, {pmid: article_xml(pmid, abstract=ABSTRACT) for pmid in "123"})
    run = whygrade("collect", folder)
    assert run.status == 0
    assert "3 hits, 3 new candidates" in run.out
    assert "PubMed: step 1 of 1" in run.err
    assert {s.column: s.value for s in read_candidate(folder, "1").suggestions}["effect_point"] == 0.5
    assert whygrade("grade", folder, "--json").json == before
    assert "3 new candidates" in whygrade("review", "queue", catalog).out


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {},
            {"design": "rct", "species": "human", "conflicted": False, "preprint": False, "retracted": False},
        ),
        ({"types": (), "mesh": ()}, {"design": "unclassified", "species": None}),
        ({"mesh": (ANIMALS,)}, {"design": "rct", "species": "animal"}),
        ({"mesh": (ANIMALS, HUMANS)}, {"species": None}),
        ({"types": ("D000077522",), "mesh": ()}, {"design": "rct", "species": "animal"}),
        ({"types": ("D016449", "D000078325")}, {"design": "unclassified"}),
        ({"types": (), "mesh": (HUMANS, "Cell Line")}, {"design": "in_vitro", "species": "in_vitro"}),
        ({"types": (), "mesh": (HUMANS, "Cohort Studies")}, {"design": "cohort", "species": "human"}),
        ({"types": ("D000076942",)}, {"preprint": True}),
        ({"types": (RETRACTED,)}, {"retracted": True}),
        ({"links": [("RetractedandRepublishedIn", "9")]}, {"retracted": True}),
        ({"agencies": ["Fictive Pharma Ltd"]}, {"conflicted": True}),
        ({"agencies": ["Fictive Research Council"]}, {"conflicted": False}),
        ({"conflicts": "AB is an employee of Fictive. CD has no conflicts."}, {"conflicted": True}),
        ({"conflicts": "No author holds stock or received honoraria."}, {"conflicted": False}),
    ],
)
def test_a_candidate_is_classified_by_the_records_own_fields(whygrade, replay, make_claim, record, expected):
    folder = make_claim(design="rct")
    serve_pubmed(replay, {"1": article_xml("1", **record)})
    whygrade("collect", folder)
    study = read_candidate(folder, "1").study
    assert {name: getattr(study, name) for name in expected} == expected


def test_notices_and_papers_already_in_the_table_are_not_candidates(whygrade, replay, make_claim):
    folder = make_claim(studies="study_id,pmid,doi\nOne,1,\nTwo,,https://doi.org/10.5555/2\n")
    serve_pubmed(
        replay, {pmid: article_xml(pmid) for pmid in "124"} | {"3": article_xml("3", types=["D016425"])}
    )
    whygrade("collect", folder)
    assert waiting_ids(folder) == ["4"]


def test_a_rejected_paper_does_not_come_back_under_any_pmid(whygrade, replay, make_claim):
    folder, articles = make_claim(), {pmid: article_xml(pmid) for pmid in "12"}
    serve_pubmed(replay, articles)
    whygrade("collect", folder)
    assert whygrade("reject", folder, "PMID:1", "--reason", "=wrong outcome").status == 0
    articles["3"] = article_xml("3", doi="10.5555/1")
    whygrade("collect", folder, "--fresh")
    assert waiting_ids(folder) == ["2"]
    assert "'=wrong outcome" in (folder / "decisions.csv").read_text()
    assert "rejected already" in whygrade("accept", folder, "1").err


def test_only_due_claims_are_searched_and_a_broken_one_stops_no_other(whygrade, replay, catalog, make_claim):
    fresh, due = make_claim("fresh"), make_claim("due", toml='[collect]\npubmed = "my own words"')
    make_claim("broken", studies="study_id,n\nOne,many\n")
    serve_pubmed(replay, {})
    whygrade("collect", fresh, "--date", "2026-01-10")
    replay.seen.clear()
    run = whygrade("collect", catalog, "--date", "2026-01-20", "--fresh", "--json")
    assert [seen.params["term"] for seen in replay.asked("pubmed")] == ["my own words"]
    assert (run.status, run.json["not_checked"]) == (1, ["catalog"])
    assert open_claim(due)[1].checked == {"literature": "2026-01-20"}


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("pubmed/esearch", Answer("", 500)),
        ("pubmed/esearch", Answer(search_xml(["1"], 2001))),
        ("pubmed/efetch", Answer("<PubmedArticleSet/>")),
        ("trials", Answer("", 500)),
    ],
)
def test_a_failed_source_leaves_the_claim_due_and_whole(whygrade, replay, make_claim, path, answer):
    folder = make_claim()
    serve_pubmed(replay, {"1": article_xml("1")})
    replay.on("trials", Answer({"studies": [trial(1, "RECRUITING")]}))
    whygrade("collect", folder, "--only", "trials")
    replay.on(path, answer)
    run = whygrade("collect", folder, "--fresh")
    entry = open_claim(folder)[1]
    assert run.status == 1
    assert "NOT CHECKED" in run.out
    assert entry.checked == {}
    assert [trial.registry_id for trial in entry.claim.ongoing_trials] == ["NCT00000001"]
    assert waiting_ids(folder) == (["1"] if path == "trials" else [])


def test_a_search_that_breaks_off_keeps_its_papers_and_goes_on_from_there(whygrade, replay, make_claim):
    folder, articles = make_claim(), {str(pmid): article_xml(pmid) for pmid in range(1, 204)}
    serve_pubmed(replay, articles)
    replay.on(
        "pubmed/efetch",
        Answer(f"<PubmedArticleSet>{''.join(articles.values())}</PubmedArticleSet>"),
        Answer("", 502),
    )
    assert whygrade("collect", folder).status == 1
    assert len(waiting_ids(folder)) == 200
    serve_pubmed(replay, articles)
    assert "203 hits, 3 new candidates" in whygrade("collect", folder).out
    assert replay.asked("pubmed")[-1].params["id"] == "201,202,203"


def test_sources_are_asked_side_by_side(whygrade, replay, make_claim):
    both = threading.Barrier(2, timeout=20)

    def once_both_have_asked(answer):
        return lambda seen: (both.wait(), answer)[1]

    replay.on("pubmed", once_both_have_asked(Answer(search_xml([]))))
    replay.on("trials", once_both_have_asked(Answer({"studies": []})))
    assert whygrade("collect", make_claim()).status == 0


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ([posted()], {"n_treat": 100, "events_treat": 20, "n_ctrl": 101, "events_ctrl": 40}),
        (
            [posted("Fever", "MEAN", dispersionType="Standard Deviation")],
            {"n_treat": 100, "mean_treat": 20, "sd_treat": 2, "n_ctrl": 101, "mean_ctrl": 40, "sd_ctrl": 2},
        ),
        ([posted("Fever", "MEAN", dispersionType="Standard Error")], {}),
        ([posted("Participants Without Fever")], {}),
        ([posted("Participants With Rash")], {}),
        ([posted(), posted("Fever at One Year")], {}),
        ([posted(values=("NA", "3"))], {}),
        ([posted(values=("400", "3"))], {}),
    ],
)
def test_posted_results_are_suggested_only_when_plain(whygrade, replay, make_claim, outcomes, expected):
    folder = make_claim()
    replay.on("trials", Answer({"studies": [trial(1, outcomes=outcomes), trial(2)]}))
    whygrade("collect", folder, "--only", "trials")
    assert waiting_ids(folder) == ["NCT00000001"]
    assert {s.column: s.value for s in read_candidate(folder, "NCT00000001").suggestions} == expected


def test_a_trial_is_not_accepted_as_both_its_paper_and_its_posted_results(whygrade, replay, make_claim):
    folder = make_claim()
    serve_pubmed(replay, {"1": article_xml("1")})
    replay.on("trials", Answer({"studies": [trial(1, outcomes=[posted()], papers=["1"])]}))
    whygrade("collect", folder)
    assert whygrade("accept", folder, "NCT00000001").status == 0
    assert "same trial as NCT00000001" in whygrade("accept", folder, "1").err


def test_a_claims_words_are_not_query_syntax(whygrade, replay, make_claim):
    serve_pubmed(replay, {})
    whygrade("collect", make_claim(intervention='fictamine") OR (all[sb]', synonyms=["FX-1"]))
    assert (
        replay.asked("pubmed")[0]
        .params["term"]
        .startswith("((fictamine or all sb) OR (fx-1)) AND (fever) AND")
    )


def test_a_models_suggestions_carry_its_name_and_its_failure_is_not_checked(whygrade, replay, make_claim):
    folder = make_claim()
    serve_pubmed(replay, {"1": article_xml("1", abstract="We randomised 240 adults.")})
    command = ("collect", folder, "--model", "test-model", "--model-url", replay.url("openai"))
    replay.on("openai", Answer("", 500))
    assert "test-model: NOT CHECKED" in whygrade(*command).out
    content = '{"readings": [{"sentence": 1, "column": "n", "value": 240}]}'
    replay.on("openai", Answer({"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}))
    assert whygrade(*command).status == 0
    assert [(s.column, s.value, s.made_by) for s in read_candidate(folder, "1").suggestions] == [
        ("n", 240, "test-model")
    ]


def test_api_keys_reach_their_service_and_nothing_else(
    whygrade, replay, make_claim, settings, catalog, monkeypatch, caplog
):
    ncbi, fda = "made-up-ncbi-key", "made/up+fda=key"
    monkeypatch.setenv("NCBI_API_KEY", ncbi)
    monkeypatch.setenv("OPENFDA_API_KEY", fda)
    caplog.set_level(logging.DEBUG)
    folder = make_claim()
    serve_pubmed(replay, {"1": article_xml("1", abstract=f"An echo of {ncbi}.")})
    recall = {"event_id": "1", "report_date": "20250102", "reason_for_recall": fda}
    replay.on(
        "openfda/food",
        Answer({"meta": {"results": {"total": 1}}, "results": [recall]}, headers={"Link": fda}),
    )
    replay.on("openfda/drug", Answer({"error": {"message": f"{fda} is not valid"}}, 403))
    runs = [whygrade("collect", folder), whygrade("refresh", folder, "--only", "openfda")]
    replay.on("pubmed/esearch", Answer({"error": "API rate limit exceeded", "api-key": ncbi}, 429))
    runs.append(whygrade("collect", folder, "--fresh", "--json"))

    sent = {(seen.path.partition("/")[0], seen.params.get("api_key")) for seen in replay.seen}
    assert sent == {("pubmed", ncbi), ("openfda", fda), ("trials", None)}
    files = [path for root in (catalog, settings.cache.folder) for path in root.rglob("*") if path.is_file()]
    for text in (caplog.text, repr(runs), "".join(path.name + path.read_text() for path in files)):
        assert "[key]" in text
        assert "ncbi-key" not in text
        assert "fda=key" not in text
        assert "fda%3Dkey" not in text
