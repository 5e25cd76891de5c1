import json
import pickle

import pytest

from tests.support.built import KEY
from whygrade.records.issuers import did_web_of, document_url
from whygrade.records.keys import SigningKey, from_multibase, load_key, parse_key, write_key
from whygrade.scoring import BadInput


@pytest.fixture
def content(tmp_path):
    write_key(tmp_path / "key", KEY)
    return json.loads((tmp_path / "key").read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_reads_however_an_editor_saved_it(content, encoding):
    text = json.dumps(content, indent=1).replace("\n", "\r\n")
    assert parse_key(text.encode(encoding), "key") == KEY


def test_the_environment_may_hold_the_file_or_the_secret_alone(content, monkeypatch):
    for value in (json.dumps(content), content["secretKeyMultibase"] + "\n"):
        monkeypatch.setenv("WHYGRADE_KEY", value)
        assert load_key(None) == KEY


def test_no_key_at_all_names_both_ways_to_give_one(monkeypatch):
    monkeypatch.delenv("WHYGRADE_KEY", raising=False)
    with pytest.raises(BadInput, match=r"--key KEYFILE.*WHYGRADE_KEY"):
        load_key(None)


def test_a_newer_key_format_is_refused(content):
    with pytest.raises(BadInput, match=r"format 2.*Upgrade"):
        parse_key(json.dumps(content | {"format": 2}).encode(), "key")


def test_a_damaged_key_is_refused_without_quoting_it(content):
    secret = content["secretKeyMultibase"]
    other_half = content | {"publicKeyMultibase": SigningKey.generate().public_key}
    for data in (json.dumps(other_half), json.dumps(content)[:-1], secret[:-2], KEY.public_key):
        with pytest.raises(BadInput) as raised:
            parse_key(data.encode(), "key")
        assert secret[:20] not in str(raised.value)


def test_a_key_never_shows_its_secret_and_reaches_worker_processes():
    KEY.sign(b"so that the library's own key object exists")
    assert repr(KEY) == "SigningKey()"
    assert pickle.loads(pickle.dumps(KEY)).public_key == KEY.public_key


def test_a_multibase_value_has_one_spelling():
    assert from_multibase("z2", 1) == b"\x01"
    assert [from_multibase(text, 1) for text in ("z2 ", "Z2", "z12", "zé", "", None)] == [None] * 6


@pytest.mark.parametrize(
    ("base_url", "did", "address"),
    [
        ("https://Example.org", "did:web:example.org", "https://example.org/.well-known/did.json"),
        (
            "https://example.org:8443/a/b",
            "did:web:example.org%3A8443:a:b",
            "https://example.org:8443/a/b/did.json",
        ),
        ("http://localhost:8000", "did:web:localhost%3A8000", "http://localhost:8000/.well-known/did.json"),
    ],
)
def test_a_did_web_leads_to_its_own_site(base_url, did, address):
    assert (did_web_of(base_url), document_url(did)) == (did, address)


@pytest.mark.parametrize(
    "did", ["did:web:", "did:web:a.example%2Fb", "did:web:a@b.example", "did:web:a.example:.."]
)
def test_a_malformed_did_web_leads_nowhere(did):
    assert document_url(did) is None
