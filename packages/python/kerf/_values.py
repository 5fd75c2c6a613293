"""The plain values that a shape returns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Mesh:
    """A shape's arrays. `uvs` and `colors` are None unless the model had them."""

    vertices: NDArray[np.float64]
    faces: NDArray[np.int64]
    normals: NDArray[np.float32]
    uvs: NDArray[np.float32] | None
    colors: NDArray[np.uint8] | None
    point_data: dict[str, NDArray[Any]]
    face_data: dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Mass:
    """`inertia` is the tensor about `centre`. Each row of `axes` is the principal axis of one moment."""

    mass: float
    volume: float
    area: float
    centre: NDArray[np.float64]
    inertia: NDArray[np.float64]
    axes: NDArray[np.float64]
    moments: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Hull:
    """A convex hull, which strays about `error` from the part that it covers."""

    vertices: NDArray[np.float64]
    faces: NDArray[np.int64]
    error: float
