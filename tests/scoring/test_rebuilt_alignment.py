import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from caspdb.schema.chains import CA
from caspdb.scoring.rebuilt_alignment import rebuild_alignment
from support.real_pairs import official_pairs, read_chain


@pytest.fixture(scope="module")
def globin(data):
    return read_chain(data / "globins" / "d1asha_")[1][:, CA].copy()


@pytest.fixture(scope="module")
def template(data):
    return read_chain(data / "casp13" / "templates" / "T0967" / "5HOKA.atm")[1][:, CA].copy()


def threaded(parent, partners):
    model = Rotation.from_rotvec([1, 2, 0.5]).apply(parent[partners]) + 30
    model[partners < 0] = np.nan
    return model.astype(np.float32)


@pytest.mark.parametrize("noise", [0, 0.3])
def test_recovers_the_alignment_that_a_model_was_built_from(globin, noise):
    partners = np.r_[[-1] * 3, 10:45, 49:80, [-1] * 6, 80:100, 101:140]
    model = threaded(globin, partners) + np.random.default_rng(0).normal(0, noise, (len(partners), 3))
    np.testing.assert_array_equal(rebuild_alignment(model, globin), partners)


@pytest.mark.parametrize(("copied", "is_accepted"), [(60, True), (59, False)])
def test_sixty_percent_of_the_model_must_follow_the_parent(globin, copied, is_accepted):
    model = threaded(globin, np.r_[0:100, [-1] * 20])
    model[copied:100] = 200 + np.outer(np.arange(100 - copied), [3.8, 0, 0])
    assert (rebuild_alignment(model, globin) is not None) == is_accepted


def test_a_loose_fit_is_refused():
    # Points too far apart to be mistaken for one another, each displaced by a known distance.
    random = np.random.default_rng(0)
    parent = random.normal(0, 40, (80, 3)).astype(np.float32)
    directions = Rotation.random(80, rng=random).apply([1, 0, 0])
    assert rebuild_alignment(parent + 2.0 * directions, parent) is not None
    assert rebuild_alignment(parent + 2.9 * directions, parent) is None


def test_good_real_models_follow_the_real_template_and_not_a_globin(data, template, globin):
    pairs = [pair for pair in official_pairs(data) if pair.official["unit"] == "T0967-D1"]
    models = [pair.traces[0] for pair in pairs if float(pair.official["gdt_ts"]) >= 75]
    assert len(models) > 20
    assert all(rebuild_alignment(model, template) is not None for model in models)
    assert all(rebuild_alignment(model, globin) is None for model in models)


def test_a_model_of_two_residues_has_no_alignment(globin):
    assert rebuild_alignment(globin[:2], globin) is None
