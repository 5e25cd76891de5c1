import json
from hashlib import sha256

import pytest

from tests.support.shared import SPECIMENS, needs_shared
from whygrade.records.canonical import canonical
from whygrade.records.keys import parse_key
from whygrade.records.proofs import Signer, proof_holds

pytestmark = needs_shared


def vector(name):
    text = (SPECIMENS / "signing" / "eddsa-jcs-2022" / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text.strip()


@pytest.fixture
def key():
    return parse_key(vector("keyPair.json")["privateKeyMultibase"].encode(), "the W3C's test key")


def test_each_step_of_the_w3c_vector_is_reproduced(key):
    document, options = canonical(vector("unsigned.json")), canonical(vector("proofConfigJCS.json"))
    assert key.public_key == vector("keyPair.json")["publicKeyMultibase"]
    assert (document.decode(), options.decode()) == (vector("canonDocJCS.txt"), vector("proofCanonJCS.txt"))
    signed = sha256(options).digest() + sha256(document).digest()
    assert signed.hex() == vector("combinedHashJCS.txt")
    assert key.sign(signed).hex() == vector("sigHexJCS.txt")


def test_signing_the_w3c_credential_gives_the_w3c_proof(key):
    created = vector("proofConfigJCS.json")["created"]
    assert Signer(key, key.did).sign(vector("unsigned.json"), created) == vector("signedJCS.json")


def test_the_w3c_proof_holds_for_its_own_credential_alone(key):
    assert proof_holds(vector("signedJCS.json"), key.public_key)
    assert not proof_holds(vector("signedJCS.json") | {"name": "Another"}, key.public_key)
