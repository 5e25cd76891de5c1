"""Mutation testing of the scoring core, with mutmut: python -m tests.validation.mutation

mutmut wants one plain package, so the core and its tests are copied to .scratch/mutation.
There, `mutmut results` lists the survivors and `mutmut show NAME` shows one.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.report import percent
from tests.support.shared import ROOT

WORK = ROOT / ".scratch" / "mutation"
LEAST = 0.9
# The slow tests are left out, which can only lower the score.
SETTINGS = """
[tool.mutmut]
source_paths = ["whygrade"]
use_git_change_detection = false
timeout_multiplier = 5.0
pytest_add_cli_args = ["-p", "no:cacheprovider", "--import-mode=importlib"]
pytest_add_cli_args_test_selection = [
  "tests/scoring", "--ignore=tests/scoring/test_guarantees.py",
  "-k", "not (within_its_limits or fine_grid or ten_thousand or real_scorer or survive_json or stated_size_itself)",
]
"""


def main():
    shutil.rmtree(WORK, ignore_errors=True)
    for source, target in (
        ("scoring/whygrade/scoring", "whygrade/scoring"),
        ("tests/scoring",) * 2,
        ("tests/support",) * 2,
    ):
        shutil.copytree(ROOT / source, WORK / target, ignore=shutil.ignore_patterns("__pycache__"))
    (WORK / "whygrade" / "__init__.py").touch()
    (WORK / "pyproject.toml").write_text(SETTINGS)
    mutmut = Path(sys.executable).with_name("mutmut")
    for command in ("run", "export-cicd-stats"):
        subprocess.run([mutmut, command], cwd=WORK, check=True, stdout=sys.stderr)
    counts = json.loads((WORK / "mutants" / "mutmut-cicd-stats.json").read_text())
    dead, total = counts["killed"] + counts["timeout"], counts["total"]
    print(
        f"{dead:,} of {total:,} mutants die ({percent(dead, total)}), {counts['timeout']} of them by never finishing."
    )
    return int(dead < LEAST * total)


if __name__ == "__main__":
    sys.exit(main())
