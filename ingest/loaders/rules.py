"""Loading home-run rules, which serve every experiment."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Destination
from caspdb.ingest.loaders.terms import load_terms
from caspdb.ingest.readers.settings import read_rules


def load(job: Job, paths: Sequence[Path]) -> None:
    load_terms(job, paths, read_rules, Destination("accuracy_rule", ["rule", "measure"]))
