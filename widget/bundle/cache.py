"""Results of slow steps, kept by the hash of what went in."""

from collections.abc import Callable
from hashlib import sha256

from whygrade.widget.refresh import CACHE

RESULTS = CACHE / "results"
KEPT = 60


def cached(kind: str, source: bytes, make: Callable[[], bytes]) -> bytes:
    path = RESULTS / f"{sha256(source).hexdigest()}.{kind}"
    if not path.is_file():
        RESULTS.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_bytes(make())
        partial.replace(path)
    path.touch()
    return path.read_bytes()


def drop_least_used() -> None:
    for path in sorted(RESULTS.iterdir(), key=lambda path: path.stat().st_mtime)[:-KEPT]:
        path.unlink()
