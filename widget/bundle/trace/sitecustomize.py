"""Runs as Python starts in Pyodide, before Pyodide's own imports, to shorten the wait for a first result."""

import dataclasses
import gc
import marshal
from contextlib import suppress
from types import CodeType
from typing import Any

# Imports make little garbage. whygrade.widget.browser turns collection on again after its first answer.
gc.disable()

# `dataclasses` writes each class's methods as source text, which the build has already seen and compiled.
COMPILED: dict[str, CodeType] = {}
with suppress(OSError):
    COMPILED = marshal.loads(globals()["__loader__"].get_data("dataclass_methods.marshal"))


def _exec(source: str, *namespaces: Any) -> None:
    if source not in COMPILED:
        COMPILED[source] = compile(source, "<string>", "exec", dont_inherit=True)
    exec(COMPILED[source], *namespaces)


vars(dataclasses)["exec"] = _exec
