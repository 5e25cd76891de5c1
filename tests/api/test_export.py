import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urldefrag, urljoin

import httpx
import pytest

from tests.support.server import free_port, served, static_site
from tests.support.site import GOOD, build_site, exported_paths
from whygrade.api import export as exporting
from whygrade.api.export import export
from whygrade.cli.main import main
from whygrade.scoring.problems import BadInput
from whygrade.snapshot import Snapshot


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The snapshot, the export's folder, and its base URL on a plain web server."""
    folder, port = tmp_path_factory.mktemp("export"), free_port()
    snapshot = build_site(folder, f"http://127.0.0.1:{port}/grades", others={})
    assert main(["export", str(snapshot), "-o", str(folder / "www" / "grades")]) == 0
    with static_site(folder / "www", port) as origin:
        yield snapshot, folder / "www" / "grades", f"{origin}/grades"


@pytest.fixture
def client():
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=120) as made:
        yield made


def test_a_plain_server_has_every_exported_route_and_signed_bytes_are_the_live_ones(exported, client):
    snapshot, _, url = exported
    with served(snapshot, port=free_port()) as live:
        for route, values in exported_paths(snapshot):
            path = route.path_of(values)
            static, served_live = client.get(url + path), live.get(path, headers={"accept-encoding": ""})
            assert (static.status_code, served_live.status_code) == (200, 200), path
            if route.lifetime == "forever" or path.endswith((".jsonld", ".sqlite", ".bib", "did.json")):
                assert static.content == served_live.content, path


def test_no_link_of_the_static_site_is_broken(exported, client):
    _, folder, url = exported
    links = {
        urldefrag(urljoin(url, link))[0]
        for page in folder.rglob("*.html")
        for link in re.findall(r'(?:href|src|data-record|data-policy)="([^"#]+)', page.read_text("utf-8"))
    }
    own = {link for link in links if link.startswith("http://127.0.0.1")}
    assert len(own) > 50
    assert [link for link in own if client.head(link).status_code != 200] == []


def test_an_old_slug_keeps_its_badge_record_and_a_page_that_leads_on(exported, client):
    url = exported[2]
    assert (
        client.get(f"{url}/claims/old-name.svg").content == client.get(f"{url}/claims/new-name.svg").content
    )
    assert "/grades/claims/new-name" in client.get(f"{url}/claims/old-name").text
    assert {"old-name", "gone", GOOD} <= client.get(f"{url}/badges/en.json").json()["badges"].keys()


def test_a_static_file_prints_the_date_that_it_cannot_compare(exported):
    assert (
        "After 2027-01-01, the evidence may be outdated." in (exported[1] / f"claims/{GOOD}.md").read_text()
    )


def test_a_badge_on_another_origin_recomputes_from_the_static_files(exported, tmp_path, page):
    (tmp_path / "index.html").write_text(
        f'<script async src="{exported[2]}/widget.js"></script><why-grade claim="{GOOD}"></why-grade>'
    )
    with static_site(tmp_path) as publisher:
        page.goto(publisher)
        page.locator("why-grade[data-state=ready]").click()
        check = page.frame_locator("iframe").locator("[data-check]:not([data-check=pending])")
        assert check.get_attribute("data-check", timeout=240_000) == "match"


@pytest.fixture
def few_routes(monkeypatch):
    wanted = ("/claims/{slug}.json", "/.well-known/did.json", "/v1/claims")
    monkeypatch.setattr(exporting, "ROUTES", [route for route in exporting.ROUTES if route.path in wanted])


def test_a_second_export_replaces_ours_and_keeps_the_hosts_files(exported, tmp_path, capsys, few_routes):
    command = ["export", str(exported[0]), "-o", str(tmp_path), "--json"]
    (tmp_path / ".git").mkdir()
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["needs_live_service"] == ["/v1/claims"]
    theirs = [tmp_path / "CNAME", tmp_path / ".well-known" / "security.txt"]
    for file in (*theirs, tmp_path / "claims" / "stale.json"):
        file.write_text("x")
    assert main(command) == 0
    assert [file.exists() for file in (*theirs, tmp_path / ".git")] == [True] * 3
    assert not (tmp_path / "claims" / "stale.json").exists()


def test_a_folder_of_somebody_elses_files_is_refused(exported, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with Snapshot(exported[0]) as snapshot, pytest.raises(BadInput, match="did not export"):
        export(snapshot, tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_no_name_in_a_snapshot_writes_outside_the_folder(exported, tmp_path, few_routes):
    with closing(sqlite3.connect(copy := shutil.copy(exported[0], tmp_path / "odd.sqlite"))) as db, db:
        db.execute("UPDATE claims SET slug = '../../../../out' WHERE slug = 'held'")
    with Snapshot(copy) as snapshot, pytest.raises(BadInput, match="damaged"):
        export(snapshot, tmp_path / "www")
    assert list(tmp_path.rglob("out*")) == []


def test_an_export_that_fails_half_way_leaves_the_last_one_whole(exported, tmp_path, few_routes):
    def full_disk(files):
        yield next(files)
        raise OSError("No space left on device")

    with Snapshot(exported[0]) as snapshot:
        export(snapshot, tmp_path)
        before = sorted(tmp_path.rglob("*"))
        with pytest.raises(OSError, match="No space"):
            export(snapshot, tmp_path, full_disk)
    assert sorted(tmp_path.rglob("*")) == before
