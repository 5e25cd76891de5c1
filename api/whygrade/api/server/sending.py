"""Sends a reply or a problem: validators, compression, HEAD and ranges."""

import asyncio
import gzip
import zlib
from collections.abc import Awaitable, Callable, Iterable, Iterator
from hashlib import sha256
from http import HTTPStatus
from typing import Any

import brotli
import msgspec
from cachetools import LRUCache

from whygrade.api import pages
from whygrade.api.routing import HTML, ProblemDocument, Rejected, Reply
from whygrade.api.server.headers import (
    Coding,
    Headers,
    asked_range,
    chosen_coding,
    chosen_type,
    is_current,
    standing_headers,
)
from whygrade.api.service import Service

PROBLEM = "application/problem+json"
_WORTH_COMPRESSING = 512
_WORTH_A_THREAD = 200_000
_COMPRESSED_BYTES_KEPT = 16 << 20
_ENTRY_OVERHEAD = 500
_GZIP_WINDOW = 31

_compressed: LRUCache[tuple[bytes, Coding], bytes] = LRUCache(
    _COMPRESSED_BYTES_KEPT, getsizeof=lambda body: len(body) + _ENTRY_OVERHEAD
)


def tag_of(body: bytes) -> str:
    return sha256(body).hexdigest()[:32]


def _compress(body: bytes, coding: Coding) -> bytes:
    return bytes(brotli.compress(body, quality=4)) if coding == "br" else gzip.compress(body, 5, mtime=0)


async def _compressed_once(body: bytes, tag: bytes, coding: Coding) -> bytes:
    if (packed := _compressed.get((tag, coding))) is None:
        large = len(body) > _WORTH_A_THREAD
        packed = await asyncio.to_thread(_compress, body, coding) if large else _compress(body, coding)
        if len(packed) < _COMPRESSED_BYTES_KEPT // 4:
            _compressed[tag, coding] = packed
    return packed


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    stream = zlib.compressobj(5, wbits=_GZIP_WINDOW)
    yield from filter(None, map(stream.compress, pieces))
    yield stream.flush()


def _first(count: int, pieces: Iterable[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        yield piece[:count]
        if (count := count - len(piece)) <= 0:
            return


class Exchange:
    """One request, and the one snapshot that answers it. `status` stays 0 until an answer has begun."""

    __slots__ = ("headers", "path", "receive", "route", "scope", "send", "service", "status")

    def __init__(
        self,
        scope: dict[str, Any],
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
        service: Service,
    ) -> None:
        self.scope, self.receive, self.send, self.service = scope, receive, send, service
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        # A proxy may or may not have taken off the base URL's path.
        path, base = scope["path"].rstrip("/"), service.base_path
        if base and (path == base or path.startswith(base + "/")):
            path = path[len(base) :]
        self.path: str = path or "/"
        self.route = "unmatched"
        self.status = 0

    async def whole(self, status: int, headers: Headers, body: bytes = b"") -> None:
        if self.scope["method"] == "HEAD" and body:
            headers, body = [*headers, (b"content-length", b"%d" % len(body))], b""
        self.status = status
        await self.send({"type": "http.response.start", "status": status, "headers": headers})
        await self.send({"type": "http.response.body", "body": body})

    async def problem(self, error: Rejected) -> None:
        """A page for a browser, and a problem document for anything else."""
        media_type, accept = PROBLEM, self.headers.get(b"accept", b"")
        if (
            error.status < HTTPStatus.INTERNAL_SERVER_ERROR
            and chosen_type(accept, (PROBLEM, "text/html")) != PROBLEM
        ):
            media_type, body = HTML, pages.error_page(self.service.site, error.status, error.detail).encode()
        else:
            title = HTTPStatus(error.status).phrase
            body = msgspec.json.encode(ProblemDocument("about:blank", title, error.status, error.detail))
        # Framed, so that a panel which fails still says why.
        headers = standing_headers(media_type, "never", framed_by_anyone=True, negotiated=True)
        extra = [(name.encode(), value.encode()) for name, value in error.headers.items()]
        extra.append((b"access-control-expose-headers", b"*"))  # a script may read Retry-After
        await self.whole(error.status, headers + extra, body)

    async def reply(self, reply: Reply, standing: Headers) -> None:
        body = reply.body
        if not isinstance(body, bytes):
            return await self._in_pieces(reply, body, standing)
        tag = (reply.tag or tag_of(body)).encode()
        accepted = self.headers.get(b"accept-encoding")
        coding = chosen_coding(accepted) if accepted and len(body) >= _WORTH_COMPRESSING else None
        headers = [*standing, (b"etag", b'"%s-%s"' % (tag, coding.encode()) if coding else b'"%s"' % tag)]
        if (held := self.headers.get(b"if-none-match")) and is_current(held, tag):
            return await self.whole(304, headers)
        if coding:
            body = reply.compressed[coding] if reply.compressed else await _compressed_once(body, tag, coding)
            headers.append((b"content-encoding", coding.encode()))
        return await self.whole(200, headers, body)

    async def _in_pieces(self, reply: Reply, pieces: Iterator[bytes], standing: Headers) -> None:
        # The file is the same on any day; the lists say what is outdated today.
        tag = (
            self.service.snapshot.digest[:32] + ("" if reply.length else f".{self.service.today}")
        ).encode()
        packed = not reply.length and chosen_coding(self.headers.get(b"accept-encoding", b""), ("gzip",))
        etag = b'"%s-gzip"' % tag if packed else b'"%s"' % tag
        status, headers = 200, [*standing, (b"etag", etag)]
        if is_current(self.headers.get(b"if-none-match", b""), tag):
            return await self.whole(304, headers)
        if packed:
            pieces = _gzipped(pieces)
            headers.append((b"content-encoding", b"gzip"))
        if reply.length and reply.read_from:
            same_file = self.headers.get(b"if-range", etag) == etag
            part = asked_range(self.headers.get(b"range", b""), reply.length) if same_file else None
            if part is not None:
                if not part:
                    raise Rejected(
                        416, "That range is past the end.", {"content-range": f"bytes */{reply.length}"}
                    )
                status, pieces = 206, _first(len(part), reply.read_from(part.start))
                headers.append((b"content-range", b"bytes %d-%d/%d" % (part.start, part[-1], reply.length)))
            length = len(part) if part else reply.length
            headers += [(b"accept-ranges", b"bytes"), (b"content-length", b"%d" % length)]
        self.status = status
        await self.send({"type": "http.response.start", "status": status, "headers": headers})
        if self.scope["method"] != "HEAD":
            await self._stream(pieces)
        return await self.send({"type": "http.response.body", "body": b""})

    async def _stream(self, pieces: Iterator[bytes]) -> None:
        async def disconnected() -> None:
            while (await self.receive())["type"] != "http.disconnect":
                pass

        gone = asyncio.create_task(disconnected())
        try:
            while not gone.done() and (piece := await asyncio.to_thread(next, pieces, None)) is not None:
                await self.send({"type": "http.response.body", "body": piece, "more_body": True})
        finally:
            gone.cancel()
