#!/usr/bin/env python3
"""Your own mesh slicer. It needs Python 3.8 or later, and no packages.

Each function whose description starts with "Chapter" is yours to write, from the top down. Kerf's course
explains them: kerf --chapter 1. Until then each returns something harmless, so the program always runs.
The slicer is complete with chapter 7. The four functions after that are exercises of their own.

    kerf grade -- python3 slicer.py            tests each function and the whole, and names the first fault
    kerf apple --slicer "python3 slicer.py"    cuts with it at each save, and borrows what is missing
"""

from __future__ import annotations

import argparse
import math
from pathlib import Path
from typing import NamedTuple, Tuple

Vec = Tuple[float, ...]


class Vertex(NamedTuple):
    position: Vec
    uv: Vec


class Plane(NamedTuple):
    n: Vec  # The normal has length 1.
    d: float
    tolerance: float


class Point(NamedTuple):
    """A position in the plane, with its whole-number coordinates along the cap's axes."""
    x: int
    y: int
    position: Vec


Triangle = Tuple[Vertex, ...]


def minus(a: Vec, b: Vec) -> Vec:
    return tuple(p - q for p, q in zip(a, b))


def blend(a: Vec, b: Vec, s: float) -> Vec:
    return tuple(p + s * (q - p) for p, q in zip(a, b))


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def normalize(a: Vec) -> Vec:
    return tuple(p / math.sqrt(dot(a, a)) for p in a)


def edges(triangle: Triangle) -> list[tuple[Vec, Vec]]:
    """Returns the three edges as pairs of positions, each in the direction of the winding."""
    a, b, c = (corner.position for corner in triangle)
    return [(a, b), (b, c), (c, a)]


def sides(outline: list[Point]) -> list[tuple[Point, Point]]:
    """Returns each point with the next one, and the last with the first."""
    return list(zip(outline, outline[1:] + outline[:1]))


def sign(position: Vec, plane: Plane) -> int:
    """Chapter 1: returns 1 above the plane, -1 below it, and 0 within its tolerance."""
    # Write this.
    return 0


def crossing(a: Vertex, b: Vertex, plane: Plane) -> Vertex:
    """Chapter 2: returns the vertex where an edge meets the plane. Both orders give the same bits."""
    # Write this.
    return a


def split_triangle(triangle: Triangle, plane: Plane) -> tuple[list[Triangle], list[Triangle]]:
    """Chapter 2: returns the triangles that go above, and those that go below."""
    # Write this.
    return [triangle], []


def find_segments(below: list[Triangle], plane: Plane) -> list[tuple[Vec, Vec]]:
    """Chapter 3: returns the open edges of the lower half that lie in the plane, each reversed."""
    # Write this.
    return []


def cap_axes(n: Vec) -> tuple[Vec, Vec]:
    """Chapter 3: returns the axes u and v, which lie in the plane with cross(u, v) = n."""
    # Write this.
    return (1, 0, 0), (0, 1, 0)


def flatten(position: Vec, plane: Plane) -> Point:
    """Chapter 3: measures a position along the cap's axes, in whole tolerances."""
    # Write this.
    return Point(0, 0, position)


def turn(a: Point, b: Point, c: Point) -> int:
    """Chapter 3: is positive if the way from a over b to c turns left, and negative if it turns right."""
    # Write this.
    return 0


def chain(segments: list[tuple[Point, Point]]) -> list[list[Point]]:
    """Chapter 3: returns the closed outlines. Where there is a choice, it turns farthest left."""
    # Write this.
    return []


def signed_area(outline: list[Point]) -> float:
    """Chapter 4: is positive for a counter-clockwise outline, and negative for a clockwise one."""
    # Write this.
    return 0


def make_cap(outlines: list[list[Point]], plane: Plane) -> list[Triangle]:
    """Chapter 4: returns the cap of the lower half, with UVs. It calls join_holes() and clip_ears()."""
    # Write this.
    return []


def is_ear(a: Point, b: Point, c: Point, outline: list[Point]) -> bool:
    """Chapter 5: tells whether the corner b, between a and c, may be clipped."""
    # Write this.
    return True


def clip_ears(outline: list[Point]) -> list[tuple[Point, Point, Point]]:
    """Chapter 5: fills an outline with triangles that use all of its points."""
    # Write this.
    return [(outline[0], outline[k], outline[k + 1]) for k in range(1, len(outline) - 1)]  # A fan.


def contains(outline: list[Point], p: Point) -> bool:
    """Chapter 6: tells whether a ray from p to the right crosses the outline an odd number of times."""
    # Write this.
    return False


def bridge(outline: list[Point], hole: list[Point]) -> list[Point]:
    """Chapter 6: returns one outline that also runs over a bridge, round the hole and back."""
    # Write this.
    return outline


