"""The shape, which is what Kerf cuts and what a cut gives."""

import warnings
from collections.abc import Mapping
from ctypes import byref, c_int32, c_size_t, string_at
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _library as c
from ._arguments import Inputs
from ._library import Handle, call, lib, make_result, make_shape
from ._pyvista import from_pyvista, is_pyvista, to_pyvista
from ._reader import Reader
from ._source import Layout, Source, prepare
from ._track import Track
from ._trimesh import from_trimesh, is_trimesh, to_trimesh
from ._values import Hull, Mass, Mesh

if TYPE_CHECKING:
    import pyvista
    import trimesh

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]
_Array = TypeVar("_Array", bound=NDArray[Any] | None)
_AXES = ("+x", "-x", "+y", "-y", "+z", "-z")
_PLANE_SIDES = ("both", "above", "below")
_TOOL_SIDES = ("both", "outside", "inside")
_MAX_SITES = 10_000


class Shape:
    """A repaired triangle mesh. It never changes, so any number of threads may use one at once.

    Give it vertices and faces, or a mesh of trimesh or PyVista. `point_data` and `face_data` map names to
    arrays with a row for each vertex or face. Bad input raises ValueError, here and in every method.
    """

    side: str | None = None
    """A piece lies "above" or "below" a plane or a stroke, or "outside" or "inside" a tool."""
    site: int | None = None
    """A piece of shatter() belongs to the site with this index."""

    def __init__(self, vertices: "ArrayLike | trimesh.Trimesh | trimesh.Scene | pyvista.DataObject",
                 faces: ArrayLike | None = None, *, uvs: ArrayLike | None = None,
                 colors: ArrayLike | None = None, point_data: Mapping[str, ArrayLike] | None = None,
                 face_data: Mapping[str, ArrayLike] | None = None, fill_holes: bool = True,
                 turn_faces: bool = True) -> None:
        source = _source_of(vertices, faces)
        source.uvs = source.uvs if uvs is None else uvs
        source.colors = source.colors if colors is None else colors
        source.point_data.update(point_data or {})
        source.face_data.update(face_data or {})
        flags = (0 if fill_holes else c.KEEP_HOLES) | (0 if turn_faces else c.KEEP_WINDING)
        self._handle, self._layout = prepare(source, flags)

    def __repr__(self) -> str:
        return f"<kerf.Shape of {lib.kerf_triangle_count(self._handle)} faces>"

    def __reduce__(self) -> tuple[Any, ...]:
        saved = make_result(lib.kerf_save, self._handle)
        data = string_at(lib.kerf_result_bytes(saved), lib.kerf_result_size(saved))
        return _unpickle, (data, self._layout), {"side": self.side, "site": self.site}

    @cached_property
    def vertices(self) -> NDArray[np.float64]:
        """There is one vertex at each point of the surface, so `faces` alone show it to be closed."""
        return _read_only(self._reader().vertices())

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        return _read_only(self._reader().faces())

    @cached_property
    def uvs(self) -> NDArray[np.float32] | None:
        """A vertex on a seam has the UV of one side. mesh(welded=False) has those of both."""
        return _read_only(self._reader().uvs())

    @cached_property
    def colors(self) -> NDArray[np.uint8] | None:
        """Each row is sRGB and alpha. A cut blends them in linear light."""
        return _read_only(self._reader().colors())

    @cached_property
    def point_data(self) -> Mapping[str, NDArray[Any]]:
        return {name: _read_only(array) for name, array in self._reader().point_data().items()}

    @cached_property
    def face_data(self) -> Mapping[str, NDArray[Any]]:
        """Faces that a cut or the repair made have zeros."""
        return {name: _read_only(array) for name, array in self._reader().face_data().items()}

    @cached_property
    def source_faces(self) -> NDArray[np.int64]:
        """This has the model's face that each face came from, or -1 if a cut or the repair made it."""
        return _read_only(self._reader().source_faces())

    @cached_property
    def cut_numbers(self) -> NDArray[np.int64]:
        """A face has 0 on the model's surface, 1 on the first cut's caps, and so on."""
        return _read_only(self._reader().cut_numbers())

    @property
    def repairs(self) -> list[str]:
        """Says what had to be changed to make this shape from a mesh."""
        return str(lib.kerf_repairs(self._handle).decode()).splitlines()

    @property
    def is_closed(self) -> bool:
        open_edges, non_manifold = c_size_t(), c_size_t()
        call(lib.kerf_count_edges, self._handle, byref(open_edges), byref(non_manifold))
        return open_edges.value == 0

    @property
    def volume(self) -> float:
        """The space where parts overlap counts once."""
        return float(self._mass.volume)

    @property
    def area(self) -> float:
        return float(self._mass.area)

    def mass(self, density: float = 1.0) -> Mass:
        unit, scale = self._mass, check.positive_or_default(check.real(density, "density"), "density")
        return Mass(scale * unit.volume, unit.volume, unit.area, np.array(unit.centre),
                    scale * np.array(unit.inertia), np.array(unit.axes), scale * np.array(unit.moments))

    def mesh(self, *, welded: bool = True) -> Mesh:
        """Returns new arrays. Unless `welded`, seams and hard edges have a vertex for each side."""
        reader = self._reader(welded)
        return Mesh(reader.vertices(), reader.faces(), reader.normals(), reader.uvs(), reader.colors(),
                    reader.point_data(), reader.face_data())

    def to_trimesh(self, *, welded: bool = True) -> "trimesh.Trimesh":
        """A welded mesh is watertight as it is. One that is not keeps the seams of a texture."""
        return to_trimesh(self._reader(welded))

    def to_pyvista(self, *, welded: bool = True) -> "pyvista.PolyData":
        """A welded mesh has no open edges. One that is not keeps the seams of a texture."""
        return to_pyvista(self._reader(welded))

    def cut(self, origin: ArrayLike, normal: ArrayLike, *, keep: Literal["both", "above", "below"] = "both",
            nearest_to: ArrayLike | None = None, blade: ArrayLike | None = None) -> list["Shape"]:
        """Cuts by a plane, and returns a capped piece for each part that comes free.

        The normal points above. If the plane misses, the shape is the only piece. With `nearest_to`, only
        the region of the section that is nearest to that point is cut. With `blade`, only those that touch
        that polygon are.
        """
        direction = check.vector(normal, "normal")
        plane = check.doubles([*direction.tolist(), float(direction @ check.vector(origin, "origin"))])
        inputs, side = Inputs(), check.choice(keep, _PLANE_SIDES, "keep")
        options = c.CutOptions(None, side, check.optional_point(nearest_to, "nearest_to"),
                               inputs.optional_rows(blade, 3, "blade"))
        return self._sides(make_result(lib.kerf_cut, self._handle, plane, byref(options)), _PLANE_SIDES, side)

    def carve(self, points: ArrayLike, *, along: ArrayLike | None = None, eye: ArrayLike | None = None,
              closed: bool = False, width: float = 0.0) -> list["Shape"]:
        """Cuts along a line that is swept `along` a direction, or along the rays from an `eye`.

        A `width` removes material, as a saw does. Pieces on the line's left are above.
        """
        inputs = Inputs()
        stroke = inputs.stroke(points, along, eye, closed, width)
        return self._sides(make_result(lib.kerf_carve, self._handle, byref(stroke), None), _PLANE_SIDES)

    def split(self, tool: "Shape", matrix: ArrayLike | None = None, *,
              keep: Literal["both", "outside", "inside"] = "both") -> list["Shape"]:
        """Cuts by another shape. The 4 by 4 `matrix` places it, with the translation in its last column."""
        if not isinstance(tool, Shape):
            raise ValueError(f"tool must be a kerf.Shape, but is a {type(tool).__name__}")
        side = check.choice(keep, _TOOL_SIDES, "keep")
        placing = check.optional_matrix(matrix, "matrix")
        result = make_result(lib.kerf_split, self._handle, tool._handle, placing, side, None)
        return self._sides(result, _TOOL_SIDES, side)

    def subtract(self, tool: "Shape", matrix: ArrayLike | None = None) -> list["Shape"]:
        return self.split(tool, matrix, keep="outside")

    def intersect(self, tool: "Shape", matrix: ArrayLike | None = None) -> list["Shape"]:
        return self.split(tool, matrix, keep="inside")

    def unite(self) -> "Shape":
        """Makes one solid, without inner faces, of the parts that overlap."""
        return wrap(make_shape(lib.kerf_unite, self._handle), self._layout)

    def random_sites(self, count: int, *, seed: int = 0,
                     impact: ArrayLike | None = None) -> NDArray[np.float64]:
        """Picks points inside the shape, which crowd round the `impact` if there is one."""
        sites = np.empty((check.whole(count, "the number of sites", most=_MAX_SITES), 3))
        call(lib.kerf_random_sites, self._handle, check.whole(seed, "seed", 0, 2**64 - 1),
             check.optional_point(impact, "impact"), byref(check.buffer_of(sites)))
        return sites

    def shatter(self, sites: int | ArrayLike, *, seed: int = 0,
                impact: ArrayLike | None = None) -> list["Shape"]:
        """Breaks the shape into the Voronoi cells of some points, or of that many random_sites()."""
        given = check.numbers(sites, "sites")
        points = self.random_sites(given.item(), seed=seed, impact=impact) if given.ndim == 0 else given
        inputs = Inputs()
        result = make_result(lib.kerf_shatter, self._handle, byref(inputs.rows(points, 3, "sites")), None)
        return [self._piece(piece.shape, site=piece.site) for piece in _pieces_of(result)]

    def bend(self, track: Track, t: float = 0.0, *, forward: Axis = "+z", up: Axis = "+y",
             fit: Literal["none", "stretch", "tile"] = "none", offset: ArrayLike = (0.0, 0.0),
             spacing: float = 0.0, adaptive: bool = False, tolerance: float | None = None,
             matrix: ArrayLike | None = None, copies: Literal["bent", "rigid", "upright"] = "bent",
             count: int | None = None, start: "Shape | None" = None, end: "Shape | None" = None) -> "Shape":
        """Lays the shape along a track, from the fraction `t` of its length.

        `offset` moves it sideways and up, `spacing` parts tiles, and `matrix` is applied first. If `adaptive`
        or given a `tolerance`, edges are split only where the track bends. Warns if the shape folds over.
        A negative spacing overlaps tiles, and `count` fixes their number. Rigid `copies` keep their shape,
        and upright ones turn only about y. `start` and `end` are pieces that keep their length.
        """
        if not isinstance(track, Track):
            raise ValueError(f"track must be a kerf.Track, but is a {type(track).__name__}")
        options = c.BendOptions(
            check.real(t, "t"), check.doubles(check.vector(offset, "offset", (2,)).tolist()),
            check.real(spacing, "spacing"), check.positive_or_default(tolerance, "tolerance"),
            check.optional_matrix(matrix, "matrix"), None, 1 + check.choice(forward, _AXES, "forward"),
            1 + check.choice(up, _AXES, "up"), check.choice(fit, ("none", "stretch", "tile"), "fit"),
            bool(adaptive), check.choice(copies, ("bent", "rigid", "upright"), "copies"),
            0 if count is None else check.whole(count, "count"), _piece(start, "start"), _piece(end, "end"))
        bent, too_tight = Handle(lib.kerf_free_shape), c_int32()
        call(lib.kerf_bend, self._handle, track._handle, byref(options), bent.place, byref(too_tight))
        if too_tight.value:
            warnings.warn("the shape is wider than a bend of the track, and folds over", RuntimeWarning, 2)
        return wrap(make_shape(lib.kerf_repair, bent), self._layout.bent())

    def hull_points(self, max_points: int = 255) -> NDArray[np.float64]:
        """Returns points of the convex hull, for a physics engine."""
        room = min(check.whole(max_points, "max_points", 6), max(6, lib.kerf_vertex_count(self._handle)))
        points, count = np.empty((room, 3)), c_size_t()
        call(lib.kerf_hull_points, self._handle, byref(check.buffer_of(points)), byref(count))
        return points[:count.value]

    def convex_parts(self, *, max_error: float | None = None, max_parts: int = 256,
                     max_points: int = 255) -> list[Hull]:
        """Covers the shape with convex hulls. The default error is a fiftieth of its bounds' diagonal."""
        options = c.ConvexOptions(check.positive_or_default(max_error, "max_error"),
                                  check.whole(max_parts, "max_parts"), check.whole(max_points, "max_points"))
        result = make_result(lib.kerf_convex_parts, self._handle, byref(options))
        return [_hull_of(result, k) for k in range(lib.kerf_hull_count(result))]

    @cached_property
    def _mass(self) -> c.Mass:
        mass = c.Mass()
        call(lib.kerf_measure, self._handle, byref(mass))
        return mass

    def _reader(self, welded: bool = True) -> Reader:
        return Reader(self._handle, self._layout, welded)

    def _piece(self, shape: object, side: str | None = None, site: int | None = None) -> "Shape":
        """Gives a piece a handle of its own, so that it does not keep the other pieces alive."""
        piece = wrap(make_shape(lib.kerf_copy_shape, shape), self._layout)
        piece.side, piece.site = side, site
        return piece

    def _sides(self, result: Handle, names: tuple[str, ...], keep: int = c.BOTH_SIDES) -> list["Shape"]:
        if lib.kerf_result_outcome(result) == c.CUT:
            return [self._piece(piece.shape, names[piece.side]) for piece in _pieces_of(result)]
        side = lib.kerf_result_side(result)
        if side == c.BOTH_SIDES:
            return [self._piece(self._handle)]
        return [self._piece(self._handle, names[side])] if keep in (c.BOTH_SIDES, side) else []


