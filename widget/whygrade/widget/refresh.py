"""Keeps a checkout's browser bundle in step with its sources: `python -m whygrade.widget.refresh`."""

import hashlib
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from whygrade.scoring.problems import Refused

PACKAGE = Path(__file__).resolve().parent
DIST = PACKAGE / "dist"
MANIFEST = DIST / "manifest.json"
# These exist only in a checkout.
WIDGET = PACKAGE.parents[1]
SCORING = WIDGET.parent / "scoring"
CACHE = WIDGET / ".bundle_cache"


def source_files(*roots: Path) -> list[Path]:
    """The files in or below `roots`, without what tools and editors leave there."""
    found = [root for root in roots if root.is_file()]
    for root in roots:
        for folder, folders, names in os.walk(root):
            folders[:] = [name for name in folders if name not in ("dist", "__pycache__")]
            found += [Path(folder, name) for name in names if name[0] != "." and name[-1] != "~"]
    return sorted(found)


def digest(*roots: Path) -> str:
    total = hashlib.sha256()
    for path in source_files(*roots):
        total.update(path.relative_to(WIDGET.parent).as_posix().encode())
        total.update(hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def source_digest() -> str:
    parts = ("src", "bundle", "releases", "package-lock.json")
    return digest(SCORING / "whygrade", PACKAGE, *(WIDGET / part for part in parts))


def is_fresh() -> bool:
    return MANIFEST.is_file() and json.loads(MANIFEST.read_bytes())["sources"] == source_digest()


def refresh() -> None:
    """Rebuilds a stale bundle. An installed whygrade has no sources, so nothing happens there."""
    if not (WIDGET / "hatch_build.py").is_file() or is_fresh():
        return
    # Not at the top: the build hook imports this module without whygrade's dependencies.
    from filelock import FileLock

    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not is_fresh():
            print("The browser bundle is older than its sources: rebuilding it.", file=sys.stderr)
            _run(_build_python(), "-m", "bundle")


def _build_python() -> Path:
    """pyodide-build's pins clash with whygrade's dependencies, so it gets an environment of its own."""
    project = tomllib.loads((WIDGET.parent / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = project["build-system"]["requires"]
    environment = CACHE / "venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = environment / "requirements.json"
    if not (python.exists() and stamp.is_file() and json.loads(stamp.read_bytes()) == requirements):
        _run(Path(sys.executable), "-m", "venv", "--clear", str(environment))
        _run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
        stamp.write_text(json.dumps(requirements), encoding="utf-8")
    return python


def _run(python: Path, *arguments: str) -> None:
    done = subprocess.run(
        [python, *arguments],
        cwd=WIDGET,
        env={**os.environ, "PYTHONPATH": str(SCORING)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise Refused(f"The browser bundle could not be rebuilt.\n{done.stderr[-4000:].strip()}")


if __name__ == "__main__":
    try:
        refresh()
    except Refused as refusal:
        sys.exit(str(refusal))
