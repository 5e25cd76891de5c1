"""Questions answered on request by running the real scorer again. None of it is in a record."""

from whygrade.scoring.explore.draws import Bin, Draws, simulate
from whygrade.scoring.explore.history import History, YearGrade, grade_over_time
from whygrade.scoring.explore.leave_out import LeftOut, leave_one_out, leave_one_out_of
from whygrade.scoring.explore.scenario import Scenario, apply_scenario
from whygrade.scoring.explore.sensitivity import NewTrials, Pivotal, Sensitivity, what_would_change
from whygrade.scoring.explore.variations import MAX_EXPLORED_STUDIES, as_confirmed

__all__ = [
    "MAX_EXPLORED_STUDIES",
    "Bin",
    "Draws",
    "History",
    "LeftOut",
    "NewTrials",
    "Pivotal",
    "Scenario",
    "Sensitivity",
    "YearGrade",
    "apply_scenario",
    "as_confirmed",
    "grade_over_time",
    "leave_one_out",
    "leave_one_out_of",
    "simulate",
    "what_would_change",
]
