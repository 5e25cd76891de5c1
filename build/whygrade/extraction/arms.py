"""Finds where a passage speaks of the treated arm and where of the control arm."""

import re
from dataclasses import dataclass
from typing import Literal

from whygrade.extraction.suggestion import Question
from whygrade.extraction.terms import abbreviations, located_terms, terms

Arm = Literal["treat", "ctrl"]

_INACTIVE_WORDS = (
    r"placebo|controls|sham|saline|untreated|(?:usual|standard|routine) care|wait(?:ing)?[ -]?list"
)
_INACTIVE = re.compile(rf"\b(?:{_INACTIVE_WORDS}|control)\b", re.IGNORECASE)
# "Control" alone is as often "glycaemic control".
_CONTROL = re.compile(
    rf"\b(?:{_INACTIVE_WORDS}|control(?= (?:group|arm|condition|subjects|patients|\( ?n))"
    r"|(?:than|with|to|vs\.?|versus|or) control)\b(?![ -]controlled)",
    re.IGNORECASE,
)
REFERENCE = re.compile(r"\b(?:than|compar(?:ed|ison) (?:with|to)|versus|vs|relative to)\b", re.IGNORECASE)
_GROUP_LABEL = re.compile(r"\b[Gg]roup ([A-Z]{1,3}|[1-4])\b")
_GIVEN = re.compile(r"(?: ?\([^()]{0,20}\))?(?: \w{1,10})? (?:received|given|treated|underwent)|:| \(")
_OWNER_FOLLOWS = re.compile(r".{0,40}\b(?:in|with|for|among)\b")
_LAST_ITEM = re.compile(r"\bor\b|\band\b|\bto\b|\. ")
_TREATED = re.compile(
    r"\b(?:intervention|experimental|(?:study|treatment|trial|test|active|treated)(?= (?:group|arm)\b))\b",
    re.IGNORECASE,
)
_NEGATED = re.compile(r"\b(?:no|non|not|without)[ -]$", re.IGNORECASE)
_ABSENCE = re.compile(r"\b(?:no|non|not|without|nothing)\b", re.IGNORECASE)
_VAGUE = terms("treatment therapy intervention control dose only alone plus no non not without study")


@dataclass(frozen=True, slots=True)
class Mention:
    arm: Arm
    start: int


class Arms:
    def __init__(self, question: Question, abstract: str) -> None:
        comparator = question.comparator or "placebo"
        names = [terms(name) - _VAGUE for name in (question.intervention, *question.synonyms)]
        treat, ctrl = set().union(*names), terms(comparator) - _VAGUE
        self._against_absence = bool(_ABSENCE.search(comparator))
        if self._against_absence:
            ctrl -= treat
        self._against_inactive = self._against_absence or bool(_INACTIVE.search(comparator))
        shared = (treat & ctrl) | terms(question.outcome)
        self._arm_of: dict[str, Arm] = {}
        sides: tuple[tuple[Arm, set[str]], ...] = (("treat", treat - shared), ("ctrl", ctrl - shared))
        for arm, words in sides:
            self._arm_of |= {word: arm for word in words if len(word) > 1 and not word.isdecimal()}
        for short, long_form in abbreviations(abstract).items():
            named = [self._arm_of.get(term) for term in terms(long_form) - _VAGUE - shared]
            if len(set(named)) == 1 and named[0] and len(terms(short)) == 1:
                self._arm_of.setdefault(terms(short).pop(), named[0])
        self._arm_labelled: dict[str, Arm] = {}
        self._arm_labelled = self._group_labels(abstract)
        present = terms(abstract)
        # Or "the intervention group" of a paper on something else would be read as ours.
        self.are_studied = any(len(name & present) > len(name) / 2 for name in names)

    def _group_labels(self, abstract: str) -> dict[str, Arm]:
        """From a label's first use: "placebo (group B)", or "group B received placebo"."""
        meanings: dict[str, str] = {}
        for label in _GROUP_LABEL.finditer(abstract):
            before, after = abstract[: label.start()][-80:], abstract[label.end() :][:80]
            if before.endswith("("):
                meanings.setdefault(label[1], _LAST_ITEM.split(before)[-1])
            elif _GIVEN.match(after):
                meanings.setdefault(label[1], _GROUP_LABEL.split(after)[0].split(". ")[0])
        return {label: arms[0] for label, text in meanings.items() if len(arms := self.named(text)) == 1}

    def mentions(self, passage: str) -> list[Mention]:
        found = []
        for start, term in located_terms(passage):
            arm = self._arm_of.get(term)
            if arm == "treat" and _NEGATED.search(passage[max(0, start - 9) : start]):
                arm = "ctrl" if self._against_absence else None
            if arm:
                found.append(Mention(arm, start))
        if self._against_inactive:
            found += [Mention("ctrl", word.end() - 1) for word in _CONTROL.finditer(passage)]
            found += [Mention("treat", word.start()) for word in _TREATED.finditer(passage)]
        for label in _GROUP_LABEL.finditer(passage):
            if label[1] in self._arm_labelled:
                found.append(Mention(self._arm_labelled[label[1]], label.start()))
        return sorted(found, key=lambda mention: mention.start)

    def named(self, passage: str) -> list[Arm]:
        """The arms in the order that the passage turns to them."""
        order: list[Arm] = []
        for mention in self.mentions(passage):
            if order[-1:] != [mention.arm]:
                order.append(mention.arm)
        return order

    def owners(self, passage: str, first: int, second: int) -> tuple[Arm, Arm] | None:
        """Whose the two values are that start at these places, if the word order leaves no doubt."""
        before, between, after = map(self.named, (passage[:first], passage[first:second], passage[second:]))
        if len(between) == 1:
            other: Arm = "ctrl" if between == ["treat"] else "treat"
            # "5 with A and 9 with B"
            if after[:1] == [other] and (before[-1:] != [other] or _OWNER_FOLLOWS.match(passage, second)):
                return between[0], other
            if before[-1:] == [other] and not after:  # "A had 5 and B had 9"
                return other, between[0]
        if not between:
            order = self.named(passage[:first] + " " + passage[second:])
            # "Compared with placebo, A lowered it (5 vs 9)" could list its values either way.
            if order == ["treat", "ctrl"] or (order == ["ctrl", "treat"] and "respectively" in passage):
                return order[0], order[1]
            if order == before == ["treat"] and re.search(r"\b(?:vs|versus)\b", passage[first:second]):
                return "treat", "ctrl"
        return None
