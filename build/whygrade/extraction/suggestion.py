"""What is asked of an abstract, and what comes back."""

from dataclasses import dataclass

from whygrade.scoring.claim import Better, Claim, Measure

Value = int | float | str


@dataclass(frozen=True, slots=True)
class Question:
    """The comparison and the outcome to look for. `synonyms` are other names of the intervention."""

    intervention: str
    outcome: str
    comparator: str | None = None
    better: Better | None = None
    synonyms: tuple[str, ...] = ()
    measure: Measure | None = None

    @classmethod
    def of(cls, claim: Claim) -> "Question":
        return cls(
            claim.intervention, claim.outcome, claim.comparator, claim.better, claim.synonyms, claim.measure
        )


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A machine's reading of one studies.csv column. `made_by` is "rules" or a model's name."""

    column: str
    value: Value
    sentence: str
    made_by: str = "rules"


def from_sentence(sentence: str, **values: Value) -> list[Suggestion]:
    return [Suggestion(column, value, sentence) for column, value in values.items()]
