"""Simulated C-alpha traces, and a plain numpy fit to check the compiled one against."""

import numpy as np
from hypothesis import strategies
from scipy.spatial.transform import Rotation


def random_trace(rng, length):
    steps = rng.normal(size=(length, 3))
    return np.cumsum(3.8 * steps / np.linalg.norm(steps, axis=1, keepdims=True), axis=0)


def moved(points, rng, reach=50.0):
    return points @ Rotation.random(random_state=rng).as_matrix().T + rng.uniform(-reach, reach, 3)


@strategies.composite
def simulated_pairs(draw):
    """(model, native): a trace, and a noisy copy whose tail is hinged away."""
    rng = np.random.default_rng(draw(strategies.integers(0, 2**32)))
    native = random_trace(rng, draw(strategies.integers(3, 90)))
    model = native + rng.normal(size=native.shape) * draw(strategies.sampled_from([0.1, 0.5, 2.0, 6.0]))
    hinge = draw(strategies.integers(1, len(native)))
    model[hinge:] = moved(model[hinge:] - model[hinge - 1], rng, reach=1.0) + model[hinge - 1]
    return moved(model, rng), native


def kabsch(model, native):
    """(rotation, translation) by singular value decomposition."""
    model_centre, native_centre = model.mean(axis=0), native.mean(axis=0)
    left, _, right = np.linalg.svd((native - native_centre).T @ (model - model_centre))
    left[:, 2] *= np.sign(np.linalg.det(left @ right))
    rotation = left @ right
    return rotation, native_centre - rotation @ model_centre


def distances(model, native, rotation, translation):
    return np.linalg.norm(np.asarray(model, float) @ rotation.T + translation - native, axis=1)


def assert_proper(rotation, tolerance=1e-12):
    np.testing.assert_allclose(rotation @ rotation.T, np.eye(3), atol=tolerance)
    assert np.linalg.det(rotation) > 0


def awkward_pairs():
    """Name -> (model, native), for the shapes on which a fit is apt to go wrong."""
    rng = np.random.default_rng(0)
    trace = random_trace(rng, 20)
    line = np.outer(np.arange(20), [3.8, 0, 0])
    plane = trace * [1, 1, 0]
    octahedron = 4 * np.concatenate([np.eye(3), -np.eye(3)])
    return {
        "collinear": (moved(line, rng), moved(line, rng)),
        "collinear, reversed": (-line, line),
        "nearly collinear": (moved(line + trace * 1e-3, rng), line + trace * 1e-3),
        "line on trace": (line, trace),
        "planar": (moved(plane, rng), plane),
        "planar mirror image": (plane * [-1, 1, 1], plane),
        "coincident model": (np.ones((20, 3)), trace),
        "both coincident": (np.ones((20, 3)), np.zeros((20, 3))),
        "mirror image": (trace * [1, 1, -1], trace),
        "inverted octahedron": (-octahedron, octahedron),
        "half turn about x": (trace * [1, -1, -1], trace),
        "half turn about y": (trace * [-1, 1, -1], trace),
        "half turn about z": (trace * [-1, -1, 1], trace),
        "half turn about a diagonal": (trace[:, [1, 0, 2]] * [1, 1, -1], trace),
        "far from the origin": (moved(trace, rng, reach=1e6), trace - 1e6),
        "three points": (moved(trace[:3], rng), trace[:3]),
    }
