"""Fuzzes the extraction rules: python -m tests.fuzz.extraction -max_total_time=60

A crash, an ungrounded number, an impossible study or a slow text is a failure. The phrases are made up.
"""

import sys
import time
from importlib import import_module

from whygrade.extraction import Question, suggest
from whygrade.extraction.numbers import numbers_in
from whygrade.extraction.sentences import MAX_ABSTRACT_CHARACTERS, respell
from whygrade.scoring.checks import study_problems
from whygrade.scoring.claim import Study

SLOWEST_SECONDS = 2
QUESTION = Question("fictamine", "stroke", better="lower")
PIECES = (
    *("fictamine", "placebo", "stroke", "group A", "(FTM)", "RESULTS:", "than", "vs", "respectively", "or"),
    *("significantly", "lower", "no", "but", "although", "hundred", "and", "were randomised to", "patients"),
    *("(", ")", ",", ";", ".", "-", "±", "%", "/", "\n", "0", "1", "20", "0.5", "999999999", "1,000", "٣"),
    *("fictamine (n = 200)", "placebo (n = 0)", "placebo (n = 190)", "p < 0.05", "40 in each group"),
    *("20/200 with fictamine", "38 of 190 with placebo", "20 (10%)", "3.1 ± 1.2", "4 (SD 0)"),
    *("(RR 0.5, 95% CI 0.3-0.83)", "(OR 0, 95% CI 0 to 0)", "(MD -3 [-5, -1])", "HR 1", "95% CI"),
)


def check_invariants(abstract, question, read=suggest):
    found = read(abstract, question)
    values = {suggestion.column: suggestion.value for suggestion in found}
    assert len(values) == len(found)
    assert not study_problems(Study("fuzzed", **values))
    for suggestion in found:
        assert suggestion.sentence in abstract
        if not isinstance(suggestion.value, str):
            assert suggestion.value in numbers_in(respell(suggestion.sentence))


def main():
    import atheris

    def one_input(data):
        source = atheris.FuzzedDataProvider(data)
        repeats = {7: 10, 77: 2000}.get(source.ConsumeIntInRange(0, 255), 1)
        words = []
        while source.remaining_bytes():
            choice = source.ConsumeIntInRange(0, len(PIECES) + 3)
            words.append(PIECES[choice] if choice < len(PIECES) else source.ConsumeUnicode(4))
        # Repeating a short run is what makes a careless pattern blow up.
        sentence = "Fictamine stroke " + (" ".join(words) * repeats)[:1100] + ".\n"
        abstract = (sentence * (repeats // 100 + 1))[:MAX_ABSTRACT_CHARACTERS]
        started = time.process_time()
        check_invariants(abstract, QUESTION, traced)
        check_invariants(
            sentence,
            Question(" ".join(words[:2]), " ".join(words[2:4]), " ".join(words[4:6]), "higher"),
            traced,
        )
        assert time.process_time() - started < SLOWEST_SECONDS

    # The tests import this module without atheris, so the rules are loaded a second time to be traced.
    for name in [name for name in sys.modules if name.startswith("whygrade.extraction")]:
        del sys.modules[name]
    with atheris.instrument_imports(include=["whygrade"]):
        traced = import_module("whygrade.extraction").suggest
    atheris.Setup([sys.argv[0], "-len_control=0", "-max_len=40", *sys.argv[1:]], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
