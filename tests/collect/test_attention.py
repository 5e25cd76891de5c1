from datetime import date

import pytest

from tests.support.replay import Answer
from tests.support.shared import SPECIMENS, needs_shared
from whygrade.catalog import open_claim
from whygrade.collect.trends import Interest, read_trends
from whygrade.scoring.problems import BadInput

ONLINE = ("--only", "wikimedia", "--only", "gdelt")
HEADER = "claim,kind,count,market,date,url,sampled,flagged,text\n"


def counts(folder):
    return {item.channel: item.count for item in open_claim(folder)[1].claim.attention}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "saved.csv").write_text(text, encoding="utf-8")
        return tmp_path / "saved.csv"

    return save


def test_a_failed_count_keeps_the_last_one_and_is_never_zero(whygrade, replay, make_claim):
    folder = make_claim(toml='[collect]\nwikipedia = "ko:가상 약"')
    replay.on("wikimedia", Answer({"items": [{"views": 40}, {"views": 2}]}), Answer({"status": 404}, 404))
    replay.on(
        "gdelt", Answer({"timeline": [{"series": "Article Count", "data": [{"value": 7}]}]}), Answer({})
    )
    assert whygrade("refresh", folder, *ONLINE, "--date", "2026-03-02").status == 0
    assert counts(folder) == {"search": 42, "news": 7}
    path = replay.asked("wikimedia")[0].path
    assert path.endswith(
        "ko.wikipedia/all-access/user/%EA%B0%80%EC%83%81_%EC%95%BD/daily/2026020100/2026022800"
    )
    assert whygrade("refresh", folder, *ONLINE, "--fresh").status == 1
    assert counts(folder) == {"search": 42, "news": 0}


def test_wikimedia_is_not_asked_anonymously_and_a_search_can_be_off(
    whygrade, replay, make_claim, monkeypatch
):
    monkeypatch.delenv("WHYGRADE_CONTACT")
    run = whygrade("refresh", make_claim(toml='[collect]\nnews = "off"'), *ONLINE)
    assert "--contact" in run.out
    assert replay.seen == []


def test_a_recall_counts_only_once_accepted(whygrade, replay, make_claim):
    folder = make_claim()
    recall = {"event_id": "7", "report_date": "20250102", "reason_for_recall": "A made-up fault"}
    replay.on("openfda", Answer({"meta": {"results": {"total": 2}}, "results": [recall, recall]}))
    assert "1 recall in 3 years, 1 new" in whygrade("refresh", folder, "--only", "openfda").out
    assert open_claim(folder)[1].claim.market == ()
    assert whygrade("accept", folder, "recall-7").status == 0
    claim = open_claim(folder)[1].claim
    assert [(item.kind, item.date, item.description) for item in claim.market] == [
        ("recall", "2025-01-02", "A made-up fault")
    ]
    assert claim.safety == ()
    assert "0 new" in whygrade("refresh", folder, "--only", "openfda").out


@needs_shared
def test_a_real_trends_export():
    path = SPECIMENS / "attention/google_trends_weekly.csv"
    last_four = [int(line.split(",")[1]) for line in path.read_text().splitlines()[-4:]]
    assert last_four[1:] == [62, 71, 75]
    assert read_trends(path) == [Interest("mental health", sum(last_four) / 4, date(2023, 1, 15))]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "카테고리: 전체\n\n주,fictamine: (대한민국),b: (대한민국)\n2026-01-04,<1,10\n2026-01-11,1,20\n",
            [0.75, 15],
        ),
        ("fictamine,Week,Remarks\n-,-,-\n4.2E+01,2026-01-04,checked\n", [42]),
        ("Month,fictamine: (Worldwide)\n2025-11,90\n2025-12,10\n", [10]),
        ("Woche;fictamine\n04.01.2026;10\n18.01.2026;20\n", [15]),
    ],
)
def test_trends_exports_in_any_language_and_period(saved, text, values):
    interests = read_trends(saved(text))
    assert (interests[0].term, [interest.value for interest in interests]) == ("fictamine", values)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Region,fictamine\nOhio,100\n", "no header above dates"),
        ("Week,fictamine\n2026-01-04,101\n2026-01-11,1\n", "row 2, column fictamine"),
        ("Week,fictamine\n01/02/2026,10\n", "day or the month"),
    ],
)
def test_what_is_no_trends_export_is_refused(saved, text, words):
    with pytest.raises(BadInput, match=words):
        read_trends(saved(text))


def test_trends_serve_only_claims_that_name_the_term(whygrade, replay, catalog, make_claim, saved):
    named = make_claim("named", toml='[collect]\ntrends = "Fictamine"', category="made-up")
    other = make_claim("other", category="made-up")
    replay.on("wikimedia", Answer({"items": [{"views": 9000}]}))
    run = whygrade(
        "refresh", catalog, "--only", "wikimedia", "--trends", saved("Week,fictamine\n2026-01-04,30\n")
    )
    assert (counts(named), counts(other)) == ({"search": 30}, {"search": 9000})
    assert "mixes Trends values with page views" in run.out


def test_observations_reach_a_slug_or_every_claim_of_an_intervention(whygrade, catalog, make_claim, saved):
    fever, rash = make_claim(), make_claim("fictamine-rash", outcome="rash")
    table = saved(
        HEADER + 'Fictamine,Social,"1,200",,,,,,\n'
        "fictamine-fever,podcasts,3,,,,,,\n"
        "fictamine-fever,Community posts,,tw,2026-01-05,https://example.org/p,10,8,\n"
        "fictamine-fever,advertisements,,TW,2026-01-06,https://example.org/a,,,A miracle\n"
        "fictamine-fever,advertisements,,TW,2026-01-06,https://example.org/a,,,May help\n"
    )
    for _ in range(2):
        assert whygrade("refresh", catalog, "--offline", "--observations", table).status == 0
    assert (counts(fever), counts(rash)) == ({"social": 1200, "podcasts": 3}, {"social": 1200})
    entry = open_claim(fever)[1]
    assert [(item.market, item.texts, item.flagged) for item in entry.claim.market] == [
        ("TW", ("A miracle", "May help"), None),
        ("TW", (), 8),
    ]
    assert entry.checked == {"community": "2026-01-05"}


def test_every_fault_in_the_observations_is_named_and_nothing_is_saved(whygrade, catalog, make_claim, saved):
    folder = make_claim()
    table = saved(
        HEADER + "fictamine,social,5,,,,,,\nfictamine,social,6,,,,,,\nfictamine-fevr,news,1,,,,,,\n"
        "fictamine,recall,,US,01/02/2026,https://example.org,,,\nfictamine,recall,,US,2026-01-02,javascript:x,,,\n"
        "fictamine,product_test,,US,2026-01-02,https://example.org,3,9,\n"
    )
    run = whygrade("refresh", catalog, "--offline", "--observations", table)
    assert run.status == 2
    for place in (
        "row 3, column count",
        "row 4, column claim",
        "row 5, column date",
        "row 6, column url",
        "row 7",
    ):
        assert place in run.err
    assert counts(folder) == {}
