"""The CASP3 paper's figures and tables."""

import altair as alt

from caspdb.queries.figures.canvas import (
    DARK,
    GROUP_LABEL,
    HALF,
    WIDE,
    Canvas,
    Chart,
    Rows,
    chart,
    reference_line,
)
from caspdb.schema.rows import scalar

MAX_POINTS = 3_000
GRID_GROUPS = 15
_CLASSES = ["easy", "medium", "hard", "impossible"]


def measure_correlation(canvas: Canvas) -> Chart:
    """With more models than can be told apart, a repeatable sample of them."""
    rows = canvas.rows(
        f"""select experiment, unit, group_code, model_number, sf, asp4, cspc from measure_points
        where sf is not null
        qualify row_number() over (partition by experiment order by md5(unit || group_code || model_number))
            <= {MAX_POINTS} / count(distinct experiment) over ()"""
    )

    def panel(measure: str, axis: alt.X) -> Chart:
        shown = [row for row in rows if row[measure] is not None]
        sf = alt.Y("sf:Q", title="(sf0 + sf4) / length (%)").scale(domain=[0, 100])
        return chart(shown, HALF).mark_point(size=16, opacity=0.45).encode(axis, sf, **canvas.by_round(rows))

    contacts = panel(
        "cspc", alt.X("cspc:Q", title="CSpc (%, square-root scale)").scale(type="sqrt", domain=[0, 100])
    )
    if all(row["asp4"] is None for row in rows):
        return contacts
    alignment = panel("asp4", alt.X("asp4:Q", title="ASp4 (%)").scale(domain=[0, 100]))
    return alignment + reference_line(x=0, y=0, x2=100, y2=100) | contacts


def formula1_grid(canvas: Canvas) -> Chart:
    """By CSpc, as in the paper, or by GDT_TS in a round where that gives more letters."""
    rows = canvas.rows(
        f"""select experiment, rank,
            {GROUP_LABEL} || ' (' || fold_points || ', ' || accuracy_points || ')' as "group",
            unit, letter, measure
        from formula1_standings
        inner join (
            select *, count(*) over (partition by experiment, measure) as letter_count
            from formula1_letters where letter is not null
        ) using (experiment, measure, group_code)
        where measure in ('cspc', 'gdt_ts') and rank <= {GRID_GROUPS}
        qualify measure = arg_min(measure, (-letter_count, measure)) over (partition by experiment)"""
    )

    def panel(letters: Rows, colour: str) -> Chart:
        unit_count = len({row["unit"] for row in letters})
        step = min(16, 1.3 * WIDE / unit_count)
        grid = chart(letters, round(step * unit_count), alt.Step(15)).encode(
            alt.X("unit:N", title=f"Unit; letters by {letters[0]['measure']}").axis(
                labelFontSize=min(10, step + 1)
            ),
            alt.Y("group:N", title="Group (fold, accuracy points)", sort=None).axis(labelLimit=240),
        )
        shades = alt.Opacity("letter:O").scale(
            type="ordinal", domain=list("ABCDEFN"), range=[0.9, 0.75, 0.6, 0.45, 0.3, 0.12, 0.12]
        )
        cells = grid.mark_rect(color=colour, stroke="white").encode(shades.legend(None))
        return cells + grid.mark_text(fontSize=min(10, step + 1), color="black").encode(text="letter:N")

    return canvas.panels(rows, panel, columns=1)


def phase_diagram(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, unit, coverage_pct, seq_id_pct, difficulty_class,
            if(accurate_groups > 0, 'some', 'none') as accurate_models
        from home_run_table
        where rule = 'casp3' and difficulty_class is not null and seq_id_pct is not null"""
    )
    points = (
        chart(rows)
        .mark_point(opacity=0.75)
        .encode(
            alt.X("coverage_pct:Q", title="Superposable on structural neighbours (% of residues)").scale(
                domain=[0, 100]
            ),
            alt.Y("seq_id_pct:Q", title="Sequence identity (%)"),
            canvas.by_round(rows)["color"],
            alt.Shape("difficulty_class:N", title="Class")
            .scale(domain=_CLASSES, range=["cross", "circle", "triangle-up", "square"])
            .legend(symbolFillColor=DARK),
            alt.Size("accurate_models:O", title="Accurate models").scale(
                domain=["some", "none"], range=[110, 28]
            ),
        )
    )
    return points + reference_line(
        x=scalar(canvas.connection, "select number_parameter('medium_coverage_pct')")
    )


def home_runs(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, difficulty_class, accurate_per_unit, accurate_models, unit_count
        from home_run_totals
        where rule = 'casp3' and list_contains(?, difficulty_class) and accurate_per_unit is not null""",
        _CLASSES,
    )
    return (
        chart(rows, height=260)
        .mark_bar()
        .encode(
            alt.X("difficulty_class:N", title="Class of difficulty")
            .scale(domain=_CLASSES)
            .axis(labelAngle=0),
            alt.XOffset("experiment:N", sort=canvas.rounds(rows)),
            alt.Y("accurate_per_unit:Q", title="Groups with an accurate model, per unit"),
            canvas.by_round(rows)["color"],
        )
    )
