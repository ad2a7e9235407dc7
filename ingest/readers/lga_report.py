"""Raw reports of the LGA program's GDT analysis, one model to a file."""

import re
from collections.abc import Sequence

import numpy as np

from caspdb.ingest.names import parse_model_name
from caspdb.ingest.readers.score_table import Scores
from caspdb.ingest.readers.subjects import subject_of, unit_in_file_name
from caspdb.schema.errors import InputError

COUNTS = {f"count within {step / 2} A": step / 2 for step in range(1, 21)}
"""The name under which each threshold's count travels beside the measures."""
UNIT_LENGTH = "lga_n2"
_SUMMARY = ("lga_n1", UNIT_LENGTH, "lga_dist", "lga_n", "lga_rmsd", "gdt_ts", "lga_s3", "lga_q")
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_BANNER_LINES = 100


def is_lga_report(lines: Sequence[str]) -> bool:
    return any(line.startswith(("# Molecule1:", "GDT DIST_CUTOFF")) for line in lines[:_BANNER_LINES])


def read_lga_report(lines: Sequence[str], file_name: str) -> Scores:
    line, summary = _numbers_after("SUMMARY(GDT)", len(_SUMMARY), lines)
    thresholds = _numbers_after("GDT DIST_CUTOFF", len(COUNTS), lines)[1]
    counts = _numbers_after("GDT NUMBER_AT", len(COUNTS), lines)[1]
    values = dict(zip([*_SUMMARY, *COUNTS], summary + counts, strict=True))
    if thresholds != list(COUNTS.values()):
        raise InputError("the report's thresholds are not 0.5 to 10 A; run LGA with its usual ones")
    is_possible = (
        all(count.is_integer() for count in [*counts, values[UNIT_LENGTH]]) and values["gdt_ts"] <= 100
    )
    if not is_possible or max(*counts, 1) > values[UNIT_LENGTH]:
        raise InputError("the report's counts do not fit the native's length; fetch the file again")
    text = "".join(lines)
    if overall := re.search(rf"^Std_ASGN_ATOMS RMSD: +({_NUMBER}) ", text, re.MULTILINE):
        values["rmsd"] = float(overall[1])
    molecules = dict(re.findall(r"^# Molecule([12]):.* name +(?:\S*/)?(\S+)", text, re.MULTILINE))
    model = molecules.get("1", "")
    units = [unit for name in (molecules.get("2", ""), file_name) if (unit := unit_in_file_name(name))]
    unit = max(units, key=lambda unit: unit.domain_number is not None, default=None)
    subject = subject_of({"model": file_name if parse_model_name(file_name) else model or file_name}, unit)
    return Scores([line], [subject], list(values), np.array([list(values.values())]), {})


def _numbers_after(label: str, count: int, lines: Sequence[str]) -> tuple[int, list[float]]:
    found = [(number, line) for number, line in enumerate(lines, 1) if line.startswith(label)]
    if len(found) != 1:
        raise InputError(
            f"the LGA report has {len(found)} {label} lines; give one whole GDT report to a file"
        )
    number, line = found[0]
    words = line.removeprefix(label).split()
    if len(words) != count or not all(re.fullmatch(_NUMBER, word, re.ASCII) for word in words):
        raise InputError(f"line {number}: {label} must have {count} numbers; fetch the file again")
    return number, [float(word) for word in words]
