"""Converts from and to trimesh, which is imported only if a caller asks for one of its meshes."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import is_numeric
from ._reader import Reader
from ._source import Source, Style

if TYPE_CHECKING:
    import trimesh

_FACE_COLORS = "face_colors"
_GREY = (102, 102, 102, 255)  # This is what trimesh gives to a face without a colour.


def is_trimesh(mesh: object) -> bool:
    module = sys.modules.get("trimesh")
    return module is not None and isinstance(mesh, (module.Trimesh, module.Scene))


def _arrays(attributes: Mapping[str, Any], count: int) -> dict[str, ArrayLike]:
    """trimesh lets any object be an attribute, and only arrays with a row for each item can be cut."""
    arrays = {name: np.asarray(values) for name, values in attributes.items()}
    return {name: rows for name, rows in arrays.items() if is_numeric(rows) and rows.shape[:1] == (count,)}


def from_trimesh(given: Any) -> Source:
    mesh = given.to_mesh() if isinstance(given, sys.modules["trimesh"].Scene) else given
    source = Source(mesh.vertices, mesh.faces, point_data=_arrays(mesh.vertex_attributes, len(mesh.vertices)),
                    face_data=_arrays(mesh.face_attributes, len(mesh.faces)))
    if mesh.visual.kind == "texture":
        source.uvs, source.style = mesh.visual.uv, Style(material=mesh.visual.material)
        source.colors = mesh.visual.vertex_attributes.get("color")
    elif mesh.visual.kind == "vertex":
        source.colors = mesh.visual.vertex_colors
    elif mesh.visual.kind == "face":
        source.face_data[_FACE_COLORS] = mesh.visual.face_colors
    return source


def _visual(reader: Reader, face_colors: Any) -> Any:
    from trimesh.visual import ColorVisuals, TextureVisuals

    uvs, colors, material = reader.uvs(), reader.colors(), reader.layout.style.material
    if uvs is not None or material is not None:
        textured = TextureVisuals(uv=uvs, material=material)
        if colors is not None:
            textured.vertex_attributes["color"] = colors
        return textured
    if face_colors is not None:
        face_colors[reader.source_faces() < 0] = _GREY
    return ColorVisuals(vertex_colors=colors, face_colors=face_colors)


def to_trimesh(reader: Reader) -> "trimesh.Trimesh":
    import trimesh

    face_data = reader.face_data()
    visual = _visual(reader, face_data.pop(_FACE_COLORS, None))
    mesh = trimesh.Trimesh(reader.vertices(), reader.faces(), visual=visual, process=False)
    mesh.vertex_attributes.update(reader.point_data())
    mesh.face_attributes.update(face_data)
    return mesh
