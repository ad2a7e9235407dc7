"""Loading the real rounds' lists and official tables."""

OFFICIAL_INPUTS = (
    ("CASP8", "targets", "casp8/casp8.seq.txt", {}),
    ("CASP8", "targets", "casp8/target_types.csv", {}),
    ("CASP8", "domains", "casp8/domains.csv", {}),
    ("CASP8", "groups", "casp8/servers.txt", {"servers": True}),
    ("CASP8", "scores", "casp8/lga_summary.txt", {}),
    ("CASP13", "targets", "casp13/casp13.seq.txt", {}),
    ("CASP13", "domains", "casp13/domains.csv", {}),
    ("CASP13", "groups", "casp13/groups.tsv", {}),
    ("CASP13", "scores", "casp13/tables", {}),
    ("CASP14", "targets", "casp14/casp14.seq.txt", {}),
    ("CASP14", "targets", "casp14/targetlist.csv", {}),
    ("CASP14", "domains", "casp14/domains.csv", {}),
    ("CASP14", "scores", "casp14/tables", {}),
)


def load_official(database, data, inputs=OFFICIAL_INPUTS):
    return [database.ingest(kind, name, data / path, **options) for name, kind, path, options in inputs]
