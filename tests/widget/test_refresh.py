"""A checkout never serves Python that is older than its sources. These tests work on a copy of it."""

import shutil
import subprocess
import sys

import pytest

from tests.support.shared import ROOT
from whygrade.widget.assets import assets


@pytest.fixture
def checkout(tmp_path):
    assets()
    skipped = shutil.ignore_patterns("node_modules", ".*", "__pycache__", "assets")
    for folder in ("scoring", "widget"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
    return tmp_path


def run(checkout, code, path=""):
    environment = {"PYTHONPATH": f"{checkout}/scoring:{checkout}/widget", "PATH": path}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


def is_fresh(checkout):
    return run(checkout, "from whygrade.widget.refresh import is_fresh; print(is_fresh())").stdout.strip()


@pytest.mark.parametrize(
    "source",
    [
        "scoring/whygrade/scoring/claim.py",
        "scoring/whygrade/scoring/policy/default.json",
        "scoring/whygrade/tables/__init__.py",
        "widget/whygrade/widget/charts/__init__.py",
        "widget/src/page/check.js",
        "widget/package-lock.json",
    ],
)
def test_a_change_to_any_source_makes_the_bundle_stale(checkout, source):
    assert is_fresh(checkout) == "True"
    with (checkout / source).open("a") as file:
        file.write("\n")
    assert is_fresh(checkout) == "False"


def test_a_build_without_node_says_how_to_get_it(checkout):
    done = run(checkout, "from bundle.node import install_packages; install_packages()")
    assert done.returncode == 1
    assert (
        "Node 20 or later" in done.stderr and "nodejs.org" in done.stderr and "Traceback" not in done.stderr
    )
