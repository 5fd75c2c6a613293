"""Hands a mesh to the library, and remembers what its pieces need to give the same data back."""

from collections.abc import Mapping
from ctypes import byref
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library as c
from ._arguments import UNORM8, Inputs, numbers, rows


@dataclass(frozen=True)
class Style:
    """What trimesh or PyVista knew about a mesh, besides its numbers."""

    material: Any = None
    uv_name: str = "Texture Coordinates"
    normals_name: str | None = None
    scalars_name: str | None = None


@dataclass
class Source:
    vertices: ArrayLike
    faces: ArrayLike
    uvs: ArrayLike | None = None
    colors: ArrayLike | None = None
    point_data: dict[str, ArrayLike] = field(default_factory=dict)
    face_data: dict[str, ArrayLike] = field(default_factory=dict)
    polygons: NDArray[np.int64] | None = None  # Polygons were triangulated, and this has each triangle's.
    style: Style = Style()


@dataclass(frozen=True)
class Column:
    """The form of one array of point data, which the library holds as rows of floats."""

    name: str
    dtype: Any
    item_shape: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """All pieces of a model share this."""

    has_uvs: bool = False
    has_colors: bool = False
    columns: tuple[Column, ...] = ()
    face_data: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    polygons: NDArray[np.int64] | None = None
    is_bent: bool = False
    style: Style = Style()

    def bent(self) -> "Layout":
        return replace(self, face_data={}, polygons=None, is_bent=True)


def _table(data: Mapping[str, ArrayLike], count: int, label: str, of_what: str) -> dict[str, NDArray[Any]]:
    table = {name: numbers(values, f"{label}[{name!r}]") for name, values in data.items()}
    for name, array in table.items():
        if array.shape[:1] != (count,) or array.size == 0:
            raise ValueError(f"{label}[{name!r}] has the shape {array.shape}, for {count} {of_what}")
    return table


def _rgba(colors: ArrayLike) -> NDArray[np.uint8]:
    array = numbers(colors, "colors")
    if array.ndim != 2 or array.shape[1] not in (3, 4) or array.size == 0:
        raise ValueError(f"the shape of colors must be (n, 3) or (n, 4), but is {array.shape}")
    scaled = array * 255.0 if array.dtype.kind == "f" else array
    if not (scaled.min() >= 0 and scaled.max() <= 255):
        raise ValueError("colors must be floats from 0 to 1, or integers from 0 to 255")
    rgba = np.full((len(array), 4), 255, np.uint8)
    rgba[:, :array.shape[1]] = np.rint(scaled)
    return rgba


def _channels(point_data: Mapping[str, NDArray[Any]], style: Style, inputs: Inputs) -> Any:
    channels = [
        c.Channel(repr(name).encode(), c.DIRECTION if name == style.normals_name else c.LINEAR,
                  array.size // len(array), inputs.array(array))
        for name, array in point_data.items()
    ]
    return (c.Channel * len(channels))(*channels)


def prepare(source: Source, flags: int) -> tuple[c.Handle, Layout]:
    vertices, faces = rows(source.vertices, 3, "vertices"), rows(source.faces, 3, "faces")
    point_data = _table(source.point_data, len(vertices), "point_data", "vertices")
    face_data = _table(source.face_data, len(faces), "face_data", "faces")
    inputs = Inputs()
    mesh = c.Mesh(positions=inputs.array(vertices), triangles=inputs.array(faces),
                  uvs=inputs.optional_rows(source.uvs, 2, "uvs"),
                  channels=_channels(point_data, source.style, inputs), channel_count=len(point_data))
    if source.colors is not None:
        mesh.colors = inputs.array(_rgba(source.colors))
        mesh.colors.type = UNORM8
    handle = c.make_shape(c.lib.kerf_prepare, byref(mesh), flags | c.MAKE_NO_UVS)
    columns = tuple(Column(name, array.dtype, array.shape[1:]) for name, array in point_data.items())
    return handle, Layout(source.uvs is not None, source.colors is not None, columns,
                          {name: array.copy() for name, array in face_data.items()}, source.polygons,
                          style=source.style)
