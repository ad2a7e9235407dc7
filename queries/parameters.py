"""Showing and changing the parameters that views read."""

import math
from collections.abc import Callable

from caspdb.queries.lookup import experiment_named, spelling_among
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection, values

_BOOLEANS = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
_RANGES = {
    "bootstrap_interval_pct": (50, 100),
    "correct_fold_tm_score": (0, 1),
    "default_confidence": (0, 1),
    "lower_z_floor": (-100, 0),
    "outlier_z": (-100, 0),
    "progress_confidence_level": (0.5, 0.9999),
}


def described(connection: Connection, name: str | None) -> list[tuple[str, str, str]]:
    rows = connection.execute("select name, value, description from parameter order by name").fetchall()
    name = name and spelling_among([row[0] for row in rows], "parameter", name)
    return [row for row in rows if name in (None, row[0])]


def set_parameter(connection: Connection, name: str, value: str) -> None:
    kinds = dict(connection.execute("select name, kind from parameter").fetchall())
    name = spelling_among(list(kinds), "parameter", name)
    stored = _checked(connection, name, kinds[name], value.strip())
    connection.execute("update parameter set value = ? where name = ?", [stored, name])


def _checked(connection: Connection, name: str, kind: str, value: str) -> str:
    match kind:
        case "count":
            _require(value, int, 1, math.inf, f"{name} must be a whole number, 1 or more")
        case "number" if name in _RANGES or name.endswith("_pct"):
            low, high = _RANGES.get(name, (0, 100))
            _require(value, float, low, high, f"{name} must be from {low} to {high}")
        case "category":
            listed = values(connection, "select distinct category from domain where category is not null")
            return spelling_among([*listed, "FM"], "category", value)
        case "measures":
            known = ["sf", *values(connection, "select name from measure")]
            return ",".join(spelling_among(known, "measure", part) for part in value.split(","))
        case "number":
            _require(value, float, -math.inf, math.inf, f"{name} must be a number, such as 2.5")
        case "boolean":
            return _BOOLEANS[spelling_among(list(_BOOLEANS), f"value of {name}", value)]
        case "unit_set":
            own = values(connection, "select distinct unit_set from unit_set_member")
            return spelling_among(["official", "progress", *own], "unit set", value)
        case "experiments" if value.lower() == "all":
            return "all"
        case "experiments":
            return ",".join(experiment_named(connection, part) for part in value.split(","))
    return value


def _require(value: str, number: Callable[[str], float], low: float, high: float, rule: str) -> None:
    try:
        is_valid = value.isascii() and math.isfinite(number(value)) and low <= number(value) <= high
    except (ValueError, OverflowError):
        is_valid = False
    if not is_valid:
        raise UsageError(f"{rule}, not {value!r}")
