"""What a database's numbers rest on, in a form that is the same whenever it was filled."""

from typing import Any

from caspdb.schema.release import release
from caspdb.schema.rows import Connection

_SECTIONS = {
    "experiments": "select name, ordinal from experiment",
    "formulas": "from formula_weight",
    "accuracy_rules": "from accuracy_rule",
    "unit_sets": """
        select unit_set, experiment, list(unit order by unit) as units from unit_sets
        where unit_set in (select value from parameter where kind = 'unit_set')
        group by all""",
    "scoring_runs": """
        select method, version, parameters from scoring_run
        where run_id in (select run_id from scoring_receipt union select run_id from template_match)""",
    # A round has too many model files to list, so each target's are summed up in one hash.
    "inputs": r"""
        with files as (
            select experiment.name as experiment, kind, parse_filename(path) as file, sha256, source_id
            from source_file inner join experiment using (experiment_id)
            -- A structure file that another has replaced no longer bears on any number.
            where kind not in ('natives', 'templates')
                or source_id in (select source_id from native union select source_id from template)
        ),
        model_files as (
            select distinct experiment, target.name as target, sha256
            from files
            inner join model_segment using (source_id)
            inner join model using (model_id)
            inner join target using (target_id)
        )
        select distinct experiment, kind, file, 1 as file_count, sha256 from files where kind != 'models'
        union all
        select experiment, 'models', target, count(*), sha256(string_agg(sha256, '' order by sha256))
        from model_files group by experiment, target""",
}


def provenance(connection: Connection) -> dict[str, Any]:
    """The package version, parameters, unit sets, scoring runs and hashes of the inputs."""
    parameters = connection.execute("select name, value from parameter order by name").fetchall()
    found: dict[str, Any] = {"caspdb_version": release(), "parameters": dict(parameters)}
    for section, query in _SECTIONS.items():
        rows = connection.sql(f"from ({query}) order by all")
        found[section] = [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
    return found
