"""What a record holds. Format 1 is frozen: keys may be added to it, and none removed or given a new sense."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from whygrade.records.hashes import without_hashes
from whygrade.scoring.assessment import Assessment, Status
from whygrade.scoring.claim import Claim
from whygrade.scoring.codec import from_data

RECORD_FORMAT = 1
W3C_CONTEXT_ID = "https://www.w3.org/ns/credentials/v2"
CONTEXT_ID = "urn:whygrade:context:v1"
CONTEXTS = (W3C_CONTEXT_ID, CONTEXT_ID)
RECORD_TYPES = ("VerifiableCredential", "EvidenceGradeCredential")
# All that a notice tells of a claim: any more could give a withheld letter away.
NOTICE_KEYS = (
    "intervention",
    "outcome",
    "comparator",
    "population",
    "statement",
    "category",
    "dose",
    "form",
    "synonyms",
    "safety",
)

NoticeStatus = Literal["pending_review", "withdrawn"]
Date = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")]
Moment = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")]
Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


def start_of(date: str) -> str:
    """Records are dated to the day, so that one catalog, key and date always give the same bytes."""
    return f"{date}T00:00:00Z"


class PolicyReference(Struct, frozen=True):
    """The policy in force, and the version of each formula."""

    id: str
    name: str
    version: str
    fingerprint: Hash
    formulas: dict[str, str]


class _Subject(Struct, frozen=True, kw_only=True, tag_field="type"):
    status: str
    actionable: bool
    summary: str
    advice: str
    id: str
    format: Literal[1]
    slug: Annotated[str, Meta(pattern="^[a-z0-9-]+$")]
    version: Annotated[int, Meta(ge=1)]
    previous: str | None
    latest: str
    first_published: Date
    reviewed: Date | None
    reviewer: str | None
    outdated_after: Date
    disclaimer: str | None
    policy: PolicyReference
    claim: dict[str, Any]


class Grade(_Subject, frozen=True, kw_only=True, tag="Grade"):
    """A verdict, with every input that it rests on."""

    status: Status
    assessment: dict[str, Any]


class Notice(_Subject, frozen=True, kw_only=True, tag="Notice"):
    """Says that no grade stands: the claim is under review, or was withdrawn."""

    status: NoticeStatus


class Proof(Struct, frozen=True, rename="camel"):
    """A W3C Data Integrity proof."""

    type: Literal["DataIntegrityProof"]
    cryptosuite: Literal["eddsa-jcs-2022"]
    created: Moment
    verification_method: str
    proof_purpose: Literal["assertionMethod"]
    proof_value: str


class Record(Struct, frozen=True, kw_only=True):
    """One published version of a claim: a W3C Verifiable Credential."""

    context: tuple[str, ...] = msgspec.field(name="@context")
    type: tuple[str, ...]
    id: str
    issuer: str
    valid_from_moment: Moment = msgspec.field(name="validFrom")
    subject: Grade | Notice = msgspec.field(name="credentialSubject")
    proof: Proof

    @property
    def valid_from(self) -> str:
        """The day on which the content last changed."""
        return self.valid_from_moment[:10]

    @property
    def audit_hash(self) -> str | None:
        return self.subject.assessment["audit_hash"] if isinstance(self.subject, Grade) else None

    def claim(self) -> Claim:
        return from_data(Claim, self.subject.claim)

    def assessment(self) -> Assessment | None:
        if isinstance(self.subject, Notice):
            return None
        return from_data(Assessment, without_hashes(self.subject.assessment))


_DECODER = msgspec.json.Decoder(Record)


def parse_record(body: bytes) -> Record:
    """For bytes from our own snapshot. It checks no signature: `verification` is for everything else."""
    return _DECODER.decode(body)
