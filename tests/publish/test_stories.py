"""Two real claims over time, told with the commands that an editor runs."""

import shutil

from tests.support.desk import Desk, whygrade
from tests.support.server import free_port, served
from whygrade.catalog.layout import demo_catalog


def before_trials(desk, slug, is_later):
    """Copies a demonstration claim without its later trials, and gives the way to add them."""
    folder = shutil.copytree(demo_catalog() / "claims" / slug, desk.catalog / "claims" / slug)
    whole = (folder / "studies.csv").read_text()
    header, *rows = whole.splitlines(keepends=True)
    (folder / "studies.csv").write_text("".join([header, *(row for row in rows if not is_later(row))]))
    return folder, lambda: (folder / "studies.csv").write_text(whole)


def test_magnesium_is_published_before_isis_4_and_disputed_after_it(tmp_path):
    desk, slug, base_url = Desk(tmp_path), "magnesium-mi-mortality", f"http://127.0.0.1:{free_port()}"
    _, add_isis_4 = before_trials(desk, slug, lambda row: row.startswith("ISIS-4"))
    assert desk.run_build("--strict", "--base-url", base_url, "--date", "1995-01-01").status == 0
    old, older_snapshot = desk.record(slug), shutil.copy(desk.snapshot, tmp_path / "older.sqlite")
    assert old["credentialSubject"]["actionable"]

    add_isis_4()
    explained = " ".join(desk.diff().out.split())
    assert "Studies added: ISIS-4 1995." in explained
    assert "After Not actionable: disputed" in explained
    assert desk.run_build("--strict", "--date", "1995-03-18").status == 0

    first, second = desk.log()
    assert (first.kind, first.date, first.after.actionable) == ("published", "1995-01-01", True)
    assert (second.kind, second.date, second.reason) == (
        "changed",
        "1995-03-18",
        "Studies added: ISIS-4 1995.",
    )
    assert (second.before, second.previous_hash) == (first.after, first.hash)
    assert (second.after.status, second.after.actionable) == ("disputed", False)
    assert (
        whygrade("verify", desk.snapshot, "--issuer", old["issuer"], "--extends", older_snapshot).status == 0
    )
    with served(desk.snapshot) as server:
        assert server.get(old["id"]).json() == old
        new = server.get(old["credentialSubject"]["latest"]).json()
        assert (new["credentialSubject"]["status"], new["credentialSubject"]["previous"]) == (
            "disputed",
            old["id"],
        )
        checked_old = whygrade("verify", old["id"], "--issuer", old["issuer"])
        checked_new = whygrade("verify", f"{base_url}/claims/{slug}", "--issuer", old["issuer"], "--json")
    assert checked_old.status == 0
    assert f"superseded by {new['id']}" in checked_old.out
    assert checked_new.json()["checks"]["latest"]["code"] == "current"


def test_streptokinases_letter_moves_with_its_later_trials_and_needs_a_justification(tmp_path):
    desk, slug = Desk(tmp_path), "streptokinase-mi-mortality"
    folder, add_later_trials = before_trials(desk, slug, lambda row: int(row.split(",")[1]) > 1971)
    desk.confirm(slug)
    desk.run_build()
    _, early_letter = desk.shown(slug)

    add_later_trials()
    assert "--justification" in desk.diff("--markdown").out
    held = desk.run_build("--strict")
    assert held.status == 1
    assert f"whygrade review confirm {folder}" in held.out
    assert desk.shown(slug) == ("pending_review", None)

    review = ("review", "confirm", folder, "--reviewer", "Test Reviewer", "--justification")
    assert whygrade(*review, "Too short.").status == 2
    reason = "A test's justification: the later and much larger trials are now in the table, and they agree."
    assert whygrade(*review, reason).status == 0
    assert desk.run_build("--strict").status == 0
    assert [entry.kind for entry in desk.log()] == ["published", "held", "changed"]
    entry = desk.log()[-1]
    assert (entry.before.letter, entry.justification, entry.after.actionable) == (early_letter, reason, True)
    assert entry.after.letter != early_letter
