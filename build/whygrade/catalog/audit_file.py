"""audit.json: the result of the last blind audit, which the method page shows."""

import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from whygrade.catalog.fields import refuse_newer_format
from whygrade.catalog.layout import AUDIT_FILE, FORMAT
from whygrade.catalog.saving import write_atomically
from whygrade.scoring.problems import BadInput, Problem
from whygrade.tables import decode_text

Scale = Literal["letter", "tier"]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class AuditResult(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The shares are of the `graded` claims. Kappa is None where chance alone would agree fully."""

    format: int = FORMAT
    date: datetime.date
    seed: Count
    scale: Scale
    auditor: str | None
    sampled: Count
    graded: Count
    exact_agreement: Share
    within_one_agreement: Share
    weighted_kappa: float | None
    we_more_lenient: Share
    we_stricter: Share


def read_audit_result(root: Path) -> dict[str, Any] | None:
    path = root / AUDIT_FILE
    if not path.exists():
        return None
    try:
        data = msgspec.json.decode(decode_text(path.read_bytes(), str(path)).text, type=dict[str, Any])
        refuse_newer_format(data.get("format", FORMAT), str(path))
        result: dict[str, Any] = msgspec.to_builtins(msgspec.convert(data, AuditResult))
    except (msgspec.DecodeError, RecursionError) as error:
        remedy = "Write it again with `whygrade audit score`, or remove it."
        raise BadInput([Problem(f"This is no audit result ({error}).", remedy, str(path))]) from None
    return result


def write_audit_result(root: Path, result: AuditResult) -> None:
    write_atomically(root / AUDIT_FILE, msgspec.json.format(msgspec.json.encode(result)) + b"\n")
