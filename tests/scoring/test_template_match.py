from itertools import product

import numpy as np
import pytest

from caspdb.schema.chains import CA
from caspdb.scoring.template_match import match_template, naive_model
from support.real_pairs import read_chain, read_tsv
from support.traces import DEGENERATE, assert_in_order_within, coil, displaced, longest_matching_length

LETTERS = "ACDEFGHIKLMNPQRSTVWY"


def read_trace(path):
    sequence, atoms = read_chain(path)
    return atoms[:, CA], sequence


@pytest.fixture(scope="module")
def globins(data):
    return {path.name: read_trace(path) for path in (data / "globins").iterdir()}


@pytest.fixture(scope="module")
def globin_matches(data, globins):
    rows = read_tsv(data / "globin_pairs.tsv")
    return [(row, match_template(*globins[row["native"]], *globins[row["template"]])) for row in rows]


def test_hand_worked_figures():
    """The template holds the last 60 of 80 resolved residues exactly, and every fourth letter differs."""
    native, sequence = coil(100), LETTERS * 5
    template = displaced(native[20:80])
    native[80:] = np.nan
    letters = "".join("X" if row % 4 == 0 else sequence[row] for row in range(20, 80))
    match = match_template(native, sequence, template, letters)
    assert (match.coverage_pct, match.seq_id_pct, match.swali_pct, match.aligned_length) == (75, 75, 75, 60)
    assert (match.rmsd, match.tm_score) == pytest.approx((0, 0.75), abs=1e-3)
    assert match.partners.tolist() == match.swali_partners.tolist() == [-1] * 20 + [*range(60)] + [-1] * 20


def test_the_same_protein_cut_one_residue_later_is_identical():
    chain, sequence = coil(100), LETTERS * 5
    match = match_template(chain[:-1], sequence[:-1], displaced(chain[1:]), sequence[1:])
    assert (match.coverage_pct, match.seq_id_pct) == (100, 100)
    assert match.rmsd < 1e-3


def test_unknown_residues_are_not_identical():
    assert match_template(coil(20), "X" * 20, coil(20), "X" * 20).seq_id_pct == 0


def test_naive_model_copies_the_paired_c_alphas():
    template = np.float32([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    model = naive_model(template, np.array([-1, 0, 2]))
    np.testing.assert_array_equal(model, [[np.nan] * 3, [1, 2, 3], [7, 8, 9]])


def test_globin_coverage_is_at_least_tm_aligns(globin_matches):
    gains = [match.coverage_pct - float(row["coverage_pct"]) for row, match in globin_matches]
    assert len(gains) == 78
    assert np.mean(gains) >= 0
    assert min(gains) >= -5


def test_globin_tm_scores_and_swali_are_near_tm_aligns(globin_matches):
    assert max(abs(match.tm_score - float(row["tm_score"])) for row, match in globin_matches) < 0.01
    assert abs(np.mean([match.swali_pct - float(row["swali_pct"]) for row, match in globin_matches])) < 1


def test_the_superposition_reproduces_coverage_and_swali(globins, globin_matches):
    for row, match in globin_matches:
        native, template = globins[row["native"]][0], match.superposition.apply(globins[row["template"]][0])
        for cutoff, share in (5, match.coverage_pct), (3.8, match.swali_pct):
            fewest, most = (longest_matching_length(template, native, cutoff + by) for by in (-1e-3, 1e-3))
            assert fewest <= round(share * len(native) / 100) <= most
        assert_in_order_within(template, native, match.partners, 5)
        assert_in_order_within(template, native, match.swali_partners, 3.8)


def test_t0967_against_its_template_agrees_with_tm_align(data):
    native = read_trace(data / "casp13/natives/T0967.pdb")
    match = match_template(*native, *read_trace(data / "casp13/templates/T0967/5HOKA.atm"))
    assert match.aligned_length == 79
    assert (match.rmsd, match.seq_id_pct, match.tm_score) == pytest.approx((1.70, 20.3, 0.818), rel=0.005)


def test_a_globin_is_found_inside_a_much_longer_chain(data, globins):
    others = [read_trace(path) for path in sorted((data / "casp14/natives").iterdir())[:10]]
    domains = [*others[:6], globins["d1cg5a_"], *others[6:]]
    chain = np.concatenate([points - points.mean(axis=0) + 25 * at for at, (points, _) in enumerate(domains)])
    inside = match_template(*globins["d1asha_"], chain, "".join(letters for _, letters in domains))
    alone = match_template(*globins["d1asha_"], *globins["d1cg5a_"])
    assert len(chain) > 1500
    assert inside.coverage_pct >= alone.coverage_pct - 1
    assert inside.tm_score == pytest.approx(alone.tm_score, abs=0.01)


@pytest.mark.parametrize("name", ["T1026", "T1038-D1", "T1049-D1"])
def test_beta_proteins_are_not_given_the_globin_fold(data, globins, name):
    match = match_template(*globins["d1asha_"], *read_trace(data / f"casp14/natives/{name}.pdb"))
    assert match.tm_score < 0.4
    assert match.coverage_pct < 50


@pytest.mark.parametrize(("native", "template"), list(product(DEGENERATE, repeat=2)))
def test_degenerate_chains_give_none_or_figures_in_range(native, template):
    match = match_template(DEGENERATE[native], "A" * 30, DEGENERATE[template], "A" * 30)
    if match is None:
        assert native != template
    else:
        assert 0 <= match.swali_pct <= match.coverage_pct <= 100
        assert 0 <= match.rmsd <= 5
        assert 0 < match.tm_score <= 1


def test_a_sequence_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="one letter for each row"):
        match_template(coil(20), "A" * 19, coil(20), "A" * 20)