def join_holes(outlines: list[list[Point]]) -> list[list[Point]]:
    """Chapter 6: returns the outer outlines, each with its holes bridged in."""
    # Write this.
    return outlines


def find_shells(triangles: list[Triangle]) -> list[list[Triangle]]:
    """Chapter 7: returns the groups of triangles that hold together by their edges."""
    # Write this.
    return [triangles]


def volume(shell: list[Triangle]) -> float:
    """Chapter 7: is positive for a shell that faces outward, and negative for a cavity."""
    # Write this.
    return 0


def find_pieces(half: list[Triangle], plane: Plane) -> list[list[Triangle]]:
    """Chapter 7: returns the shells of a half, with each cavity added to the smallest shell round it."""
    # Write this.
    return [half]


def bezier(a: Vec, b: Vec, c: Vec, d: Vec, q: float) -> Vec:
    """Chapter 8: returns the point of the curve at the parameter q."""
    # Write this.
    return a


def carry_up(up: Vec, tangent: Vec) -> Vec:
    """Chapter 8: returns the direction nearest to up that is at 90 degrees to the tangent."""
    # Write this.
    return up


def stroke_crossing(a: Point, b: Point, p: Point, q: Point) -> float | None:
    """Chapter 9: returns the fraction of the edge from a to b at which the line from p to q crosses it."""
    # Write this.
    return None


def pierces(p: Vec, q: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    """Chapter 10: tells whether the edge from p to q passes through the triangle. Touching does not count."""
    # Write this.
    return False


def split_mesh(mesh: list[Triangle], plane: Plane) -> tuple[list[Triangle], list[Triangle]]:
    parts = [split_triangle(triangle, plane) for triangle in mesh]
    return [t for above, _ in parts for t in above], [t for _, below in parts for t in below]


def find_outlines(below: list[Triangle], plane: Plane) -> list[list[Point]]:
    return chain([(flatten(a, plane), flatten(b, plane)) for a, b in find_segments(below, plane)])


def cut(mesh: list[Triangle], plane: Plane) -> list[list[Triangle]]:
    above, below = split_mesh(mesh, plane)
    if not above or not below:
        return [mesh]
    cap = make_cap(find_outlines(below, plane), plane)
    return find_pieces(above + [triangle[::-1] for triangle in cap], plane) + find_pieces(below + cap, plane)


def read_obj(file: Path) -> list[Triangle]:
    lists: dict[str, list[Vec]] = {"v": [], "vt": []}
    triangles: list[Triangle] = []
    for line in file.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        kind, *words = line.split("#")[0].split() or [""]
        if kind in lists:
            lists[kind].append(tuple(map(float, words[:3 if kind == "v" else 2])))
        elif kind == "f":  # Indices count from 1, or back from the end if they are negative.
            pairs = [[int(k) - (int(k) > 0) for k in word.split("/")[:2] if k] for word in words]
            q = [Vertex(lists["v"][k[0]], lists["vt"][k[1]] if k[1:] else (0, 0)) for k in pairs]
            triangles += [(q[0], q[k], q[k + 1]) for k in range(1, len(q) - 1)]
    return triangles


def write_obj(file: Path, triangles: list[Triangle]) -> None:
    lines = ["v {} {} {}\nvt {} {}\n".format(*corner.position, *corner.uv) for t in triangles for corner in t]
    lines += [f"f {k}/{k} {k + 1}/{k + 1} {k + 2}/{k + 2}\n" for k in range(1, 3 * len(triangles), 3)]
    file.write_text("".join(lines))


def plane_numbers(text: str) -> Vec:
    x, y, z, d = map(float, text.split(","))
    if not x == y == z == 0:
        return tuple(number / math.hypot(x, y, z) for number in (x, y, z, d))
    raise ValueError


def main() -> None:
    parser = argparse.ArgumentParser(description="Cuts an OBJ model into closed pieces.")
    parser.add_argument("command", choices=["cut"])
    parser.add_argument("model", type=Path)
    parser.add_argument("--plane", type=plane_numbers, action="append", required=True, metavar="NX,NY,NZ,D")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--format", choices=["obj"])
    arguments = parser.parse_args()
    try:
        pieces = [read_obj(arguments.model)]
        tolerance = 2e-7 * max(abs(x) for t in pieces[0] for corner in t for x in corner.position)
    except (OSError, ValueError, IndexError) as error:
        parser.exit(1, f"{arguments.model}: cannot read triangles from this OBJ file ({error})\n")
    for *n, d in arguments.plane:
        pieces = [part for piece in pieces for part in cut(piece, Plane(tuple(n), d, tolerance))]
    arguments.out.mkdir(parents=True, exist_ok=True)
    for number, piece in enumerate(pieces):
        write_obj(arguments.out / f"piece-{number:03}.obj", piece)


if __name__ == "__main__":
    main()
