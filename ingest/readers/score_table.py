"""Score tables: the Prediction Center's, their re-saved copies, LGA summaries and plain CSV."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.readers import cells
from caspdb.ingest.readers.scales import Scale, check_scale
from caspdb.ingest.readers.subjects import (
    MODEL_COLUMNS,
    Subject,
    UnitName,
    checked_name,
    subject_of,
    unit_in_file_name,
)
from caspdb.ingest.readers.table import Faults, Layout, Table, column_key, read_table
from caspdb.schema.errors import InputError

LGA_SUMMARY_TITLES = "N1 N2 DIST N RMSD GDT_TS LGA_S3 LGA_Q"
_LGA_MEASURES = {"n1": "lga_n1", "n2": "lga_n2", "dist": "lga_dist", "n": "lga_n", "rmsd": "lga_rmsd"}
_OTHER_TITLES = {
    "gdt_ts": "gdt",
    "rmsd": "rms_ca rmsd_ca ca_rmsd",
    "tm_score": "tm",
    "al0": "al0_p",
    "al4": "al4_p",
    "predicted_count": "np",
    "predicted_pct": "np_p",
    "sphgr": "sg spheregrinder",
}
_NOT_MEASURES = re.compile(
    r"|unnamed_\d+|index|row|no|id|x|serial|rank|\w+_(rank|id)|z_m[1a]\w*|(target|is|pdb|group)(_\w+)?"
    r"|(model_)?template|experiment|round|casp|year|date"
)
"""Row numbers, ranks and z-scores are derived. The rest describe the target or the group."""
_NAMES_A_DOMAIN = re.compile(r"\d-D\d+(?!\d*(TS|AL))", re.IGNORECASE)
"""If some models' names give a domain, the others are whole chains, whatever the file is called."""
_NOT_A_MODEL = "starting_model"
_FAILED = -1
"""What some programs behind the official tables give in place of a score."""


class Scores(NamedTuple):
    lines: list[int]
    subjects: list[Subject]
    measures: list[str]
    values: NDArray[np.float64]
    """(rows, measures), NaN where missing."""
    faults: Faults
    notes: Sequence[str] = ()


def read_score_table(lines: Sequence[str], file_name: str, scales: Mapping[str, Scale]) -> Scores:
    """`scales` holds the measures known so far. Any other numeric column is a new one."""
    layout = Layout(
        {name: _OTHER_TITLES.get(name, "") for name in scales} | MODEL_COLUMNS,
        required=["model|model_number"],
        headless=(r"\s*\S+(\.lga|:SUMMARY\(GDT\))(\s+[\d.]+){8}\s*$", f"model {LGA_SUMMARY_TITLES}"),
        mend=_without_name_tail,
    )
    table = read_table(lines, layout)
    _check_one_experiment(table)
    subjects = _subjects(table, file_name)
    numbers, is_unreadable = _numbers(table)
    is_model = np.array([subject is not None for subject in subjects], dtype=bool)
    numbers[~is_model], is_unreadable[~is_model] = np.nan, False
    places = _measure_places(table, layout, scales, numbers, is_unreadable)
    for row, column in np.argwhere(is_unreadable[:, list(places.values())]).tolist():
        place = list(places.values())[column]
        text = table.cells[row * len(table.titles) + place]
        table.faults.setdefault(table.lines[row], cells.not_a_number(table.titles[place], text))
    values = numbers[:, list(places.values())]
    notes = _keep_to_scales(table, places, values, scales)
    kept = [row for row in np.flatnonzero(is_model).tolist() if table.lines[row] not in table.faults]
    kept_subjects = [subject for row in kept if (subject := subjects[row])]
    return Scores(
        [table.lines[row] for row in kept], kept_subjects, list(places), values[kept], table.faults, notes
    )


def measures_by_key(names: Iterable[str]) -> dict[str, str]:
    """Known measures, by the key of each title that they go by."""
    return {
        column_key(title): name for name in names for title in (name, *_OTHER_TITLES.get(name, "").split())
    }


def measure_named(title: str, known: Mapping[str, str]) -> str:
    return known.get(column_key(title)) or re.sub(r"[\W_]+", "_", title.lower()).strip("_")


