import ast
import sys
from pathlib import Path

import whygrade.scoring

SOURCE_ROOT = Path(whygrade.scoring.__file__).parents[1]
CLOCKS_AND_IO = {"time", "datetime", "os", "pathlib", "socket", "subprocess", "hashlib"}


def imported(folder):
    nodes = [node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.partition(".")[0] for name in names}


def test_what_runs_in_the_browser_imports_the_standard_library_alone():
    assert imported(SOURCE_ROOT) - sys.stdlib_module_names == {"whygrade"}


def test_the_core_has_no_clock_no_io_and_no_hashing():
    assert "math" in imported(SOURCE_ROOT / "scoring")
    assert not imported(SOURCE_ROOT / "scoring") & CLOCKS_AND_IO
