"""Gate L on sentences that it was not tuned on."""

from pathlib import Path

from tests.support.report import percent, table
from tests.support.trials import rows_of
from whygrade.scoring import check_wording

DATA = Path(__file__).parents[1] / "scoring" / "data"


def row(name, sentences):
    pairs = [(check_wording(s["sentence"]).result == "fail", s["overstated"] == "yes") for s in sentences]
    caught, flagged, overstated = (
        pairs.count((True, True)),
        sum(f for f, _ in pairs),
        sum(o for _, o in pairs),
    )
    return [
        name,
        len(pairs),
        *(f"{percent(caught, of, 0)} ({caught} of {of})" for of in (flagged, overstated)),
    ]


def section():
    held_out, tuning = rows_of(DATA / "wording_held_out.csv"), rows_of(DATA / "wording_tuning.csv")
    rows = [row("All", held_out)]
    rows += [row(lang, [s for s in held_out if s["language"] == lang]) for lang in ("en", "ko", "zh-Hant")]
    return f"""## The wording gate

{len(held_out) + len(tuning)} made-up sentences were written and labelled by a model that had not seen the gate's patterns (model-labelled). The
patterns were written on {len(tuning)} of them; these are the results on the other {len(held_out)}. One author wrote both parts, so expect
less on real advertisements. The gate knows six kinds of overstatement, and a pass does not mean that a sentence is true.

{table(["Language", "Sentences", "Precision", "Recall"], rows)}
"""
