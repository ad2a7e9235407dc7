"""Tables 1 and 2 of Marchler-Bauer and Bryant 1999, which ship with the package."""

from importlib.resources import as_file, files

from caspdb.ingest.job import Job
from caspdb.schema.rows import scalar, transaction

_TABLES = ("printed_standing", "printed_target")
"""Each is filled from printed/<table>.csv."""

_CSV = "read_csv(?, header = true, all_varchar = true, delim = ',')"


def load(job: Job) -> None:
    """Store the printed rows that the database lacks. They belong to no loaded experiment."""
    with as_file(files("caspdb.ingest")) as package, transaction(job.connection):
        for table in _TABLES:
            path = str(package / "printed" / f"{table}.csv")
            added = scalar(job.connection, f"insert or ignore into {table} by name from {_CSV}", path)
            job.tally.loaded += added
            job.tally.unchanged += scalar(job.connection, f"select count(*) from {_CSV}", path) - added
