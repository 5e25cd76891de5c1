"""How a claim's inputs differ from those last published."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from whygrade.scoring.claim import Claim, Study

_MOST_NAMED = 6
_NAMES = {
    "safety": "safety signals",
    "journals": "journal data",
    "market": "market observations",
    "market_as_of": "market observations",
    "confirmed_letter": "reviewer's confirmation",
    "better": "direction of benefit",
}


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


@dataclass(frozen=True)
class InputChanges:
    """`edited` gives the columns that differ for each study; `other` the claim's keys that do."""

    added: tuple[str, ...]
    removed: tuple[str, ...]
    retracted: tuple[str, ...]
    edited: dict[str, tuple[str, ...]]
    other: tuple[str, ...]

    def sentences(self) -> list[str]:
        parts = {
            "Studies added": self.added,
            "Studies removed": self.removed,
            "Studies retracted": self.retracted,
            "Studies edited": [f"{name} ({', '.join(columns)})" for name, columns in self.edited.items()],
            "Changed": list(dict.fromkeys(_NAMES.get(key, key.replace("_", " ")) for key in self.other)),
        }
        return [f"{title}: {_some(names)}." for title, names in parts.items() if names]


def _differing(old: Claim | Study, new: Claim | Study) -> tuple[str, ...]:
    return tuple(field.name for field in fields(old) if getattr(old, field.name) != getattr(new, field.name))


def input_changes(old: Claim, new: Claim) -> InputChanges:
    before = {study.study_id: study for study in old.studies}
    after = {study.study_id: study for study in new.studies}
    kept = [name for name in after if name in before and before[name] != after[name]]
    retracted = tuple(name for name in kept if after[name].retracted and not before[name].retracted)
    return InputChanges(
        added=tuple(name for name in after if name not in before),
        removed=tuple(name for name in before if name not in after),
        retracted=retracted,
        edited={name: _differing(before[name], after[name]) for name in kept if name not in retracted},
        other=tuple(key for key in _differing(old, new) if key != "studies"),
    )
