"""Figures that need only score tables: best models, servers, model selection, chance and rankings."""

import altair as alt

from caspdb.queries.figures.canvas import (
    DARK,
    GREY,
    GROUP_LABEL,
    HALF,
    PALETTE,
    Canvas,
    Chart,
    Rows,
    chart,
    reference_line,
)

RANKED_GROUPS = 20
MAX_CURVES = 300


def best_models(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, unit, group_code, gdt_ts,
            if(category like 'TBM%', 'TBM', coalesce(category, 'Not classified')) as category
        from unit_bests where gdt_ts is not null"""
    )
    return (
        chart(rows)
        .mark_point()
        .encode(
            alt.X("category:N", title="Assessors' category", sort="descending").axis(labelAngle=0),
            alt.XOffset("experiment:N", sort=canvas.rounds(rows)).scale(paddingOuter=1),
            alt.Y("gdt_ts:Q", title="Best GDT_TS (%)").scale(domain=[0, 100]),
            **canvas.by_round(rows),
        )
    )


def servers_and_humans(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        "select experiment, unit, server_gdt_ts, human_gdt_ts, ratio from server_human_ratio where ratio > 0"
    )
    points = (
        chart(rows, 360, 360)
        .mark_point()
        .encode(
            alt.X("human_gdt_ts:Q", title="Best human GDT_TS (%)").scale(domain=[0, 100]),
            alt.Y("server_gdt_ts:Q", title="Best server GDT_TS (%)").scale(domain=[0, 100]),
            **canvas.by_round(rows),
        )
    )
    return points + reference_line(x=0, y=0, x2=100, y2=100)


def model_selection(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        f"""select experiment, cohort, {GROUP_LABEL} as "group", first_is_best_pct, best_to_first_ratio,
            row_number() over (line order by selection_rank, group_code) as by_selection,
            row_number() over (line order by ratio_rank, group_code) as by_ratio
        from model_selection window line as (partition by experiment, cohort)"""
    )

    def panel(place: str, value: str, title: str) -> Chart:
        base = chart(rows, HALF, 280).encode(
            alt.X(f"{place}:Q", title="Groups, best selector first").axis(tickMinStep=1),
            alt.Y(f"{value}:Q", title=title).scale(zero=False),
            canvas.by_round(rows)["color"],
        )
        lines = base.mark_line(strokeWidth=1.5).encode(alt.StrokeDash("cohort:N", title="Cohort"))
        return lines + base.mark_point(size=18, opacity=1)

    return panel("by_selection", "first_is_best_pct", "Model 1 is the best (% of units)") | panel(
        "by_ratio", "best_to_first_ratio", "Mean GDT_TS of best model / model 1"
    )


def top_six_chance(canvas: Canvas) -> Chart:
    taking_part = canvas.rows("select experiment, min_units, group_count from participation")
    hits = canvas.rows(
        """select experiment, hits, unnest(['Observed', 'By chance']) as series,
            unnest([observed_groups::double, expected_groups]) as groups
        from top_six_chance where hits > 0
        qualify hits <= 1 + max(hits) filter (where observed_groups > 0) over (partition by experiment)"""
    )

    def panel(rows: Rows, colour: str) -> Chart:
        whole_numbers = alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=4)
        entries = chart([row for row in taking_part if row["experiment"] == rows[0]["experiment"]], 250, 180)
        series = ["Observed", "By chance"]
        return entries.mark_bar(color=colour).encode(
            alt.X("min_units:O", title="Took part on at least this many FM units").axis(whole_numbers),
            alt.Y("group_count:Q", title="Groups"),
        ) | chart(rows, 400, 180).mark_bar().encode(
            alt.X("hits:O", title="Top-six places on FM units").axis(whole_numbers),
            alt.XOffset("series:N", sort=series),
            alt.Y("groups:Q", title="Groups"),
            alt.Color("series:N", title=None).scale(domain=series, range=[colour, GREY]),
        )

    return canvas.panels(hits, panel, columns=1)


def ranking(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        f"""select experiment, rank, {GROUP_LABEL} as "group", sum_z_floor0, scored_units,
            if(is_server, 'Server', 'Human') as kind
        from group_ranking
        where formula = 'gdt_ts' and cohort = 'all' and model_choice = 'first' and category = 'all'
            and is_in_field and (rank <= {RANKED_GROUPS} or group_code = ?)""",
        canvas.group,
    )

    def panel(ranked: Rows, colour: str) -> Chart:
        return (
            chart(ranked, 200, alt.Step(15))
            .mark_bar(stroke=colour)
            .encode(
                alt.X("sum_z_floor0:Q", title="Sum of GDT_TS z-scores above 0"),
                alt.Y("group:N", title=None, sort=None),
                alt.Color("kind:N", title=None)
                .scale(domain=["Human", "Server"], range=[colour, "white"])
                .legend(orient="bottom"),
            )
        )

    return canvas.panels(rows, panel, columns=3 if len(canvas.rounds(rows)) % 3 == 0 else 2)


def gdt_curves(canvas: Canvas) -> Chart:
    """First models of the chosen unit, or else of the hardest of those with most models."""
    units = canvas.rows(
        """select -count(*) as fewness, '-D' not in unit as is_chain, round(avg(residue_pct), 6) as ease,
            experiment, unit
        from gdt_curve
        where threshold = 4 and model_number = 1 and lower(unit) = lower(coalesce(?, unit))
        group by all""",
        canvas.unit,
    )
    chosen = units[0]
    rows = canvas.rows(
        f"""select dense_rank() over (order by not is_chosen, area desc, "group") as place,
            * exclude (is_chosen, area)
        from (
            select experiment, {GROUP_LABEL} as "group", threshold::double as threshold, residue_pct,
                coalesce(group_code = ?, false) as is_chosen,
                sum(residue_count) over (partition by group_code) as area
            from gdt_curve where experiment = ? and unit = ? and model_number = 1 and not is_unrefined
        )
        qualify place <= {MAX_CURVES}""",
        *(canvas.group, chosen["experiment"], chosen["unit"]),
    )
    lines = chart(rows).encode(
        alt.X("residue_pct:Q", title="Residues superposed (%)").scale(domain=[0, 100]),
        alt.Y("threshold:Q", title="Distance threshold (Å)"),
        alt.Detail("group:N"),
        alt.Order("threshold:Q"),
    )
    leaders = lines.transform_filter(alt.datum.place <= 3).mark_line(strokeWidth=2.5)
    named = alt.Color("group:N", title="Group", sort=None).scale(range=[DARK, PALETTE[5], PALETTE[4]])
    field = lines.mark_line(color=GREY, strokeWidth=1, opacity=0.6)
    return (field + leaders.encode(named)).properties(
        title=f"{chosen['experiment']} {chosen['unit']}, first models"
    )
