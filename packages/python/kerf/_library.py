"""Declares what the package uses of kerf/kerf.h. ctypes releases the GIL during each call."""

import ctypes
import sys
from ctypes import POINTER, Structure, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any

KEEP_HOLES, KEEP_WINDING, MAKE_NO_UVS = 1, 2, 4
LINEAR, DIRECTION = 0, 1
BOTH_SIDES, ABOVE, BELOW = 0, 1, 2
CUT = 0


class Attribute(IntEnum):
    POSITIONS = 0
    NORMALS = 1
    UVS = 2
    COLORS = 3
    TRIANGLES = 4
    CUT_NUMBERS = 6
    SOURCE_TRIANGLES = 8
    POINT_POSITIONS = 9
    POINT_TRIANGLES = 10
    POINT_VERTICES = 11


class Buffer(Structure):
    """This is both kerf_input and kerf_output, which are laid out alike."""

    _fields_ = [("data", c_void_p), ("count", c_size_t), ("stride", c_size_t), ("type", c_int32)]


class Channel(Structure):
    _fields_ = [("name", c_char_p), ("kind", c_int32), ("width", c_size_t), ("values", Buffer),
                ("weights", Buffer)]


class Mesh(Structure):
    _fields_ = [("positions", Buffer), ("normals", Buffer), ("uvs", Buffer), ("colors", Buffer),
                ("triangles", Buffer), ("materials", Buffer), ("channels", POINTER(Channel)),
                ("channel_count", c_size_t), ("translucent_materials", Buffer)]


class Mass(Structure):
    _fields_ = [("volume", c_double), ("area", c_double), ("centre", c_double * 3),
                ("axes", c_double * 3 * 3), ("moments", c_double * 3), ("inertia", c_double * 3 * 3)]


class CutOptions(Structure):
    _fields_ = [("cap", c_void_p), ("keep", c_int32), ("nearest_to", POINTER(c_double)), ("blade", Buffer),
                ("limb", Buffer)]


class Stroke(Structure):
    _fields_ = [("points", Buffer), ("along", POINTER(c_double)), ("eye", POINTER(c_double)),
                ("closed", c_int32), ("width", c_double)]


class Piece(Structure):
    _fields_ = [("shape", c_void_p), ("side", c_int32), ("site", c_size_t)]


class ConvexOptions(Structure):
    _fields_ = [("max_error", c_double), ("max_parts", c_size_t), ("max_points", c_size_t)]


class Hull(Structure):
    _fields_ = [("points", POINTER(c_double)), ("point_count", c_size_t), ("triangles", POINTER(c_uint32)),
                ("triangle_count", c_size_t), ("error", c_double)]


class Knots(Structure):
    _fields_ = [("positions", Buffer), ("handles_in", Buffer), ("handles_out", Buffer), ("rolls", Buffer),
                ("scales", Buffer), ("closed", c_int32), ("frames", c_int32), ("bank", c_double)]


class BendOptions(Structure):
    _fields_ = [("t", c_double), ("offset", c_double * 2), ("spacing", c_double), ("tolerance", c_double),
                ("mesh_transform", POINTER(c_double)), ("track_transform", POINTER(c_double)),
                ("forward", c_int32), ("up", c_int32), ("fit", c_int32), ("adaptive", c_int32),
                ("copies", c_int32), ("count", c_uint32), ("start", c_void_p), ("end", c_void_p)]


class Profile(Structure):
    _fields_ = [("start", c_double), ("end", c_double), ("tolerance", c_double), ("points", Buffer),
                ("counts", Buffer)]


_P = c_void_p
# These return a status, and take a kerf_error after the arguments that are listed.
_FALLIBLE: dict[str, list[Any]] = {
    "prepare": [_P, c_uint32, _P],
    "repair": [_P, _P],
    "copy_shape": [_P, _P],
    "count_edges": [_P, _P, _P],
    "read": [_P, c_int32, _P],
    "read_channel": [_P, c_size_t, _P, _P],
    "measure": [_P, _P],
    "hull_points": [_P, _P, _P],
    "cut": [_P, _P, _P, _P],
    "carve": [_P, _P, _P, _P],
    "split": [_P, _P, _P, c_int32, _P, _P],
    "shatter": [_P, _P, _P, _P],
    "random_sites": [_P, c_uint64, _P, _P],
    "get_piece": [_P, c_size_t, _P],
    "unite": [_P, _P],
    "ball_tool": [_P, c_double, c_int32, _P],
    "box_tool": [_P, _P, _P],
    "cylinder_tool": [_P, _P, c_double, c_int32, _P],
    "stroke_tool": [_P, c_double, _P],
    "convex_parts": [_P, _P, _P],
    "get_hull": [_P, c_size_t, _P],
    "prepare_track": [_P, _P],
    "frame_at": [_P, c_double, _P],
    "bend": [_P, _P, _P, _P, _P],
    "sweep": [_P, _P, _P, _P],
    "distance_of_knot": [_P, c_size_t, _P],
    "nearest": [_P, _P, _P],
    "save": [_P, _P],
    "load": [_P, c_size_t, _P],
}
# These take one handle, and return the type that is listed.
_INFALLIBLE: dict[str, Any] = {
    "free_shape": None,
    "free_result": None,
    "free_track": None,
    "repairs": c_char_p,
    "vertex_count": c_size_t,
    "point_count": c_size_t,
    "triangle_count": c_size_t,
    "piece_count": c_size_t,
    "hull_count": c_size_t,
    "result_outcome": c_int32,
    "result_side": c_int32,
    "result_bytes": c_void_p,
    "result_size": c_size_t,
    "track_length": c_double,
}
_EXCEPTIONS = {1: ValueError, 2: MemoryError}
_MESSAGE_SIZE = 256


def _load() -> ctypes.CDLL:
    suffix = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    loaded = ctypes.CDLL(str(Path(__file__).with_name(f"libkerf_c.{suffix}")))
    loaded.kerf_version.restype = c_char_p
    for name, arguments in _FALLIBLE.items():
        getattr(loaded, f"kerf_{name}").argtypes = [*arguments, _P]
    for name, result in _INFALLIBLE.items():
        function = getattr(loaded, f"kerf_{name}")
        function.argtypes, function.restype = [_P], result
    return loaded


lib = _load()


def version() -> str:
    return str(lib.kerf_version().decode())


def call(function: Any, *arguments: object) -> None:
    """Calls a function that can fail, and raises what it reports."""
    error = ctypes.create_string_buffer(_MESSAGE_SIZE)
    if status := function(*arguments, error):
        raise _EXCEPTIONS.get(status, RuntimeError)(error.value.decode(errors="replace"))


class Handle:
    """Owns the object that a C function makes, and frees it with the last reference."""

    def __init__(self, free: Any) -> None:
        self._free = free
        self._as_parameter_ = c_void_p()

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    @property
    def address(self) -> int | None:
        return self._as_parameter_.value

    @property
    def place(self) -> object:
        return ctypes.byref(self._as_parameter_)


def make(free: Any, function: Any, *arguments: object) -> Handle:
    handle = Handle(free)
    call(function, *arguments, handle.place)
    return handle


def make_shape(function: Any, *arguments: object) -> Handle:
    return make(lib.kerf_free_shape, function, *arguments)


def make_result(function: Any, *arguments: object) -> Handle:
    return make(lib.kerf_free_result, function, *arguments)
