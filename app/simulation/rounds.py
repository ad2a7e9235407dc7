"""One simulated round, written as the lists and structure files that a real one has."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np

from caspdb.schema.work import Mapper
from caspdb.simulation.targets import NEW_FOLD, Group, Target, write_target

_CATEGORIES = {0.25: "TBM-HA", 0.7: "TBM", NEW_FOLD: "FM/TBM", 1.0: "FM"}
"""By the greatest difficulty that each takes in."""
_MOTIF = 0.2
"""The difficulty below which sequence motifs give the fold away."""
_TRIM = 4

KINDS = ("targets", "domains", "trims", "groups", "unit-flags", "natives", "templates", "models")
"""The folders of a round, each named for the kind of input in it."""


@dataclass(frozen=True)
class Round:
    """Later rounds have more skilful groups, and easier targets that disguise it."""

    number: int
    target_count: int
    group_count: int
    domain_lengths: tuple[int, int] = (50, 80)

    @property
    def name(self) -> str:
        return f"Simulated{self.number}"

    @property
    def skill(self) -> float:
        return 1.2 ** (self.number - 1)

    def groups(self) -> list[Group]:
        """Every other one is a server, every seventh threads, and every fifth sends only two models."""
        random = np.random.default_rng((self.number, 0))
        return [
            Group(
                code=f"{index + 1:03}",
                name=f"{'Server' if index % 2 else 'Team'}-{index + 1}",
                is_server=bool(index % 2),
                error=random.lognormal(0.08 * (index % 2), 0.1),
                model_count=2 if index % 5 == 4 else 5,
                is_threader=index % 7 == 6,
            )
            for index in range(self.group_count)
        ]

    def targets(self) -> list[Target]:
        """From easy to hard. Every third has two domains, and every eighth is for servers only."""
        random = np.random.default_rng((self.number, 1))
        difficulties = np.linspace(0, 1, self.target_count) ** (0.6 + 0.3 * self.number)
        domain_counts = [2 if index % 3 == 1 else 1 for index in range(self.target_count)]
        return [
            Target(
                name=f"T{1000 * self.number + index + 1}",
                length=int(random.integers(*self.domain_lengths, size=domain_count, endpoint=True).sum()),
                domain_count=domain_count,
                difficulty=float(difficulty),
                is_server_only=index % 8 == 2,
                deadline=date(2000 + 2 * self.number, 7, 1),
                seed=(self.number, 2, index),
            )
            for index, (difficulty, domain_count) in enumerate(zip(difficulties, domain_counts, strict=True))
        ]

    def write(self, folder: Path, mapper: Mapper) -> None:
        targets, groups = self.targets(), self.groups()
        for kind in ("targets", "natives", "templates", "models"):
            (folder / kind).mkdir(parents=True)
        sequences = mapper(partial(write_target, folder, groups, self.skill), targets)
        fasta = (
            f">{t.name} Simulated protein\n{sequence}\n"
            for t, sequence in zip(targets, sequences, strict=True)
        )
        (folder / "targets" / "sequences.fasta").write_text("".join(fasta))
        kinds = [(t.name, "Server only" if t.is_server_only else "All groups", t.deadline) for t in targets]
        write_table(folder, "targets", "target,type,deadline", kinds)
        write_table(
            folder, "domains", "target,domains,classification", (row for t in targets for row in _domains(t))
        )
        write_table(folder, "groups", "group,name,server", [(g.code, g.name, g.is_server) for g in groups])
        trims = [
            (target.name, f"1-{_TRIM}", "disorder" if index % 2 else "crystal contact")
            for index, target in enumerate(targets[::5])
        ]
        write_table(folder, "trims", "target,ranges,reason", trims)
        flags = [
            (target.name, number + 1, target.difficulty < _MOTIF, target.difficulty > NEW_FOLD)
            for target in targets
            for number in range(target.domain_count)
        ]
        write_table(folder, "unit-flags", "target,domain,has_motif,is_new_fold", flags)


def write_table(folder: Path, kind: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    (folder / kind).mkdir(exist_ok=True)
    with (folder / kind / f"{kind}.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def _domains(target: Target) -> list[tuple[str, str, str]]:
    category = next(name for limit, name in _CATEGORIES.items() if target.difficulty <= limit)
    return [
        (target.name, f"D{number}: {rows.start + 1}-{rows.stop}", category)
        for number, rows in enumerate(target.domains, start=1)
    ]
