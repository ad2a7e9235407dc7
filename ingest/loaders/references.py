"""The references on which an experiment's chains are mapped, and the record of how each chain fared."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from caspdb.ingest.chain_choice import Choice, choose_chain
from caspdb.ingest.job import Job
from caspdb.ingest.mapping import Mapping, Reference, Residues
from caspdb.schema.errors import InputError
from caspdb.schema.rows import Connection, id_list, insert
from caspdb.schema.stored_chains import list_column, read_chains

_WORD = 5
"""A chain is tried only against targets with which it shares runs of this many residues."""


class References:
    """A target's reference is its sequence, else its mapped natives. Names are looked up in any case."""

    def __init__(self, job: Job) -> None:
        self._connection = job.connection
        rows = job.connection.execute(
            "select name, target_id, sequence from target where experiment_id = ?", [job.experiment_id]
        ).fetchall()
        self.names: dict[str, str] = {name.lower(): name for name, _, _ in rows}
        self._ids = {name.lower(): target_id for name, target_id, _ in rows}
        self._sequences = {name.lower(): Reference.of_sequence(text) for name, _, text in rows if text}
        self._from_natives: dict[str, tuple[Reference | None, set[int | None]]] = {}

    def sequence(self, target: str) -> Reference | None:
        return self._sequences.get(target.lower())

    def of(self, target: str, domain_number: int | None = None) -> Reference | None:
        """None if there is nothing yet to map this target, or this domain of it, on."""
        if sequence := self.sequence(target):
            return sequence
        reference, domains = self._natives(target.lower())
        return reference if domain_number is None or domains & {None, domain_number} else None

    def may_grow(self, target: str) -> bool:
        """Whether the reference is of some domains only, so that a chain may show another."""
        return not self.sequence(target) and None not in self._natives(target.lower())[1]

    def matching(self, chains: Sequence[Residues], *, by_natives: bool = True) -> list[str]:
        """The targets that the chains fit best: a short one whole before a part of a long one."""
        words = {c.sequence[at : at + _WORD] for c in chains for at in range(0, len(c.sequence), _WORD)}
        fits: dict[float, list[str]] = {}
        for name in self.names.values():
            reference = self.of(name) if by_natives else self.sequence(name)
            if reference and sum(word in reference.letters for word in words) >= min(3, len(words)):
                with suppress(InputError):
                    share = choose_chain(chains, reference).mapping.matches / reference.residue_count
                    fits.setdefault(share, []).append(name)
        return fits[max(fits)] if fits else []

    def _natives(self, target: str) -> tuple[Reference | None, set[int | None]]:
        if target in self._ids and target not in self._from_natives:
            rows = self._connection.execute(
                """select structure_id, positions, domain_number
                from native join residue_mapping using (structure_id)
                where target_id = ? order by domain_number desc nulls last""",
                [self._ids[target]],
            ).fetchall()
            chains = read_chains(self._connection, [row[0] for row in rows])
            placed = [(chains[id_], np.array(positions, np.int32)) for id_, positions, _ in rows]
            self._from_natives[target] = Reference.of_chains(placed) if rows else None, {r[2] for r in rows}
        return self._from_natives.get(target, (None, set()))


@dataclass
class Outcomes:
    """What mapping made of stored chains, to be written together."""

    mapped: dict[int, Mapping] = field(default_factory=dict)
    unmapped: dict[int, str | None] = field(default_factory=dict)

    def add(self, structure_ids: Sequence[int], choice: Choice | None, fault: str | None = None) -> None:
        """Of a file's candidate chains, the chosen one is mapped and the others are set aside."""
        for place, structure_id in enumerate(structure_ids):
            if choice and place == choice.place:
                self.mapped[structure_id] = choice.mapping
            else:
                self.unmapped[structure_id] = fault

    def write(self, connection: Connection) -> None:
        if self.mapped:
            positions = [mapping.positions for mapping in self.mapped.values()]
            columns = {
                "structure_id": list(self.mapped),
                "method": [mapping.method for mapping in self.mapped.values()],
                "positions": list_column(np.concatenate(positions), [len(each) for each in positions]),
            }
            insert(connection, "residue_mapping", columns)
        if self.unmapped:
            columns = {"structure_id": list(self.unmapped), "fault": list(self.unmapped.values())}
            insert(connection, "unmapped_chain", columns)


def withdraw_rejections(connection: Connection, structure_ids: Sequence[int]) -> None:
    """Clear the rejections of stored chains that are about to be replaced or tried again."""
    for table in ("native", "model_segment") if structure_ids else ():
        connection.execute(
            f"""delete from rejection where (experiment_id, kind, path, reason) in (
                select (experiment_id, kind, path, fault)
                from unmapped_chain join {table} using (structure_id) join source_file using (source_id)
                where structure_id in {id_list(structure_ids)})"""
        )
