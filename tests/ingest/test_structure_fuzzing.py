"""Seeded damage gives a sound result or an InputError. CASPDB_FUZZ_CASES sets the cases per test."""

import os
import random
from collections import Counter

import numpy as np
import pytest

from caspdb.ingest.file_names import place_in, submitted_as, unit_place
from caspdb.ingest.mapping import Reference, map_chain
from caspdb.ingest.names import template_name
from caspdb.ingest.pairing import read_models, read_native
from caspdb.ingest.ranges import parse_ranges
from caspdb.ingest.readers.pdb_entry import read_entry
from caspdb.ingest.readers.structures import read_predictions
from caspdb.ingest.sources import Source
from caspdb.schema.errors import InputError
from support.structures import mmcif, pdb, protein, random_sequence, renumbered, ts

CASES = int(os.environ.get("CASPDB_FUZZ_CASES", "300"))
PIECES = [
    b"",
    b"\n",
    b" ",
    b"-",
    b".",
    b"?",
    b"9" * 12,
    b"nan",
    b"\xff",
    b"TER\n",
    b"\nMODEL 2\n",
    b"\nPARENT ",
]
TEXTS = {
    "ts": ts(pdb(protein("MKV")), pdb(protein("GA", 4))),
    "al": ts("M 1 V 11\nK 2 L 11A\n", kind="AL", parent="1abc_A"),
    "mmcif": mmcif(protein("MKV")),
}
TRACE = [atom for atom in protein(random_sequence(12, 1)) if atom.name == "CA"]
ENTRIES = {
    "pdb": f"{'HEADER':50}09-JAN-98   1ABC\nREVDAT   1   14-OCT-98\n" + pdb(TRACE),
    "mmcif": mmcif(TRACE) + "_entry.id 1ABC\n_database_PDB_rev.date 1998-10-14\n",
}


def damaged(text):
    generator = random.Random(0)
    for _ in range(CASES):
        content = bytearray(text.encode())
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(content) + 1)
            piece = generator.choice([*PIECES, generator.randbytes(1)])
            content[at : at + generator.choice([0, 1, len(piece), 9])] = piece
        yield bytes(content)


@pytest.mark.parametrize("kind", TEXTS)
def test_damaged_file_is_read_soundly_or_rejected(kind):
    outcomes = Counter()
    for content in damaged(TEXTS[kind]):
        try:
            found = read_predictions(content)
        except InputError:
            outcomes["rejected"] += 1
            continue
        outcomes["read"] += 1
        for chain in (chain for model in found for segment in model.segments for chain in segment.chains):
            assert np.isfinite(chain.ca).all()
            assert len(chain) == len(chain.numbers) == len(chain.insertion_codes)
    assert len(outcomes) == 2


@pytest.mark.parametrize("kind", ENTRIES)
def test_damaged_entry_pairs_with_the_sound_one_or_is_rejected(kind, tmp_path):
    outcomes, path = Counter(), tmp_path / "entry"
    for content in damaged(ENTRIES[kind]):
        path.write_bytes(content)
        try:
            native = read_native(path)
            read_entry(content)
            model = read_models(Source("model", ("model",), ENTRIES[kind].encode()), native)[0].segments[0]
        except InputError:
            outcomes["rejected"] += 1
            continue
        outcomes["paired"] += 1
        assert (np.diff(model.numbers) > 0).all()
        assert np.isin(model.numbers, native.unit.numbers).all()
    assert len(outcomes) == 2


@pytest.mark.parametrize("text", ["T0388TS296_1_2-D1", "Zhang-Server_TS1", "8-273,280-300"])
def test_damaged_name_or_range_is_read_or_rejected(text):
    for name in (content.decode(errors="replace") for content in damaged(text)):
        assert (submitted := submitted_as(name)) is None or submitted.group_code is not None
        assert (place := place_in([name], {})) is None or place.target.lower() in name.lower()
        assert isinstance(unit_place(name).target + template_name(name), str)
        try:
            ranges = parse_ranges(name)
        except InputError:
            continue
        assert all(first <= last for first, last in ranges)


def test_closed_up_gaps_are_mapped_rightly_or_refused():
    generator, right = random.Random(0), 0
    for seed in range(CASES // 5):
        sequence = random_sequence(80, seed)
        starts = [generator.randrange(80) for _ in range(3)]
        gone = {start + step for start in starts for step in range(generator.randint(1, 10))}
        kept = [atom for atom in protein(sequence) if atom.name == "CA" and atom.number not in gone]
        (chain,) = read_predictions(pdb(renumbered(kept, 201)).encode())[0].segments[0].chains
        try:
            positions = map_chain(chain, Reference.of_sequence(sequence)).positions
        except InputError:
            continue
        assert positions.tolist() == [atom.number for atom in kept]
        right += 1
    assert right > 0.9 * (CASES // 5)
