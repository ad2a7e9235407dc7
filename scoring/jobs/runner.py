"""Doing the scoring that is missing, and committing as it goes."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from caspdb.schema.rows import Connection, id_list, next_id, scalar, transaction, values
from caspdb.schema.work import Mapper, Progress
from caspdb.scoring.jobs import pending_models, templates
from caspdb.scoring.jobs.model_worker import score_models
from caspdb.scoring.jobs.results import Results, store
from caspdb.scoring.methods import METHODS, TEMPLATES, Options

COMMIT_SECONDS = 2.0
"""About the most work that an interruption can lose."""


@dataclass
class Scored:
    """How much one call of `score` did."""

    model_units: int = 0
    template_matches: int = 0
    naive_models: int = 0

    def __str__(self) -> str:
        return (
            f"{self.model_units:,} pairs of model and unit scored, {self.template_matches:,} templates "
            f"matched, {self.naive_models:,} naive models scored"
        )


@dataclass(frozen=True)
class Runner:
    connection: Connection
    target_ids: list[int]
    options: Options
    mapper: Mapper
    progress: Progress

    def run(self, methods: Sequence[str]) -> Scored:
        scored = Scored()
        if TEMPLATES in methods:
            scored.template_matches, scored.naive_models = self._score_templates()
        if run_ids := {method: self._run_id(method) for method in methods if method != TEMPLATES}:
            total = pending_models.find_pending(self.connection, self.target_ids, run_ids)
            batches = pending_models.pending_batches(self.connection, run_ids, self.options)
            superseded = {
                method: others for method in run_ids if (others := self._other_runs(run_ids[method]))
            }
            scored.model_units = self._store_all(self.mapper(score_models, batches), total, superseded)
        self.connection.execute("drop table if exists temp.pending")
        return scored

    def _score_templates(self) -> list[int]:
        run_id = self._run_id(TEMPLATES)
        with transaction(self.connection):
            for table in templates.CANDIDATES:
                self.connection.execute(
                    f"""delete from {table} where run_id != {run_id}
                    and unit_id in (select unit_id from unit where target_id in {id_list(self.target_ids)})"""
                )
        counts = []
        workers = templates.match_templates, templates.score_naive_models
        for table, worker in zip(templates.CANDIDATES, workers, strict=True):
            total = templates.find_pending(self.connection, table, self.target_ids, run_id)
            batches = templates.pending_batches(self.connection, run_id)
            counts.append(self._store_all(self.mapper(worker, batches), total, {}))
        return counts

    def _run_id(self, method: str) -> int:
        run = method, METHODS[method].version, self.options.parameters(method)
        query = "select run_id from scoring_run where method = ? and version = ? and parameters = ?"
        if (run_id := scalar(self.connection, query, *run)) is None:
            run_id = next_id(self.connection, "scoring_run", "run_id")
            self.connection.execute("insert into scoring_run values (?, ?, ?, ?)", [run_id, *run])
        return int(run_id)

    def _other_runs(self, run_id: int) -> list[int]:
        return values(
            self.connection,
            """select run_id from scoring_run
            where run_id != $1 and method = (select method from scoring_run where run_id = $1)
            and run_id in (select run_id from scoring_receipt)""",
            run_id,
        )

    def _store_all(self, results: Iterator[Results], total: int, superseded: dict[str, list[int]]) -> int:
        waiting, due = [], time.monotonic() + COMMIT_SECONDS
        for result in results:
            waiting.append(result)
            self.progress(result.item_count, total)
            if time.monotonic() >= due:
                store(self.connection, waiting, superseded)
                waiting, due = [], time.monotonic() + COMMIT_SECONDS
        store(self.connection, waiting, superseded)
        return total
