"""Writes docs/validation.md: python -m tests.validation.page"""

import sys

from tests.support.shared import ROOT, SHARED
from tests.validation import agreement, backtest, extraction, sensitivity, simulation, wording

INTRODUCTION = """# Validation

Is the grade right? `make validate` writes this page, from seeded simulations and the real trials in `../shared`.
The policy was not tuned to any of it.
"""
LIMITATIONS = """## Limitations

- **A grade is only as honest as the published record.** When unfavourable trials go unpublished, useless treatments
  become actionable at the rates above, mostly without a warning. Egger's test needs ten trials and has little power.
- It has happened: on the trials before ISIS-4, magnesium after a heart attack is an actionable B (with a warning), and it
  does not work.
- Bias shared by all the trials, such as a lack of blinding, is invisible unless an editor appraises them.
- The methods are slow to call a useful treatment actionable on few or unappraised trials. "Not actionable" does not mean
  "does not work".
- A study given only as a direction is taken at the editor's word; such a base can be actionable with no pooled effect.
- No grade has been compared with GRADE ratings or with a panel of people.
"""


def main():
    if not SHARED.is_dir():
        sys.exit("The real trials are read from ../shared, which is absent.")
    sections = [INTRODUCTION]
    for part in (agreement, simulation, backtest, sensitivity, wording):
        print(f"validating: {part.__name__}", file=sys.stderr)
        sections.append(part.section())
    sections += [extraction.section("held-out").strip() + "\n", LIMITATIONS]
    (ROOT / "docs" / "validation.md").write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main()
