"""`compare`, `align` and the measures, beside TMscore, TMalign and biotite."""

from collections.abc import Iterator
from pathlib import Path

import biotite.structure
import biotite.structure.io.pdb
from inputs import DATA, real_case, simulated_case
from measure import call, caspdb, median, peer_cpu, print_table

from caspdb import align, compare, measures
from caspdb.ingest.pairing import read_models, read_native
from caspdb.ingest.sources import walk

SIZES = {60: 6000, 266: 3000, 1000: 800, 2000: 400}
"""Residues, and the number of models."""
PEER_SAMPLES = {60: 200, 147: 77, 266: 100, 1000: 8, 2000: 3}
"""A peer is timed on an even sample of this many files: TMalign takes half a minute at 2,000 residues."""


def _sample(case: Path, length: int) -> list[tuple[Path, Path]]:
    models = sorted((case / "models").iterdir())
    return [(model, case / "T0001.pdb") for model in models[:: len(models) // PEER_SAMPLES[length] + 1]]


def _cases(work: Path) -> Iterator[tuple[str, int, int, Path]]:
    if DATA.is_dir():
        yield (
            "CASP13 T0951",
            266,
            3000,
            real_case(work, "casp13/natives/T0951.pdb", "casp13/models/T0951.tar.gz", 3000),
        )
    for length, count in SIZES.items():
        yield "simulated", length, count, simulated_case(work, length, count)


def compare_command(work: Path) -> None:
    def rows() -> Iterator[tuple[object, ...]]:
        for name, length, count, case in _cases(work):
            tm_score, tm_align = (
                1000 * peer_cpu(peer, _sample(case, length)) for peer in ("TMscore", "TMalign")
            )
            command = "compare", case / "T0001.pdb", case / "models", "--format", "csv"
            gdt = median(lambda command=command: caspdb(*command, "--measures", "gdt"))
            ours, every = 1000 * gdt.cpu / count, 1000 * caspdb(*command).cpu / count
            both = tm_score + tm_align
            yield (
                name,
                length,
                count,
                ours,
                tm_score,
                tm_score / ours,
                gdt.cpu / gdt.wall,
                every,
                both,
                both / every,
            )

    header = "Models", "Residues", "Files", "GDT", "TMscore", "Times faster", "Cores busy"
    print_table(
        "`compare`: CPU ms per model", (*header, "Every measure", "TMscore + TMalign", "Times faster"), rows()
    )


def align_command(work: Path) -> None:
    def cases() -> Iterator[tuple[str, int, int, Path]]:
        if DATA.is_dir():
            for count in (1000, 5000):
                yield "globins", 147, count, real_case(work, "globins/d1asha_", "globins", count)
            yield (
                "unrelated CASP14 domains",
                147,
                1001,
                real_case(work, "globins/d1asha_", "casp14/natives", 1001),
            )
        for length in (60, 266, 1000):
            yield "simulated", length, SIZES[length], simulated_case(work, length, SIZES[length])

    def rows() -> Iterator[tuple[object, ...]]:
        for name, length, count, case in cases():
            peer = 1000 * peer_cpu("TMalign", _sample(case, length))
            cost = median(
                lambda case=case: caspdb("align", case / "T0001.pdb", case / "models", "--format", "csv")
            )
            yield name, length, count, 1000 * cost.cpu / count, peer, peer * count / (1000 * cost.cpu)

    header = "Templates", "Residues", "Files", "`align`", "TMalign", "Times faster"
    print_table("`align`: CPU ms per template", header, rows())


def python_calls(work: Path) -> None:
    columns = [
        _python_column(simulated_case(work, length, count), length, count) for length, count in SIZES.items()
    ]
    rows = ((name, *(column[name] for column in columns)) for name in columns[0])
    print_table("Python: CPU ms per simulated model", ("Call", *(f"{n:,} residues" for n in SIZES)), rows)


def _python_column(case: Path, length: int, count: int) -> dict[str, float]:
    native = read_native(case / "T0001.pdb")
    files = [model for model, _ in _sample(case, length)]
    models = [read_models(source, native)[0].segments[0] for source in walk(files)]
    ca, sequence = native.unit.ca, native.unit.sequence
    reference = measures.lddt_reference(native.unit.atoms, sequence)
    functions = {
        "`rmsd`": lambda model: measures.rmsd(model.ca, ca),
        "`gdt`": lambda model: measures.gdt(model.ca, ca),
        "`tm_score`, its GDT search included": lambda model: measures.tm_score(model.ca, ca),
        "`alignment_accuracy`": lambda model: measures.alignment_accuracy(model.ca, ca),
        "`match_template`": lambda model: measures.match_template(ca, sequence, model.ca, sequence),
        "`contact_accuracy`": lambda model: measures.contact_accuracy(model.ca, ca),
        "`lddt`, with its check": lambda model: measures.lddt(model.atoms, reference),
    }
    column = {}
    for name, function in functions.items():
        function(models[0])
        column[name] = 1000 * call(list, map(function, models)).cpu / len(models)
    structures = [
        biotite.structure.io.pdb.PDBFile.read(path).get_structure(1)
        for path in (case / "T0001.pdb", files[0])
    ]
    column["biotite's `lddt`"] = 1000 * median(lambda: call(biotite.structure.lddt, *structures)).cpu
    column["`compare`, files included"] = (
        1000 * call(compare, case / "T0001.pdb", case / "models").cpu / count
    )
    column["`align`, files included"] = 1000 * call(align, case / "T0001.pdb", files).cpu / len(files)
    return column
