"""From one task to the rows that it adds to a snapshot. This is the work that is spread over the cores."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec

from whygrade.publish.cache import Hold
from whygrade.publish.change_log import kind_of_change, log_entries
from whygrade.publish.decisions import Decider, Decision, Outcome
from whygrade.publish.edition import Edition
from whygrade.publish.listings import listing_of, papers_of
from whygrade.publish.plan import Task
from whygrade.publish.showing import Showing, showing_of
from whygrade.records.addresses import claim_url, latest_url, policy_url, record_url
from whygrade.records.proofs import Signer
from whygrade.records.shape import CONTEXTS, RECORD_FORMAT, RECORD_TYPES, start_of
from whygrade.scoring.problems import Problem
from whygrade.search import index
from whygrade.snapshot import Change, Listing, StoredRecord


class Rows(msgspec.Struct, frozen=True):
    """`record` is None where the one already published stands, and only the listing's words are new."""

    listing: Listing
    record: StoredRecord | None
    papers: list[str]
    terms: index.Entry
    changes: list[Change]


class Issue(msgspec.Struct, frozen=True):
    """`rows` is public. The rest is for the editor's report and the build cache."""

    outcome: Outcome
    rows: Rows | None
    regraded: bool
    policy_paths: tuple[str, ...]
    hold: Hold | None
    uses: str
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]


def needs_new_record(decision: Decision, showing: Showing, edition: Edition) -> bool:
    current, listing = decision.history.current, decision.history.listing
    if current is None or listing is None:
        return True
    record = current.record
    return not (
        record.subject.id == claim_url(edition.site.base_url, decision.task.slug)
        and record.issuer == edition.site.issuer
        and record.proof.verification_method.partition("#")[2] not in edition.revoked
        and showing.says_the_same_as(record, edition)
    )


def _unsigned_record(
    decision: Decision, showing: Showing, edition: Edition, valid_from: str
) -> dict[str, Any]:
    site, policy, history = edition.site, edition.policy, decision.history
    slug, version = decision.task.slug, history.next_version
    subject = {
        "type": "Grade" if showing.assessment else "Notice",
        "status": showing.english.status,
        "actionable": showing.english.actionable,
        "summary": showing.assessment.summary if showing.assessment else showing.english.sentence,
        "advice": showing.english.advice,
        "id": claim_url(site.base_url, slug),
        "format": RECORD_FORMAT,
        "slug": slug,
        "version": version,
        "previous": history.current.record.id if history.current else None,
        "latest": latest_url(site.base_url, slug),
        "first_published": showing.first_published,
        "reviewed": showing.reviewed,
        "reviewer": showing.reviewer,
        "outdated_after": showing.outdated_after,
        "disclaimer": site.notice,
        "policy": {
            "id": policy_url(site.base_url, site.policy_fingerprint),
            "name": policy.name,
            "version": policy.version,
            "fingerprint": site.policy_fingerprint,
            "formulas": policy.versions,
        },
        "claim": showing.claim_json,
    }
    if showing.assessment_json:
        subject["assessment"] = showing.assessment_json
    return {
        "@context": CONTEXTS,
        "type": RECORD_TYPES,
        "id": record_url(site.base_url, slug, version),
        "issuer": site.issuer,
        "validFrom": start_of(valid_from),
        "credentialSubject": subject,
    }


def _preview_note(decision: Decision) -> str | None:
    if decision.outcome == "draft":
        return "This is a draft: a build does not publish it."
    return f"A build shows only “Under review”. {decision.hold.reason}" if decision.hold else None


@dataclass(frozen=True)
class Issuing:
    decider: Decider
    signer: Signer

    def __call__(self, task: Task) -> Issue:
        decision = self.decider.decide(task)
        showing, entry = showing_of(decision, self.decider.edition), decision.entry
        return Issue(
            outcome=decision.outcome,
            rows=self._rows(decision, showing) if showing else None,
            regraded=decision.regraded,
            policy_paths=decision.policy_paths,
            hold=decision.hold,
            uses="\n".join(entry.uses) if entry else "",
            problems=decision.problems,
            warnings=self._warnings(decision),
        )

    def _warnings(self, decision: Decision) -> tuple[Problem, ...]:
        if decision.entry is None or decision.outcome == "draft":
            return ()
        # What would hold any other claim does not hold a safety warning, and must still be mended.
        return decision.entry.warnings + (() if decision.hold else decision.entry.holds)

    def _rows(self, decision: Decision, showing: Showing) -> Rows | None:
        edition, history = self.decider.edition, decision.history
        today, current, listed = edition.site.built, history.current, history.listing
        same = current is not None and showing.says_the_same_as(current.record, edition)
        valid_from = current.record.valid_from if current and same else today
        record = None
        if listed and not needs_new_record(decision, showing, edition):
            version = listed.version
        else:
            version = history.next_version
            signed = self.signer.sign(
                _unsigned_record(decision, showing, edition, valid_from), start_of(today)
            )
            body = msgspec.json.encode(signed)
            record = StoredRecord(body, sha256(body).hexdigest())
        moved = current and kind_of_change(history, showing.state)
        changed = today if moved else listed.changed if listed else None
        note = _preview_note(decision) if edition.site.preview else None
        listing = listing_of(showing, decision.task.slug, version, valid_from, changed, note)
        changes = log_entries(decision, showing, edition, version)
        if listing == listed and not changes:
            return None
        return Rows(listing, record, papers_of(showing.claim), index.entry(showing.claim), changes)
