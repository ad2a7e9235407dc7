"""One ingest: where it writes, how it runs, and what it records of its inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from caspdb.ingest.tally import Rejection, Tally
from caspdb.schema.rows import Connection, insert, next_id, values
from caspdb.schema.work import Mapper, Progress, unwatched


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
