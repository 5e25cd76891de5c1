"""Numbers as abstracts write them, in digits or in words. Every pattern here expects respelled text."""

import re

# Never a piece of a longer number, such as the 5 or the 0 of "0,5".
_STARTS = r"(?<![\d.])(?<!\d,)"
_ENDS = r"(?![.,]?\d)"
_DIGITS = r"(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
COUNT = rf"{_STARTS}\d{{1,8}}{_ENDS}"
UNSIGNED = rf"{_STARTS}{_DIGITS}{_ENDS}"
# A dash straight after a digit joins a range; any other dash before a digit is a minus.
SIGNED = rf"(?:(?<![\w%)])[-+])?{UNSIGNED}"

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * place for place, word in enumerate(_TENS.split(), 2)
}
_WORD = "(?:" + "|".join([*_WORD_VALUES, "hundred", "thousand"]) + r")\b"
IN_WORDS = rf"\b(?a:{_WORD}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_WORD}){{0,6}})"

_ANY_NUMBER = re.compile(rf"{SIGNED}|{IN_WORDS}", re.IGNORECASE)


def read_count(text: str) -> int:
    """The value of a match of COUNT or IN_WORDS."""
    if text.isdecimal():
        return int(text)
    total = 0
    for word in re.split("[ -]", text.lower()):
        if word == "thousand":
            total = max(total, 1) * 1000
        elif word == "hundred":
            total += max(total % 1000, 1) * 100 - total % 1000
        else:
            total += _WORD_VALUES.get(word, 0)
    return total


def numbers_in(text: str) -> set[float]:
    return {read_count(found) if found[0].isalpha() else float(found) for found in _ANY_NUMBER.findall(text)}


def is_percentage(percent: str, part: int, whole: int) -> bool:
    """Whether part/whole comes to the printed percentage, rounded or cut off at its last digit."""
    step = 10.0 ** -len(percent.partition(".")[2])
    return whole > 0 and -step / 2 - 1e-9 <= 100 * part / whole - float(percent) < step
