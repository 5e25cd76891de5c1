"""What a route is. The server, the static export and the OpenAPI document all read the same routes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict, Unpack

import msgspec
from msgspec import Meta, Struct

from whygrade.scoring.words import LANGUAGES

if TYPE_CHECKING:
    from whygrade.api.service import Service

HTML = "text/html; charset=utf-8"
JSON = "application/json"
JSON_LD = "application/ld+json"
MARKDOWN = "text/markdown; charset=utf-8"
TEXT = "text/plain; charset=utf-8"
CSV = "text/csv; charset=utf-8"
SCRIPT = "text/javascript; charset=utf-8"

MAX_QUERY_LENGTH = 2000
LONGEST_SLUG = 120
Lifetime = Literal["forever", "short", "never"]
# Each path parameter's pattern and meaning.
PARAMETERS = {
    "slug": (f"[a-z0-9-]{{1,{LONGEST_SLUG}}}", "A claim's slug."),
    "key": ("[^/]{1,255}", "An intervention's key."),
    "n": ("[1-9][0-9]{0,8}", "A number, from 1."),
    "lang": ("|".join(LANGUAGES), "A language."),
    "fingerprint": ("[0-9a-f]{64}", "A policy's SHA-256."),
    "version": ("[^/]{1,255}", "A release, or a hash of the content."),
    "name": ("[^/]{1,255}", "A file's name."),
}
PARAMETER = re.compile(r"\{(\w+)\}")


class ProblemDocument(Struct, frozen=True):
    """An error, as RFC 9457 has it."""

    type: str
    title: str
    status: int
    detail: Annotated[str, Meta(description="What went wrong, and what to do.")]


class Rejected(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status, self.detail, self.headers = status, detail, headers or {}


class Reply(Struct):
    """A body, in pieces when it may be too large to hold. What is None is the route's, or computed."""

    body: bytes | Iterator[bytes]
    tag: str | None = None
    media_type: str | None = None
    # Bodies that were compressed ahead of time, by content coding.
    compressed: Mapping[str, bytes] | None = None
    # Of a body in pieces, which is then sent as it is, and can be resumed by `read_from`.
    length: int | None = None
    read_from: Callable[[int], Iterator[bytes]] | None = None
    status: int = 200


Paths = Callable[["Service"], Iterable[tuple[str | int, ...]]]


def once(service: "Service") -> list[tuple[()]]:
    return [()]


@dataclass(frozen=True, eq=False)
class Route:
    """`answer` takes the service, the path's parameters and any query. It gives None for "no such thing".

    For POST it takes the service, the request's body and its headers, and gives a Reply.
    """

    path: str
    media_type: str
    answer: Callable[..., Any]
    # The parameters of each file that a static export writes. None: only the live service has this.
    exported: Paths | None = None
    query: type[Struct] | None = None
    returns: Any = None
    lifetime: Lifetime = "short"
    # stored: sent as it is kept. quick: made on the event loop, and cached. slow: the same, in a thread.
    cost: Literal["stored", "quick", "slow"] = "quick"
    # A page is rate-limited only when it is given a query.
    limited: bool = False
    framed_by_anyone: bool = False
    method: Literal["GET", "POST"] = "GET"
    # Media types that the query can ask for.
    also_gives: tuple[str, ...] = ()
    # Other routes that answer here, by the media type that the request accepts.
    twins: Mapping[str, "Route"] = field(default_factory=dict)

    @property
    def parameters(self) -> list[str]:
        return PARAMETER.findall(self.path)

    @property
    def pattern(self) -> re.Pattern[str]:
        pieces = PARAMETER.split(self.path)
        pieces[::2] = map(re.escape, pieces[::2])
        pieces[1::2] = [f"({PARAMETERS[name][0]})" for name in pieces[1::2]]
        return re.compile("".join(pieces))

    @property
    def follows_renames(self) -> bool:
        """A signed record stays at the slug that it was published under."""
        return "{slug}" in self.path and self.lifetime != "forever"

    def path_of(self, values: Iterable[str | int]) -> str:
        return self.path.format_map(dict(zip(self.parameters, values, strict=True)))

    def reply(self, service: "Service", values: Iterable[str], query: Struct | None = None) -> Reply | None:
        given = self.answer(service, *values, query) if self.query else self.answer(service, *values)
        if given is None or isinstance(given, Reply):
            return given
        if isinstance(given, str):
            return Reply(given.encode())
        return Reply(given if isinstance(given, bytes) else msgspec.json.encode(given))


class _Options(TypedDict, total=False):
    exported: Paths | None
    query: type[Struct]
    returns: Any
    lifetime: Lifetime
    cost: Literal["stored", "quick", "slow"]
    limited: bool
    framed_by_anyone: bool
    method: Literal["GET", "POST"]
    also_gives: tuple[str, ...]
    twins: Mapping[str, Route]


def route(path: str, media_type: str, **options: Unpack[_Options]) -> Callable[[Callable[..., Any]], Route]:
    """Makes a route of a function, whose docstring is then its public description."""
    return lambda answer: Route(path, media_type, answer, **options)
