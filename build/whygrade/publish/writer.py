"""Writes the next snapshot beside the last, and puts it in place in one step or not at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
import rfc8785

from whygrade.publish.edition import Edition
from whygrade.publish.issuing import Rows
from whygrade.records.proofs import Signer
from whygrade.records.shape import start_of
from whygrade.search import index
from whygrade.snapshot import Snapshot
from whygrade.snapshot.manifest import chained, log_head, unsigned_manifest
from whygrade.snapshot.schema import APPLICATION_ID, SNAPSHOT_FORMAT, TABLES

_WORTH_OPTIMISING = 1000


def _create(db: sqlite3.Connection) -> None:
    from sqlite_utils import Database  # slow to import, and only a first build needs it

    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {SNAPSHOT_FORMAT}")
    database = Database(db, execute_plugins=False)
    for name, layout in TABLES.items():
        table = database.create_table(name, dict(layout.columns), pk=layout.key)
        for columns in layout.indexes:
            table.create_index(columns)
    index.create_index(db)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Writer:
    """Use it under the snapshot's lock. Until something is added, no file is touched."""

    def __init__(self, output: Path, previous: Snapshot | None, edition: Edition, signer: Signer) -> None:
        self._output, self._previous, self._edition, self._signer = output, previous, edition, signer
        self._staged = output.with_name(f".{output.name}.building")
        self._entries, self._head = log_head(previous.db) if previous else (0, None)
        self._listed = 0

    @cached_property
    def _db(self) -> sqlite3.Connection:
        self._staged.unlink(missing_ok=True)
        if self._previous:
            shutil.copyfile(self._previous.path, self._staged)
        db = sqlite3.connect(self._staged, isolation_level=None)
        try:
            # A failed build's file is thrown away whole, so it needs no journal.
            db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-64000")
            if self._previous is None:
                _create(db)
            db.execute("BEGIN")
        except BaseException:
            db.close()
            raise
        return db

    def _insert(self, table: str, rows: Iterable[Sequence[Any]], verb: str = "INSERT") -> None:
        self._db.executemany(
            f"{verb} INTO {table} VALUES ({','.join('?' * len(TABLES[table].columns))})", rows
        )

    def add(self, rows: Rows) -> None:
        listing, slug = rows.listing, rows.listing.slug
        if record := rows.record:
            self._insert("records", [(slug, listing.version, record.sha256, record.body)])
            state = (listing.status, listing.actionable, listing.letter, listing.label)
            signed = (record.sha256, self._signer.key.public_key)
            self._insert("versions", [(slug, listing.version, listing.valid_from, *state, *signed)])
        if self._previous:
            self._db.execute("DELETE FROM papers WHERE slug = ?", (slug,))
        self._insert("claims", [msgspec.structs.astuple(listing)], "REPLACE")
        self._insert("papers", [(slug, paper) for paper in rows.papers])
        if listing.status == "withdrawn":
            index.remove_claim(self._db, slug)
        else:
            index.index_entry(self._db, slug, rows.terms)
        for change in rows.changes:
            entry = chained(change, self._entries + 1, self._head)
            self._entries, self._head = entry.number, entry.hash
            self._insert("changes", [(entry.number, slug, msgspec.json.encode(entry))])
            if entry.renamed_from:
                self._unlist(entry.renamed_from)
        self._listed += 1

    def _unlist(self, slug: str) -> None:
        self._db.execute("DELETE FROM claims WHERE slug = ?", (slug,))
        self._db.execute("DELETE FROM papers WHERE slug = ?", (slug,))
        index.remove_claim(self._db, slug)

    def slugs(self) -> set[str]:
        db = self._previous.db if self._previous and not self._listed else self._db
        return {slug for (slug,) in db.execute("SELECT slug FROM claims")}

    def _changes_nothing(self, previous: Snapshot, redirects: Mapping[str, str]) -> bool:
        site = msgspec.structs.replace(self._edition.site, built=previous.site.built)
        keys = previous.issuers.get(site.issuer)
        same = (site, self._edition.did_document, redirects) == (previous.site, keys, previous.redirects())
        return same and not self._listed

    def finish(self, redirects: Mapping[str, str]) -> str | None:
        """The new snapshot's digest, or None where the last one stands as it is."""
        if self._previous and self._changes_nothing(self._previous, redirects):
            return None
        site, keys, db = self._edition.site, self._edition.did_document, self._db
        db.execute("DELETE FROM redirects")
        self._insert("redirects", sorted(redirects.items()))
        self._insert(
            "policies", [(site.policy_fingerprint, rfc8785.dumps(self._edition.policy.data))], "REPLACE"
        )
        issuers = (self._previous.issuers if self._previous else {}) | {site.issuer: keys}
        documents = {"site": site, "did_document": keys, "issuers": issuers}
        self._insert(
            "documents", [(name, msgspec.json.encode(data)) for name, data in documents.items()], "REPLACE"
        )
        manifest = msgspec.json.encode(self._signer.sign(unsigned_manifest(db, site), start_of(site.built)))
        self._insert("documents", [("manifest", manifest)], "REPLACE")
        if self._listed >= _WORTH_OPTIMISING:
            index.optimise_index(db)
        db.execute("COMMIT")
        db.close()
        _flush(self._staged, os.O_RDWR)
        if self._output.exists():
            shutil.copymode(self._output, self._staged)
        if self._previous:
            self._previous.close()  # Windows replaces no open file
        self._staged.replace(self._output)
        with suppress(OSError):  # it is in place, and not every system can flush a folder
            _flush(self._output.parent, os.O_RDONLY)
        return sha256(manifest).hexdigest()

    def close(self) -> None:
        """Also clears away what a killed build left."""
        if "_db" in vars(self):
            self._db.close()
        self._staged.unlink(missing_ok=True)
