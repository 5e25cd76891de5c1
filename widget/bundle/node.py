"""Node, and the npm packages that the bundle is made from."""

import json
import shutil
import subprocess

from whygrade.widget.refresh import WIDGET

MODULES = WIDGET / "node_modules"
OLDEST_NODE = 20
HOW_TO_INSTALL = (
    "Install it from https://nodejs.org/ or with your package manager (Debian: `apt install nodejs npm`; "
    "macOS: `brew install node`), then try again. A built wheel installs and runs without Node."
)


def run(program: str, *arguments: str, given: str = "") -> str:
    """Runs node or npm in widget/ and returns what it printed."""
    executable = shutil.which(program)
    if executable is None:
        raise SystemExit(
            f"Building whygrade needs Node {OLDEST_NODE} or later with npm, "
            f"and `{program}` is not on PATH. {HOW_TO_INSTALL}"
        )
    done = subprocess.run(
        [executable, *arguments], cwd=WIDGET, input=given, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise SystemExit(f"`{program} {arguments[0]}` failed:\n{done.stderr[-3000:]}")
    return done.stdout


def install_packages() -> None:
    """npm checks each download against the lock file's integrity hash."""
    version = run("node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise SystemExit(
            f"Building whygrade needs Node {OLDEST_NODE} or later, not {version}. {HOW_TO_INSTALL}"
        )
    wanted = json.loads((WIDGET / "package.json").read_bytes())["dependencies"]
    if any(_installed_version(name) != pinned for name, pinned in wanted.items()):
        # `npm ci` empties node_modules, and a developer's test packages must come back.
        development = (MODULES / "eslint").is_dir()
        run("npm", "ci", "--ignore-scripts", "--include=dev" if development else "--omit=dev")


def _installed_version(name: str) -> str | None:
    package = MODULES / name / "package.json"
    return json.loads(package.read_bytes())["version"] if package.is_file() else None
