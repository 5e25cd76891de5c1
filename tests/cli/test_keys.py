import json

import pytest

from tests.support.built import KEY
from tests.support.desk import A, B, Desk, whygrade
from tests.support.server import free_port, static_site
from whygrade.records.keys import load_key
from whygrade.scoring import Refused
from whygrade.snapshot import Snapshot


def test_keygen_writes_a_private_file_prints_its_did_and_never_overwrites(tmp_path):
    path = tmp_path / "key"
    ran = whygrade("keygen", path)
    assert (ran.out, path.stat().st_mode & 0o777) == (load_key(path).did + "\n", 0o600)
    assert whygrade("keygen", path).status == 2
    assert ran.out == load_key(path).did + "\n"


def test_no_file_that_a_build_writes_holds_the_private_key(tmp_path):
    desk = Desk(tmp_path, claim=B)
    desk.build()
    secret = json.loads(desk.keyfile.read_text())["secretKeyMultibase"].encode()
    written = b"".join(path.read_bytes() for path in tmp_path.glob("site.sqlite*"))
    assert not any(form in written for form in (secret, KEY.seed, KEY.seed.hex().encode()))


@pytest.fixture
def desk(tmp_path):
    """A did:web on loopback, with `old` signed by its first key and `new` by its second."""
    desk = Desk(tmp_path, old=B)
    desk.port = free_port()
    desk.issuer = f"did:web:127.0.0.1%3A{desk.port}"
    desk.settings(f'base_url = "http://127.0.0.1:{desk.port}"\n')
    assert whygrade("keys", "init", desk.catalog, "--key", desk.keyfile).out.startswith(desk.issuer)
    desk.build()
    whygrade("keygen", tmp_path / "second.key")
    whygrade("keys", "rotate", desk.catalog, "--key", tmp_path / "second.key")
    desk.second = load_key(tmp_path / "second.key")
    desk.write("new", A)
    desk.build(desk.second)
    return desk


def issuer_codes(desk, *targets):
    """As `verify` finds them, with the DID document fetched from the issuer's site."""
    (desk.folder / "www" / ".well-known").mkdir(parents=True, exist_ok=True)
    with Snapshot(desk.snapshot) as snapshot:
        (desk.folder / "www" / ".well-known" / "did.json").write_bytes(snapshot.did_document)
    with static_site(desk.folder / "www", desk.port):
        results = [whygrade("verify", target, "--issuer", desk.issuer, "--json") for target in targets]
    assert [ran.status == 0 for ran in results] == [ran.json()["verified"] for ran in results]
    return [ran.json()["checks"]["issuer"]["code"] if ran.status else "verified" for ran in results]


def test_records_under_a_retired_key_still_verify_and_keep_their_bytes(desk):
    assert desk.record("old")["credentialSubject"]["version"] == 1
    assert (
        issuer_codes(desk, desk.record_file("old"), desk.record_file("new"), desk.snapshot)
        == ["verified"] * 3
    )
    with pytest.raises(Refused, match="retired"):
        desk.build(KEY)


def test_records_under_a_revoked_key_fail_and_the_next_build_signs_them_again(desk):
    assert whygrade("keys", "revoke", desk.catalog, KEY.public_key).status == 0
    report = desk.build(desk.second, date="2025-07-01")
    assert ([claim.slug for claim in report.rebuilt if claim.signed], report.changes) == (["old"], 0)
    assert desk.record("old")["validFrom"] == desk.record("old", 1)["validFrom"]
    files = (desk.record_file("old", 1), desk.record_file("old", 2), desk.snapshot)
    assert issuer_codes(desk, *files) == ["revoked_key", "verified", "verified"]
    assert "1 superseded record under a revoked key" in whygrade("verify", desk.snapshot).out


def test_a_snapshots_own_list_of_keys_is_not_taken_for_the_issuers(desk):
    thief = Desk(desk.folder / "thief", old=A)
    whygrade("keygen", thief.folder / "own.key")
    whygrade("keys", "init", thief.catalog, "--issuer", desk.issuer, "--key", thief.folder / "own.key")
    report = thief.build(load_key(thief.folder / "own.key"))
    assert "which this site does not serve" in report.warnings[0].message
    assert issuer_codes(desk, thief.snapshot, thief.record_file("old")) == ["foreign_key"] * 2


def test_keys_that_cannot_be_had_fail_the_check_until_a_did_document_is_given(desk):
    (desk.folder / "empty").mkdir()
    with static_site(desk.folder / "empty", desk.port):
        ran = whygrade("verify", desk.record_file("new"), "--issuer", desk.issuer)
    assert (ran.status, "--did-document FILE" in ran.out) == (1, True)
    with Snapshot(desk.snapshot) as snapshot:
        (desk.folder / "did.json").write_bytes(snapshot.did_document)
    flags = ("--issuer", desk.issuer, "--did-document", desk.folder / "did.json")
    assert whygrade("verify", desk.record_file("new"), *flags).status == 0


def test_a_revocation_cannot_be_undone_nor_a_key_forgotten(desk):
    path = desk.catalog / "keys.json"
    before = json.loads(path.read_text())
    whygrade("keys", "revoke", desk.catalog, KEY.public_key)
    desk.build(desk.second)
    assert whygrade("keys", "rotate", desk.catalog, "--key", desk.keyfile).status == 1
    for keys, objection in [(before["keys"], "cannot be undone"), (before["keys"][1:], "is gone")]:
        path.write_text(json.dumps(before | {"keys": keys}))
        with pytest.raises(Refused, match=objection):
            desk.build(desk.second, move=True)


def test_a_misspelt_revocation_or_a_newer_format_in_keys_json_is_refused(desk):
    path = desk.catalog / "keys.json"
    text = path.read_text()
    for wrong, message in [
        (text.replace('"retired"', '"revokd"'), "revokd"),
        (text.replace(": 1,", ": 2,"), "Upgrade"),
    ]:
        path.write_text(wrong)
        ran = whygrade("keys", "list", desk.catalog)
        assert (ran.status, message in ran.err) == (2, True)


def test_list_gives_each_keys_state(desk):
    rows = [line.split()[:2] for line in whygrade("keys", "list", desk.catalog).out.splitlines()[1:]]
    assert rows == [[KEY.public_key, "retired"], [desk.second.public_key, "current"]]
