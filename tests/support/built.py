"""Builds snapshots for tests, with a key that lives only as long as the test run."""

import copy
import json
import shutil
from dataclasses import replace

from whygrade.catalog import open_catalog
from whygrade.catalog.toml_writing import toml_text
from whygrade.publish.build import build
from whygrade.records.hashes import with_hashes
from whygrade.records.keys import SigningKey
from whygrade.records.proofs import Signer
from whygrade.scoring import assess, to_data
from whygrade.snapshot import Snapshot
from whygrade.tables import STUDY_COLUMNS, csv_text, study_cells

KEY = SigningKey.generate()
DATE = "2025-06-01"
JUSTIFICATION = (
    "A made-up justification for a test, which is long enough to pass the rule of eighty characters."
)


def build_catalog(catalog, output, *, key=KEY, date=DATE, **options):
    build(catalog, output, key, date=date, **options)
    return output


def _write_studies(folder, studies):
    cells = [study_cells(study) for study in studies]
    header = [name for name in STUDY_COLUMNS if name == "study_id" or any(name in row for row in cells)]
    text = csv_text(header, [[row.get(name) for name in header] for row in cells])
    (folder / "studies.csv").write_text(text, encoding="utf-8", newline="")


def confirm(catalog, slug, justification=None, date=DATE):
    """Adds the Test Reviewer's review of the claim as it now stands."""
    opened = open_catalog(catalog)
    entry = opened.load(slug)
    letter = assess(entry.claim, opened.policy).evidence.letter
    status = assess(replace(entry.claim, confirmed_letter=letter), opened.policy).status
    review = {"reviewer": "Test Reviewer", "date": date, "letter": letter, "evidence": entry.evidence_hash}
    review |= {"status": status, "justification": justification}
    with (entry.folder / "claim.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + toml_text({"reviews": [review]}))


def write_claim(catalog, slug, claim, **extra):
    """Writes a core Claim as an editor's files. `extra` goes into claim.toml, as in draft=True."""
    folder = catalog / "claims" / slug
    folder.mkdir(parents=True, exist_ok=True)
    data = to_data(claim, omit_defaults=True) | extra
    for elsewhere in ("studies", "journals", "confirmed_letter"):
        data.pop(elsewhere, None)
    data["attention"] = {item.pop("channel"): item for item in data.get("attention", ())}
    (folder / "claim.toml").write_text(toml_text(data), encoding="utf-8")
    _write_studies(folder, claim.studies)
    if claim.journals:
        from whygrade.catalog.journals import read_journals, write_journals

        write_journals(catalog, dict.fromkeys([*read_journals(catalog), *claim.journals]))
    if claim.confirmed_letter:
        confirm(catalog, slug)


def build_claims(claims, folder, *, justify=False, **options):
    """The catalog becomes exactly these claims. With `justify`, each one gets a reviewer's justification."""
    catalog = folder / "catalog"
    shutil.rmtree(catalog / "claims", ignore_errors=True)
    (catalog / "claims").mkdir(parents=True)
    for slug, claim in claims.items():
        write_claim(catalog, slug, claim)
        if justify:
            confirm(catalog, slug, JUSTIFICATION)
    return build_catalog(catalog, folder / "site.sqlite", **options)


def record_of(snapshot_path, slug, version=None):
    with Snapshot(snapshot_path) as snapshot:
        return json.loads(snapshot.record(slug, version).body)


def resigned(record, key=KEY, *, rehash=True):
    """With a right audit hash and a valid proof, whatever was done to it. Its issuer is left alone."""
    record = copy.deepcopy(record)
    proof, subject = record.pop("proof"), record["credentialSubject"]
    if rehash and "assessment" in subject:
        subject["assessment"] = with_hashes(
            subject["claim"], subject["assessment"], subject["policy"]["fingerprint"]
        )
    return json.loads(json.dumps(Signer(key, record["issuer"]).sign(record, proof["created"])))
