"""Checks the form of arguments, and turns them into C's. The library checks their values."""

import ctypes
import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Buffer, Stroke

_TYPES: dict[Any, int] = {
    np.dtype(name): number
    for name, number in {"f4": 0, "f8": 1, "u1": 2, "u2": 3, "u4": 4, "i1": 7, "i2": 8, "i4": 9, "i8": 10,
                         "u8": 11}.items()
}
UNORM8 = 5


def is_numeric(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biuf"


def numbers(values: object, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers: {error}") from None
    if not is_numeric(array):
        raise ValueError(f"{name} must hold real numbers, but holds {array.dtype.name}")
    return array


def rows(values: object, width: int, name: str) -> NDArray[Any]:
    """Refuses an empty array too, which C would take for one that was left out."""
    array = numbers(values, name)
    if array.size == 0:
        raise ValueError(f"there are no {name}")
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"the shape of {name} must be (n, {width}), but is {array.shape}")
    return array


def vector(values: object, name: str, shape: tuple[int, ...] = (3,)) -> NDArray[np.float64]:
    array = numbers(values, name).astype(np.float64)
    if array.shape != shape:
        raise ValueError(f"the shape of {name} must be {shape}, but is {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} has a number that is not finite")
    return array


def doubles(values: Sequence[float]) -> Any:
    return (ctypes.c_double * len(values))(*values)


def point(values: object, name: str) -> Any:
    return doubles(vector(values, name).tolist())


def optional_point(values: ArrayLike | None, name: str) -> Any:
    return None if values is None else point(values, name)


def optional_matrix(values: ArrayLike | None, name: str) -> Any:
    """NumPy, trimesh and PyVista write a matrix by rows, and Kerf by columns."""
    return None if values is None else doubles(vector(values, name, (4, 4)).T.ravel().tolist())


def real(value: object, name: str) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, but is {value!r}")
    return float(value)


def positive_or_default(value: float | None, name: str) -> float:
    """C takes zero for the default, so a zero from the caller has to be refused here."""
    if value is not None and real(value, name) <= 0:
        raise ValueError(f"{name} must be positive, but is {value!r}")
    return 0.0 if value is None else float(value)


def whole(value: object, name: str, least: int = 1, most: int = 2**31 - 1) -> int:
    """ctypes would silently wrap a number that does not fit."""
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, but is {value!r}")
    return int(value)


def choice(value: str, names: Sequence[str], name: str) -> int:
    if value not in names:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, names))}, but is {value!r}")
    return names.index(value)


def buffer_of(array: NDArray[Any]) -> Buffer:
    """The array must be contiguous, and must outlive the buffer."""
    return Buffer(array.ctypes.data, len(array), 0, _TYPES[array.dtype])


class Inputs:
    """Keeps arrays alive while C reads them. Hold it in a variable until the call has returned."""

    def __init__(self) -> None:
        self._arrays: list[NDArray[Any]] = []

    def array(self, array: NDArray[Any]) -> Buffer:
        self._arrays.append(np.ascontiguousarray(array, None if array.dtype in _TYPES else np.float64))
        return buffer_of(self._arrays[-1])

    def rows(self, values: ArrayLike, width: int, name: str) -> Buffer:
        return self.array(rows(values, width, name))

    def optional_rows(self, values: ArrayLike | None, width: int, name: str) -> Buffer:
        return Buffer() if values is None else self.rows(values, width, name)

    def stroke(self, points: ArrayLike, along: ArrayLike | None, eye: ArrayLike | None, closed: bool,
               width: float) -> Stroke:
        return Stroke(self.rows(points, 3, "points"), optional_point(along, "along"),
                      optional_point(eye, "eye"), bool(closed), real(width, "width"))
