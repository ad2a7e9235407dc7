import math
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.progress import field


def draw_chances(study, weights, draws):
    classes = ", ".join(f"(1, {draws}, {weight}, {members})" for weight, members in Counter(weights).items())
    query = f"""with given (pool, draws, weight, members) as (values {classes})
        select weight, probability from draw_chances('given')"""
    return dict(study.connection.execute(query).fetchall())


@cache
def by_every_order(weight, others, draws):
    """The chance of being drawn, as an exact fraction, by following each possible next draw."""
    if draws == 0:
        return 0
    later = sum(
        other * by_every_order(weight, others[:at] + others[at + 1 :], draws - 1)
        for at, other in enumerate(others)
    )
    return Fraction(weight + later, weight + sum(others))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(1, 5) | st.integers(1, 300), min_size=1, max_size=10), st.integers(1, 7))
def test_draw_chances_equal_enumeration(study, weights, draws):
    expected = {
        weight: float(by_every_order(weight, tuple(weights[:at] + weights[at + 1 :]), draws))
        for at, weight in enumerate(weights)
    }
    assert draw_chances(study, weights, draws) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(("members", "heaviest", "draws"), [(200, 100, 6), (1000, 5, 12), (200, 5, 20)])
def test_chances_in_a_large_pool_add_up_to_the_draws(study, members, heaviest, draws):
    weights = np.random.default_rng(1).integers(1, heaviest + 1, members).tolist()
    chances = draw_chances(study, weights, draws)
    assert math.fsum(chances[weight] for weight in weights) == pytest.approx(draws, abs=1e-9)


def test_subset_counts(study):
    assert study.rows(
        """with given (pool, draws, weight, members) as (values (1, 4, 1, 2), (1, 4, 5, 1))
        select subset_size, total, subsets from subset_counts('given') order by all"""
    ) == [(0, 0, 1), (1, 1, 2), (1, 5, 1), (2, 2, 1), (2, 6, 2), (3, 7, 1)]


def test_binomial_is_exact(study):
    assert study.rows("select binomial(200, 20), binomial(7, 0)") == [(math.comb(200, 20), 1)]


def test_binomials_of_many_rows_at_once(study):
    rows = study.rows("select 6 + i as n, i * 5 % 7 as k, binomial(n, k) from range(30) as t (i)")
    assert [ways for _, _, ways in rows] == [math.comb(n, k) for n, k, _ in rows]


def test_pools_of_different_sizes_do_not_disturb_each_other(study):
    pools = {pool: [1 + at % 3 for at in range(pool)] for pool in (11, 7, 9, 8)}
    classes = ", ".join(
        f"({pool}, 6, {weight}, {members})"
        for pool, weights in pools.items()
        for weight, members in Counter(weights).items()
    )
    found = study.rows(f"""with given (pool, draws, weight, members) as (values {classes})
        select pool, probability from draw_chances('given') where weight = 1""")
    expected = {pool: float(by_every_order(1, tuple(weights[1:]), 6)) for pool, weights in pools.items()}
    assert dict(found) == pytest.approx(expected, abs=1e-6)


def test_a_pool_too_large_to_compute_gives_no_p_value(study):
    study.set(top_group_count=60)
    for unit in ["T1-D1", "T2-D1"]:
        study.domain(unit, "FM")
    field(study, "T1-D1", **{f"g{number}": [number] for number in range(61)})
    field(study, "T2-D1", other=[50])
    assert study.rows("select expected_hits, p_value from group_top_six where group_code = 'g1'") == [
        (None, None)
    ]


@pytest.fixture
def lottery(study):
    """One place a unit. On T1 the odds of a, b and c are 1/2, 1/4 and 1/4; on T2 a and b are even."""
    study.set(top_group_count=1)
    for unit, category in [("T1-D1", "FM"), ("T2-D1", "FM"), ("T3-D1", "FM/TBM")]:
        study.domain(unit, category)
    field(study, "T1-D1", a=[30, 10], b=[30], c=[5])
    field(study, "T2-D1", a=[30], b=[20], c=[None])
    field(study, "T3-D1", d=[30])
    return study


def test_observed_and_expected_groups(lottery):
    assert lottery.rows("select hits, observed_groups, expected_groups from top_six_chance order by 1") == [
        (0, 1, 0.25 + 0.375 + 0.75),
        (1, 1, 0.5 + 0.5 + 0.25),
        (2, 1, 0.25 + 0.125),
    ]


def test_p_value_of_each_group(lottery):
    assert lottery.rows(
        "select group_code, observed_hits, expected_hits, p_value from group_top_six order by 1"
    ) == [("a", 2, 1, 0.25), ("b", 1, 0.75, 0.625), ("c", 0, 0.25, 1)]


def test_participation(lottery):
    assert lottery.rows("select min_units, group_count from participation order by 1") == [(1, 3), (2, 2)]


def test_too_many_places_for_exact_integers_give_no_chance_rather_than_an_error(study):
    assert draw_chances(study, [1] * 200, 60) == {}


def test_exact_distribution_agrees_with_a_seeded_simulation(study):
    random = np.random.default_rng(9)
    sent, trials = random.integers(0, 6, (3, 14)), 200_000
    hits = np.zeros((trials, sent.shape[1]), int)
    for number, weights in enumerate(sent):
        study.domain(f"T{number}-D1", "FM")
        field(study, f"T{number}-D1", **{f"g{at}": [50] * count for at, count in enumerate(weights)})
        left = np.tile(weights, (trials, 1))
        for _ in range(6):
            reach = left.cumsum(axis=1)
            drawn = np.arange(trials), (reach <= random.integers(reach[:, -1:])).sum(axis=1)
            hits[drawn] += 1
            left[drawn] = 0
    simulated = np.bincount(hits[:, sent.any(axis=0)].ravel()) / trials
    exact = study.rows("select expected_groups from top_six_chance order by hits")
    assert np.ravel(exact) == pytest.approx(simulated, abs=0.015)
