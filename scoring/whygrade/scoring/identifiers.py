"""One spelling for each DOI, PMID and ISSN. Each function gives None for what is not one."""

import re

_DOI = re.compile(
    r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi[:\s]\s*|urn:doi:|info:doi/)*(10\.\d{4,9}/\S+)"
)
_PMID = re.compile(
    r"(?:pmid:?\s*|(?:https?://)?(?:pubmed\.ncbi\.nlm\.nih\.gov|(?:www\.)?ncbi\.nlm\.nih\.gov/pubmed)/)?"
    r"0*([1-9][0-9]{0,8})(?:[.,]0+|[/.])?"
)
_ISSN = re.compile(r"(?:E?-?ISSN:?\s*)?([0-9]{4})[-‐‑–\s]?([0-9]{3}[0-9X])")


def normal_doi(text: str) -> str | None:
    """Lower case, without a resolver, `doi:` or the full stop of a citation."""
    spelt = text.strip().lower().removesuffix("[doi]").strip()
    if "doi.org/" in spelt and "%" in spelt:
        spelt = re.sub("%([2-7][0-9a-f])", lambda code: chr(int(code[1], 16)), spelt).lower()
    match = _DOI.fullmatch(spelt.rstrip(".,;"))
    return match[1] if match else None


def normal_pmid(text: str) -> str | None:
    """Digits alone. A spreadsheet's `37476288.0` is 37476288."""
    match = _PMID.fullmatch(text.strip().lower())
    return match[1] if match else None


def normal_issn(text: str) -> str | None:
    """In the form 1234-567X."""
    match = _ISSN.fullmatch(text.strip().upper())
    return f"{match[1]}-{match[2]}" if match else None
