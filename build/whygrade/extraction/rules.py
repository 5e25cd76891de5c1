"""Runs the rules over one abstract."""

from whygrade.extraction.arm_results import events, means
from whygrade.extraction.arms import Arms
from whygrade.extraction.checks import checked
from whygrade.extraction.clauses import split_clauses
from whygrade.extraction.direction import direction
from whygrade.extraction.effects import effect
from whygrade.extraction.outcome import Outcome
from whygrade.extraction.sentences import reporting, split_sentences
from whygrade.extraction.sizes import arm_sizes, total_size
from whygrade.extraction.suggestion import Question, Suggestion


def suggest(abstract: str, question: Question) -> tuple[Suggestion, ...]:
    """What the abstract plainly says on the question: at most one suggestion a column, and often none."""
    sentences = split_sentences(abstract)
    text = " ".join(sentence.text for sentence in sentences)
    arms, outcome = Arms(question, text), Outcome(question.outcome, text)
    if not arms.are_studied:
        return ()
    clauses = split_clauses(reporting(sentences))
    sizes = arm_sizes(sentences, arms)
    found = [
        # Events bring the sizes that were analysed, which come before the sizes that were randomised.
        *events(clauses, outcome, arms, sizes),
        *sizes,
        *total_size(sentences),
        *means(clauses, outcome, arms, text),
        *effect(clauses, outcome, arms, text),
        *(direction(clauses, outcome, arms, question.better) if question.better else ()),
    ]
    return checked(found, abstract, question.measure)
