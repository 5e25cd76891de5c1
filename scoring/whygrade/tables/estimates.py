"""Brings reported estimates to one form: a typed `effect_point` in natural units, with its spread.

metafor's `yi` and meta's `TE` are logarithms for a ratio; `effect_point` never is.
"""

from collections.abc import Sequence
from math import exp, log

from whygrade.scoring.claim import RATIO_MEASURES, Measure
from whygrade.scoring.problems import Problem
from whygrade.tables.columns import FOREIGN_SPREADS, LOG_ESTIMATES, NATURAL_ESTIMATES
from whygrade.tables.rows import Row, Rows
from whygrade.tables.values import Values

_LARGEST_LOG = 50
_ASK_FOR_MEASURE = (
    "Give --measure (in a claim, `measure`), or add the column effect_type: RR, OR, HR, SMD or MD."
)


def settle_estimates(table: Rows, rows: Sequence[tuple[Row, Values]], measure: Measure | None) -> None:
    """Rewrites each row's values in place, leaving only a study's own columns."""
    unused = [_choose_estimate(row, values) for row, values in rows]
    if any(unused):
        heading = table.heading(next(filter(None, unused)))
        table.assumptions.append(f"Ignored {heading} in rows that give counts, means or an effect_point.")
    untyped = [v for _, v in rows if ("yi" in v or "effect_point" in v) and "effect_type" not in v]
    if untyped:
        measure = measure or _infer_measure(table, [values for _, values in rows], untyped)
        for values in untyped:
            values["effect_type"] = measure
    logged = sorted({v["effect_type"] for _, v in rows if "yi" in v and v["effect_type"] in RATIO_MEASURES})
    if logged and "yi" in table.found:
        table.assumptions.append(f"Read {table.heading('yi')} as the logarithm of {' or '.join(logged)}.")
    for row, values in rows:
        if "yi" in values:
            _to_natural_units(row, values)


def _has_arms(values: Values) -> bool:
    return any(f"{kind}_treat" in values and f"{kind}_ctrl" in values for kind in ("events", "mean"))


def _choose_estimate(row: Row, values: Values) -> str | None:
    """Leaves the row with `effect_point`, `yi` or neither. Gives the column that was set aside, if any."""
    if "interval" in values:
        limits = zip(("lower", "upper"), values.pop("interval"), strict=True)
        values.update({side: limit for side, limit in limits if limit is not None})
    _take_named_measure(row, values, NATURAL_ESTIMATES, "effect_point")
    source = _take_named_measure(row, values, LOG_ESTIMATES, "yi")
    spreads = {own: (name, values.pop(name)) for name, own in FOREIGN_SPREADS.items() if name in values}
    derived = "yi" in values and ("effect_point" in values or _has_arms(values))
    if derived:
        del values["yi"]
        if "effect_point" not in values or not values.keys().isdisjoint(FOREIGN_SPREADS.values()):
            return source
    for own, (name, spread) in spreads.items():
        if values.setdefault(own, spread) != spread:
            row.complain(name, f"This differs from the row's {own}.", "Keep one of the two.")
    return source if derived else None


def _take_named_measure(row: Row, values: Values, columns: dict[str, Measure], target: str) -> str:
    source = target
    for column, measure in columns.items():
        if column not in values:
            continue
        if target in values:
            row.complain(
                column, f"The row already has an estimate under {source}.", "Keep one estimate a row."
            )
        elif values.setdefault("effect_type", measure) != measure:
            row.complain(column, f"The row's effect_type is {values['effect_type']}.", "Make the two agree.")
        values[target], source = values.pop(column), column
    return source


def _infer_measure(table: Rows, rows: list[Values], untyped: list[Values]) -> Measure | None:
    column = "yi" if all("yi" in values for values in untyped) else "effect_point"
    heading = table.heading(column)
    stated: set[Measure] = {values["effect_type"] for values in rows if "effect_type" in values}
    if len(stated) == 1:
        (measure,) = stated
        table.assumptions.append(f"Rows without an effect_type were read as {measure}, like the others.")
        return measure
    if not stated and not any(map(_has_arms, rows)):
        if column == "yi":
            table.assumptions.append(
                f"No measure is given, so {heading} is pooled as it stands, as MD. "
                "If it holds log ratios or SMDs, give --measure."
            )
            return "MD"
        if any(values.get(name, 1) <= 0 for values in untyped for name in ("effect_point", "ci_low")):
            table.assumptions.append(
                f"No measure is given. A ratio cannot be 0 or less, so {heading} was read as MD."
            )
            return "MD"
    message = "The estimates could be ratios or differences: nothing says which measure they are in."
    table.problems.append(Problem(message, _ASK_FOR_MEASURE, table.file, table.header_row, heading))
    return None


def _to_natural_units(row: Row, values: Values) -> None:
    y = values["effect_point"] = values.pop("yi")
    if values["effect_type"] not in RATIO_MEASURES:
        return
    names = ["effect_point"]
    if "ci_low" in values and "ci_high" in values and _are_logarithms(y, values["ci_low"], values["ci_high"]):
        names += ["ci_low", "ci_high"]
    if any(abs(values[name]) > _LARGEST_LOG for name in names):
        remedy = "Put a ratio itself under effect_point, or give the right --measure."
        row.complain("yi", f"{y:g}, or its interval, is too large for the logarithm of a ratio.", remedy)
    else:
        values.update({name: exp(values[name]) for name in names})


def _are_logarithms(y: float, low: float, high: float) -> bool:
    """Tools differ on the scale of the limits beside a log ratio; on the right one, they centre on it."""
    return min(low, high) <= 0 or abs(low + high - 2 * y) <= abs(log(low) + log(high) - 2 * y)
