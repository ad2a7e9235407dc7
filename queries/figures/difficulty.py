"""The CASP8 paper's figures of difficulty, and of accuracy against it."""

import altair as alt

from caspdb.queries.figures.canvas import GREY, Canvas, Chart, chart, reference_line

_AXES = {
    "relative_difficulty": "Relative difficulty (mean rank; harder to the right)",
    "seq_id_pct": "Sequence identity to the best template (%)",
}
_COVERAGE = "Coverage by the best template (% of residues)"
_KIND_SIZES = {"all": 170, "all groups": 70, "server only": 18}
_MEASURES = {"gdt_ts": "Best GDT_TS", "top_six_gdt_ts": "Top six, GDT_TS", "al0": "Best AL0"}


def template_similarity(canvas: Canvas) -> Chart:
    units = canvas.rows(
        """select experiment, unit, template, coverage_pct, seq_id_pct
        from unit_difficulty where seq_id_pct is not null"""
    )
    means = canvas.rows(
        """select experiment, replace(target_kind, '_', ' ') as targets, mean_coverage_pct, mean_seq_id_pct
        from experiment_difficulty where difficulty is not null"""
    )
    points = (
        chart(units, 420)
        .mark_point()
        .encode(
            alt.X("coverage_pct:Q", title=_COVERAGE).scale(domain=[0, 100]),
            alt.Y("seq_id_pct:Q", title=_AXES["seq_id_pct"]),
            **canvas.by_round(units),
        )
    )
    centres = chart(means, 220, 220).encode(
        alt.X("mean_coverage_pct:Q", title="Mean coverage (%)").scale(zero=False, padding=25),
        alt.Y("mean_seq_id_pct:Q", title="Mean identity (%)").scale(zero=False, padding=15),
    )
    kinds = alt.Size("targets:O", title="Targets").scale(
        type="ordinal", domain=list(_KIND_SIZES), range=[*_KIND_SIZES.values()]
    )
    marks = centres.mark_point(opacity=0.9).encode(
        kinds.legend(symbolFillColor=GREY), **canvas.by_round(units)
    )
    return points | marks.properties(title="Means")


def round_difficulty(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, difficulty, measured_unit_count || ' of ' || unit_count || ' units' as basis
        from experiment_difficulty where target_kind = 'all' and difficulty is not null"""
    )
    base = chart(rows, alt.Step(90), 260).encode(
        alt.X("experiment:N", title="Round", sort=canvas.rounds(rows)).axis(labelAngle=0),
        alt.Y("difficulty:Q", title="200 / (mean coverage + mean identity) - 1"),
    )
    bars = base.mark_bar().encode(canvas.by_round(rows)["color"].legend(None))
    return bars + base.mark_text(dy=-8).encode(text="basis:N")


def trend(canvas: Canvas, measure: str, title: str, parity: float | None = None) -> Chart:
    """Each unit's value and each round's fitted line; `parity` is the level at which nothing is gained."""
    points = canvas.rows(
        "select experiment, unit, x, value from progress_points where measure = ? and x is not null", measure
    )
    curves = canvas.rows(
        "select experiment, x, value from progress_curves where measure = ?", measure, required=False
    )
    axis = "seq_id_pct" if measure == "al0_of_swali_pct" else "relative_difficulty"
    scale = alt.Scale(domain=[0, 100]) if measure in _MEASURES else alt.Scale(zero=False)
    position = alt.X("x:Q", title=_AXES[axis]), alt.Y("value:Q", title=title, scale=scale)
    rounds = canvas.by_round(points)
    layers = (
        chart(points).mark_point(opacity=0.5).encode(*position, **rounds),
        chart(curves).mark_line(strokeWidth=2.5, clip=True).encode(*position, rounds["color"]),
    )
    return alt.layer(*layers, *([] if parity is None else [reference_line(y=parity)]))


def naive_comparison(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, upper(measure) || ', ' || category || ' units' as comparison,
            equals_or_beats_pct, beats_pct, unit_count
        from naive_model_comparison where equals_or_beats_pct is not null"""
    )
    return (
        chart(rows, height=260)
        .mark_bar()
        .encode(
            alt.X("comparison:N", title=None, sort="descending").axis(labelAngle=0),
            alt.XOffset("experiment:N", sort=canvas.rounds(rows)),
            alt.Y("equals_or_beats_pct:Q", title="Equal to or above the naive model (% of units)").scale(
                domain=[0, 100]
            ),
            canvas.by_round(rows)["color"],
        )
    )


def gain(canvas: Canvas) -> Chart:
    rows = canvas.rows(
        """select experiment, previous_experiment, measure, gain, gain_low, gain_high, p_value
        from progress_gain where gain is not null and list_contains(?, measure)""",
        list(_MEASURES),
    )
    base = chart([row | {"measure": _MEASURES[row["measure"]]} for row in rows], height=260).encode(
        alt.X("measure:N", title=None, sort=list(_MEASURES.values())).axis(labelAngle=0),
        alt.XOffset("experiment:N", sort=canvas.rounds(rows)).scale(paddingOuter=1),
    )
    rounds, title = canvas.by_round(rows), "Gain over the round before (points)"
    intervals = base.mark_rule(strokeWidth=2).encode(
        alt.Y("gain_low:Q", title=title), alt.Y2("gain_high:Q"), rounds["color"]
    )
    return (
        intervals
        + base.mark_point(size=90, opacity=1).encode(alt.Y("gain:Q"), **rounds)
        + reference_line(y=0)
    )
