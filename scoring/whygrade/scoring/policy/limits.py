"""What a policy other than the default must satisfy, so that no override can break a formula."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from whygrade.scoring.policy import POLICY_FORMAT, leaves
from whygrade.scoring.policy.constants import constant
from whygrade.scoring.problems import Problem

_OPEN_TABLES = ("effects.smd_threshold_by_domain", "effects.md_threshold_by_domain")
_DESCENDING = ("evidence.letters", "effect.tiers", "consensus.tiers", "market.levels")
_WHOLE = ("evidence.synthesis_units", "evidence.quality_places", "effect.draws", "effect.seed")
_WHOLE_ENDINGS = ("words_between", "_years", "_months", "_days", "_characters", "_observations")


def policy_problems(data: Any, default: Mapping[str, Any]) -> list[Problem]:
    if isinstance(data, Mapping) and data.get("format") != POLICY_FORMAT:
        message = f"This policy has format {data.get('format')!r}, and this whygrade reads {POLICY_FORMAT}."
        return [Problem(message, "Upgrade whygrade.")]
    return list(_shape_problems(data, default, "")) or list(_value_problems(data, default))


def _fault(path: str, complaint: str, remedy: str) -> Problem:
    return Problem(f"The policy's {path or 'content'} {complaint}.", remedy)


def _shape_problems(value: Any, model: Any, path: str) -> Iterator[Problem]:
    if isinstance(model, Mapping):
        if isinstance(value, Mapping):
            yield from _table_problems(
                value, dict.fromkeys(value, 0) if path in _OPEN_TABLES else model, path
            )
        else:
            yield _fault(path, "must be a table", "Its keys are " + ", ".join(model) + ".")
    elif isinstance(model, list):
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from _shape_problems(item, model[0] if model else "", f"{path}[{index}]")
        else:
            yield _fault(path, "must be a list", "Write it in square brackets.")
    elif isinstance(model, str):
        if not (isinstance(value, str) and value):
            yield _fault(path, "must be text", "Write it in quotes.")
    elif type(value) not in (int, float):
        yield _fault(path, "must be a number", f"The default is {model}.")


def _table_problems(table: Mapping[str, Any], model: Mapping[str, Any], path: str) -> Iterator[Problem]:
    for key in {**model, **table}:
        place = f"{path}.{key}" if path else key
        if key not in model:
            known = get_close_matches(key, list(model), 1) or model
            yield _fault(place, "is unknown", "Did you mean " + " or ".join(known) + "?")
        elif key not in table:
            yield _fault(place, "is missing", "Add it.")
        elif path in _OPEN_TABLES and not re.fullmatch("[a-z0-9_]+", key):
            yield _fault(place, "is no domain name", "Use small letters, digits and underscores.")
        else:
            yield from _shape_problems(table[key], model[key], place)


def _value_problems(data: Mapping[str, Any], default: Mapping[str, Any]) -> Iterator[Problem]:
    for path, value in leaves(data):
        if path != "format" and not isinstance(value, str):
            yield from _range_problems(path, value)
    for path in _DESCENDING:
        section, name = path.split(".")
        order = default[section][name]
        if any(high <= low for high, low in pairwise(data[section][name][key] for key in order)):
            yield _fault(path, "is out of order", "Keep " + " > ".join(order) + ".")
    for language in data["gates"]["wording"]["languages"]:
        patterns = [language[key] for key in ("script", "clause_end", "negated_before", "negated_after")]
        for pattern in (
            patterns + language["technical"] + [entry["pattern"] for entry in language["overstated"]]
        ):
            try:
                re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                yield _fault(
                    "gates.wording", f"holds the faulty pattern {pattern!r} ({error})", "Correct it."
                )


def _range_problems(path: str, value: Any) -> Iterator[Problem]:
    note = constant(path, value)
    if note.low is None or note.high is None:
        return
    for number in value if isinstance(value, list) else [value]:
        if not note.low <= number <= note.high:
            yield _fault(path, f"is {number}", f"Keep it from {note.low} to {note.high}.")
        elif number != int(number) and (path in _WHOLE or any(end in path for end in _WHOLE_ENDINGS)):
            yield _fault(path, f"is {number}", "Give a whole number.")
