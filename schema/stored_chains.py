"""Chains to and from the `structure` and `residue_coordinates` tables."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from caspdb.schema.chains import DECIMALS, SLOTS, Chain, Coordinates, letter_codes
from caspdb.schema.rows import Connection, id_list, insert, next_id

_PER_ANGSTROM = np.float64(10**DECIMALS)
_SLOT_BITS = (1 << np.arange(SLOTS)).astype(np.int16)
_POINT = np.dtype((np.void, 12))
"""An atom's x, y and z as one item, which numpy gathers much faster than rows of three."""


@dataclass(frozen=True)
class PackedChain:
    """A chain without its empty atom slots: the form that is stored, and sent between processes."""

    name: str
    sequence: str
    numbers: NDArray[np.int32]
    insertion_codes: str
    atom_masks: NDArray[np.int16]
    xyz: NDArray[np.int32]
    """In thousandths of an angstrom. DuckDB stores whole numbers in half the time that floats take."""
    digest: str

    @property
    def ca(self) -> Coordinates:
        return self.unpack().ca

    def unpack(self) -> Chain:
        atoms = np.full((len(self.sequence), SLOTS, 3), np.nan, np.float32)
        present = (self.atom_masks[:, None] & _SLOT_BITS) != 0
        atoms.reshape(-1).view(_POINT)[present.ravel()] = (
            (self.xyz / _PER_ANGSTROM).astype(np.float32).view(_POINT)
        )
        return Chain(self.name, self.sequence, self.numbers, self.insertion_codes.ljust(len(atoms)), atoms)


def pack(chain: Chain) -> PackedChain:
    present = ~np.isnan(chain.atoms[:, :, 0])
    masks = present.astype(np.int16) @ _SLOT_BITS
    angstroms = chain.atoms.reshape(-1).view(_POINT)[present.ravel()].view(np.float32)
    xyz = np.rint(angstroms * _PER_ANGSTROM).astype(np.int32)
    digest = hashlib.sha256(b"".join(part.tobytes() for part in (letter_codes(chain.sequence), masks, xyz)))
    return PackedChain(
        chain.name,
        chain.sequence,
        chain.numbers,
        chain.insertion_codes.rstrip(),
        masks,
        xyz,
        digest.hexdigest()[:32],
    )


def list_column(items: NDArray[np.generic], lengths: Sequence[int] | NDArray[np.integer]) -> pa.ListArray:
    """An Arrow list column from its items, end to end, and the length of each list."""
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32), items)


def write_chains(connection: Connection, chains: Sequence[PackedChain]) -> range:
    """Store the chains, and return their new structure ids in order."""
    first = next_id(connection, "structure", "structure_id")
    ids = range(first, first + len(chains))
    if not chains:
        return ids
    lengths = [len(chain.sequence) for chain in chains]
    masks = np.concatenate([chain.atom_masks for chain in chains])
    structures = {
        "structure_id": list(ids),
        "chain_name": [chain.name for chain in chains],
        "sequence": [chain.sequence for chain in chains],
        "residue_numbers": list_column(np.concatenate([chain.numbers for chain in chains]), lengths),
        "insertion_codes": [chain.insertion_codes for chain in chains],
        "digest": [chain.digest for chain in chains],
    }
    residues = {
        "structure_id": np.repeat(np.array(ids, np.int32), lengths),
        "residue_index": np.concatenate([np.arange(length, dtype=np.int16) for length in lengths]),
        "atom_mask": masks,
        "xyz": list_column(np.concatenate([chain.xyz for chain in chains]), 3 * np.bitwise_count(masks)),
    }
    insert(connection, "structure", structures)
    insert(connection, "residue_coordinates", residues)
    return ids


def read_chains(connection: Connection, structure_ids: Collection[int]) -> dict[int, PackedChain]:
    """The chains by structure id, numbered as their files were."""
    if not structure_ids:
        return {}
    wanted = f"where structure_id in {id_list(structure_ids)}"
    residues = connection.execute(
        f"select atom_mask, xyz from residue_coordinates {wanted} order by structure_id, residue_index"
    ).to_arrow_table()
    structures = connection.execute(f"from structure {wanted} order by structure_id").to_arrow_table()
    if not len(structures):
        return {}
    masks, points = residues["atom_mask"].to_numpy(), residues["xyz"].combine_chunks()
    xyz, offsets = points.values.to_numpy(), points.offsets.to_numpy()
    numbers = structures["residue_numbers"].combine_chunks().values.to_numpy()
    chains, stop = {}, 0
    for row in structures.drop_columns("residue_numbers").to_pylist():
        start, stop = stop, stop + len(row["sequence"])
        chains[row["structure_id"]] = PackedChain(
            row["chain_name"],
            row["sequence"],
            numbers[start:stop],
            row["insertion_codes"],
            masks[start:stop],
            xyz[offsets[start] : offsets[stop]],
            row["digest"],
        )
    return chains


def delete_chains(connection: Connection, structure_ids: Collection[int]) -> None:
    tables = ("residue_mapping", "unmapped_chain", "residue_coordinates", "structure")
    for table in tables if structure_ids else ():
        connection.execute(f"delete from {table} where structure_id in {id_list(structure_ids)}")
