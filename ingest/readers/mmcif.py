"""mmCIF and ModelCIF, through gemmi. Chains and residues go by their author's names, as in PDB format."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import gemmi
import numpy as np

from caspdb.ingest.readers.contents import MAX_MODELS, FileModel, Segment
from caspdb.ingest.readers.residues import Atoms, protein_chains
from caspdb.schema.errors import InputError

MAX_COORDINATE = 100_000
MAX_GROUPS = 50_000
"""The most residues of any kind in a chain: gemmi's time grows with their square."""

_START = re.compile(rb"(?:\s++|#[^\n]*+)*+data_", re.IGNORECASE)
_OPTIONAL_COLUMNS = {"id": "1", "type_symbol": "X", "label_alt_id": ".", "label_asym_id": "A"}
"""gemmi reads no atoms at all if one of these is absent."""


def is_mmcif(content: bytes) -> bool:
    return bool(_START.match(content))


def atom_block(content: bytes) -> gemmi.cif.Block:
    """The one data block that has coordinates."""
    try:
        document = gemmi.cif.read_string(content)
    except (ValueError, RuntimeError) as error:
        cause = re.sub(r"^(?:string|data):(\d+)\S*", r"line \1:", str(error))[:200]
        raise InputError(f"it is cut off, or not valid mmCIF ({cause}); fetch or write it again") from None
    blocks = [block for block in document if block.find_values("_atom_site.Cartn_x")]
    if len(blocks) != 1:
        raise InputError(f"it has {len(blocks)} data blocks with atoms; give a file with one")
    return blocks[0]


def read_mmcif(content: bytes, *, ca_only: bool, is_prediction: bool) -> Iterator[FileModel]:
    flat = gemmi.FlatStructure(_structure(atom_block(content)))
    atoms, numbers = _checked(Atoms.of(flat)), flat.model_num
    starts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist()] if len(numbers) else []
    if len(starts) > MAX_MODELS:
        raise InputError(f"it passes the limit of {MAX_MODELS:,} models; split it")
    for start, stop in pairwise([*starts, len(numbers)]):
        model = atoms.select(slice(start, stop))
        if not (chains := protein_chains(model, ca_only=ca_only, is_prediction=is_prediction)):
            raise InputError("it has no C-alpha atom of an amino acid; give the coordinates of a protein")
        yield FileModel(int(numbers[start]), None, [Segment([], chains, [])])


def _structure(block: gemmi.cif.Block) -> gemmi.Structure:
    loop = block.find_loop("_atom_site.Cartn_x").get_loop()
    if not loop or not all(tag.lower().startswith("_atom_site.") for tag in loop.tags):
        raise InputError("its atoms are not one loop of _atom_site columns; fetch or write it again")
    for column, default in _OPTIONAL_COLUMNS.items():
        if not block.find_values(tag := f"_atom_site.{column}"):
            loop.add_columns([tag], default)
    if loop.length() > MAX_GROUPS and _most_groups(block) > MAX_GROUPS:
        raise InputError(f"a chain passes the limit of {MAX_GROUPS:,} residues, waters and ligands; cut it")
    return gemmi.make_structure_from_block(block)


def _most_groups(block: gemmi.cif.Block) -> int:
    chains, numbers = (
        block.find_values(f"_atom_site.auth_{name}") or block.find_values(f"_atom_site.label_{name}")
        for name in ("asym_id", "seq_id")
    )
    return max(Counter(chain for chain, _ in set(zip(chains, numbers, strict=False))).values(), default=0)


def _checked(atoms: Atoms) -> Atoms:
    """gemmi reads what is not a number as NaN."""
    is_sound = np.abs(atoms.xyz) <= MAX_COORDINATE
    if not is_sound.all():
        where = atoms.describe(int(is_sound.all(axis=1).argmin()))
        raise InputError(
            f"{where} has a coordinate that is not a number within {MAX_COORDINATE:,} A; mend it"
        )
    return atoms._replace(occupancies=np.nan_to_num(atoms.occupancies, nan=1))
