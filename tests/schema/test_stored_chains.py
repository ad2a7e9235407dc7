import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from caspdb.schema.chains import SLOTS, Chain
from caspdb.schema.stored_chains import delete_chains, pack, read_chains, write_chains


def random_chain(length, seed):
    """Coordinates as files give them, from near the origin to as far from it as they may be."""
    random = np.random.default_rng(seed)
    atoms = random.normal(0, 10 ** random.uniform(1, 5), (length, SLOTS, 3)).round(3).astype(np.float32)
    atoms[random.random((length, SLOTS)) < 0.4] = np.nan
    codes = "".join(random.choice(list("  A"), length))
    return Chain("B", "W" * length, np.arange(-2, length - 2, dtype=np.int32), codes, atoms)


def assert_same(found, expected):
    np.testing.assert_equal(vars(found), vars(expected))


@given(st.integers(1, 40), st.integers(0, 1000))
def test_packing_loses_nothing(length, seed):
    assert_same(pack(random_chain(length, seed)).unpack(), random_chain(length, seed))


def test_chains_come_back_as_they_were_stored(tables):
    chains = [random_chain(length, length) for length in (5, 1, 3000, 12)]
    ids = write_chains(tables, [pack(chain) for chain in chains])
    delete_chains(tables, [ids[1]])
    found = read_chains(tables, ids[::-1])
    assert list(found) == [ids[0], ids[2], ids[3]]
    for id_, packed in found.items():
        assert_same(packed.unpack(), chains[ids.index(id_)])


def test_mapping_renumbers_and_cuts():
    chain = random_chain(4, 0)
    mapped = chain.mapped(np.array([0, 7, 8, 0], np.int32))
    assert mapped.numbers.tolist() == [7, 8]
    np.testing.assert_equal(mapped.atoms, chain.atoms[1:3])
