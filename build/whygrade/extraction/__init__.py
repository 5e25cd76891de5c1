"""Suggests a study's numbers from its abstract, each with its sentence, and declines when unsure."""

from whygrade.extraction.rules import suggest
from whygrade.extraction.suggestion import Question, Suggestion

__all__ = ["Question", "Suggestion", "suggest"]
