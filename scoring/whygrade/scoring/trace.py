"""The steps of one assessment, recorded while it runs."""

from whygrade.scoring.assessment import Part, Step, Value
from whygrade.scoring.rounding import rounded


class Trace:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    def note(self, part: Part, code: str, /, **values: Value) -> None:
        stored = {name: rounded(value) if type(value) is float else value for name, value in values.items()}
        self.steps.append(Step(part, code, stored))
