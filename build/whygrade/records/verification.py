"""Checks one record, and says what was checked and what failed. It fetches nothing itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from whygrade.records.formats import refuse_newer
from whygrade.records.hashes import with_hashes
from whygrade.records.issuers import did_key_document, document_url, is_did_key, standing
from whygrade.records.proofs import named_key, proof_holds
from whygrade.records.shape import CONTEXTS, NOTICE_KEYS, RECORD_FORMAT, Grade, PolicyReference, Record
from whygrade.scoring.policy import Policy
from whygrade.scoring.problems import BadInput, Problem
from whygrade.scoring.recompute import recompute

Result = Literal["pass", "fail", "not_checked", "superseded"]
_DIFFERENCES_SHOWN = 5
_LEADING_PATHS = ("status", "actionable", "evidence.letter", "evidence.score", "effect.tier")


class Unavailable(Exception):
    """Something that a check needs could not be had. The message says why, and what to do."""


@dataclass(frozen=True)
class Check:
    """`code` names the outcome for programs."""

    result: Result
    code: str
    message: str


@dataclass(frozen=True)
class Sources:
    """Where an issuer's DID document and a record's policy come from. Either may raise Unavailable."""

    did_document: Callable[[str], Mapping[str, Any]]
    policy: Callable[[PolicyReference], Policy]


@dataclass(frozen=True)
class Verification:
    signature: Check
    issuer: Check
    recomputation: Check
    # None unless it is well formed, and signed as it stands.
    record: Record | None = None

    @property
    def checks(self) -> dict[str, Check]:
        return {"signature": self.signature, "issuer": self.issuer, "recomputation": self.recomputation}


def skipped(why: str) -> Check:
    return Check("not_checked", "skipped", why)


def check_signature(document: Mapping[str, Any]) -> Check:
    method = named_key(document)
    if method is None:
        return Check("fail", "unsigned", "It carries no eddsa-jcs-2022 signature.")
    if not proof_holds(document, method.partition("#")[2]):
        return Check("fail", "altered", "The signature does not fit: something was changed after signing.")
    return Check("pass", "valid", "Nothing has changed since it was signed.")


def check_issuer(
    document: Mapping[str, Any], expected: str | None, did_document: Callable[[str], Mapping[str, Any]]
) -> Check:
    """Whether the signing key is the named issuer's, and that issuer the one expected."""
    issuer, method = document.get("issuer"), named_key(document) or ""
    if not isinstance(issuer, str) or not (is_did_key(issuer) or document_url(issuer)):
        return Check("fail", "unknown_issuer", "It names no did:key or did:web as its issuer.")
    if expected is not None and issuer != expected:
        return Check("fail", "wrong_issuer", f"Wrong issuer: it is from {issuer}, not from {expected}.")
    try:
        keys = did_key_document(issuer) if is_did_key(issuer) else did_document(issuer)
    except Unavailable as error:
        return Check("fail", "keys_unavailable", f"The keys of {issuer} are not known. {error}")
    match standing(method, issuer, keys):
        case "revoked":
            return Check("fail", "revoked_key", f"It was signed with a key that {issuer} has revoked.")
        case "unknown":
            return Check(
                "fail", "foreign_key", f"It names {issuer}, but was signed with somebody else's key."
            )
    if expected is None:
        message = (
            f"It is from {issuer}, and anybody can make a key and sign a record. "
            "Give --issuer with the DID of the publisher that you trust."
        )
        return Check("not_checked", "no_issuer_given", message)
    return Check("pass", "expected_issuer", f"It is from {issuer}.")


def _mismatch(message: str) -> Check:
    return Check("fail", "mismatch", message)


def _cannot_recompute(message: str) -> Check:
    return Check("fail", "cannot_recompute", message)


def _check_grade(grade: Grade, policy: Policy) -> Check:
    stored, named = grade.assessment, grade.policy
    result = recompute(grade.claim, stored, policy.data)
    if result.outcome == "cannot_recompute":
        return _cannot_recompute("Its formulas or inputs are unknown to this version. Upgrade whygrade.")
    if result.outcome == "mismatch":
        differences = sorted(result.differences, key=lambda found: found.path not in _LEADING_PATHS)
        shown = [
            f"{found.path} is {_brief(found.stored)} and should be {_brief(found.recomputed)}"
            for found in differences[:_DIFFERENCES_SHOWN]
        ]
        if len(differences) > len(shown):
            shown.append(f"and {len(differences) - len(shown)} more")
        return _mismatch(f"The grade does not follow from its inputs: {'; '.join(shown)}.")
    if any(getattr(grade, key) != stored.get(key) for key in ("status", "actionable", "summary")):
        return _mismatch("The verdict at the head of the record is not that of its assessment.")
    if (named.name, named.version, named.formulas) != (policy.name, policy.version, dict(policy.versions)):
        return _mismatch("The record gives its policy a name or version that the policy does not have.")
    if with_hashes(grade.claim, stored, named.fingerprint) != stored:
        return _mismatch("The audit hash is not that of its inputs, policy and results.")
    return Check("pass", "match", "The grade follows from its inputs.")


def _brief(value: Any) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 60 else text[:59] + "…"


def _check_recomputation(record: Record, document: Mapping[str, Any], sources: Sources) -> Check:
    subject = record.subject
    if not isinstance(subject, Grade):
        if subject.actionable or "assessment" in document["credentialSubject"]:
            return _mismatch("It is a notice, yet it gives a verdict.")
        if subject.claim.keys() - NOTICE_KEYS:
            return _mismatch("It is a notice, yet it holds more than a claim's identity and safety signals.")
        return Check("not_checked", "withheld", "It is a notice: there is no grade to recompute.")
    try:
        return _check_grade(subject, sources.policy(subject.policy))
    except Unavailable as error:
        return _cannot_recompute(str(error))


def verify_record(document: Mapping[str, Any], expected_issuer: str | None, sources: Sources) -> Verification:
    """`document` is from `read_json`. BadInput if it is no credential at all, or of a newer format."""
    subject = document.get("credentialSubject")
    if not isinstance(subject, dict):
        raise BadInput([Problem("This is not a record.", "Give a .jsonld record, its URL, or a snapshot.")])
    refuse_newer("record", subject.get("format"), RECORD_FORMAT)
    signature = check_signature(document)
    if signature.result == "fail":
        unsound = skipped("Nothing in it can be relied on.")
        return Verification(signature, unsound, unsound)
    issuer = check_issuer(document, expected_issuer, sources.did_document)
    if issuer.result == "fail":
        return Verification(signature, issuer, skipped("Its inputs are from nobody that you trust."))
    try:
        record = msgspec.convert(document, Record)
        if record.context != CONTEXTS:
            raise msgspec.ValidationError("its @context is another")
    except msgspec.ValidationError as error:
        return Verification(signature, issuer, _cannot_recompute(f"It is not a whygrade record: {error}."))
    return Verification(signature, issuer, _check_recomputation(record, document, sources), record)
