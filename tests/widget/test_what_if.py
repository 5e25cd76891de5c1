"""The reader's scenario, in the panel and from a shared link."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.widget.claims import MARKUP, confirmed
from whygrade.scoring import Study, assess, present

IMAGINED = {"events_treat": 3000, "n_treat": 30000, "events_ctrl": 3000, "n_ctrl": 30000}


def sentence(claim):
    claim = confirmed(claim)
    return present(claim, assess(claim)).sentence


def test_a_scenario_is_graded_live_marked_as_the_readers_and_shared_as_a_link(page, open_panel, claims):
    signed, panel = claims["zorbium"], open_panel()
    shown = panel.locator(".scenario .verdict-sentence")
    panel.get_by_label("Studies with a conflict of interest (2)").check()
    panel.get_by_label("Fictional 12", exact=True).check()
    kept = tuple(study for study in signed.studies[:-1] if not study.conflicted)
    expect(shown).to_have_text(sentence(replace(signed, studies=kept)))

    for name, value in IMAGINED.items():
        panel.locator(f"[name={name}]").fill(str(value))
    panel.get_by_label("Smallest benefit").fill("0,8")
    panel.get_by_label("Risk without treatment").fill("25")
    trial = Study("Imagined", design="rct", species="human", risk_of_bias="low", **IMAGINED)
    expected = sentence(replace(signed, studies=(*kept, trial), threshold=0.8, baseline_risk=0.25))
    assert expected != sentence(signed)
    expect(shown).to_have_text(expected)
    expect(panel.locator(".scenario")).to_contain_text("not the signed grade")
    expect(panel.locator(".scenario .chart-forest")).to_contain_text("Your imagined trial")
    expect(panel.locator("#check")).to_have_attribute("data-check", "match")

    page.goto(panel.get_by_label("Link to this scenario").input_value())
    expect(page.locator(".scenario .verdict-sentence")).to_have_text(expected)
    expect(page.get_by_label("Fictional 12", exact=True)).to_be_checked()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []

    page.get_by_label("Risk without treatment").fill("250")
    expect(page.locator(".scenario .problems")).to_contain_text("below 100%")
    expect(page.locator(".scenario .verdict, .scenario .chart")).to_have_count(0)
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".scenario")).to_be_hidden()


def test_a_link_to_a_study_that_is_gone_is_refused_not_half_followed(page, service):
    page.goto(f"{service.url}/claims/zorbium#what-if?without=Gone&without_all=preprints")
    expect(page.locator(".scenario .problems")).to_contain_text("Gone")
    expect(page.locator(".scenario .verdict")).to_have_count(0)


def test_markup_in_a_claim_or_study_name_stays_text(page, service):
    page.goto(f"{service.url}/claims/markup#what-if?without_all=preprints")
    expect(page.locator(".scenario .chart-forest")).to_contain_text(MARKUP)
    expect(page.locator(".scenario .verdict")).to_contain_text(MARKUP)
    expect(page.locator("#what-if .choices")).to_contain_text(MARKUP)
    expect(page.locator("#what-if img")).to_have_count(0)
