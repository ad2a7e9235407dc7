"""The files that are timed, written once into the work folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from caspdb.ingest.pairing import read_template_chains
from caspdb.ingest.sources import walk
from caspdb.schema.chains import Chain
from caspdb.simulation.proteins import simulate_protein
from caspdb.simulation.structure_text import pdb_file

DATA = Path(os.environ.get("CASPDB_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
GOOD_TO_BAD = 0.15, 0.8
"""Errors of simulated models, which give a GDT_TS from about 98 down to 25."""


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        make(draft := path.with_name(f"draft-{os.getpid()}-{path.name}"))
        draft.rename(path)
    return path


def simulated_case(work: Path, length: int, count: int) -> Path:
    """A folder with T0001.pdb, and `count` simulated models of it in models/."""

    def make(folder: Path) -> None:
        random = np.random.default_rng(length)
        protein = simulate_protein(length, random)
        batches = np.array_split(random.uniform(*GOOD_TO_BAD, count), count // 50 + 1)
        _write(
            protein.native(),
            (model for errors in batches for model in protein.copies(errors, random)),
            folder,
        )

    return made_once(work / f"simulated-{length}-{count}", make)


def real_case(work: Path, native: str, others: str, count: int) -> Path:
    """The same from real files, each used many times over with 0.1 A of noise to make it distinct."""
    chains = partial(
        _write, next(_chains(DATA / native)), islice(_jittered(list(_chains(DATA / others))), count)
    )
    return made_once(work / f"real-{Path(native).stem}-{count}", chains)


def _chains(path: Path) -> Iterator[Chain]:
    return (chain for source in walk([path]) for _, chain in read_template_chains(source))


def _jittered(chains: list[Chain]) -> Iterator[Chain]:
    random = np.random.default_rng(0)
    for chain in cycle(chains):
        shifts = random.normal(0, 0.1 / 3**0.5, (len(chain), 1, 3)).astype(np.float32)
        yield replace(chain, atoms=chain.atoms + shifts)


def _write(native: Chain, models: Iterable[Chain], folder: Path) -> None:
    (folder / "models").mkdir(parents=True)
    (folder / "T0001.pdb").write_bytes(pdb_file(replace(native, name="A")))
    for index, model in enumerate(models):
        name = f"T0001TS{index // 5 + 1:04}_{index % 5 + 1}"
        (folder / "models" / name).write_bytes(pdb_file(replace(model, name="A")))
