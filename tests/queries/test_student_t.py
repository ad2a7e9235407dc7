import pytest
from scipy import stats

DEGREES = [1, 2, 3, 7, 30, 103, 1000, 25000]


def test_p_value_equals_scipys(study):
    values = [0, 1e-6, -0.3, 1, 2.2, 2.999, 3.001, -5, 12, 35, 1e4]
    rows = study.connection.execute(
        "select t, df, t_p_value(t, df) from unnest(?::double[]) as a (t), unnest(?) as b (df)",
        [values, DEGREES],
    ).fetchall()
    expected = [2 * stats.t.sf(abs(t), degrees) for t, degrees, _ in rows]
    assert [p for _, _, p in rows] == pytest.approx(expected, rel=1e-7, abs=1e-300)


def test_quantile_equals_scipys(study):
    rows = study.connection.execute(
        "select p, df, t_quantile(p, df) from unnest(?::double[]) as a (p), unnest(?) as b (df)",
        [[1e-9, 0.025, 0.5, 0.6, 0.975, 0.9995], DEGREES],
    ).fetchall()
    expected = [stats.t.ppf(p, degrees) for p, degrees, _ in rows]
    assert [t for _, _, t in rows] == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(
    "call",
    [
        "t_p_value(null, 3)",
        "t_p_value(0, null)",
        "t_p_value(2, 0)",
        "t_p_value('nan'::double, 3)",
        "t_quantile(0.975, 0)",
        "t_quantile(1, 5)",
        "t_quantile(null, 5)",
    ],
)
def test_what_is_undefined_is_null(study, call):
    assert study.rows(f"select {call}") == [(None,)]


def test_arguments_may_be_aggregates_and_subqueries(study):
    # With one degree of freedom, half of the distribution lies between -1 and 1.
    query = (
        "select t_p_value(max(range), count(*) - 1), t_quantile((select 0.75), count(*) - 1) from range(2)"
    )
    assert study.rows(query) == [(0.5, 1)]
