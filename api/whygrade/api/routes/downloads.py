"""Everything at once. These bodies are sent in pieces, so a worker never holds one."""

import os
from collections.abc import Iterator
from functools import partial

import msgspec

from whygrade.api.finding import Claims
from whygrade.api.formats.summary import Summary
from whygrade.api.routing import CSV, JSON, Reply, once, route
from whygrade.api.service import Service, batches
from whygrade.tables import csv_text

_PIECE = 1 << 18


def _as_json(service: Service) -> Iterator[bytes]:
    yield b'{"items":['
    for number, claims in enumerate(batches(service.summaries())):
        yield (b"," if number else b"") + msgspec.json.encode(claims)[1:-1]
    yield b'],"next":null}'


def _as_csv(service: Service) -> Iterator[bytes]:
    columns = Summary.__struct_fields__
    header = csv_text(columns, [])
    yield header.encode("utf-8-sig")  # without the mark, Excel misreads every accent
    for claims in batches(service.summaries()):
        yield csv_text(columns, map(msgspec.structs.astuple, claims)).removeprefix(header).encode()


def _file_from(service: Service, start: int) -> Iterator[bytes]:
    for offset in range(start, service.snapshot.size, _PIECE):
        yield os.pread(service.snapshot.file.fileno(), _PIECE, offset)


@route("/claims.json", JSON, exported=once, returns=Claims, cost="stored", limited=True)
def every_claim(service: Service) -> Reply:
    """Every claim's verdict."""
    return Reply(_as_json(service))


@route("/claims.csv", CSV, exported=once, cost="stored", limited=True)
def every_claim_as_table(service: Service) -> Reply:
    """Every claim's verdict, as a table that is safe to open in a spreadsheet."""
    return Reply(_as_csv(service))


@route("/snapshot.sqlite", "application/vnd.sqlite3", exported=once, cost="stored", limited=True)
def snapshot(service: Service) -> Reply:
    """The snapshot itself, which holds public data only. `whygrade verify` checks it."""
    return Reply(_file_from(service, 0), length=service.snapshot.size, read_from=partial(_file_from, service))


@route("/snapshot.json", JSON, exported=once)
def manifest(service: Service) -> bytes:
    """The snapshot's signed manifest, which is also inside it."""
    return service.snapshot.manifest
