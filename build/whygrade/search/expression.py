"""Turns a question into FTS5 expressions. Terms hold no quotes, so a user's text is never syntax."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from whygrade.search.question import Question
from whygrade.search.terms import HEADS, QUALIFIERS, name_key, stem
from whygrade.search.vocabulary import Vocabulary

_LONGEST_NAME = 8
_ANYWHERE = "names outcome context"


def _all(columns: str, terms: Iterable[str]) -> str:
    return "{" + columns + "}:(" + " AND ".join(f'"{term}"' for term in terms) + ")"


def _either(*options: str) -> str:
    return "(" + " OR ".join(filter(None, options)) + ")"


def _spans(terms: Sequence[str]) -> Iterator[Sequence[str]]:
    for words in {tuple(terms), tuple(term for term in terms if term not in QUALIFIERS)}:
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                yield words[start:end]


def _names_in_full(question: Question, vocabulary: Vocabulary) -> str:
    """Matches the claims whose intervention is named in full; empty when there is none."""
    spans = list(_spans(question.subject or question.terms))
    if not question.asks_about_harm:
        # "Does BCG work?" means the vaccine. "Does HPV cause cancer?" does not.
        spans += [(*span, stem("vaccine")) for span in spans]
    keys = sorted({key for key in map(name_key, spans) if key in vocabulary})
    return _either(*(f'keys:"{key}"' for key in keys)) if keys else ""


def expressions(question: Question, vocabulary: Vocabulary) -> tuple[str, ...]:
    """Expressions with no claim in common, the closer matches first."""
    terms = question.terms
    named = _names_in_full(question, vocabulary)
    if not all(term in vocabulary for term in terms) or (question.subject and not named):
        return ()
    needs = [_all(_ANYWHERE, terms)]
    if question.subject:
        needs += [named, _all("names", question.subject)]
    elif len(terms) > 1:
        # Keywords may browse names or conditions, but a pair of both must name the intervention in full.
        needs.append(_either(named, _all("names", terms), _all("outcome context", terms)))
    if question.outcome:
        needs.append(_all("names outcome", question.outcome))
    if question.comparator:
        needs.append(_all("comparator", question.comparator))
    for pair in pairwise(terms):
        if pair[1] in HEADS:
            needs.append(_either(_all("outcome", pair), _all("context", pair), _all("names", pair[:1])))
    matches, direct = " AND ".join(needs), _all("names outcome", terms)
    return f"{matches} AND {direct}", f"({matches}) NOT {direct}"
