"""Prepares the browser bundle whenever a wheel is built or the project is installed."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WIDGET = Path(__file__).resolve().parent


class BundleHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [str(WIDGET), str(WIDGET.parent / "scoring")]
        from bundle.prepare import prepare

        prepare()
