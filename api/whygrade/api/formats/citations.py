"""Citations of one version of a grade. The verdict travels in the note, and the URL is permanent."""

from typing import Any

import rispy

from whygrade.api.formats.summary import Summary, summarise
from whygrade.snapshot import Listing, Site

_TEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_"},
        # BibTeX counts a brace even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "@": r"\symbol{64}",
    }
)
_URL_IN_TEX = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def _line(text: str) -> str:
    return " ".join(text.split())


def _title(claim: Summary) -> str:
    return _line(f"{claim.title}: {claim.label}")


def citation_text(listing: Listing, site: Site) -> str:
    claim = summarise(listing, site)
    return f"{site.title}. {_title(claim)}. Version {listing.version}, {claim.date}. {claim.record}"


def bibtex(claim: Summary, publisher: str, version: int) -> str:
    fields = {
        "note": claim.verdict.translate(_TEX),
        "author": "{" + _line(publisher).translate(_TEX) + "}",
        "title": "{" + _title(claim).translate(_TEX) + "}",
        "year": claim.date[:4],
        "date": claim.date,
        "version": version,
        "url": claim.record.translate(_URL_IN_TEX),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{{claim.slug}-v{version},\n{lines}}}\n"


class _UnnumberedRis(rispy.RisWriter):  # type: ignore[misc]
    def set_header(self, count: int) -> str:
        return ""


def ris(claim: Summary, publisher: str, version: int) -> str:
    reference = {
        "type_of_reference": "ELEC",
        "abstract": claim.verdict,
        # The comma tells reference managers that this is an organisation.
        "authors": [_line(publisher) + ","],
        "title": _title(claim),
        "year": claim.date[:4],
        "date": claim.date.replace("-", "/"),
        "edition": str(version),
        "urls": [claim.record],
    }
    written: str = rispy.dumps([reference], implementation=_UnnumberedRis)
    return written.lstrip().replace("\n", "\r\n")


def csl(claim: Summary, publisher: str, version: int) -> list[dict[str, Any]]:
    # Citation processors read a few HTML tags in these fields.
    plain = str.maketrans("<>", "＜＞")
    return [
        {
            "note": claim.verdict.translate(plain),
            "id": f"{claim.slug}-v{version}",
            "type": "webpage",
            "title": _title(claim).translate(plain),
            "author": [{"literal": publisher.translate(plain)}],
            "issued": {"date-parts": [[int(part) for part in claim.date.split("-")]]},
            "version": str(version),
            "URL": claim.record,
        }
    ]
