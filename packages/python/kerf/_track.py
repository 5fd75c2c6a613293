"""Tracks to bend shapes along."""

from ctypes import byref, c_double
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Inputs, choice, numbers, point, real, whole
from ._library import Buffer, Knots, call, lib, make


@dataclass(frozen=True, eq=False)
class Frame:
    """A place on a track. `side`, `up` and `tangent` are the x, y and z of a right-handed frame."""

    position: NDArray[np.float64]
    side: NDArray[np.float64]
    up: NDArray[np.float64]
    tangent: NDArray[np.float64]


def _per_knot(inputs: Inputs, values: ArrayLike | None, name: str) -> Buffer:
    if values is None:
        return Buffer()
    array = numbers(values, name)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must have one number for each knot, but has the shape {array.shape}")
    return inputs.array(array)


class Track:
    """A smooth curve through knots.

    `rolls` are in degrees, and `scales` multiply the section of a bent shape. The Bezier handles are relative
    to their knots, and a row of NaN is chosen so that the curve is smooth. Each has an entry for each knot.
    With a `bank`, the track leans into its bends, by 45 degrees where their radius is that length.
    """

    def __init__(self, knots: ArrayLike, *, closed: bool = False,
                 frames: Literal["minimal_twist", "upright"] = "minimal_twist",
                 rolls: ArrayLike | None = None, scales: ArrayLike | None = None,
                 handles_in: ArrayLike | None = None, handles_out: ArrayLike | None = None,
                 bank: float = 0.0) -> None:
        inputs = Inputs()
        given = Knots(inputs.rows(knots, 3, "knots"), inputs.optional_rows(handles_in, 3, "handles_in"),
                      inputs.optional_rows(handles_out, 3, "handles_out"), _per_knot(inputs, rolls, "rolls"),
                      _per_knot(inputs, scales, "scales"), bool(closed),
                      choice(frames, ("minimal_twist", "upright"), "frames"), real(bank, "bank"))
        self._handle = make(lib.kerf_free_track, lib.kerf_prepare_track, byref(given))

    @property
    def length(self) -> float:
        return float(lib.kerf_track_length(self._handle))

    def frame_at(self, distance: float) -> Frame:
        """A closed track wraps, and an open one goes on straight past its ends."""
        vectors = np.empty((4, 3))
        call(lib.kerf_frame_at, self._handle, real(distance, "distance"), vectors.ctypes.data)
        return Frame(*vectors)

    def distance_of_knot(self, knot: int) -> float:
        """Knots count from zero."""
        distance = c_double()
        call(lib.kerf_distance_of_knot, self._handle, whole(knot, "knot", 0), byref(distance))
        return distance.value

    def nearest(self, position: ArrayLike) -> float:
        """Returns the distance along the track of its nearest point."""
        distance = c_double()
        call(lib.kerf_nearest, self._handle, point(position, "position"), byref(distance))
        return distance.value
