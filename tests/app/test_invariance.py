"""What must not change a score, tried through files of simulated proteins."""

import gzip
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies

import caspdb
from caspdb.simulation.proteins import simulate_protein
from support.simulated_pairs import moved
from support.structures import atoms_of, mmcif, pdb, renumbered, ts

LENGTH = 50
COUNTS = [f"count_{half / 2:g}" for half in range(1, 21)]
seeded = given(strategies.integers(0, 2**32).map(np.random.default_rng))
few = settings(max_examples=12)


@cache
def native_atoms(seed):
    return atoms_of(simulate_protein(LENGTH, np.random.default_rng(seed)).native())


def pair(random):
    """A native, and a model whose residues have drifted from it."""
    native = native_atoms(int(random.integers(3)))
    drift = np.cumsum(random.normal(size=(LENGTH + 1, 3)), axis=0) * random.choice([0.05, 0.3, 0.8])
    return native, [atom._replace(xyz=tuple((atom.xyz + drift[atom.number]).round(3))) for atom in native]


def scores(native, model):
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "native"), Path(folder, "model")
        for path, content in zip(paths, (native, model), strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        frame = caspdb.compare(*paths, counts=True, jobs=1)
    assert frame["rejection"].to_list() == [None]
    return frame.drop("model", "note", "rejection").row(0, named=True)


@few
@seeded
def test_format_atom_order_and_numbering_change_nothing(random):
    native, model = pair(random)
    expected = scores(pdb(native), pdb(model))
    shuffled = [[atoms[row] for row in random.permutation(len(atoms))] for atoms in (native, model)]
    assert scores(mmcif(native), gzip.compress(ts(pdb(model)).encode())) == expected
    assert scores(pdb(shuffled[0]), mmcif(shuffled[1])) == expected
    assert scores(pdb(renumbered(native, 301)), pdb(renumbered(model, -7))) == expected


@few
@seeded
def test_rigid_motion_changes_only_what_rounding_can(random):
    both = pair(random)
    turned = [
        [
            atom._replace(xyz=xyz)
            for atom, xyz in zip(atoms, moved(np.array([a.xyz for a in atoms]), random), strict=True)
        ]
        for atoms in both
    ]
    before, after = scores(*map(pdb, both)), scores(*map(pdb, turned))
    tolerances = dict.fromkeys([*COUNTS, "sf0", "sf4"], 1) | dict.fromkeys(["al0", "al4"], 100 / LENGTH)
    tolerances |= dict.fromkeys(["rmsd", "tm_score", "lddt", "lddt_ca"], 0.003)
    for name, value in before.items():
        assert after[name] == pytest.approx(value, abs=tolerances.get(name, 100 / LENGTH)), name


@pytest.mark.parametrize("seed", range(3))
def test_a_native_is_a_perfect_model_of_itself(seed):
    row = scores(pdb(native_atoms(seed)), mmcif(native_atoms(seed)))
    assert {row[name] for name in ("gdt_ts", "gdt_ha", "al0", "al4", "cspc", "csns")} == {100}
    assert [row[name] for name in ("tm_score", "lddt_ca", "rmsd", "sf0")] == [1, 1, 0, LENGTH]


def test_a_real_native_is_perfect_in_every_atom(data):
    """Simulated side chains may clash, and lDDT drops a model's clashing atoms."""
    for path in (data / "casp13/natives").iterdir():
        assert caspdb.compare(path, path, jobs=1).select("gdt_ts", "lddt").rows() == [(100, 1)]


@few
@seeded
def test_dropped_residues_count_as_wrong_and_counts_never_fall(random):
    native, model = pair(random)
    kept = set(random.choice(np.arange(1, LENGTH + 1), random.integers(10, LENGTH), replace=False))
    exact, rough = (
        scores(pdb(native), pdb([a for a in each if a.number in kept])) for each in (native, model)
    )
    share = 100 * len(kept) / LENGTH
    assert [exact[name] for name in ("gdt_ts", "al0", "predicted_pct")] == [pytest.approx(share)] * 3
    assert exact["tm_score"] == pytest.approx(share / 100)
    assert exact["lddt"] < 1
    counts = [rough[name] for name in COUNTS]
    assert counts == sorted(counts)
    assert rough["gdt_ts"] == pytest.approx(sum(rough[f"count_{n}"] for n in (1, 2, 4, 8)) * 25 / LENGTH)
