"""A snapshot: one SQLite file of public data, and the way to read it."""

from whygrade.snapshot.reader import Snapshot
from whygrade.snapshot.rows import Change, Listing, Site, State, StoredRecord, Version, Words

__all__ = ["Change", "Listing", "Site", "Snapshot", "State", "StoredRecord", "Version", "Words"]
