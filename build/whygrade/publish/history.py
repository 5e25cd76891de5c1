"""What a snapshot has already published of one claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from whygrade.records.shape import Notice, Record, parse_record
from whygrade.snapshot import Listing, Snapshot, State
from whygrade.snapshot.reader import damaged


@dataclass(frozen=True)
class Published:
    record: Record
    state: State


@dataclass(frozen=True)
class History:
    """`last_grade` looks back past notices and renames: it is what a new grade is compared with."""

    next_version: int = 1
    current: Published | None = None
    last_grade: Published | None = None
    listing: Listing | None = None


def _newest_version(snapshot: Snapshot, slug: str) -> int:
    query = "SELECT coalesce(max(version), 0) FROM versions WHERE slug = ?"
    return int(snapshot.db.execute(query, (slug,)).fetchone()[0])


def _published(snapshot: Snapshot, slug: str, version: int) -> Published:
    query = "SELECT sha256, status, actionable, label, letter FROM versions WHERE slug = ? AND version = ?"
    row, stored = snapshot.db.execute(query, (slug, version)).fetchone(), snapshot.record(slug, version)
    if row is None or stored is None or sha256(stored.body).hexdigest() != row[0]:
        raise damaged(snapshot.path, f"version {version} of {slug} is not as it was signed")
    return Published(parse_record(stored.body), State(row[1], bool(row[2]), row[3], row[4]))


def _last_grade(snapshot: Snapshot, published: Published) -> Published | None:
    while isinstance(subject := published.record.subject, Notice):
        if subject.previous is None:
            return None
        *_, slug, version = subject.previous.removesuffix(".jsonld").split("/")
        published = _published(snapshot, slug, int(version))
    return published


def history_of(snapshot: Snapshot | None, slug: str, former_slugs: Sequence[str] = ()) -> History:
    """A renamed claim carries on from its former slug, unless it was merged into one that stands."""
    if snapshot is None:
        return History()
    own_version = _newest_version(snapshot, slug)
    listings = [listing for name in (slug, *former_slugs) if (listing := snapshot.listing(name))]
    listing = min(listings, key=lambda listing: listing.status == "withdrawn", default=None)
    if listing is None and own_version == 0:
        return History()
    current = _published(snapshot, *((listing.slug, listing.version) if listing else (slug, own_version)))
    return History(own_version + 1, current, _last_grade(snapshot, current), listing)
