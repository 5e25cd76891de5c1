"""Cuts a sentence where it turns from one finding to the next."""

import re
from dataclasses import dataclass
from itertools import pairwise

from whygrade.extraction.sentences import Sentence

_CONCESSIONS = ("although", "while", "whereas", "despite")
_TURN = re.compile(
    rf"[()\[\];,]|\b(?:{'|'.join(_CONCESSIONS)}|however"
    r"|but(?! (?:this|these|the differences?|did not reach|not (?:statistically )?significant)))\b",
    re.IGNORECASE,
)
_STATISTIC = re.compile(r"\b[pP] ?[<=>≤≥]|\bCI\b|confidence interval")
_NEXT_FINDING = re.compile(r",? (?:and|as well as) |, (?!respectively|compared|than|in favou?r)")
_CONTINUES = re.compile(
    r" ?(?:[pP] ?[<=>≤≥]|95 ?%|CI\b|(?:adjusted )?(?:RR|OR|HR|relative risk|\w+ ratio)\b|\d)"
)


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    sentence: str
    # What the sentence said before this clause, which often names the arms.
    lead_in: str


def split_clauses(sentences: list[Sentence]) -> list[Clause]:
    clauses = []
    for sentence in sentences:
        cuts = [0, *_cuts(sentence.text), len(sentence.text)]
        for start, end in pairwise(cuts):
            clauses.append(Clause(sentence.text[start:end], sentence.verbatim, sentence.text[:start]))
    return clauses


def _cuts(text: str) -> list[int]:
    cuts = []
    depth = opened = 0
    conceding = False
    for turn in _TURN.finditer(text):
        if turn[0] in "([":
            opened = opened if depth else turn.start()
            depth += 1
        elif turn[0] in ")]":
            tested = depth == 1 and _STATISTIC.search(text, opened, turn.end())
            depth = max(depth - 1, 0)
            if tested and _NEXT_FINDING.match(text, turn.end()):
                cuts.append(turn.end())
        elif not depth and (turn[0] != "," or conceding) and not _CONTINUES.match(text, turn.end()):
            cuts.append(turn.start())
            conceding = turn[0].lower() in _CONCESSIONS  # "although A, B" ends at its comma
    return cuts
