"""A TOML file as people save it: in any usual encoding, and perhaps typed in a word processor."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from whygrade.scoring.problems import BadInput, Problem
from whygrade.tables import decode_text

MAX_TOML_BYTES = 1_000_000

# A table's place in its file: the names that lead to it, and its index if it is one of a list.
Place = tuple[str | int, ...]


@dataclass(slots=True)
class TomlFile:
    """The file's data, and what has been found wrong with it so far."""

    name: str
    text: str
    data: dict[str, Any]
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    _lines: dict[Place, int] | None = None

    def line_of(self, place: Place) -> int | None:
        """The line of a key or table, else of the nearest table around it."""
        if self._lines is None:
            self._lines = _number_lines(self.text)
        wanted = tuple(plain_key(part) if isinstance(part, str) else part for part in place)
        return next(filter(None, (self._lines.get(wanted[:end]) for end in range(len(wanted), 0, -1))), None)

    def raise_problems(self) -> None:
        if self.problems:
            raise BadInput(sorted(self.problems, key=lambda problem: problem.row or 0))


def plain_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def read_toml(path: Path) -> TomlFile:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        remedy = "Check the path and its permissions."
        raise BadInput([Problem(f"{error.strerror}.", remedy, str(path))]) from error
    return parse_toml(data, str(path))


def parse_toml(data: bytes, name: str) -> TomlFile:
    if len(data) > MAX_TOML_BYTES:
        raise BadInput([Problem("The file is over the limit of 1 MB.", "Shorten it.", name)])
    decoded = decode_text(data, name)
    text = decoded.text.replace("\r\n", "\n").replace("\r", "\n")
    warnings = [Problem(decoded.assumption, file=name)] if decoded.assumption and not decoded.bom else []
    try:
        return TomlFile(name, text, tomllib.loads(text), warnings=warnings)
    except (ValueError, RecursionError):
        text = "\n".join(map(_retyped, text.split("\n")))
    try:
        return TomlFile(name, text, tomllib.loads(text), warnings=warnings)
    except (ValueError, RecursionError) as error:
        raise BadInput([_syntax_problem(error, text, name)]) from None


def _retyped(line: str) -> str:
    """Undo what a word processor does to TOML's own punctuation. Text between quotes is left alone."""
    token = (
        r"""(?P<kept>"(?:[^"\\]|\\.)*"|'[^']*'|#.*)"""
        r"|(?:[“„”](?P<double>[^\"]*?)[”“\"]|‘(?P<single>[^\"]*?)’)(?=\s*(?:[,\]}#]|$))"
        r"|(?P<flag>(?<==)\s*(?i:true|false)(?=\s*(?:[,}#]|$)))"
        r"|(?P<space>[\u00a0\u202f\u3000\u200b\ufeff])"
        r"|(?P<minus>−(?=\d))"
    )

    def retype(match: re.Match[str]) -> str:
        kind = match.lastgroup or "kept"
        found = match[kind]
        if kind in ("double", "single"):
            return f'"{found}"'
        return {"kept": found, "flag": " " + found.strip().lower(), "space": " ", "minus": "-"}[kind]

    # The pattern looks ahead from every quote, so a very long line would take quadratic time.
    return re.sub(token, retype, line) if len(line) < 5_000 else line


def _syntax_problem(error: Exception, text: str, name: str) -> Problem:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return Problem("A value is nested too deeply, or is too long a number.", "Simplify it.", name)
    reason, _, where = str(error).partition(" (at ")
    lines = text.split("\n")
    found = re.match(r"line (\d+)", where)
    row = int(found[1]) if found else len(text.rstrip().split("\n"))
    line = lines[row - 1].strip()
    message = f"This is not valid TOML ({reason[0].lower()}{reason[1:]}): {line[:80]!r}."
    return Problem(message, _syntax_remedy(reason, line), name, row)


def _syntax_remedy(reason: str, line: str) -> str:
    value = line.partition("=")[2].strip()
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "Finish the merge that left this marker."
    if reason.startswith("Cannot"):
        return "Give each key once. A section that repeats needs double brackets, as in [[safety]]."
    if re.match(r"[\d./-]*\d/|\d+[.-]\d+[.-]\d", value):
        return "Write a date as year-month-day, as in 2025-01-31."
    if re.match(r"-?\d+[, ']\d", value):
        return "Write a number with a decimal point and no thousands marks, as in 0.9 or 5200."
    if re.match(r"-?\.\d", value):
        return "Write a zero before the decimal point, as in 0.9."
    if re.match(r"[\d.]+\s*%", value):
        return "Write a share as a fraction, as in 0.12 for 12%."
    if re.fullmatch(r"(?i)yes|no|y|n", value):
        return "Write true or false."
    if "\\" in value:
        return "Write a backslash twice."
    if any(quote in value for quote in "“”‘’„"):
        return 'Put straight quotes (") around text.'
    return 'Write each line as key = "text", with straight quotes around text and \\" for a quote within it.'


def _number_lines(text: str) -> dict[Place, int]:
    lines: dict[Place, int] = {}
    table: Place = ()
    repeats: dict[Place, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*(\[\[?)([\w .\"-]+)\]", line):
            table = tuple(plain_key(part.strip(' "')) for part in header[2].split("."))
            lines.setdefault(table, number)
            if header[1] == "[[":
                repeats[table] = repeats.get(table, -1) + 1
                table = (*table, repeats[table])
                lines[table] = number
        elif key := re.match(r'\s*"?([\w-]+)"?\s*=', line):
            lines.setdefault((*table, plain_key(key[1])), number)
    return lines
