"""Converts from and to PyVista, which is imported only if a caller asks for one of its meshes."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import is_numeric
from ._reader import Reader
from ._source import Source, Style

if TYPE_CHECKING:
    import pyvista

_CELL_NUMBERS = "kerf cell numbers"


def is_pyvista(mesh: object) -> bool:
    module = sys.modules.get("pyvista")
    return module is not None and isinstance(mesh, (module.DataSet, module.MultiBlock))


def _triangulated(mesh: Any) -> Any:
    """Numbers the cells of a copy, so that each triangle can name the cell that it came from."""
    numbered = mesh.copy(deep=False)
    numbered.cell_data.set_array(np.arange(mesh.n_cells, dtype=np.int64), _CELL_NUMBERS)
    if not isinstance(mesh, sys.modules["pyvista"].PolyData):
        # Later versions of PyVista warn unless an algorithm is named, and earlier ones have no such argument.
        choice = {"algorithm": None} if sys.modules["pyvista"].version_info >= (0, 47) else {}
        numbered = numbered.extract_surface(pass_pointid=False, pass_cellid=False, **choice)
    return numbered.triangulate()


def _arrays(attributes: Any) -> dict[str, ArrayLike]:
    arrays = {name: np.asarray(attributes[name]) for name in attributes.keys()}
    return {name: array for name, array in arrays.items() if is_numeric(array)}


def _leaves(block: Any) -> list[Any]:
    if isinstance(block, sys.modules["pyvista"].MultiBlock):
        return [leaf for child in block for leaf in _leaves(child)]
    return [] if block is None else [block]


def _combined(blocks: Any) -> Any:
    """PyVista fails to combine empty blocks, which it makes for the bones of a glTF file."""
    module, leaves = sys.modules["pyvista"], _leaves(blocks)
    return module.MultiBlock(leaves).combine() if leaves else module.PolyData()


def from_pyvista(given: Any) -> Source:
    if isinstance(given, sys.modules["pyvista"].MultiBlock):
        given = _combined(given)
    is_ready = isinstance(given, sys.modules["pyvista"].PolyData) and given.is_all_triangles
    mesh = given if is_ready or given.n_cells == 0 else _triangulated(given)
    if mesh.n_cells == 0:
        raise ValueError("there are no faces")
    source = Source(mesh.points, mesh.regular_faces, point_data=_arrays(mesh.point_data),
                    face_data=_arrays(mesh.cell_data))
    if not is_ready:
        source.polygons = np.array(source.face_data.pop(_CELL_NUMBERS), np.int64)
    uv_name = mesh.point_data.active_texture_coordinates_name
    if uv_name is not None and np.shape(source.point_data[uv_name])[1:] == (2,):
        source.uvs = source.point_data.pop(uv_name)
    # The normals of cells would be wrong on caps, and PyVista computes them when it needs them.
    source.face_data.pop(mesh.cell_data.active_normals_name, None)
    source.style = Style(None, uv_name or Style.uv_name, mesh.point_data.active_normals_name,
                         given.active_scalars_name)
    return source


def _add_point_data(attributes: Any, reader: Reader) -> None:
    style, uvs, colors = reader.layout.style, reader.uvs(), reader.colors()
    for name, array in reader.point_data().items():
        attributes.set_array(array, name)
    if colors is not None:
        attributes.set_array(colors, "RGBA")
    if uvs is not None:
        attributes.set_array(uvs, style.uv_name)
        attributes.active_texture_coordinates_name = style.uv_name
    if style.normals_name is not None:
        if not reader.welded:
            attributes.set_array(reader.normals(), style.normals_name)
        attributes.active_normals_name = style.normals_name


def to_pyvista(reader: Reader) -> "pyvista.PolyData":
    import pyvista

    mesh = pyvista.PolyData.from_regular_faces(reader.vertices(), reader.faces())
    _add_point_data(mesh.point_data, reader)
    for name, array in reader.face_data().items():
        mesh.cell_data.set_array(array, name)
    scalars = reader.layout.style.scalars_name
    if scalars is not None and scalars in mesh.array_names:
        mesh.set_active_scalars(scalars)
    return mesh
