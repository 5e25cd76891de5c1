"""The files that browsers download, by their path below the service's base URL."""

import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256, sha384
from pathlib import PurePosixPath
from typing import NamedTuple

from whygrade.scoring.problems import Refused
from whygrade.widget.refresh import DIST, MANIFEST, refresh

MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".jsonld": "application/ld+json",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


@dataclass(frozen=True, slots=True)
class Asset:
    path: str
    media_type: str
    body: bytes = field(repr=False)
    brotli: bytes = field(repr=False)
    gzip: bytes = field(repr=False)
    etag: str
    immutable: bool


class PinnedScript(NamedTuple):
    path: str
    integrity: str


class _Bundle(NamedTuple):
    assets: Mapping[str, Asset]
    paths: Mapping[str, str]


def assets() -> Mapping[str, Asset]:
    return _bundle().assets


def asset_path(name: str) -> str:
    """Where the current `page.js`, `tones.css` or `credentials-v2.jsonld` is served."""
    return _bundle().paths[name]


def pinned_script() -> PinnedScript:
    """widget.js at an address whose content never changes, with its Subresource Integrity hash."""
    path = asset_path("widget.js")
    return PinnedScript(path, "sha384-" + b64encode(sha384(assets()[path].body).digest()).decode())


@cache
def _bundle() -> _Bundle:
    refresh()
    if not MANIFEST.is_file():
        raise Refused("This copy of whygrade has no browser bundle. Install it again from a wheel.")
    manifest = json.loads(MANIFEST.read_bytes())
    return _Bundle({path: _read(path) for path in manifest["files"]}, manifest["paths"])


def _read(path: str) -> Asset:
    body = (DIST / path).read_bytes()
    return Asset(
        path=path,
        media_type=MEDIA_TYPES[PurePosixPath(path).suffix],
        body=body,
        brotli=(DIST / f"{path}.br").read_bytes(),
        gzip=(DIST / f"{path}.gz").read_bytes(),
        etag=f'"{sha256(body).hexdigest()[:16]}"',
        immutable=path.startswith("assets/"),
    )
