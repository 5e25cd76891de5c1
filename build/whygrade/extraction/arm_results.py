"""Each arm's own result: events out of a number of people, or a mean with its standard deviation."""

import re
from collections.abc import Iterator

from whygrade.extraction.arms import Arms
from whygrade.extraction.clauses import Clause
from whygrade.extraction.direction import contradicts
from whygrade.extraction.numbers import COUNT, SIGNED, UNSIGNED, is_percentage
from whygrade.extraction.outcome import Outcome
from whygrade.extraction.suggestion import Suggestion, from_sentence

_FRACTION = re.compile(
    rf"(?<![/<=>])(?P<events>{COUNT})(?: ?[(\[]{UNSIGNED} ?%[)\]])?(?: [a-z]{{3,12}})?"
    rf"(?: ?/ ?| (?:out )?of (?:the )?)(?P<size>{COUNT})(?! ?(?:/|mm ?Hg|mg))"
)
_PERCENTAGE = re.compile(rf"({UNSIGNED}) ?%")
_COUNT_AND_SHARE = re.compile(
    rf"(?P<events>{COUNT})(?: [a-z]{{3,12}})? ?[(\[](?P<percent>{UNSIGNED}) ?%[)\]]"
)
_MEAN = re.compile(
    rf"(?P<mean>{SIGNED})(?: ?[a-zA-Z%/]{{1,8}})? ?"
    rf"(?:±|[(\[,] ?(?:SD|standard deviation)[ ,:=]{{0,3}}) ?(?P<sd>{UNSIGNED})"
)
_STANDARD_ERROR = re.compile(r"\bS\.?E\.?M?\b|[Ss]tandard error")
# "Fell by 3.3 (SD 9)" leaves the sign to the reader, and "from 8 ± 2 to 5 ± 1" is one arm twice.
_CHANGE = re.compile(r"\b(?:(?:by|from) [-\d]|(?:decrease|reduction|decline|loss|median)s?\b)", re.IGNORECASE)

_Pair = tuple[Clause, re.Match[str], re.Match[str]]


def _pairs(pattern: re.Pattern[str], clauses: list[Clause], outcome: Outcome, arms: Arms) -> Iterator[_Pair]:
    """The clauses on the outcome with exactly two such values, the treated arm's first."""
    for clause in clauses:
        values = list(pattern.finditer(clause.text))
        if len(values) != 2 or not outcome.is_measured_in(clause.text):
            continue
        owners = arms.owners(clause.text, values[0].start(), values[1].start())
        if owners == ("treat", "ctrl"):
            yield clause, values[0], values[1]
        elif owners:
            yield clause, values[1], values[0]


def events(clauses: list[Clause], outcome: Outcome, arms: Arms, sizes: list[Suggestion]) -> list[Suggestion]:
    """Both arms' events with the sizes that they are out of. Any printed percentage must agree."""
    readings = []
    for clause, treat, ctrl in _pairs(_FRACTION, clauses, outcome, arms):
        counts = [(int(arm["events"]), int(arm["size"])) for arm in (treat, ctrl)]
        printed = [percent for percent in _PERCENTAGE.findall(clause.text) if percent != "95"]
        (events_treat, n_treat), (events_ctrl, n_ctrl) = counts
        agrees = len(printed) < 2 or all(any(is_percentage(p, *count) for p in printed) for count in counts)
        possible = events_treat <= n_treat and events_ctrl <= n_ctrl
        if (
            possible
            and agrees
            and not contradicts(clause, outcome, arms, events_treat * n_ctrl - events_ctrl * n_treat)
        ):
            found = from_sentence(clause.sentence, n_treat=n_treat, n_ctrl=n_ctrl)
            readings.append(
                found + from_sentence(clause.sentence, events_treat=events_treat, events_ctrl=events_ctrl)
            )
    if sizes and not readings:
        for clause, treat, ctrl in _pairs(_COUNT_AND_SHARE, clauses, outcome, arms):
            if all(
                is_percentage(arm["percent"], int(arm["events"]), int(size.value))
                for arm, size in zip((treat, ctrl), sizes, strict=True)
            ) and not contradicts(clause, outcome, arms, float(treat["percent"]) - float(ctrl["percent"])):
                found = from_sentence(
                    clause.sentence, events_treat=int(treat["events"]), events_ctrl=int(ctrl["events"])
                )
                readings.append(sizes + found)
    return readings[0] if len(readings) == 1 else []


def means(clauses: list[Clause], outcome: Outcome, arms: Arms, abstract: str) -> list[Suggestion]:
    # A standard error taken for a standard deviation would make a small trial look decisive.
    if _STANDARD_ERROR.search(abstract):
        return []
    pairs = list(_pairs(_MEAN, clauses, outcome, arms))
    if len(pairs) != 1 or _CHANGE.search(pairs[0][0].text):
        return []
    clause, treat, ctrl = pairs[0]
    if contradicts(clause, outcome, arms, float(treat["mean"]) - float(ctrl["mean"])):
        return []
    return from_sentence(
        clause.sentence,
        mean_treat=float(treat["mean"]),
        sd_treat=float(treat["sd"]),
        mean_ctrl=float(ctrl["mean"]),
        sd_ctrl=float(ctrl["sd"]),
    )
