"""The Python that the browser runs: two archives of bytecode, so that a release rarely changes the larger."""

import json
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from pyodide_build.pyzip import create_zipfile

from bundle import node
from bundle.cache import cached
from whygrade.widget.refresh import PACKAGE, SCORING, WIDGET, digest, source_files

TRACER = WIDGET / "bundle" / "trace"
SOURCES = {
    SCORING: (SCORING / "whygrade",),
    WIDGET: (PACKAGE / "__init__.py", PACKAGE / "browser", PACKAGE / "charts"),
}


def python_archives() -> dict[str, bytes]:
    """stdlib.zip and whygrade.zip."""
    roots = [root for group in SOURCES.values() for root in group]
    inputs = digest(*roots, TRACER, Path(__file__).resolve(), WIDGET / "package-lock.json")
    compiled = json.loads(cached("json", inputs.encode(), _compile_in_pyodide))
    return {name: _archive(files) for name, files in compiled.items()}


def _compile_in_pyodide() -> bytes:
    """Only Pyodide's own Python writes bytecode that it accepts."""
    sources = {
        path.relative_to(base).as_posix(): path.read_text(encoding="utf-8")
        for base, roots in SOURCES.items()
        for path in source_files(*roots)
        if path.name != "py.typed"
    }
    return node.run("node", str(TRACER / "run.js"), given=json.dumps(sources)).encode()


def _archive(files: dict[str, str]) -> bytes:
    # Cached because a zip holds clock times, and readers should keep a download whose content is the same.
    return cached("zip", json.dumps(files, sort_keys=True).encode(), lambda: _pack(files))


def _pack(files: dict[str, str]) -> bytes:
    """Stored without compression: brotli does better over the whole, and Python has nothing to inflate."""
    with TemporaryDirectory() as scratch:
        library, archive = Path(scratch, "library"), Path(scratch, "library.zip")
        for name, content in files.items():
            (library / name).parent.mkdir(parents=True, exist_ok=True)
            (library / name).write_bytes(b64decode(content))
        create_zipfile([library], archive, compression_level=0)
        return archive.read_bytes()
