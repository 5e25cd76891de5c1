"""An export on a plain file server, which ignores queries, sends no CORS header and compresses nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.built import build_claims
from tests.support.publisher import tag
from tests.support.server import free_port, static_site
from tests.widget.claims import zorbium
from whygrade.cli.main import main
from whygrade.scoring.words import text


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("export"), free_port()
    snapshot = build_claims({"zorbium": zorbium()}, folder, base_url=f"http://127.0.0.1:{port}")
    assert main(["export", str(snapshot), "-o", str(folder / "site")]) == 0
    with static_site(folder / "site", port) as url:
        yield url


def test_a_badge_recomputes_from_a_static_export(page, publisher, export):
    page.goto(publisher.article(export, tag("zorbium") + tag("no-such-claim")))
    expect(page.locator("why-grade").last).to_have_attribute("data-state", "unknown")
    page.locator("why-grade").get_by_role("button").click()
    check = page.frame_locator("iframe").locator("#check:not([data-check=pending])")
    assert check.get_attribute("data-check") == "match"


def test_it_says_that_a_wording_check_needs_the_live_service(page, publisher, export):
    page.goto(publisher.article(export, tag("zorbium", 'statement="A miracle cure"')))
    expect(page.locator("why-grade")).to_contain_text(text("badge.needs_service", "en"))
