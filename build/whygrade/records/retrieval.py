"""Gets what verifying needs from files or the web: a record, a DID document, a policy. Never a context."""

import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import httpx

from whygrade.records.addresses import latest_url, policy_url
from whygrade.records.hashes import policy_fingerprint
from whygrade.records.issuers import document_url
from whygrade.records.shape import PolicyReference, Record
from whygrade.records.strict_json import MAX_BYTES, read_json
from whygrade.records.verification import Check, Sources, Unavailable, verify_record
from whygrade.scoring.policy import DEFAULT_POLICY, Policy
from whygrade.scoring.problems import BadInput

_TIMEOUT = 30.0
_RECORD_ADDRESS = re.compile(r"(https?://[^?#]+)/(?:claims/[^/?#]+|records/[^/?#]+/\d+\.jsonld)/?(?:[?#].*)?")


def fetch_json(url: str, *, follow_redirects: bool = True) -> dict[str, Any]:
    deadline = time.monotonic() + 4 * _TIMEOUT
    body = bytearray()
    headers = {"Accept": "application/ld+json, application/json", "Cache-Control": "no-cache"}
    try:
        with httpx.stream(
            "GET", url, headers=headers, timeout=_TIMEOUT, follow_redirects=follow_redirects
        ) as reply:
            if reply.status_code != httpx.codes.OK:
                raise Unavailable(f"{url} answered {reply.status_code}.")
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES or time.monotonic() > deadline:
                    raise Unavailable(f"{url} sends too much, or too slowly.")
        return read_json(bytes(body), url)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise Unavailable(f"{url} could not be fetched ({error}).") from error
    except BadInput as error:
        raise Unavailable(f"{url}: {error.problems[0].message}") from error


def read_json_file(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return read_json(file.read(MAX_BYTES + 1), str(path))


def site_of(url: str) -> str | None:
    """The base URL under which a record was fetched, which for a mirror is not the one that it names."""
    match = _RECORD_ADDRESS.fullmatch(url)
    return match and match[1]


def named_policy(data: Mapping[str, Any], reference: PolicyReference) -> Policy:
    if policy_fingerprint(data) != reference.fingerprint:
        raise Unavailable(f"That is not the record's policy, whose fingerprint is {reference.fingerprint}.")
    try:
        return Policy(dict(data))
    except BadInput as error:
        raise Unavailable(f"This version cannot run its policy: {error.problems[0].message}") from error


def is_default_policy(reference: PolicyReference) -> bool:
    return reference.fingerprint == policy_fingerprint(DEFAULT_POLICY.data)


def sources(
    *, site: str | None = None, policy: Mapping[str, Any] | None = None, keys: Mapping[str, Any] | None = None
) -> Sources:
    """What is given is used as it is, the default policy is bundled, and the rest is fetched."""

    def find_keys(did: str) -> Mapping[str, Any]:
        if keys is not None:
            return keys
        try:
            return fetch_json(document_url(did) or "", follow_redirects=False)
        except Unavailable as error:
            raise Unavailable(f"{error} Without a network, give --did-document FILE.") from error

    def find_policy(reference: PolicyReference) -> Policy:
        if policy is not None:
            return named_policy(policy, reference)
        if is_default_policy(reference):
            return DEFAULT_POLICY
        try:
            data = fetch_json(policy_url(site, reference.fingerprint) if site else reference.id)
        except Unavailable as error:
            raise Unavailable(f"Its policy is not the default one. {error} Give --policy FILE.") from error
        return named_policy(data, reference)

    return Sources(find_keys, find_policy)


def _maybe_superseded(why: str) -> Check:
    return Check("not_checked", "unavailable", f"It may be superseded. {why}")


def check_latest(record: Record, site: str | None, keys: Mapping[str, Any] | None) -> Check:
    """Asks the site for the claim's current record, and believes it only from the same issuer."""
    url = latest_url(site, record.subject.slug) if site else record.subject.latest
    try:
        answer = verify_record(fetch_json(url), record.issuer, sources(site=site, keys=keys))
    except (Unavailable, BadInput) as error:
        return _maybe_superseded(str(error))
    if answer.issuer.code == "wrong_issuer":
        return _maybe_superseded(f"{url} is now from another issuer.")
    if (latest := answer.record) is None:
        return _maybe_superseded(f"{url} does not verify.")
    if latest.proof == record.proof:
        return Check("pass", "current", "It is the claim's current record.")
    if latest.subject.slug == record.subject.slug and latest.subject.version < record.subject.version:
        return _maybe_superseded(f"{url} is an older record still.")
    message = f"It is superseded by {latest.id} of {latest.valid_from} ({latest.subject.status})."
    return Check("superseded", "superseded", message)
