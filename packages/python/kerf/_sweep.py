"""Sweeping outlines along a track."""

import warnings
from collections.abc import Sequence
from ctypes import byref, c_int32

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Inputs, numbers, positive_or_default, real
from ._library import Handle, Profile, call, lib, make_shape
from ._shape import Shape, wrap
from ._source import Layout
from ._track import Track


def sweep(outline: ArrayLike, track: Track, *, holes: Sequence[ArrayLike] = (), start: float = 0.0,
          end: float = 1.0, tolerance: float | None = None) -> Shape:
    """Makes a closed solid of an outline, whose x is to the side of the track and whose y is up.

    `start` and `end` are fractions of the track's length. Warns if the solid folds over.
    """
    if not isinstance(track, Track):
        raise ValueError(f"track must be a kerf.Track, but is a {type(track).__name__}")
    if not real(start, "start") < real(end, "end"):
        raise ValueError("start must be before end")
    outlines = [numbers(points, "an outline") for points in (outline, *holes)]
    for points in outlines:
        if points.ndim != 2 or points.shape[1] != 2:
            raise ValueError(f"an outline must have the shape (n, 2), but has {points.shape}")
    inputs = Inputs()
    profile = Profile(start, end, positive_or_default(tolerance, "tolerance"),
                      inputs.rows(np.concatenate(outlines), 2, "outline"),
                      inputs.array(np.array([len(points) for points in outlines], np.float64)))
    swept, too_tight = Handle(lib.kerf_free_shape), c_int32()
    call(lib.kerf_sweep, byref(profile), track._handle, swept.place, byref(too_tight))
    if too_tight.value:
        warnings.warn("the outline is wider than a bend of the track, and folds over", RuntimeWarning, 2)
    return wrap(make_shape(lib.kerf_repair, swept), Layout())
