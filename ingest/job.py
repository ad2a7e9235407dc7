"""One ingest: where it writes, how it runs, and the count of what became of its inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from caspdb.schema.rows import Connection, insert, next_id, values
from caspdb.schema.work import Mapper, Progress, unwatched


class Rejection(NamedTuple):
    path: str
    reason: str
    """The cause, with the line if there is one, and the remedy."""


@dataclass
class Tally:
    """What an ingest did. It counts items (models, chains, table rows), but files where it skips."""

    loaded: int = 0
    unchanged: int = 0
    skipped: int = 0
    rejections: list[Rejection] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Choices made on the user's behalf, such as which chain is the native."""

    def __str__(self) -> str:
        return (
            f"{self.loaded:,} loaded, {self.unchanged:,} unchanged, "
            f"{self.skipped:,} skipped, {len(self.rejections):,} rejected"
        )


@dataclass
class Job:
    connection: Connection
    experiment_id: int
    kind: str
    replace: bool = False
    mapper: Mapper = map
    progress: Progress = unwatched
    tally: Tally = field(default_factory=Tally)

    def record_sources(self, files: Sequence[tuple[str, str]]) -> range:
        """Store (path, SHA-256) of files that rows will point at, and return their ids in order."""
        first = next_id(self.connection, "source_file", "source_id")
        ids = range(first, first + len(files))
        self._insert("source_file", source_id=ids, path=[f[0] for f in files], sha256=[f[1] for f in files])
        return ids

    def record_outcome(self, paths: Sequence[str], rejections: Sequence[Rejection]) -> None:
        """Note that `paths` were read: their earlier rejections give way to these, if any."""
        earlier = "from rejection where experiment_id = ? and kind = ?"
        rejected = values(self.connection, f"select distinct path {earlier}", self.experiment_id, self.kind)
        if retried := list(set(rejected).intersection(paths)):
            self.connection.execute(
                f"delete {earlier} and path in (select unnest(?))", [self.experiment_id, self.kind, retried]
            )
        self._insert("rejection", path=[r.path for r in rejections], reason=[r.reason for r in rejections])
        self.tally.rejections.extend(rejections)

    def _insert(self, table: str, **columns: Sequence[object]) -> None:
        if count := len(columns["path"]):
            shared = {"experiment_id": [self.experiment_id] * count, "kind": [self.kind] * count}
            insert(self.connection, table, shared | {name: list(items) for name, items in columns.items()})