def _without_name_tail(row: list[str], places: Mapping[str, int]) -> list[str]:
    """Some official rows have the end of the group's name after its number, as in `243s UCT`."""
    place = places.get("gdt_ts", len(row))
    if place >= len(row) or (places.get("model"), places.get("group")) != (place - 2, place - 1):
        return row
    is_tail = re.search("[A-Za-z]", row[place]) and row[place].lower() not in cells.MISSING
    return row[:place] + row[place + 1 :] if is_tail else row


def _check_one_experiment(table: Table) -> None:
    for place, title in enumerate(table.titles):
        if column_key(title) == "experiment" and table.column(place).n_unique() > 1:
            raise InputError("the table holds several experiments; give each a file of its own")


def _subjects(table: Table, file_name: str) -> list[Subject | None]:
    """Each row's model, or None if it has none, in which case a fault says why."""
    file_unit = unit_in_file_name(file_name)
    columns = {
        name: table.column(table.places[name]).to_list() for name in MODEL_COLUMNS if name in table.places
    }
    if file_unit and any(map(_NAMES_A_DOMAIN.search, columns.get("model", []))):
        file_unit = UnitName(file_unit.target)
    subjects: list[Subject | None] = [None] * len(table.lines)
    for row, texts in enumerate(zip(*columns.values(), strict=True)):
        try:
            subjects[row] = subject_of(dict(zip(columns, texts, strict=True)), file_unit)
        except InputError as error:
            if _NOT_A_MODEL not in map(str.lower, texts):
                table.faults[table.lines[row]] = str(error)
    return subjects


def _numbers(table: Table) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Every cell's number or NaN, and where a cell is neither a number nor missing. Both (rows, columns)."""
    numbers = cells.parse_numbers(table.cells)
    others = numbers.is_null().arg_true()
    is_unreadable = np.zeros(len(numbers), dtype=bool)
    is_missing = table.cells.gather(others).str.to_lowercase().is_in(list(cells.MISSING))
    is_unreadable[others.to_numpy()] = ~is_missing.to_numpy()
    width = len(table.titles)
    return numbers.to_numpy(writable=True).reshape(-1, width), is_unreadable.reshape(-1, width)


def _measure_places(
    table: Table,
    layout: Layout,
    scales: Mapping[str, Scale],
    numbers: NDArray[np.float64],
    is_unreadable: NDArray[np.bool_],
) -> dict[str, int]:
    """Each measure's column. A column of unknown title is one if it is mostly numbers."""
    known = measures_by_key(scales)
    keys = [column_key(title) for title in table.titles]
    if {"n1", "n2"} <= set(keys) or {"lgas3", "lgaq"} & set(keys):
        known |= _LGA_MEASURES
    identifying = {key for column in MODEL_COLUMNS for key in layout.keys(column)}
    is_numeric = (~np.isnan(numbers)).sum(axis=0) > is_unreadable.sum(axis=0)
    places: dict[str, int] = {}
    for place, (key, title) in enumerate(zip(keys, table.titles, strict=True)):
        name = measure_named(title, known)
        if key in identifying or not (
            key in known or (is_numeric[place] and not _NOT_MEASURES.fullmatch(name))
        ):
            continue
        if places.setdefault(checked_name("measure", name), place) != place:
            raise InputError(f"two columns hold {name}; remove or rename {cells.shown(title)}")
    if not places and not table.faults:
        raise InputError("no column holds scores; add one, such as GDT_TS")
    return places


def _keep_to_scales(
    table: Table, places: Mapping[str, int], values: NDArray[np.float64], scales: Mapping[str, Scale]
) -> list[str]:
    """Fault each row that has an impossible value, and return notes.

    An official table joins the output of many programs, so there an impossible value costs only itself.
    """
    is_official = {"predicted_pct", "gdt_ts"} <= places.keys() and "gr" in map(column_key, table.titles)
    columns = {name: values[:, column] for column, name in enumerate(places) if name in scales}
    notes = []
    for name, column in columns.items():
        title, scale = table.titles[places[name]], scales[name]
        check_scale(title, column, scale, columns.get("gdt_ts") if name != "gdt_ts" else None)
        for row in np.flatnonzero((column < scale.minimum) | (column > scale.maximum)).tolist():
            cause = f"{title} is {column[row]:g}, off its scale of {scale}"
            if not is_official or name == "gdt_ts":
                table.faults.setdefault(table.lines[row], f"{cause}; correct it or leave it empty")
            elif column[row] != _FAILED:
                notes.append(f"line {table.lines[row]}: {cause}, and was left out")
            column[row] = np.nan
    return notes
