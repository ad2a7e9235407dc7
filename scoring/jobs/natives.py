"""The units that can be scored, each with its native cut to its ranges."""

from dataclasses import dataclass, field

import numpy as np

from caspdb.schema.chains import Chain
from caspdb.schema.rows import Connection
from caspdb.schema.stored_chains import read_chains

UNIT_NATIVES = """
    select unit.*, native.structure_id
    from unit
    inner join native using (target_id)
    semi join residue_mapping using (structure_id)
    where native.domain_number = unit.domain_number
        or native.domain_number is null
        and (unit.kind = 'chain' or unit_id in (select unit_id from unit_segment))
    -- A domain prefers the file cut to it. An untrimmed one needs residues that such a file may lack.
    qualify row_number() over (
        partition by target_id, unit_id order by (native.domain_number is null) = (unit.kind = 'domain')
    ) = 1
"""
"""Each unit that has a native, with that native's structure id."""


@dataclass(frozen=True)
class Unit:
    """Units compare equal if they are the same residues of the same native, and so need scoring only once."""

    unit_id: int = field(compare=False)
    native: Chain = field(compare=False)
    """The unit's resolved residues, numbered by target position. There may be none."""
    identity: tuple[str, bytes]


def read_units(connection: Connection, target_id: int) -> dict[int, Unit]:
    rows = connection.execute(
        f"""select unit_id, structure_id, any_value(positions),
            list([first_position, last_position]) filter (first_position is not null)
        from ({UNIT_NATIVES})
        inner join residue_mapping using (structure_id)
        left join unit_segment using (unit_id)
        where target_id = ? group by all""",
        [target_id],
    ).fetchall()
    chains = read_chains(connection, {row[1] for row in rows})
    units = {}
    for unit_id, structure_id, mapping, ranges in rows:
        positions = np.array(mapping, np.int32)
        if ranges:
            positions *= np.any(
                [(first <= positions) & (positions <= last) for first, last in ranges], axis=0
            )
        native = chains[structure_id]
        units[unit_id] = Unit(
            unit_id, native.unpack().mapped(positions), (native.digest, positions.tobytes())
        )
    return units
