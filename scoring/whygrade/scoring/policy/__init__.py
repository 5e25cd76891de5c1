"""Every constant of the methods, as versioned data. `default.json` holds them; `notes.json` explains them."""

import json
from collections.abc import Iterator, Mapping
from pkgutil import get_data
from typing import Any

from whygrade.scoring.claim import Claim
from whygrade.scoring.problems import BadInput, Problem

Rules = Mapping[str, Any]
POLICY_FORMAT = 1
IDENTITY = ("format", "name", "version", "formulas")


def bundled(name: str) -> Any:
    return json.loads(get_data(__name__, name) or b"")


_DEFAULT_DATA = bundled("default.json")


class Policy:
    """A checked policy. `data` is what is fingerprinted and served: read it, never change it."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        if data is not _DEFAULT_DATA and data != _DEFAULT_DATA:
            from whygrade.scoring.policy.limits import policy_problems  # only other policies need it

            if problems := policy_problems(data, _DEFAULT_DATA):
                raise BadInput(problems)
        self.data: dict[str, Any] = json.loads(json.dumps(data))
        self.name: str = data["name"]
        self.version: str = data["version"]
        self.versions: dict[str, str] = self.data["formulas"]

    def __getitem__(self, section: str) -> Rules:
        rules: Rules = self.data[section]
        return rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and self.data == other.data

    def __hash__(self) -> int:
        return hash((self.name, self.version))

    def __repr__(self) -> str:
        return f"<Policy {self.name} {self.version}>"

    def override(self, values: Mapping[str, Any], *, name: str, version: str) -> "Policy":
        """This policy with some values (or whole lists) replaced, under a name and version of its own."""
        problems = [
            Problem(f"The policy's {key} cannot be overridden.", "Remove it.", column=key)
            for key in IDENTITY
            if key in values
        ]
        if name == _DEFAULT_DATA["name"]:
            problems.append(Problem("A changed policy cannot be named default.", "Give it its own name."))
        if problems:
            raise BadInput(problems)
        return Policy({**_merged(self.data, values), "name": name, "version": version})


DEFAULT_POLICY = Policy(_DEFAULT_DATA)


def _merged(base: Any, changes: Any) -> Any:
    if isinstance(base, Mapping) and isinstance(changes, Mapping):
        return {**base, **{key: _merged(base.get(key), value) for key, value in changes.items()}}
    return changes


def leaves(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value with its dotted path. A list is one value."""
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def changed_paths(old: Policy, new: Policy) -> list[str]:
    before, after = dict(leaves(old.data)), dict(leaves(new.data))
    return sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))


def domain_key(domain: str | None) -> str:
    """`Mental health` and `mental-health` both name the policy's `mental_health`."""
    return "_".join((domain or "").lower().replace("-", " ").split())


def affects(path: str, claim: Claim) -> bool:
    """False only where the value at `path` cannot touch this claim's assessment."""
    section, _, rest = path.partition(".")
    if section in ("name", "version", "upkeep"):
        return False
    if section == "effects" and "threshold" in rest:
        domain = rest.partition(".")[2]
        return claim.threshold is None and domain in ("", domain_key(claim.domain))
    if section == "hype":
        return bool(claim.attention)
    if section == "market":
        return bool(claim.market)
    if path.startswith("gates.journal_trust"):
        return bool(claim.journals)
    return True
