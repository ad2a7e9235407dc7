"""Running `caspdb` as users do: in a process of its own."""

import csv
import io
import subprocess
import sys

CASPDB = sys.executable, "-m", "caspdb"


def caspdb(*arguments, status=0, **options):
    """The finished process. `options` go to `subprocess.run`."""
    done = subprocess.run([*CASPDB, *map(str, arguments)], capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def csv_rows(*arguments, **options):
    """What a command prints with `--format csv`, as a dict for each row."""
    return list(csv.DictReader(io.StringIO(caspdb(*arguments, "--format", "csv", **options).stdout)))
