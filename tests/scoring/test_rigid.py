import numpy as np
import pytest
from hypothesis import given

from caspdb.scoring.lanes import LANES
from caspdb.scoring.quaternion import MOTION, SUMS
from caspdb.scoring.rigid import fit_many, rmsd, superpose
from support.real_pairs import official_pairs
from support.simulated_pairs import assert_proper, awkward_pairs, distances, kabsch, simulated_pairs

AWKWARD = awkward_pairs()


def rmsd_under(model, native, rotation, translation):
    return np.sqrt(np.mean(distances(model, native, rotation, translation) ** 2))


def fit_in_lanes(pairs):
    sums = np.zeros((SUMS, 2 * LANES), np.float32)
    for column, (model, native) in enumerate(pairs):
        sums[:, column] = [len(model), *model.sum(axis=0), *native.sum(axis=0), *(model.T @ native).flat]
    motions = np.empty((MOTION, 2 * LANES), np.float32)
    fit_many(sums, motions)
    return [(motion[:9].reshape(3, 3), motion[9:]) for motion in motions.T]


def test_rmsd_matches_official_values(data):
    errors = [rmsd(*pair.traces) - float(pair.official["rmsd"]) for pair in official_pairs(data)]
    assert np.abs(errors).max() <= 0.011


def test_a_square_on_one_twice_as_large():
    square = np.array([[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]])
    assert rmsd(square, 2 * square[:, ::-1] + 7) == pytest.approx(1)


@given(simulated_pairs())
def test_the_fit_equals_kabsch(pair):
    np.testing.assert_allclose(superpose(*pair).rotation, kabsch(*pair)[0], atol=1e-9)
    assert rmsd(*pair) == pytest.approx(rmsd_under(*pair, *kabsch(*pair)))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_shapes_get_the_best_proper_fit(name):
    model, native = AWKWARD[name]
    fit = superpose(model, native)
    least = rmsd_under(model, native, *kabsch(model, native))
    assert_proper(fit.rotation)
    assert np.sqrt(((fit.apply(model) - native) ** 2).sum(axis=1).mean()) == pytest.approx(least, abs=1e-7)
    assert rmsd(model, native) == pytest.approx(least, abs=1e-7)


def test_lanes_fit_awkward_shapes():
    pairs = [(model - model[0], native - native[0]) for model, native in AWKWARD.values()]
    for pair, fit in zip(pairs, fit_in_lanes(pairs), strict=False):
        assert_proper(fit[0], tolerance=1e-5)
        assert rmsd_under(*pair, *fit) == pytest.approx(rmsd(*pair), abs=0.02)


def test_a_lane_ignores_its_neighbours_and_an_empty_one_stays_put():
    pairs = list(AWKWARD.values())
    alone, empty = fit_in_lanes(pairs[:1])[:2]
    np.testing.assert_array_equal(fit_in_lanes(pairs[::-1])[len(pairs) - 1][0], alone[0])
    np.testing.assert_array_equal(np.c_[empty], np.eye(3, 4))


def test_rows_absent_from_either_side_are_left_out():
    model, native = (points.copy() for points in AWKWARD["mirror image"])
    expected = rmsd(model[3:], native[3:])
    model[0], native[1], model[2, 1] = np.nan, np.nan, np.inf
    assert rmsd(model, native) == expected


@pytest.mark.parametrize("rows", [0, 2])
def test_too_few_pairs_have_no_fit(rows):
    points = np.eye(3)[:rows]
    assert superpose(points, points) is None
    assert rmsd(points, points) is None


@pytest.mark.parametrize("shapes", [((4, 3), (5, 3)), ((4, 2), (4, 2)), ((3,), (3,)), ((4, 3, 3), (4, 3, 3))])
def test_wrong_shapes_are_refused(shapes):
    with pytest.raises(ValueError, match=r"shape \(n, 3\)"):
        rmsd(*map(np.zeros, shapes))
