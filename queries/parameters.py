"""Changing the parameters that views read."""

import math
from collections.abc import Callable

from caspdb.queries.lookup import experiment_named, spelling_among
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection, values

_BOOLEANS = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
_FRACTIONS = ("progress_confidence_level", "correct_fold_tm_score", "default_confidence")


def set_parameter(connection: Connection, name: str, value: str) -> None:
    kinds = dict(connection.execute("select name, kind from parameter").fetchall())
    name = spelling_among(list(kinds), "parameter", name)
    stored = _checked(connection, name, kinds[name], value.strip())
    connection.execute("update parameter set value = ? where name = ?", [stored, name])


def _checked(connection: Connection, name: str, kind: str, value: str) -> str:
    match kind:
        case "count":
            _require(value, int, 1, math.inf, f"{name} must be a whole number, 1 or more")
        case "number" if name in _FRACTIONS:
            _require(value, float, 0, 1, f"{name} must be from 0 to 1")
        case "number" if name.endswith("_pct"):
            _require(value, float, 0, 100, f"{name} must be from 0 to 100")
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
