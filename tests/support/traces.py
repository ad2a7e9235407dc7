"""Simulated C-alpha traces, and plain readings of the in-order matching to test the kernels against."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

STEP = 3.8


def coil(length, seed=0):
    """A compact, irregular chain with even steps, in which no other residue comes as near as a neighbour."""
    random = np.random.default_rng(seed)
    points = np.zeros((length, 3))
    for row in range(1, length):
        steps = random.normal(size=(12, 3))
        options = points[row - 1] + STEP * steps / np.linalg.norm(steps, axis=1, keepdims=True)
        room = cdist(options, points[: row - 1]).min(axis=1, initial=5.0)
        points[row] = options[np.lexsort((np.linalg.norm(options, axis=1), -room))[0]]
    return points.astype(np.float32)


def helix(length):
    """An ideal alpha helix, which looks the same in every register."""
    turns = np.radians(100) * np.arange(length)
    return np.float32([2.3 * np.cos(turns), 2.3 * np.sin(turns), 1.5 * np.arange(length)]).T


def displaced(points, seed=0):
    """The same shape, turned and moved at random."""
    random = np.random.default_rng(seed)
    return np.float32(Rotation.from_quat(random.normal(size=4)).apply(points) + random.uniform(-80, 80, 3))


def write_trace(path, points):
    """A PDB file of the C-alphas that are there, for another program to read."""
    line = "ATOM  {0:5d}  CA  ALA A{0:4d}    {1:8.3f}{2:8.3f}{3:8.3f}  1.00  0.00\n"
    path.write_text(
        "".join(line.format(row, *xyz) for row, xyz in enumerate(points, 1) if np.isfinite(xyz[0]))
    )
    return path


def longest_matching_length(moving, fixed, cutoff):
    """The textbook longest common subsequence, with nearness in place of equality."""
    lengths = np.zeros(len(fixed) + 1, int)
    for is_near in cdist(moving, fixed) <= cutoff:
        lengths[1:] = np.maximum.accumulate(np.maximum(lengths[1:], lengths[:-1] + is_near))
    return lengths[-1]


def assert_in_order_within(moving, fixed, partners, cutoff):
    rows = np.flatnonzero(partners >= 0)
    assert (np.diff(partners[rows]) > 0).all()
    assert (np.linalg.norm(moving[partners[rows]] - fixed[rows], axis=1) <= cutoff + 1e-3).all()


DEGENERATE = {
    "one point": np.zeros((30, 3), np.float32),
    "a line": np.float32(np.outer(np.arange(30), [STEP, 0, 0])),
    "scattered": np.float32(np.random.default_rng(0).uniform(-9999, 9999, (30, 3))),
    "three residues": np.where(np.arange(30)[:, None] % 10, np.nan, coil(30)),
    "absurd values": np.where(np.arange(30)[:, None] % 2, np.float32(1e30), coil(30)),
    "ordinary": coil(30),
}
"""Traces of one length that no protein has, and one that a protein might."""
