"""Print the tables of docs/speed.md: `python benchmarks/run.py [PART...] [--work FOLDER]`.

It needs Linux, the `test` extra, and TMscore and TMalign on the path (Debian's tm-align).
"""

import argparse
import tempfile
from pathlib import Path

import analyses
import peers
import pipeline
import vectors

PARTS = {
    "start-up": pipeline.start_up,
    "compare": peers.compare_command,
    "align": peers.align_command,
    "python": peers.python_calls,
    "vectors": vectors.vectorisation,
    "cores": pipeline.cores,
    "rounds": pipeline.rounds,
    "official": analyses.official_tables,
    "million": analyses.million,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--work", type=Path, help="keep the inputs (10 GB) here between runs")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        work.mkdir(exist_ok=True)
        (work / "empty.duckdb").unlink(missing_ok=True)
        for part in arguments.parts or PARTS:
            PARTS[part](work)


if __name__ == "__main__":
    main()
