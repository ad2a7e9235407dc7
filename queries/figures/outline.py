"""What the report holds, in order."""

from dataclasses import dataclass

from caspdb.queries.figures.gallery import COORDINATES, SCORES, TEMPLATES


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    query: str
    """Its column names are the table's headings."""
    needs: str


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Table | str, ...]
    """Tables, and figures by name."""


def _by_round(columns: str, view: str, condition: str = "true", order: str = "1") -> str:
    return f"""select experiment as "Round", {columns}
        from {view} inner join (select name as experiment, ordinal from experiment) using (experiment)
        where {condition} order by ordinal, experiment, {order}"""


_CONTENTS = Table(
    "Rounds",
    "Imported models have values from a score table; computed ones were scored from coordinates.",
    """select experiment as "Round", targets as "Targets", official_units as "Official units",
        groups as "Groups", models as "Models", imported as "Imported", computed as "Computed",
        natives as "Natives", templates as "Templates", rejected as "Rejected inputs"
    from experiment_status order by ordinal, experiment""",
    "any `caspdb ingest`",
)
_SERVERS = Table(
    "Servers in the top six",
    "On units that were open to all groups.",
    _by_round(
        """unit_count as "Units", server_share_pct as "Servers' share of places (%)",
        units_with_server_pct as "Units with a server there (%)" """,
        "server_top_six",
    ),
    SCORES,
)
_BEYOND_CHANCE = Table(
    "The groups furthest beyond chance",
    "The p-value is the chance of so many places or more, not corrected for the number of groups.",
    _by_round(
        """group_code as "Group", group_name as "Name", unit_count as "FM units",
        observed_hits as "Top-six places", expected_hits as "Expected", p_value as "p" """,
        """(from group_top_six
        qualify row_number() over (partition by experiment order by p_value, group_code) <= 3)""",
        order="p_value, group_code",
    ),
    "scores, and a domain list with FM domains (`caspdb ingest domains`)",
)
_ADDED_VALUE = Table(
    "Units where the best model goes clearly beyond the template",
    "The thresholds are the CASP8 paper's, unless changed with caspdb set.",
    _by_round(
        """replace(criterion, '_', ' ') as "Criterion", threshold as "Threshold", unit_count as "Units",
        above_count as "Above", above_pct as "Above (%)" """,
        "added_value_counts",
        "unit_count > 0",
        "criterion",
    ),
    TEMPLATES,
)
_CORRELATION = Table(
    "Correlation of (sf0 + sf4) / length with the other measures",
    "Pearson's r, on the square root for CSpc. The CASP3 paper has 0.89 for ASp4 and 0.80 for CSpc.",
    _by_round(
        'measure as "Measure", subset as "Models", n, r',
        "measure_correlation",
        "r is not null and subset in ('all', 'similar')",
        "2, 3",
    ),
    COORDINATES,
)
_PAPERS = Table(
    "The CASP8 paper's numbers beside ours",
    "Only those that the loaded data gives. The view paper_comparison has both papers in full.",
    """select experiment as "Round", replace(statistic, '_', ' ') as "Statistic",
        nullif(subject, 'all') as "Of", nullif(qualifier, 'exactly') as "Printed as",
        printed as "Printed", computed as "Computed"
    from paper_comparison
    where paper = 'CASP8' and computed is not null and experiment != 'all' order by all""",
    "official tables of CASP5 to CASP8 (`caspdb ingest scores -e CASP8`)",
)
_AGREEMENT = Table(
    "Computed against imported values",
    "Wherever a model has both. Analyses use the imported value.",
    _by_round(
        'measure as "Measure", n, bias as "Bias", mean_error as "Mean error", worst_error as "Worst"',
        "scorer_agreement",
        "measure not like 'predicted%'",
        "measure",
    ),
    f"both official tables (`caspdb ingest scores`) and {COORDINATES}",
)

SECTIONS = (
    Section("What is loaded", (_CONTENTS,)),
    Section("Who did best", ("ranking", "best-models", "gdt-curves")),
    Section("Servers and humans", (_SERVERS, "servers", "casp8-fig7")),
    Section("Selection and chance", ("casp8-fig8", "casp8-fig9", _BEYOND_CHANCE)),
    Section(
        "Progress at equal difficulty",
        ("casp8-fig1", "casp8-figs1", "casp8-fig2", "casp8-figs2", "casp8-figs3", "gain"),
    ),
    Section(
        "Value added to templates", ("casp8-fig3", "casp8-fig4", "casp8-fig5", "casp8-fig6", _ADDED_VALUE)
    ),
    Section("Fold recognition", ("casp3-fig1", _CORRELATION, "casp3-table1", "casp3-fig2", "casp3-table2")),
    Section("Checks", (_AGREEMENT, _PAPERS)),
)
