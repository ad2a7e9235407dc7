"""Every figure by name, for `plot` and the report alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from caspdb.queries.figures import difficulty, groups, threading
from caspdb.queries.figures.canvas import Canvas, Chart, NoDataError, styled
from caspdb.schema.drafts import draft_of
from caspdb.schema.errors import UsageError

FILE_FORMATS = ("svg", "pdf", "png")
_PNG_DPI = 200

SCORES = "official tables (`caspdb ingest scores`), or models and natives (`ingest`, then `score`)"
COORDINATES = "models and natives (`caspdb ingest models`, `ingest natives`, then `score`)"
TEMPLATES = (
    "templates of scored units that were open to all groups "
    "(`caspdb ingest templates`, then `score`; or `ingest template-figures`)"
)
_SERVERS = "scores of both servers and humans (`caspdb ingest scores`, `ingest groups --servers`)"


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    draw: Callable[[Canvas], Chart]
    needs: str
    """What must be loaded for it to have data."""


def _trend(title: str, caption: str, measure: str, axis: str, parity: float | None = None) -> Figure:
    return Figure(
        title, caption, partial(difficulty.trend, measure=measure, title=axis, parity=parity), TEMPLATES
    )


FIGURES = {
    "ranking": Figure(
        "Groups by sum of z-scores",
        "First models, GDT_TS, on the official units that were open to all groups.",
        groups.ranking,
        SCORES,
    ),
    "best-models": Figure(
        "The best model of each unit", "Every TBM category is shown as one.", groups.best_models, SCORES
    ),
    "gdt-curves": Figure(
        "GDT curves", "A line per group; further right is better.", groups.gdt_curves, COORDINATES
    ),
    "servers": Figure(
        "Best server against best human model",
        "A point per unit. Above the line, a server beat every human group.",
        groups.servers_and_humans,
        _SERVERS,
    ),
    "gain": Figure(
        "Gain over the round before, at equal difficulty",
        "Bars are confidence intervals. One that crosses zero shows no clear progress.",
        difficulty.gain,
        f"{TEMPLATES} for two rounds",
    ),
    "casp8-fig1": Figure(
        "How close the best templates are",
        "A point per unit. Units at the lower left are the hardest.",
        difficulty.template_similarity,
        TEMPLATES,
    ),
    "casp8-figs1": Figure(
        "Difficulty of each round", "Higher is harder.", difficulty.round_difficulty, TEMPLATES
    ),
    "casp8-fig2": _trend(
        "Best GDT_TS against difficulty",
        "Lines are quadratic fits.",
        "gdt_ts",
        "GDT_TS of the best model (%)",
    ),
    "casp8-figs2": _trend(
        "The top six against difficulty",
        "Each of the six best groups counts with its best model.",
        "top_six_gdt_ts",
        "Mean GDT_TS of the top six (%)",
    ),
    "casp8-figs3": _trend(
        "Best alignment against difficulty", "Lines are quadratic fits.", "al0", "Best AL0 (%)"
    ),
    "casp8-fig3": _trend(
        "Alignment against the best template's limit",
        "Above the dashes, a model aligns more than copying could. Lines are logarithmic fits.",
        "al0_of_swali_pct",
        "Best AL0 / SWALI (%)",
        100,
    ),
    "casp8-fig4": _trend(
        "Value added to the best template",
        "The naive model copies a template's backbone under the ideal alignment.",
        "gain_over_naive",
        "Best GDT_TS less the naive model's (points)",
        0,
    ),
    "casp8-fig5": Figure(
        "How often the best model matches the naive one",
        "TBM is every category with TBM in its name.",
        difficulty.naive_comparison,
        TEMPLATES,
    ),
    "casp8-fig6": _trend(
        "Residues modelled beyond the template",
        "Residues that the best template lacks and the best model has within 3.8 Å.",
        "non_template_pct",
        "Non-template residues placed (% of unit)",
    ),
    "casp8-fig7": _trend(
        "Servers against humans, by difficulty",
        "At the dashes, the best server equals the best human group.",
        "server_human_ratio",
        "Best server GDT_TS / best human GDT_TS",
        1,
    ),
    "casp8-fig8": Figure(
        "Picking the best of five models",
        "The most accurate groups of each round. Picking at random gives 20% on the left.",
        groups.model_selection,
        f"five models a group on many units: {SCORES}",
    ),
    "casp8-fig9": Figure(
        "Top-six places on free-modelling units, against chance",
        "Chance draws six groups for each unit, weighted by the models they sent.",
        groups.top_six_chance,
        "scores, and a domain list with FM domains (`caspdb ingest domains`)",
    ),
    "casp3-fig1": Figure(
        "Agreement of the threading measures",
        "A point per model, fragments aside; a sample if there are thousands.",
        threading.measure_correlation,
        COORDINATES,
    ),
    "casp3-table1": Figure(
        "Formula-1 letters",
        "First models with the correct fold: A is the best, F sixth or lower, N a new fold foreseen.",
        threading.formula1_grid,
        f"TM-scores or verdicts (`caspdb ingest fold-verdicts`), with {SCORES}",
    ),
    "casp3-fig2": Figure(
        "The phase diagram of difficulty",
        "The dashes part hard units from medium ones. Accuracy is by the casp3 rule.",
        threading.phase_diagram,
        f"{COORDINATES}, and {TEMPLATES}",
    ),
    "casp3-table2": Figure(
        "Home runs by difficulty",
        "Accuracy is by the casp3 rule: half of the residues aligned to within 4 positions.",
        threading.home_runs,
        f"{COORDINATES}, and {TEMPLATES}",
    ),
}


def draw(name: str, canvas: Canvas) -> Chart:
    if (figure := FIGURES.get(name.lower())) is None:
        raise UsageError.unknown("figure", name, FIGURES)
    try:
        return styled(figure.draw(canvas))
    except NoDataError:
        raise NoDataError(f"no data for {name} as chosen; it needs {figure.needs}") from None


def save(figure: Chart, path: Path) -> None:
    """Write a figure in the format of the path's suffix."""
    if (file_format := path.suffix[1:].lower()) not in FILE_FORMATS:
        raise UsageError(f"name the figure's file .svg, .pdf or .png, not {path.name}")
    with draft_of(path) as draft:
        figure.save(draft, format=file_format, ppi=_PNG_DPI)
        draft.replace(path)
