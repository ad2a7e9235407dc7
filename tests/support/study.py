"""Hand-worked rows for testing views. Whatever a row refers to is created on first mention."""

import re

from caspdb.ingest.names import split_unit_name


def _literal(value):
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"


class Study:
    def __init__(self, connection):
        self.connection = connection
        self.experiment = "E1"
        """The experiment that further rows belong to."""
        self._ids = {}

    def add(self, table, **row):
        self.connection.execute(
            f"insert into {table} ({', '.join(row)}) values ({', '.join(map(_literal, row.values()))})"
        )

    def _entity(self, table, id_column, key, defaults, changes):
        identity = table, *key.values()
        if identity not in self._ids:
            self._ids[identity] = len(self._ids) + 1
            self.add(table, **{id_column: self._ids[identity]}, **key, **(defaults | changes))
        elif changes:
            assignments = ", ".join(f"{name} = {_literal(value)}" for name, value in changes.items())
            self.connection.execute(
                f"update {table} set {assignments} where {id_column} = {self._ids[identity]}"
            )
        return self._ids[identity]

    def experiment_id(self):
        ordinal = re.search(r"\d*$", self.experiment)[0] or 0
        return self._entity(
            "experiment", "experiment_id", {"name": self.experiment}, {"ordinal": ordinal}, {}
        )

    def target(self, name, **columns):
        key = {"experiment_id": self.experiment_id(), "name": name}
        return self._entity("target", "target_id", key, {"is_cancelled": False}, columns)

    def group(self, code, **columns):
        key = {"experiment_id": self.experiment_id(), "code": code}
        return self._entity("predictor_group", "group_id", key, {"is_late": False}, columns)

    def unit(self, name, **columns):
        """`T1`, `T1-D1`, `T1-D1-untrimmed` or `T1-D1-ordered`."""
        stem, variant = re.fullmatch(r"(.*?)(?:-(untrimmed|ordered))?", name).groups()
        target, number = split_unit_name(stem)
        defaults = {"kind": variant or ("chain" if number is None else "domain"), "domain_number": number}
        defaults["is_cut_for_disorder_only"] = True
        key = {"target_id": self.target(target), "name": name}
        return self._entity("unit", "unit_id", key, defaults, columns)

    def domain(self, name, category=None):
        """Put a unit such as `T1-D1` on the assessors' list."""
        target, number = split_unit_name(name)
        key = {"target_id": self.target(target), "domain_number": number}
        self._entity("domain", "domain_id", key, {}, {"category": category})
        return self.unit(name)

    def model(self, target, group, number=1, is_unrefined=False, **columns):
        key = {"target_id": self.target(target), "group_id": self.group(group)}
        key |= {"model_number": number, "is_unrefined": is_unrefined}
        return self._entity("model", "model_id", key, {"predicts_new_fold": False}, columns)

    def template(self, name, target=None, **columns):
        key = {
            "experiment_id": self.experiment_id(),
            "target_id": target and self.target(target),
            "name": name,
        }
        return self._entity("template", "template_id", key, {"source_id": 1}, columns)

    def origin(self, computed):
        return {"run_id": 1} if computed else {"source_id": 1}

    def scored(self, unit, group, number=1, segment=1):
        """The columns that say which model segment on which unit a result is for."""
        model = self.model(unit.partition("-D")[0], group, number)
        return {"model_id": model, "segment_number": segment, "unit_id": self.unit(unit)}

    def score(self, unit, group, number=1, *, segment=1, computed=False, **measures):
        """`study.score("T1-D1", "001", gdt_ts=50)`. A None value is a missing one."""
        row = self.scored(unit, group, number, segment) | self.origin(computed)
        for measure, value in measures.items():
            if value is not None:
                self.add("score", **row, measure=measure, value=value)

    def set(self, **parameters):
        for name, value in parameters.items():
            changed = self.connection.execute(
                "update parameter set value = ? where name = ?", [str(value), name]
            )
            assert changed.fetchone() == (1,), f"no parameter {name}"

    def rows(self, query):
        """The query's rows, floats rounded to 6 places."""
        rows = self.connection.execute(query).fetchall()
        return [
            tuple(round(value, 6) if isinstance(value, float) else value for value in row) for row in rows
        ]
