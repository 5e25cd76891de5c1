import gzip
import json
from datetime import date

import pytest

from tests.support.editing import write
from whygrade.review.traffic import read_traffic
from whygrade.scoring import BadInput

TODAY = date(2025, 3, 28)


def views(tmp_path, content, renames=None):
    return dict(read_traffic([write(tmp_path / "traffic", content)], TODAY, 28, renames or {}).views)


def line(target, day="20/Mar/2025", method="GET", status=200):
    referrer = "https://example.org/claims/referrer"
    return f'192.0.2.1 - - [{day}:13:55:36 +0000] "{method} {target} HTTP/1.1" {status} 26 "{referrer}" "A"\n'


@pytest.mark.parametrize(
    "target",
    [
        "/claims/zorblex",
        "/grades/claims/zorblex/zh-Hant?utm=1",
        "/claims/zorblex.svg",
        "/claims/zorblex.csl.json",
        "/panel/en/zorblex.html",
        "/badges/ko/zorblex.svg",
        "/badges/en.json?claims=zorblex%2Czorblex",
    ],
)
def test_a_page_a_panel_and_a_badge_are_each_one_view(tmp_path, target):
    assert views(tmp_path, line(target)) == {"zorblex": 1}


def test_errors_other_methods_and_other_pages_are_no_views(tmp_path):
    log = (
        line("/claims/a", status=404)
        + line("/claims/a", method="HEAD")
        + line("/claims/a/changes.atom")
        + line("/")
    )
    assert views(tmp_path, log) == {}


def test_only_the_last_28_days_count(tmp_path):
    days = ("28/Feb/2025", "01/Mar/2025", "28/Mar/2025", "29/Mar/2025")
    assert views(tmp_path, "".join(line("/claims/a", day) for day in days)) == {"a": 2}


@pytest.mark.parametrize(
    "save", [gzip.compress, lambda data: data.decode().encode("utf-16")], ids=("gzip", "UTF-16")
)
def test_a_log_may_be_compressed_or_saved_by_windows(tmp_path, save):
    assert views(tmp_path, save((line("/claims/a") * 3).encode())) == {"a": 3}


def test_json_lines_are_read(tmp_path):
    request = {"event": "request", "method": "GET", "path": "/claims/a", "status": 200}
    lines = [
        {"time": "2025-03-01T00:00:00Z", "event": "started"},
        {"time": "2025-03-20T12:00:00.123Z", **request},
        {"time": "2024-03-20T12:00:00.123Z", **request},
        {"ts": 1742472000.5, "request": {"method": "GET", "uri": "/claims/b"}, "status": 304},
        {"ts": 1700000000.5, "request": {"method": "GET", "uri": "/claims/b"}, "status": 304},
    ]
    assert views(tmp_path, "".join(json.dumps(item, separators=(",", ":")) + "\n" for item in lines)) == {
        "a": 1,
        "b": 1,
    }


def test_a_table_may_hold_addresses_dates_and_old_slugs(tmp_path):
    table = (
        'Page,Page views,Date\nhttps://example.org/claims/old,"5,200",2025-03-20\nnew,1,\nnew,99,2024-01-01\n'
    )
    assert views(tmp_path, table, {"old": "new"}) == {"new": 5201}


def test_a_log_with_nothing_recent_is_said_to_be_so(tmp_path):
    for content in ("", line("/claims/a", "01/Jan/2020")):
        (note,) = read_traffic([write(tmp_path / "log", content)], TODAY, 28, {}).notes
        assert "no view of a claim from 2025-03-01 to 2025-03-28" in note


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Dear editor,\n", "no traffic file"),
        ("slug,views\na,-1\n", "negative"),
        (gzip.compress(b"x" * 99)[:-9], "damaged"),
    ],
    ids=("prose", "negative", "cut short"),
)
def test_a_file_that_is_no_traffic_is_refused(tmp_path, content, said):
    with pytest.raises(BadInput, match=said):
        views(tmp_path, content)
