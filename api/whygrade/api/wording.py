"""The wording gate on any sentence, for the API and the MCP tool alike."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from whygrade.api.routing import MAX_QUERY_LENGTH
from whygrade.api.service import Service
from whygrade.scoring import check_wording
from whygrade.scoring.assessment import WordingMatch


class WordingQuery(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_QUERY_LENGTH, description="The sentence to check.")]


class Wording(Struct, frozen=True):
    """Whether a sentence overstates. A pass does not say that it is true."""

    result: Literal["pass", "fail"]
    matches: tuple[WordingMatch, ...]
    reason: str


def judge_wording(service: Service, query: WordingQuery) -> Wording:
    gate = check_wording(query.text, service.snapshot.policy())
    return Wording("fail" if gate.result == "fail" else "pass", gate.matches, gate.reason)
