"""Bytes to text, in whichever encoding an editor or a spreadsheet chose."""

import codecs
from typing import NamedTuple

from whygrade.scoring.problems import BadInput, Problem

MEGABYTE = 1024 * 1024
MAX_TABLE_BYTES = 20 * MEGABYTE
ZIP_SIGNATURE = b"PK\x03\x04"

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = (
    (ZIP_SIGNATURE, "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password"),
    (b"%PDF-", "a PDF"),
    (b"\x1f\x8b", "a gzip archive"),
)


class Decoded(NamedTuple):
    """`bom + text.encode(encoding)` gives the bytes back."""

    text: str
    encoding: str
    bom: bytes = b""
    assumption: str | None = None


def check_size(size: int, limit: int, file: str | None) -> None:
    if size > limit:
        message = f"The file is larger than the limit of {limit / MEGABYTE:g} MB."
        raise BadInput([Problem(message, "Remove what is not needed, or split it.", file)])


def decode_text(data: bytes, file: str | None = None) -> Decoded:
    for signature, kind in _NOT_TEXT:
        if data.startswith(signature):
            raise BadInput([Problem(f"This is {kind}, not text.", "Save it as CSV or plain text.", file)])
    for bom, encoding in _MARKS:
        if data.startswith(bom):
            return _decode_as(data, encoding, bom, file)
    start = data[:200]
    if start.count(0) * 4 > len(start):
        little_endian = start[1::2].count(0) >= start[::2].count(0)
        return _decode_as(data, "utf-16-le" if little_endian else "utf-16-be", b"", file)
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _decode_as(data: bytes, encoding: str, bom: bytes, file: str | None) -> Decoded:
    name = encoding.removesuffix("-le").removesuffix("-be").upper()
    try:
        text = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"The file begins as {name}, but is cut short or changes encoding here."
        raise BadInput([Problem(message, "Save it again as UTF-8.", file, line)]) from None
    return Decoded(text, encoding, bom, None if name == "UTF-8" else f"Read the text as {name}.")


def _decode_legacy(data: bytes) -> Decoded:
    assumption = "The text is not UTF-8, so it was read as {}. If names look wrong, save the file as UTF-8."
    try:
        return Decoded(data.decode("cp1252"), "cp1252", b"", assumption.format("Windows-1252"))
    except UnicodeDecodeError:  # five bytes have no meaning in Windows-1252
        return Decoded(data.decode("latin-1"), "latin-1", b"", assumption.format("Latin-1"))
