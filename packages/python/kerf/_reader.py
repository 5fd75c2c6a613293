"""Copies a shape's arrays out of the library."""

from ctypes import byref
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import UNORM8, buffer_of
from ._library import Attribute, Handle, call, lib
from ._source import Column, Layout


class Reader:
    """Each method returns new arrays. If `welded`, there is one vertex at each point of the surface."""

    def __init__(self, handle: Handle, layout: Layout, welded: bool) -> None:
        self.layout = layout
        self.welded = welded
        self._handle = handle

    def vertices(self) -> NDArray[np.float64]:
        if self.welded:
            return self._read(Attribute.POINT_POSITIONS, (lib.kerf_point_count(self._handle), 3), np.float64)
        return self._read(Attribute.POSITIONS, (lib.kerf_vertex_count(self._handle), 3), np.float64)

    def faces(self) -> NDArray[np.int64]:
        return self._per_face(Attribute.POINT_TRIANGLES if self.welded else Attribute.TRIANGLES, 3)

    def normals(self) -> NDArray[np.float32]:
        return self._per_vertex(Attribute.NORMALS, 3, np.float32)

    def uvs(self) -> NDArray[np.float32] | None:
        return self._per_vertex(Attribute.UVS, 2, np.float32) if self.layout.has_uvs else None

    def colors(self) -> NDArray[np.uint8] | None:
        return self._per_vertex(Attribute.COLORS, 4, np.uint8) if self.layout.has_colors else None

    def point_data(self) -> dict[str, NDArray[Any]]:
        return {column.name: self._channel(k, column) for k, column in enumerate(self.layout.columns)}

    def face_data(self) -> dict[str, NDArray[Any]]:
        table = {name: array[self._source_triangles] for name, array in self.layout.face_data.items()}
        for array in table.values():
            array[self._source_triangles < 0] = 0
        return table

    def cut_numbers(self) -> NDArray[np.int64]:
        return self._per_face(Attribute.CUT_NUMBERS)

    def source_faces(self) -> NDArray[np.int64]:
        if self.layout.is_bent:
            raise ValueError("a bent shape has no source faces")
        triangles, polygons = self._source_triangles, self.layout.polygons
        return triangles.copy() if polygons is None else np.where(triangles < 0, -1, polygons[triangles])

    @cached_property
    def _source_triangles(self) -> NDArray[np.int64]:
        return self._per_face(Attribute.SOURCE_TRIANGLES)

    @cached_property
    def _point_vertices(self) -> NDArray[np.uint32]:
        return self._read(Attribute.POINT_VERTICES, (lib.kerf_point_count(self._handle),), np.uint32)

    def _read(self, attribute: Attribute, shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
        array = np.empty(shape, dtype)
        output = buffer_of(array)
        if attribute == Attribute.COLORS:
            output.type = UNORM8
        call(lib.kerf_read, self._handle, attribute, byref(output))
        return array

    def _per_face(self, attribute: Attribute, *item_shape: int) -> NDArray[np.int64]:
        return self._read(attribute, (lib.kerf_triangle_count(self._handle), *item_shape), np.int64)

    def _per_vertex(self, attribute: Attribute, width: int, dtype: Any) -> NDArray[Any]:
        return self._chosen(self._read(attribute, (lib.kerf_vertex_count(self._handle), width), dtype))

    def _chosen(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.take(self._point_vertices, axis=0) if self.welded else array

    def _channel(self, number: int, column: Column) -> NDArray[Any]:
        array = np.empty((lib.kerf_vertex_count(self._handle), *column.item_shape), np.float32)
        call(lib.kerf_read_channel, self._handle, number, byref(buffer_of(array)), None)
        if column.dtype.kind != "f":
            np.rint(array, out=array)
        return self._chosen(array).astype(column.dtype, copy=False)
