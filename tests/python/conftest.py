import numpy as np
import pytest
import trimesh

import kerf


@pytest.fixture
def arrays():
    """A cube from 0 to 2, with trimesh's float64 vertices and int64 faces."""
    mesh = trimesh.creation.box(bounds=[[0, 0, 0], [2, 2, 2]])
    return np.array(mesh.vertices), np.array(mesh.faces)


@pytest.fixture
def cube(arrays):
    return kerf.Shape(*arrays)
