"""Damaged tables give a result or a named rejection. CASPDB_FUZZ_CASES asks for a longer run."""

import math
import os
import random
import re

import numpy as np
import pytest

from caspdb.ingest.readers.domain_list import read_domains, read_trims
from caspdb.ingest.readers.group_list import read_groups
from caspdb.ingest.readers.lga_report import read_lga_report
from caspdb.ingest.readers.scales import PERCENT, Scale
from caspdb.ingest.readers.score_table import read_score_table
from caspdb.ingest.readers.table import text_lines
from caspdb.ingest.readers.target_list import read_targets
from caspdb.schema.errors import InputError
from support.table_loading import documented_examples, lga_report

CASES = int(os.environ.get("CASPDB_FUZZ_CASES", 150))
SCALES = {"gdt_ts": PERCENT, "lddt": Scale(1, 0, 1), "rmsd": Scale(-1, 0, math.inf)}
SAMPLES = [
    *documented_examples(),
    (
        "scores",
        "#  Model  GR#  GDT_TS  NP_P\n1  T0001TS220_1-D1 220s 70.5 100\n2  T0001AL043_2u_3  043  40  N/A\n",
    ),
    ("lga", lga_report()),
]
READERS = {
    "targets": read_targets,
    "domains": read_domains,
    "trims": read_trims,
    "groups": read_groups,
    "scores": lambda lines: read_score_table(lines, "T0001-D1.txt", SCALES),
    "lga": lambda lines: read_lga_report(lines, "report"),
}
PIECES = [
    *',;|\t\n\r"# -:>/.%\x00\u00b2\u0663\u0130\ufeff',
    *("", "0", "-1", "1e999", "nan", "9" * 30, "9" * 5000, "1,234", "D0", "-D2", "-untrimmed", "31/02/2020"),
    *("model", "target", "unit", "Canceled", "T0001", "220s", "<em>"),
]


def damaged(text, chance):
    words = re.split(r"(\W)", text)
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(words))
        piece = chance.choice(chance.choice([PIECES, words]))
        words[place] = chance.choice([piece, words[place] + piece])
    text = "".join(words)
    return text[: chance.randint(0, len(text))] if chance.random() < 0.1 else text


@pytest.mark.parametrize("kind", READERS)
def test_readers(kind):
    chance, read_count = random.Random(kind), 0
    for _ in range(CASES):
        text = damaged(chance.choice([text for name, text in SAMPLES if name == kind]), chance)
        try:
            reading = READERS[kind](text_lines(text.encode()))
        except InputError:
            continue
        read_count += 1
        assert all(reading.faults.values())
        if "gdt_ts" in getattr(reading, "measures", ()):
            gdt_ts = reading.values[:, reading.measures.index("gdt_ts")]
            assert not np.any((gdt_ts < 0) | (gdt_ts > 100)), text
    assert read_count > CASES / 10


def test_loaders(loader):
    chance = random.Random(1)
    for _ in range(CASES // 2):
        kind, text = chance.choice(SAMPLES)
        text = damaged(text, chance)
        tally = loader.attempt(kind.replace("lga", "scores"), text, replace=chance.random() < 0.5)
        assert tally.loaded + tally.unchanged + len(tally.rejections) > 0, text
    keys = "select 1 from score group by model_id, segment_number, unit_id, measure having count(*) > 1"
    assert loader.rows(keys) == []
