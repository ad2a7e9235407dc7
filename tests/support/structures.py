"""Simulated proteins, the files that hold them, and a short way to load those."""

import io
import tarfile
from typing import NamedTuple

import gemmi
import numpy as np

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders import pending
from caspdb.schema.chains import ATOM_NAMES
from caspdb.schema.stored_chains import read_chains


class Atom(NamedTuple):
    name: str
    residue: str
    number: int
    xyz: tuple
    chain: str = "A"
    code: str = " "
    altloc: str = " "
    occupancy: float = 1.0
    record: str = "ATOM"


def random_sequence(length, seed):
    return "".join(np.random.default_rng(seed).choice(list("ACDEFGHIKLMNPQRSTVWY"), length))


def trace(position):
    """The C-alpha of a position, on a stretched helix whose steps are 3.8 A."""
    return np.round([3 * np.cos(position), 3 * np.sin(position), 2.5 * position], 3)


def protein(sequence, first=1, **fields):
    """Every heavy atom of residues numbered from `first`, each at the place of its number."""
    return [
        Atom(
            name,
            gemmi.expand_one_letter(letter, gemmi.ResidueKind.AA),
            number,
            tuple(trace(number) + 0.25 * (slot - 1)),
            **fields,
        )
        for number, letter in enumerate(sequence, first)
        for slot, name in enumerate(ATOM_NAMES[letter])
    ]


def changed(atoms, where=lambda atom: True, **fields):
    return [atom._replace(**fields) if where(atom) else atom for atom in atoms]


def renumbered(atoms, first=1):
    """Numbered in one unbroken run."""
    numbers = {old: new for new, old in enumerate(dict.fromkeys(atom.number for atom in atoms), first)}
    return [atom._replace(number=numbers[atom.number]) for atom in atoms]


def moved(atoms, distance=1.0):
    return [atom._replace(xyz=(atom.xyz[0] + distance, *atom.xyz[1:])) for atom in atoms]


def pdb(atoms, name_format=" {:3}"):
    return "".join(
        f"{a.record:6}{serial:5} {name_format.format(a.name)}{a.altloc}{a.residue:>3} {a.chain}{a.number:4}"
        f"{a.code}   {a.xyz[0]:8.3f}{a.xyz[1]:8.3f}{a.xyz[2]:8.3f}{a.occupancy:6.2f} 20.00{a.name[0]:>12}\n"
        for serial, a in enumerate(atoms, 1)
    )


def mmcif(atoms):
    """With label ids that differ from the author's."""
    columns = (
        "group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_seq_id "
        "pdbx_PDB_ins_code Cartn_x Cartn_y Cartn_z occupancy auth_seq_id auth_asym_id"
    )
    rows = "".join(
        f"{a.record} {serial} {a.name[0]} {a.name} {a.altloc.strip() or '.'} {a.residue} Z{a.chain} "
        f"{a.number + 500} {a.code.strip() or '?'} {a.xyz[0]:.3f} {a.xyz[1]:.3f} {a.xyz[2]:.3f} "
        f"{a.occupancy} {a.number} {a.chain}\n"
        for serial, a in enumerate(atoms, 1)
    )
    return "data_simulated\nloop_\n" + "".join(f"_atom_site.{name}\n" for name in columns.split()) + rows


def ts(*segments, number=1, target="T0001", parent="N/A", kind="TS"):
    """A submission whose segments are the given texts."""
    body = "".join(f"PARENT {parent}\n{segment}TER\n" for segment in segments)
    return f"PFRMAT {kind}\nTARGET {target}\nAUTHOR 1234-5678-9000\nMETHOD none\nMODEL {number}\n{body}END\n"


class Shelf:
    """Writes files in a folder, and loads them into one experiment."""

    def __init__(self, connection, folder):
        self.connection, self.folder = connection, folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def job(self, kind, replace=False):
        return Job(self.connection, registry.experiment_id(self.connection, "Simulated"), kind, replace)

    def load(self, loader, *paths, replace=False, **options):
        job = self.job(loader.__name__.rpartition(".")[2], replace)
        loader.load(job, paths, **options)
        pending.settle(job)
        return job.tally

    def set_sequence(self, sequence, target="T0001"):
        job = self.job("targets")
        target_id = registry.target_ids(job, [target])[target]
        self.connection.execute("update target set sequence = ? where target_id = ?", [sequence, target_id])
        pending.unmap_targets(self.connection, [target_id])
        pending.settle(job)
        return job.tally

    def rows(self, query):
        return self.connection.execute(query).fetchall()

    def mapped(self, table):
        """The mapped chains of `native` or `model_segment`, numbered by target position."""
        rows = self.rows(
            f"select structure_id, positions from {table} join residue_mapping using (structure_id) "
            "order by 1"
        )
        chains = read_chains(self.connection, [row[0] for row in rows])
        return [chains[id_].unpack().mapped(np.array(positions, np.int32)) for id_, positions in rows]


def tar(members):
    """The bytes of an archive of {name: text or bytes}."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, given in members.items():
            content, member = given.encode() if isinstance(given, str) else given, tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def along(sequence, points, first=1, **fields):
    """C-alphas of a sequence at these points."""
    atoms = [atom for atom in protein(sequence, first, **fields) if atom.name == "CA"]
    return [atom._replace(xyz=tuple(point)) for atom, point in zip(atoms, points, strict=True)]


def atoms_of(chain):
    return [
        Atom(name, gemmi.expand_one_letter(letter, gemmi.ResidueKind.AA), number, tuple(xyz))
        for letter, number, places in zip(chain.sequence, chain.numbers.tolist(), chain.atoms, strict=True)
        for name, xyz in zip(ATOM_NAMES[letter], places.astype(float).round(3), strict=False)
    ]
