"""Records, snapshots and keys each carry a format version."""

from whygrade.scoring.problems import BadInput, Problem


def refuse_newer(what: str, found: object, known: int, source: str | None = None) -> None:
    if isinstance(found, int) and found > known:
        message = f"The {what} has format {found}, and this whygrade reads up to {known}."
        raise BadInput([Problem(message, "Upgrade whygrade.", source)])
