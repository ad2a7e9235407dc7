"""Coordinates, their mapping onto a target, and natives."""

from sqlalchemy import ARRAY, Integer, SmallInteger, String

from caspdb.schema.tables.base import column, foreign_key, identity, link, table

structure = table(
    "structure",
    "A protein chain as its file gave it: a model segment, a native or a template.",
    identity("structure_id"),
    column("chain_name", String, "The chain's name in its file; may be empty."),
    column("sequence", String, "A letter for each residue."),
    column("residue_numbers", ARRAY(Integer), "Each residue's number in the file."),
    column("insertion_codes", String, "Each residue's insertion code or a space, less trailing spaces."),
    column("digest", String, "A hash of sequence and coordinates, to tell a changed chain from a copy."),
)

residue_coordinates = table(
    "residue_coordinates",
    "The heavy atoms of a residue.",
    link("structure.structure_id", "The chain."),
    column("residue_index", SmallInteger, "The residue's place in the chain, from 0."),
    column("atom_mask", SmallInteger, "Bit k is set if atom k (N, CA, C, O, CB, ... in PDB order) is there."),
    column("xyz", ARRAY(Integer), "x, y and z of each atom that is there, in thousandths of an angstrom."),
    key=("structure_id", "residue_index"),
)

residue_mapping = table(
    "residue_mapping",
    "Where a model's or native's residues lie on the target. Only a mapped chain is scored.",
    link("structure.structure_id", "The chain."),
    column("method", String, "How the positions were found: numbering (the file's own) or sequence."),
    column("positions", ARRAY(Integer), "Each residue's target position; 0 if it is not in the target."),
    key=("structure_id",),
)

unmapped_chain = table(
    "unmapped_chain",
    "A model's or native's chain that was tried against its target, and is not used.",
    link("structure.structure_id", "The chain."),
    column("fault", String, "Why it was rejected; NULL if it is merely not needed.", null=True),
    key=("structure_id",),
)

native = table(
    "native",
    "A chain of a target's experimental structure. Of a file's chains, the mapped one is used.",
    foreign_key("target.target_id", "The target."),
    column("domain_number", Integer, "The domain that the file is cut to; NULL if whole.", null=True),
    link("structure.structure_id", "The chain."),
    link("source_file.source_id", "The file."),
    key=("structure_id",),
)
