"""Input far past a limit is refused by name, by a process that could not hold it."""

import gzip
import resource
import sys

import pytest

from support.commands import caspdb
from support.structures import pdb, protein, random_sequence

CAP = 3 * 2**30
CASES = {
    "4 GiB, gzipped": (lambda: gzip.compress(b" " * 2**24) * 256, "256 MiB"),
    "one endless line": (lambda: b"ATOM" + b"x" * 10**7, "10,000 characters"),
    "endless lines": (lambda: b"END\n" * 10**7, "4,000,000 lines"),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(("content", "limit"), CASES.values(), ids=CASES)
def test_compare_refuses_it_and_scores_the_rest(tmp_path, content, limit):
    (tmp_path / "native.pdb").write_text(pdb(protein(random_sequence(20, 0))))
    (tmp_path / "huge.pdb").write_bytes(content())
    files = "native.pdb", "huge.pdb", "native.pdb"
    done = caspdb("compare", *files, "--jobs", 1, status=1, cwd=tmp_path, preexec_fn=cap_memory)
    assert limit in done.stderr
    assert "100.00" in done.stdout
