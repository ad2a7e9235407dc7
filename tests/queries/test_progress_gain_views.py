"""The gain at equal difficulty, on simulated rounds."""

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats


def add_round(study, name, hardness, gdt_ts):
    """A unit for each hardness from 0 to 1, with one template and one model."""
    study.experiment = name
    experiment, group, template = study.experiment_id(), study.group("a"), study.template("t")
    ids = 10_000 * experiment + np.arange(len(hardness))
    study.connection.register("made", pa.table({"id": ids, "hardness": hardness, "gdt_ts": gdt_ts}))
    study.connection.execute(f"""
        insert into target (target_id, experiment_id, name, is_cancelled)
        select id, {experiment}, 'T' || id, false from made;
        insert into unit select id, id, 'T' || id || '-D1', 'domain', 1, true from made;
        insert into model select id, id, {group}, 1, false, false, null from made;
        insert into score select id, 1, id, 'gdt_ts', gdt_ts, null, 1 from made;
        insert into template_match (unit_id, template_id, coverage_pct, seq_id_pct, source_id)
        select id, {template}, 100 - 60 * hardness, 60 * exp(-2 * hardness), 1 from made""")


def simulate(study, gains, units=150, noise=3):
    """Rounds that get easier, on an S-shaped curve that no quadratic follows exactly."""
    random = np.random.default_rng(8)
    for number, skill in enumerate(np.cumsum([0, *gains])):
        hardness = random.beta(3 - 0.6 * number, 1.5 + 0.6 * number, units)
        curve = 20 + 60 / (1 + np.exp(6 * (hardness - 0.5)))
        add_round(study, f"Simulated{number + 9}", hardness, curve + skill + random.normal(0, noise, units))


def gains(study, columns):
    return study.rows(f"select {columns} from progress_gain where measure = 'gdt_ts' order by experiment")


@pytest.mark.parametrize("built_in", [[5, -3], [0, 0]])
def test_the_built_in_gain_is_recovered_while_difficulty_shifts(study, built_in):
    simulate(study, built_in)
    found = gains(study, "raw_gain, gain_low, gain_high, p_value")
    for true_gain, (raw_gain, low, high, p_value) in zip(built_in, found, strict=True):
        assert raw_gain > true_gain + 4
        assert low < true_gain < high < low + 2
        assert (p_value < 0.05) == (true_gain != 0)


def test_gain_and_interval_equal_ordinary_least_squares(study):
    simulate(study, [2], units=20)
    xs, later, ys = np.transpose(
        study.rows(
            "select x, is_later, value from progress_pairs where is_in_shared_range and measure = 'gdt_ts'"
        )
    )
    design = np.column_stack([later, np.ones_like(xs), xs, xs**2])
    (gain, *_), (squares,), *_ = np.linalg.lstsq(design, ys)
    freedom = len(xs) - 4
    error = np.sqrt(squares / freedom * np.linalg.inv(design.T @ design)[0, 0])
    expected = gain, *stats.t.interval(0.95, freedom, gain, error), 2 * stats.t.sf(abs(gain) / error, freedom)
    assert gains(study, "gain, gain_low, gain_high, p_value") == [pytest.approx(expected, abs=1e-5)]


def test_only_the_shared_range_counts_and_rounds_follow_their_order_in_time(study):
    add_round(study, "E10", [0.1, 0.2, 0.3, 0.4, 0.9], [84, 74, 64, 54, 99])
    add_round(study, "E9", [0.1, 0.2, 0.3, 0.4], [80, 70, 60, 50])
    assert gains(study, "experiment, previous_experiment, unit_count, raw_gain, gain, standard_error") == [
        ("E10", "E9", 4, 10, 4, 0)
    ]


def add_real_rounds(study):
    add_round(study, "CASP1", [0.1, 0.2, 0.3, 0.4], [80, 70, 60, 50])
    add_round(study, "CASP3", [0.1, 0.2, 0.3, 0.4], [84, 74, 64, 54])


def test_simulated_rounds_never_shift_real_ones(study):
    add_real_rounds(study)
    views = ["unit_difficulty", "progress_fits", "progress_gain"]
    queries = [f"from {view} where experiment like 'CASP%' order by all" for view in views]
    before = [study.rows(query) for query in queries]
    add_round(study, "Simulated2", [0.05, 0.15, 0.25, 0.35], [50, 40, 30, 20])
    add_round(study, "Simulated4", [0.05, 0.15, 0.25, 0.35], [57, 47, 37, 27])
    assert [study.rows(query) for query in queries] == before
    assert gains(study, "experiment, previous_experiment, gain") == [
        ("CASP3", "CASP1", 4),
        ("Simulated4", "Simulated2", 7),
    ]


def test_a_listed_pool_may_mix_simulated_and_real_rounds(study):
    add_real_rounds(study)
    add_round(study, "Simulated2", [0.1, 0.2, 0.3, 0.4], [81, 71, 61, 51])
    study.set(difficulty_experiments="Simulated2,CASP3")
    assert study.rows("select count(relative_difficulty), max(relative_difficulty) from unit_difficulty") == [
        (8, 7.5)
    ]
    assert gains(study, "experiment, previous_experiment, gain") == [("CASP3", "Simulated2", 3)]


def test_rounds_that_share_no_difficulty_have_no_gain(study):
    add_round(study, "E1", [0.5, 0.6, 0.7, 0.8], [40, 30, 20, 10])
    add_round(study, "E2", [0.1, 0.2, 0.3, 0.4], [80, 70, 60, 50])
    assert gains(study, "raw_gain, gain, gain_low, p_value") == [(40, None, None, None)]
