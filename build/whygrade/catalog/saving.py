"""Changing an editor's files: whole or not at all, and one command at a time."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whygrade.catalog.layout import find_catalog
from whygrade.scoring.problems import Refused

_PATIENCE_SECONDS = 120


def write_atomically(path: Path, data: bytes) -> None:
    """Keeps the file's mode, writes through a link, and leaves a file that already holds `data` alone."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        path.write_bytes(data)  # a pipe or a device cannot be replaced
        return
    exists = target.is_file()
    if exists and target.stat().st_size == len(data) and target.read_bytes() == data:
        return
    scratch = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with scratch.open("xb") as stream:
            if exists:
                shutil.copymode(target, scratch)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold this around reading, changing and writing a file of a claim or a catalog. It may be nested."""
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    root = (find_catalog(folder) or folder).resolve()
    # Outside the catalog, where it would only be litter for version control.
    name = hashlib.sha256(os.fsencode(root) + os.fsencode(Path.home())).hexdigest()[:24]
    lock = FileLock(Path(tempfile.gettempdir(), f"whygrade-{name}.lock"), is_singleton=True)
    try:
        lock.acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        raise Refused(f"Another whygrade command is still changing {root}. Try again when it ends.") from None
    try:
        yield
    finally:
        lock.release()
