"""Loading tables that a test writes, and reading back what they became."""

import importlib
import re

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from support.manual import DOCS

SCORES = """select unit.name, code, model_number, measure, value
    from score join unit using (unit_id) join model using (model_id) join predictor_group using (group_id)"""
UNITS = """select name, string_agg(first_position || '-' || last_position, ',' order by first_position),
    is_cut_for_disorder_only from unit left join unit_segment using (unit_id) group by all"""


class Loader:
    def __init__(self, connection, folder):
        self.connection, self.folder = connection, folder

    def paths(self, kind, *paths, experiment="LAB1", replace=False, **options):
        job = Job(self.connection, registry.experiment_id(self.connection, experiment), kind, replace)
        importlib.import_module(f"caspdb.ingest.loaders.{kind}").load(job, paths, **options)
        return job.tally

    def attempt(self, kind, text, name="table.csv", **options):
        path = self.folder / name
        path.write_bytes(text.encode())
        return self.paths(kind, path, **options)

    def load(self, kind, text, **options):
        tally = self.attempt(kind, text, **options)
        assert tally.rejections == []
        return tally

    def reasons(self, kind, text, **options):
        return "\n".join(rejection.reason for rejection in self.attempt(kind, text, **options).rejections)

    def rows(self, query):
        return self.connection.execute(f"from ({query}) order by all").fetchall()

    def everything(self):
        names = self.rows("select table_name from duckdb_tables()")
        return {name: self.rows(f'from "{name}"') for (name,) in names}


def documented_examples():
    """(kind, text) for each example in the manual, in its order."""
    page = (DOCS / "table-files.md").read_text()
    return [
        (section.split()[0].replace("-", "_"), text)
        for section in page.split("\n## ")[1:]
        for text in re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    ]


def lga_report(first_count=11):
    """The lines of a made-up LGA report that matter. Counts rise by one at each threshold."""
    return f"""# Molecule1: number of CA atoms 40 (320), selected 40 , name T0001TS043_1
# Molecule2: number of CA atoms 40 (320), selected 40 , name T0001-D1.pdb
GDT DIST_CUTOFF {" ".join(f"{step / 2:.2f}" for step in range(1, 21))}
GDT NUMBER_AT {" ".join(str(first_count + step) for step in range(20))}
SUMMARY(GDT) 40 40 4.0 18 2.10 43.750 40.000 0.818
Std_ASGN_ATOMS RMSD: 6.500  Standard rmsd on all 40 assigned CA atoms
"""
