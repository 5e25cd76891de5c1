"""Zip files, such as workbooks, opened only after it is known what they unpack to."""

import io
import zipfile
import zlib

from whygrade.scoring.problems import BadInput, Problem
from whygrade.tables.decoding import MEGABYTE

MAX_UNPACKED_BYTES = 60 * MEGABYTE
MAX_MEMBERS = 2_000
_MEMBER_SIGNATURE = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def unpack(data: bytes, file: str) -> dict[str, bytes]:
    """Each member's bytes, by name."""
    too_large = Problem(
        f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB "
        f"or {MAX_MEMBERS:,} parts.",
        "Save the table alone, as CSV.",
        file,
    )
    if data.count(_MEMBER_SIGNATURE) > MAX_MEMBERS:
        raise BadInput([too_large])
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) <= MAX_UNPACKED_BYTES:
                return {member.filename: _read(archive, member) for member in members}
    except _DAMAGE as error:
        problem = Problem("The file is damaged, cut short or locked by a password.", "Save it again.", file)
        raise BadInput([problem]) from error
    raise BadInput([too_large])


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A member can lie about its size. Only with these methods, and a size asked for, does zipfile stop there.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(member.filename)
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def repack(members: dict[str, bytes]) -> io.BytesIO:
    """An archive of exactly the bytes that were checked, for a library that wants a zip file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed
