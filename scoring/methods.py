"""The scoring methods: what each measures, and which a user's choice of measures needs."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

from caspdb.schema.errors import UsageError
from caspdb.schema.parents import THREADING

Search: TypeAlias = Literal["default", "paper"]
RESIDUES = "residues"
TEMPLATES = "templates"


class Method(NamedTuple):
    version: int
    """Raise it when a change alters results: `score` then does the method's work again."""
    measures: tuple[str, ...]
    tables: tuple[str, ...] = ("score",)


METHODS = {
    "gdt": Method(
        1, ("gdt_ts", "gdt_ha", "rmsd", "predicted_count", "predicted_pct"), ("score", "superposition_count")
    ),
    "tm_score": Method(1, ("tm_score",)),
    "lddt": Method(1, ("lddt", "lddt_ca")),
    "alignment": Method(1, ("al0", "al4", "sf0", "sf4"), ("score", "placed_residues")),
    "contacts": Method(1, ("cspc", "csns")),
    THREADING: Method(1, ("acrct", "aspc", "asp4", "asns", "shift_error")),
    TEMPLATES: Method(1, (), ("template_match", "naive_model")),
    RESIDUES: Method(1, (), ("residue_score",)),
}
NEED_TEMPLATES = (THREADING, TEMPLATES)
NEED_ALL_ATOMS = ("lddt", RESIDUES)


@dataclass(frozen=True)
class Options:
    """The choices that change results."""

    search: Search = "default"
    join_segments: bool = False

    def __post_init__(self) -> None:
        if self.search not in get_args(Search):
            raise UsageError.unknown("search", self.search, get_args(Search))

    def parameters(self, method: str) -> str:
        """Those that bear on one method, as the JSON that its scoring run records."""
        chosen: dict[str, object] = {} if method == TEMPLATES else {"join_segments": self.join_segments}
        if method == "gdt":
            chosen["search"] = self.search
        return json.dumps(chosen, sort_keys=True)


def methods_for(names: str | Iterable[str] | None) -> list[str]:
    """The methods behind names of methods or measures, listed or between commas; by default, nearly all."""
    if names is None:
        return [method for method in METHODS if method != RESIDUES]
    owners = {name: method for method, spec in METHODS.items() for name in (method, *spec.measures)}
    wanted = set()
    for name in names.split(",") if isinstance(names, str) else names:
        if (spelling := name.strip().lower().replace("-", "_")) not in owners:
            raise UsageError.unknown("measure", name, [*METHODS, "gdt_ts", "rmsd", "al0", "cspc", "asp4"])
        wanted.add(owners[spelling])
    return [method for method in METHODS if method in wanted]
