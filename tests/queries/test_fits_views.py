import numpy as np
import pytest


def fit(study, macro, xs, ys):
    query = f"select {macro}(xs, ys) from (select ?::double[] as xs, ?::double[] as ys)"
    (found,) = study.connection.execute(query, [list(xs), list(ys)]).fetchone()
    return found and list(found.values())


@pytest.mark.parametrize("count", [3, 4, 50, 2000])
def test_fits_equal_polyfit(study, count):
    random = np.random.default_rng(count)
    xs, ys = random.uniform(1, 700, count), random.uniform(0, 100, count)
    assert fit(study, "quadratic_fit", xs, ys) == pytest.approx(np.polyfit(xs, ys, 2)[::-1], rel=1e-9)
    assert fit(study, "log_fit", xs, ys) == pytest.approx(np.polyfit(np.log(xs), ys, 1)[::-1], rel=1e-9)


def test_a_quadratic_far_from_the_origin_keeps_its_digits(study):
    runs = np.arange(20.0)
    found = fit(study, "quadratic_fit", 1e6 + runs, 3 * runs**2)
    assert found == pytest.approx([3e12, -6e6, 3], rel=1e-9)


def test_unusable_points_are_left_out(study):
    assert fit(study, "quadratic_fit", [0, 1, 2, None, 5], [1, 6, 17, 4, None]) == pytest.approx([1, 2, 3])
    assert fit(study, "log_fit", [1, np.e, 0, -1, None], [1, 3, 9, 9, 9]) == pytest.approx([1, 2])


@pytest.mark.parametrize(
    ("macro", "xs"),
    [
        ("quadratic_fit", []),
        ("quadratic_fit", [0.1, 0.1, 0.7, 0.7]),
        ("log_fit", []),
        ("log_fit", [3, 3, 0]),
    ],
)
def test_too_few_distinct_points_give_null(study, macro, xs):
    assert fit(study, macro, xs, range(len(xs))) is None


def test_quadratic_at(study):
    assert study.rows("select quadratic_at({'c0': 1, 'c1': 2, 'c2': 3}, 2)") == [(17,)]
