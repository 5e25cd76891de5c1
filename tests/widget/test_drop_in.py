from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.widget.claims import confirmed, trials
from whygrade.scoring import Claim, assess, present
from whygrade.tables import STUDY_COLUMNS, csv_text, study_cells


def test_a_readers_table_is_graded_in_the_browser_and_never_uploaded(page, service):
    studies = trials(8)
    rows = [[study_cells(study).get(column) for column in STUDY_COLUMNS] for study in studies]
    table = csv_text(STUDY_COLUMNS, rows)
    page.goto(f"{service.url}/grade")
    sent = []
    page.context.on("request", lambda request: sent.append(request))

    def choose(content):
        page.locator("[type=file]").set_input_files(
            {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
        )

    choose(table.replace(",", ";").encode("utf-16"))
    expect(page.locator(".problems")).to_contain_text("Choose above whether less or more")
    page.get_by_label("Which is better?").select_option("lower")
    page.get_by_label("Design of the studies").select_option("rct")
    page.get_by_role("textbox", name="Intervention").fill("Zorbium")
    claim = confirmed(Claim("Zorbium", "the outcome", studies, better="lower", design="rct"))
    expect(page.locator(".scenario .verdict-sentence")).to_have_text(present(claim, assess(claim)).sentence)
    expect(page.locator(".scenario .chart-forest")).to_contain_text("Fictional 8")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []

    faulty = "study_id,events_treat,n_treat,events_ctrl,n_ctrl\nOne,30,20,1,20\nTwo,many,20,1,20\n"
    dragged = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'bad.csv')); return d }", faulty
    )
    page.locator(".dropzone").dispatch_event("drop", {"dataTransfer": dragged})
    expect(page.locator(".problems li")).to_contain_text(
        ["bad.csv, row 2", "bad.csv, row 3, column events_treat"]
    )
    expect(page.locator(".scenario .verdict")).to_have_count(0)

    assert sent and all(request.method == "GET" and "?" not in request.url for request in sent)
    assert all(request.url.startswith(f"{service.url}/assets/") for request in sent)
