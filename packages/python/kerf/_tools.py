"""Ready solids to cut with. Making one takes about as long as a cut, so reuse it with a matrix."""

from ctypes import byref
from typing import Any

from numpy.typing import ArrayLike

from ._arguments import Inputs, point, real, whole
from ._library import lib, make_shape
from ._shape import Shape, wrap
from ._source import Layout


def _tool(function: Any, *arguments: object) -> Shape:
    return wrap(make_shape(function, *arguments), Layout())


def ball(centre: ArrayLike, radius: float, segments: int = 25) -> Shape:
    """Makes a ball with about `segments` edges round its middle."""
    return _tool(lib.kerf_ball_tool, point(centre, "centre"), real(radius, "radius"),
                 whole(segments, "segments"))


def box(low: ArrayLike, high: ArrayLike) -> Shape:
    """Makes a box with these opposite corners."""
    return _tool(lib.kerf_box_tool, point(low, "low"), point(high, "high"))


def cylinder(start: ArrayLike, end: ArrayLike, radius: float, segments: int = 24) -> Shape:
    """Makes a cylinder between the centres of its flat ends."""
    return _tool(lib.kerf_cylinder_tool, point(start, "start"), point(end, "end"), real(radius, "radius"),
                 whole(segments, "segments"))


def stroke_tool(points: ArrayLike, depth: float, *, along: ArrayLike | None = None,
                eye: ArrayLike | None = None, closed: bool = False, width: float = 0.0) -> Shape:
    """Makes what a stroke of Shape.carve() covers, down to `depth`.

    A closed stroke without a width gives all that it surrounds.
    """
    inputs = Inputs()
    stroke = inputs.stroke(points, along, eye, closed, width)
    return _tool(lib.kerf_stroke_tool, byref(stroke), real(depth, "depth"))
