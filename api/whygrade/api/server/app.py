"""The Litestar application: an ASGI handler for each prefix of a path, behind one middleware."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from time import perf_counter
from typing import Any, cast

from litestar import Litestar, asgi
from litestar.exceptions import HTTPException
from litestar.handlers import ASGIRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from whygrade.api.metrics import count_request
from whygrade.api.routes import ROUTES, records
from whygrade.api.routing import Rejected, Reply, Route
from whygrade.api.server.endpoint import Endpoints
from whygrade.api.server.headers import Headers, standing_headers
from whygrade.api.server.logs import log
from whygrade.api.server.sending import Exchange
from whygrade.api.server.settings import Settings
from whygrade.api.server.watching import Stamp, Watcher

_NOT_FOUND = "There is nothing at this address."
_POSTED = frozenset(route.path for route in ROUTES if route.method == "POST")
_READS = ("GET", "HEAD")
_RECORDS = [
    (route.pattern, route, standing_headers(route.media_type, route.lifetime))
    for route in (records.latest_record, records.record_version)
]
_PREFLIGHT = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-headers", b"*"),
    (b"access-control-max-age", b"86400"),
]


def _handler(prefix: str, routes: Sequence[Route], endpoints: Endpoints) -> ASGIRouteHandler:
    """Litestar's parameters are whole segments, so /claims/{slug}.md and its kin are mounted at /claims."""
    patterns = [(route.pattern, route) for route in routes]

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        exchange = scope["state"]["exchange"]
        for pattern, route in patterns:
            if found := pattern.fullmatch(exchange.path):
                return await endpoints.answer(exchange, route, found.groups())
        raise Rejected(404, _NOT_FOUND)

    return asgi(prefix, is_mount=any(route.parameters for route in routes), copy_scope=False)(answer)


def _stored_record(exchange: Exchange) -> tuple[Reply, Headers] | None:
    """The busiest routes need no limit, query or cache. A miss takes the long way, to a redirect or a 404."""
    for pattern, route, headers in _RECORDS:
        found = pattern.fullmatch(exchange.path)
        if found and not exchange.service.snapshot.site.preview:
            exchange.route = route.path
            reply = route.answer(exchange.service, *found.groups())
            return None if reply is None else (reply, headers)
    return None


class Front:
    """Gives a request its snapshot, sends records, refuses writes, and turns errors into problems."""

    def __init__(self, router: ASGIApp, watcher: Watcher, settings: Settings) -> None:
        self._router, self._watcher, self._access_log = router, watcher, settings.access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = perf_counter()
        request = cast(dict[str, Any], scope)
        exchange = request["state"]["exchange"] = Exchange(request, receive, send, self._watcher.service)
        path = request["path"] = exchange.path
        try:
            allowed = ("POST",) if path in _POSTED else _READS
            if request["method"] not in allowed:
                await self._refuse_method(exchange, allowed)
            elif self._watcher.overwritten:
                raise Rejected(503, "The snapshot is being replaced.", {"retry-after": "1"})
            elif found := _stored_record(exchange):
                await exchange.reply(*found)
            else:
                await self._router(scope, receive, send)
        except Exception as error:
            await self._fail(exchange, error)
        finally:
            del request["state"]["exchange"]  # a cycle would keep an old snapshot open
        seconds = perf_counter() - started
        count_request(exchange.route, exchange.status, seconds)
        if self._access_log:
            fields = {"method": request["method"], "path": path, "status": exchange.status}
            log(logging.INFO, "request", **fields, ms=round(seconds * 1000, 2))

    @staticmethod
    async def _refuse_method(exchange: Exchange, allowed: Sequence[str]) -> None:
        methods = ", ".join((*allowed, "OPTIONS"))
        if exchange.scope["method"] != "OPTIONS":
            raise Rejected(405, f"This service is read-only. Use {' or '.join(allowed)}.", {"allow": methods})
        offered = [(name, methods.encode()) for name in (b"allow", b"access-control-allow-methods")]
        await exchange.whole(204, _PREFLIGHT + offered)

    @staticmethod
    async def _fail(exchange: Exchange, error: Exception) -> None:
        if isinstance(error, HTTPException):
            error = Rejected(
                error.status_code, _NOT_FOUND if error.status_code == 404 else f"{error.detail}."
            )
        if not isinstance(error, Rejected):
            log(logging.ERROR, "request failed", exc_info=True, route=exchange.route)
            error = Rejected(500, "The service failed, and has logged why.")
        if not exchange.status:
            await exchange.problem(error)


def create_app(settings: Settings, checked: Stamp | None = None) -> Litestar:
    """`checked` names the state of the snapshot's file that is already known to be whole."""
    watcher, endpoints = Watcher(settings.snapshot, checked), Endpoints(settings)
    by_prefix = defaultdict(list)
    for route in ROUTES:
        by_prefix[route.path.partition("{")[0].rstrip("/") or "/"].append(route)
    app = Litestar(
        [_handler(prefix, routes, endpoints) for prefix, routes in by_prefix.items()],
        lifespan=[watcher.watching()],
        openapi_config=None,
        logging_config=None,
    )
    # Around the router, where Litestar's `middleware` would miss every 404.
    app.asgi_handler = Front(app.asgi_router, watcher, settings)
    return app
