"""The Python API to a database. Heavy libraries are imported by the methods that need them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from caspdb import database_file
from caspdb.memory import trimming_cache
from caspdb.paths import PathLike, database_path, existing_paths
from caspdb.queries import advice, lookup, parameters
from caspdb.queries.definitions import definition
from caspdb.schema.errors import CaspdbError, UsageError
from caspdb.schema.rows import quoted, values
from caspdb.schema.work import Progress, unwatched
from caspdb.scoring.methods import RESIDUES, Options, Search, methods_for

if TYPE_CHECKING:
    import polars as pl

    from caspdb.ingest.tally import Tally
    from caspdb.queries.export import ExportFormat
    from caspdb.queries.figures.canvas import Chart
    from caspdb.queries.ranking import Cohort, ModelChoice, Ranking
    from caspdb.removal import Removal
    from caspdb.scoring.jobs.runner import Scored


class Database:
    """An open caspdb file. Close it, or use `with`: while it is open to write, no other process can read it.

    `path` defaults to $CASPDB_DATABASE, then casp.duckdb. With `write`, a missing file is created.
    """

    def __init__(self, path: PathLike | None = None, *, write: bool = False) -> None:
        self.path = database_path(path)
        if write and not self.path.exists():
            database_file.create(self.path)
        self.connection = database_file.open_file(self.path, write=write)
        """The DuckDB connection, for anything that this class does not offer."""
        self._is_writable = write

    def close(self) -> None:
        """Release the file."""
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def relation(self, query: str, arguments: Sequence[object] = ()) -> duckdb.DuckDBPyRelation | None:
        """A query as a DuckDB relation, to stream its rows; None if its last statement returns none."""
        return self.connection.sql(query, params=list(arguments) or None)

    def sql(self, query: str, arguments: Sequence[object] | Mapping[str, object] = ()) -> "pl.DataFrame":
        """A query's rows. Each `?` in it takes the next of `arguments`, or each `$name` that entry."""
        return self.connection.execute(query, arguments).pl()

    def view(self, name: str, **equal_to: object) -> "pl.DataFrame":
        """A view's rows in the order of its grain: `view("model_scores", unit="T0951-D1")`.

        A list of values means any of them.
        """
        view = definition(name)
        if view.kind != "view":
            raise UsageError(f"{view.name} is a macro; call it in `sql`")
        if isinstance(experiment := equal_to.get("experiment"), str):
            equal_to["experiment"] = lookup.experiment_named(self.connection, experiment)
        tests = (
            f"{quoted(name)} {'in' if isinstance(value, list) else '='} ?" for name, value in equal_to.items()
        )
        condition = " and ".join(tests) or "true"
        order = ", ".join(map(quoted, view.grain))
        return self.sql(f"from {view.name} where {condition} order by {order}", list(equal_to.values()))

    def ingest(
        self,
        kind: str,
        experiment: str,
        paths: PathLike | Iterable[PathLike] = (),
        *,
        replace: bool = False,
        jobs: int | None = None,
        progress: Progress = unwatched,
        **options: Any,
    ) -> "Tally":
        """Load files, folders or archives of one kind, as `caspdb ingest` does and with its options.

        Bad input is not raised: the rest is kept, and the tally's `rejections` say what was wrong.
        """
        from caspdb.ingest.run import run_ingest
        from caspdb.workers import local_mapper

        self._require_writable()
        return run_ingest(
            self.connection,
            kind,
            experiment,
            existing_paths(paths),
            replace,
            trimming_cache(self.connection, local_mapper(jobs)),
            progress,
            options,
        )

    def ingest_papers(self) -> "Tally":
        """Load the CASP3 paper's Tables 1 and 2, which ship with caspdb."""
        from caspdb.ingest.job import Job
        from caspdb.ingest.loaders.papers import load

        self._require_writable()
        job = Job(self.connection, 0, "papers")
        load(job)
        return job.tally

    def score(
        self,
        experiment: str | None = None,
        *,
        measures: str | Iterable[str] | None = None,
        search: Search = "default",
        join_segments: bool = False,
        per_residue: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = unwatched,
    ) -> "Scored":
        """Compute the scores that are missing, or that were computed with other options, on all cores."""
        from caspdb.scoring.jobs.runner import Runner
        from caspdb.workers import cluster_mapper, local_mapper

        self._require_writable()
        methods = methods_for(measures) + [RESIDUES] * per_residue
        target_ids = values(
            self.connection,
            "select target_id from target inner join experiment using (experiment_id) "
            "where experiment.name = coalesce(?, experiment.name)",
            None if experiment is None else lookup.experiment_named(self.connection, experiment),
        )
        options = Options(search, join_segments)
        with cluster_mapper(scheduler) if scheduler else nullcontext(local_mapper(jobs)) as mapper:
            return Runner(
                self.connection, target_ids, options, trimming_cache(self.connection, mapper), progress
            ).run(methods)

    def parameters(self, name: str | None = None) -> list[tuple[str, str, str]]:
        """Name, value and meaning of every cut-off and choice that views read, or of one."""
        return parameters.described(self.connection, name)

    def set_parameter(self, name: str, value: str | float | bool) -> None:
        """Change a cut-off or choice that views read."""
        self._require_writable()
        parameters.set_parameter(self.connection, name, str(value))

    def set_order(self, experiment: str, ordinal: int) -> None:
        """Place an experiment in time: a larger ordinal is later."""
        self._require_writable()
        name = lookup.experiment_named(self.connection, experiment)
        self.connection.execute("update experiment set ordinal = ? where name = ?", [ordinal, name])

    def export(
        self,
        out: PathLike,
        views: Sequence[str] = (),
        *,
        file_format: "ExportFormat" = "csv",
        progress: Progress = unwatched,
    ) -> list[Path]:
        """Write views to a folder, with their SQL and a manifest, and return the files of rows."""
        from caspdb.queries.export import export

        return export(
            self.connection, [views] if isinstance(views, str) else views, Path(out), file_format, progress
        )

    def rank(
        self,
        experiment: str | None = None,
        *,
        group: str | None = None,
        formula: str = "gdt_ts",
        cohort: "Cohort" = "all",
        model_choice: "ModelChoice" = "first",
        category: str = "all",
    ) -> "Ranking":
        """Groups by their sums of z-scores and, for one group, its place, neighbours and worst units."""
        from caspdb.queries.ranking import rank

        return rank(self.connection, experiment, group, formula, cohort, model_choice, category)

    def plot(
        self,
        name: str,
        out: PathLike | None = None,
        *,
        experiment: str | None = None,
        unit: str | None = None,
        group: str | None = None,
    ) -> "Chart":
        """A figure as an Altair chart, also saved if `out` names a .svg, .pdf or .png file."""
        from caspdb.queries.figures import canvas, gallery

        experiment = experiment and lookup.experiment_named(self.connection, experiment)
        group = group and lookup.group_named(self.connection, experiment, group)
        chart = gallery.draw(name, canvas.Canvas(self.connection, experiment, unit, group))
        if out is not None:
            gallery.save(chart, Path(out))
        return chart

    def report(self, out: PathLike, *, progress: Progress = unwatched) -> None:
        """Write the figures, key tables and provenance as one self-contained .html page."""
        from caspdb.queries.figures.report import write_report

        write_report(self.connection, Path(out), progress)

    def data_gaps(self, experiment: str | None = None) -> list[str]:
        """A sentence on each missing list or native that bears on the results."""
        return advice.data_gaps(
            self.connection, experiment and lookup.experiment_named(self.connection, experiment)
        )

    def check(self) -> list[str]:
        """What is wrong with the database; nothing if it is sound."""
        from caspdb.integrity import problems

        return problems(self.connection)

    def removal(self, kind: str, name: str, experiment: str | None = None) -> "Removal":
        """Work out the deletion of a model, group, target or experiment. Its `run()` does it."""
        from caspdb.removal import plan_removal

        self._require_writable()
        return plan_removal(self.connection, kind, name, experiment)

    def _require_writable(self) -> None:
        if not self._is_writable:
            raise CaspdbError(f"{self.path} is open read-only; open it with write=True")
