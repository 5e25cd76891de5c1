"""Answers a request with a route: its limit, query, cache and headers."""

import asyncio
from collections.abc import Sequence
from urllib.parse import parse_qsl

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from whygrade.api.formats.summary import NOTHING_GRADED
from whygrade.api.openapi import query_schemas
from whygrade.api.routing import HTML, JSON, MAX_QUERY_LENGTH, Rejected, Reply, Route
from whygrade.api.server.headers import chosen_type, standing_headers
from whygrade.api.server.limits import RateLimit, client_of
from whygrade.api.server.sending import Exchange, tag_of
from whygrade.api.server.settings import Settings
from whygrade.api.service import Service

# A character takes up to twelve bytes once it is percent-encoded.
_LONGEST_QUERY_STRING = 12 * MAX_QUERY_LENGTH + 2000
_LARGEST_BODY = 64 << 10
_RENDERED_BYTES_KEPT = 32 << 20
# The key counts too, and may hold a whole query.
_ENTRY_OVERHEAD = 4 * MAX_QUERY_LENGTH + 1000

_Key = tuple[str, str | None, Route, tuple[str, ...], Struct | None]


def _read_query(kind: type[Struct], raw: bytes) -> Struct:
    if len(raw) > _LONGEST_QUERY_STRING:
        raise Rejected(414, f"A query may have up to {MAX_QUERY_LENGTH:,} characters.")
    required = kind.__struct_fields__[: len(kind.__struct_fields__) - len(kind.__struct_defaults__)]
    # A form sends its empty fields too.
    pairs = parse_qsl(raw.decode(errors="replace"), keep_blank_values=True)
    given = {name: value for name, value in pairs if value or name in required}
    if missing := [name for name in required if name not in given]:
        raise Rejected(400, f"The query needs `{missing[0]}`.")
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        fault, name = str(error).rsplit(" - at `$.", 1)
        schema = query_schemas(kind)[name := name.removesuffix("`")]
        takes = f"It takes {', '.join(schema['enum'])}" if "enum" in schema else fault.replace(" | null", "")
        raise Rejected(400, f"`{name}` is wrong. {takes}.") from error


async def _read_body(exchange: Exchange) -> bytes:
    body = bytearray()
    while True:
        message = await exchange.receive()
        body += message.get("body", b"")
        if len(body) > _LARGEST_BODY:
            raise Rejected(413, f"A message may have up to {_LARGEST_BODY:,} bytes.")
        if not message.get("more_body"):
            return bytes(body)


def _size(reply: Reply) -> int:
    assert isinstance(reply.body, bytes)
    return len(reply.body) + _ENTRY_OVERHEAD


def _render(route: Route, service: Service, values: Sequence[str], query: Struct | None) -> Reply | None:
    reply = route.reply(service, values, query)
    if reply and isinstance(reply.body, bytes):
        reply.tag = tag_of(reply.body)
    return reply


class Endpoints:
    def __init__(self, settings: Settings) -> None:
        self._proxies = settings.trusted_proxies
        self._limit = RateLimit(settings.rate_limit) if settings.rate_limit else None
        self._rendered: LRUCache[_Key, Reply] = LRUCache(_RENDERED_BYTES_KEPT, getsizeof=_size)
        self._rendering: dict[_Key, asyncio.Task[Reply | None]] = {}

    async def answer(self, exchange: Exchange, route: Route, values: tuple[str, ...]) -> None:
        exchange.route, service = route.path, exchange.service
        if route.limited and (route.media_type != HTML or exchange.scope["query_string"]):
            self._count(exchange)
        if route.method == "POST":
            return await self._answer_post(exchange, route)
        asked = route
        if route.twins:
            accepted = chosen_type(exchange.headers.get(b"accept", b""), ("text/html", *route.twins))
            route = route.twins.get(accepted, route)
        if route.cost == "stored":
            reply = route.reply(service, values)
        elif moved := self._moved(exchange, asked, values):
            return await self._redirect(exchange, moved)
        else:
            query = _read_query(route.query, exchange.scope["query_string"]) if route.query else None
            reply = await self._cached(route, service, values, query)
        if reply is None:
            if moved := self._moved(exchange, asked, values):
                return await self._redirect(exchange, moved)
            about_a_claim = route.follows_renames
            raise Rejected(404, "There is nothing at this address." + about_a_claim * f" {NOTHING_GRADED}")
        # A preview signs its records anew, at the same addresses, after every edit.
        previewed = service.snapshot.site.preview and reply.media_type is None
        standing = standing_headers(
            reply.media_type or route.media_type,
            "never" if previewed else route.lifetime,
            framed_by_anyone=route.framed_by_anyone,
            negotiated=bool(asked.twins),
        )
        return await exchange.reply(reply, standing)

    def _count(self, exchange: Exchange) -> None:
        if self._limit is None:
            return
        forwarded_for = (value for name, value in exchange.scope["headers"] if name == b"x-forwarded-for")
        if wait := self._limit.wait(client_of(exchange.scope["client"][0], forwarded_for, self._proxies)):
            detail = f"Too many requests. Wait {wait} s. Records, badges and claims' pages have no limit."
            raise Rejected(429, detail, {"retry-after": str(wait)})

    async def _answer_post(self, exchange: Exchange, route: Route) -> None:
        body = await _read_body(exchange)
        reply = await asyncio.to_thread(route.answer, exchange.service, body, exchange.headers)
        await exchange.whole(reply.status, standing_headers(route.media_type, route.lifetime), reply.body)

    @staticmethod
    def _moved(exchange: Exchange, route: Route, values: tuple[str, ...]) -> str | None:
        if not route.follows_renames:
            return None
        named = dict(zip(route.parameters, values, strict=True))
        target = exchange.service.snapshot.redirect(named["slug"])
        return target and exchange.service.urls.to(route.path.format_map({**named, "slug": target}))

    @staticmethod
    async def _redirect(exchange: Exchange, url: str) -> None:
        await exchange.whole(308, [*standing_headers(JSON, "short")[1:], (b"location", url.encode())])

    async def _cached(
        self, route: Route, service: Service, values: tuple[str, ...], query: Struct | None
    ) -> Reply | None:
        key = (service.snapshot.digest, service.today, route, values, query)
        if reply := self._rendered.get(key):
            return reply
        if route.cost == "quick":
            reply = _render(route, service, values, query)
        else:
            # A crowd that wants one new page shares one rendering.
            if key not in self._rendering:
                self._rendering[key] = asyncio.create_task(
                    asyncio.to_thread(_render, route, service, values, query)
                )
                self._rendering[key].add_done_callback(lambda _: self._rendering.pop(key))
            reply = await asyncio.shield(self._rendering[key])
        if reply and _size(reply) < _RENDERED_BYTES_KEPT // 4:
            self._rendered[key] = reply
        return reply
