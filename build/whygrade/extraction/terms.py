"""Compares wordings by their telling words."""

import re

_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the of in on at to for with by and or from as is was were be been that who which than per
        after before during between into over vs versus s its their all any each both either
        group groups arm arms patient patients participants subjects people
        mean average median level levels rate rates score scores value values number numbers proportion
        percentage percent incidence risk frequency occurrence amount outcome outcomes
        mg g kg ml mcg μg iu daily day days received receiving receive treated given using use used""",
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ing|ed|ies|es|(?<!s)s|e|y)$")
_ABBREVIATION = re.compile(r"[(\[] ?([A-Za-z][\w-]{1,9}) ?[)\];,]")
_SAME_AS = {"mortality": "death", "died": "death"}


def stem(word: str) -> str:
    word = word.lower()
    return _ENDING.sub("", _SAME_AS.get(word, word).replace("ae", "e").replace("oe", "e").replace("iz", "is"))


def located_terms(text: str) -> list[tuple[int, str]]:
    return [(word.start(), stem(word[0])) for word in _WORD.finditer(text) if word[0].lower() not in _FILLER]


def terms(text: str) -> set[str]:
    return {term for _, term in located_terms(text)}


def abbreviations(text: str) -> dict[str, str]:
    """Each "long form (LF)" that the text defines, as {"LF": "long form"}."""
    found: dict[str, str] = {}
    for match in _ABBREVIATION.finditer(text):
        short = match[1]
        before = text[max(0, match.start() - 12 * len(short)) : match.start()]
        if any(map(str.isupper, short[1:])) and (long_form := _long_form(short, before)):
            found.setdefault(short, long_form)
    return found


def _long_form(short: str, before: str) -> str | None:
    """The shortest ending of `before` that holds the letters in order, the first beginning a word."""
    place = len(before)
    letters = [letter.lower() for letter in short if letter.isalpha()]
    for index in reversed(range(len(letters))):
        place -= 1
        while place >= 0 and (
            before[place].lower() != letters[index] or (index == 0 and before[:place][-1:].isalnum())
        ):
            place -= 1
        if place < 0:
            return None
    return before[place:].strip()