def wrap(handle: Handle, layout: Layout) -> Shape:
    shape = Shape.__new__(Shape)
    shape._handle, shape._layout = handle, layout
    return shape


def _unpickle(data: bytes, layout: Layout) -> Shape:
    return wrap(make_shape(lib.kerf_load, data, len(data)), layout)


def _source_of(given: Any, faces: ArrayLike | None) -> Source:
    if faces is not None:
        return Source(given, faces)
    if is_trimesh(given):
        return from_trimesh(given)
    if is_pyvista(given):
        return from_pyvista(given)
    raise ValueError(f"faces are missing, and a {type(given).__name__} is no mesh of trimesh or PyVista")


def _read_only(array: _Array) -> _Array:
    """A property's array is shared by all who ask for it, and a change to it would not change the shape."""
    if isinstance(array, np.ndarray):
        array.setflags(write=False)
    return array


def _pieces_of(result: Handle) -> list[c.Piece]:
    pieces = [c.Piece() for _ in range(lib.kerf_piece_count(result))]
    for k, piece in enumerate(pieces):
        call(lib.kerf_get_piece, result, k, byref(piece))
    return pieces


def _hull_of(result: Handle, index: int) -> Hull:
    hull = c.Hull()
    call(lib.kerf_get_hull, result, index, byref(hull))
    return Hull(np.array(hull.points[:3 * hull.point_count], np.float64).reshape(-1, 3),
                np.array(hull.triangles[:3 * hull.triangle_count], np.int64).reshape(-1, 3), hull.error)


def _piece(shape: Shape | None, name: str) -> int | None:
    if shape is not None and not isinstance(shape, Shape):
        raise ValueError(f"{name} must be a kerf.Shape, but is a {type(shape).__name__}")
    return None if shape is None else shape._handle.address
