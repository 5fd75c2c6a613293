#!/usr/bin/env python3
"""A whole mesh slicer, made only of what Kerf's course teaches. It is the model answer to slicer.py.

    python3 solution.py cut MODEL.obj --plane=NX,NY,NZ,D --out DIR
"""

from __future__ import annotations

import argparse
import math
from collections import Counter, defaultdict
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
    distance = dot(plane.n, position) - plane.d
    return 1 if distance > plane.tolerance else -1 if distance < -plane.tolerance else 0


def crossing(a: Vertex, b: Vertex, plane: Plane) -> Vertex:
    """Chapter 2: returns the vertex where an edge meets the plane. Both orders give the same bits."""
    if sign(a.position, plane) < 0:
        a, b = b, a
    da, db = dot(plane.n, a.position) - plane.d, dot(plane.n, b.position) - plane.d
    s = da / (da - db)
    return Vertex(blend(a.position, b.position, s), blend(a.uv, b.uv, s))


def split_triangle(triangle: Triangle, plane: Plane) -> tuple[list[Triangle], list[Triangle]]:
    """Chapter 2: returns the triangles that go above, and those that go below."""
    signs = [sign(corner.position, plane) for corner in triangle]
    if signs == [0, 0, 0]:
        a, b, c = (corner.position for corner in triangle)
        faces_up = dot(cross(minus(b, a), minus(c, a)), plane.n) > 0
        return ([], [triangle]) if faces_up else ([triangle], [])
    lists: dict[int, list[Vertex]] = {1: [], -1: []}
    for k, following in ((0, 1), (1, 2), (2, 0)):
        for side, corners in lists.items():
            if signs[k] != -side:
                corners.append(triangle[k])
            if signs[k] * signs[following] < 0:
                corners.append(crossing(triangle[k], triangle[following], plane))
    above, below = ([(q[0], q[k], q[k + 1]) for k in range(1, len(q) - 1)] for q in lists.values())
    return list(above), list(below)


def find_segments(below: list[Triangle], plane: Plane) -> list[tuple[Vec, Vec]]:
    """Chapter 3: returns the open edges of the lower half that lie in the plane, each reversed."""
    walked = Counter((a, b) for t in below for a, b in edges(t) if sign(a, plane) == sign(b, plane) == 0)
    return [(b, a) for (a, b), count in walked.items() for _ in range(count - walked[b, a])]


def cap_axes(n: Vec) -> tuple[Vec, Vec]:
    """Chapter 3: returns the axes u and v, which lie in the plane with cross(u, v) = n."""
    u = normalize(cross((0, 1, 0) if abs(n[1]) < 0.9 else (1, 0, 0), n))
    return u, cross(n, u)


def flatten(position: Vec, plane: Plane) -> Point:
    """Chapter 3: measures a position along the cap's axes, in whole tolerances."""
    x, y = (round(dot(position, axis) / plane.tolerance) for axis in cap_axes(plane.n))
    return Point(x, y, position)


def turn(a: Point, b: Point, c: Point) -> int:
    """Chapter 3: is positive if the way from a over b to c turns left, and negative if it turns right."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def chain(segments: list[tuple[Point, Point]]) -> list[list[Point]]:
    """Chapter 3: returns the closed outlines. Where there is a choice, it turns farthest left."""
    def angle(a: Point, b: Point, c: Point) -> float:
        return math.atan2(turn(a, b, c), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y))

    unused, outlines = defaultdict(list), []
    for start, end in segments:
        unused[start].append(end)
    for first in segments:
        (a, b), outline = first, []
        while first[1] in unused[first[0]] and unused[b]:
            a, b = b, max(unused[b], key=lambda c: angle(a, b, c))
            unused[a].remove(b)
            outline.append(a)
        if outline and (a, b) == first:  # The cut through a sheet ends before it closes.
            outlines.append(outline)
    return outlines


def signed_area(outline: list[Point]) -> float:
    """Chapter 4: is positive for a counter-clockwise outline, and negative for a clockwise one."""
    return sum(turn(outline[0], a, b) for a, b in sides(outline)) / 2


def make_cap(outlines: list[list[Point]], plane: Plane) -> list[Triangle]:
    """Chapter 4: returns the cap of the lower half, with UVs. It calls join_holes() and clip_ears()."""
    u, v = cap_axes(plane.n)
    ears = [ear for outline in join_holes(outlines) for ear in clip_ears(outline)]
    return [tuple(Vertex(p.position, (dot(p.position, u), dot(p.position, v))) for p in ear) for ear in ears]


def is_ear(a: Point, b: Point, c: Point, outline: list[Point]) -> bool:
    """Chapter 5: tells whether the corner b, between a and c, may be clipped."""
    others = (p for p in outline if (p.x, p.y) not in ((a.x, a.y), (b.x, b.y), (c.x, c.y)))
    return turn(a, b, c) > 0 and all(min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) < 0 for p in others)


def clip_ears(outline: list[Point]) -> list[tuple[Point, Point, Point]]:
    """Chapter 5: fills an outline with triangles that use all of its points."""
    rest, ears = list(outline), []
    while len(rest) >= 3:
        corners = [(rest[k - 1], rest[k], rest[(k + 1) % len(rest)]) for k in range(len(rest))]
        tip = next((k for k, corner in enumerate(corners) if is_ear(*corner, rest)), None)
        if tip is None:
            tip = min(range(len(rest)), key=lambda k: abs(turn(*corners[k])))
        ears.append(corners[tip])
        del rest[tip]
    return ears


def contains(outline: list[Point], p: Point) -> bool:
    """Chapter 6: tells whether a ray from p to the right crosses the outline an odd number of times."""
    upward = ((a, b) if a.y < b.y else (b, a) for a, b in sides(outline))
    return sum(low.y <= p.y < high.y and turn(low, high, p) > 0 for low, high in upward) % 2 == 1


def bridge(outline: list[Point], hole: list[Point]) -> list[Point]:
    """Chapter 6: returns one outline that also runs over a bridge, round the hole and back."""
    def is_blocked(k: int) -> bool:
        before, p, after = outline[k - 1], outline[k], outline[(k + 1) % len(outline)]
        lefts = (turn(before, p, m) > 0, turn(p, after, m) > 0)
        opens_to_m = all(lefts) if turn(before, p, after) > 0 else any(lefts)
        return p.x <= m.x or not opens_to_m or any(
            turn(m, p, a) * turn(m, p, b) < 0 and turn(a, b, m) * turn(a, b, p) < 0
            for a, b in sides(outline))

    start = hole.index(max(hole))
    m = hole[start]
    nearest_first = sorted(range(len(outline)), key=lambda k: math.dist(outline[k][:2], m[:2]))
    k = next((k for k in nearest_first if not is_blocked(k)), nearest_first[0])
    return outline[:k + 1] + hole[start:] + hole[:start + 1] + outline[k:]


def join_holes(outlines: list[list[Point]]) -> list[list[Point]]:
    """Chapter 6: returns the outer outlines, each with its holes bridged in."""
    outers = sorted((outline for outline in outlines if signed_area(outline) >= 0), key=signed_area)
    joined = list(outers)
    for hole in sorted((outline for outline in outlines if signed_area(outline) < 0), key=max, reverse=True):
        a, b = max(sides(hole), key=lambda side: math.dist(side[0][:2], side[1][:2]))
        middle = Point((a.x + b.x) // 2, (a.y + b.y) // 2, a.position)
        owner = next((k for k, outer in enumerate(outers) if contains(outer, middle)), None)
        if owner is None:
            joined.append(hole)
        else:
            joined[owner] = bridge(joined[owner], hole)
    return joined


def find_shells(triangles: list[Triangle]) -> list[list[Triangle]]:
    """Chapter 7: returns the groups of triangles that hold together by their edges."""
    owners, unseen, shells = defaultdict(list), set(range(len(triangles))), []
    for k, triangle in enumerate(triangles):
        for edge in edges(triangle):
            owners[edge].append(k)
    while unseen:
        shell = [unseen.pop()]
        for k in shell:
            neighbours = unseen.intersection(j for a, b in edges(triangles[k]) for j in owners[b, a])
            unseen -= neighbours
            shell += neighbours
        shells.append([triangles[k] for k in shell])
    return shells


def volume(shell: list[Triangle]) -> float:
    """Chapter 7: is positive for a shell that faces outward, and negative for a cavity."""
    tip = shell[0][0].position
    spokes = ([minus(corner.position, tip) for corner in triangle] for triangle in shell)
    return sum(dot(a, cross(b, c)) for a, b, c in spokes) / 6


def find_pieces(half: list[Triangle], plane: Plane) -> list[list[Triangle]]:
    """Chapter 7: returns the shells of a half, with each cavity added to the smallest shell round it."""
    def is_inside(position: Vec, shell: list[Triangle]) -> bool:
        through = plane._replace(d=dot(plane.n, position))
        outlines = find_outlines(split_mesh(shell, through)[1], through)
        return sum(contains(outline, flatten(position, through)) for outline in outlines) % 2 == 1

    shells = sorted(find_shells(half), key=volume)
    solids = [shell for shell in shells if volume(shell) >= 0]
    pieces = [list(solid) for solid in solids]
    for cavity in (shell for shell in shells if volume(shell) < 0):
        around = (k for k, solid in enumerate(solids) if is_inside(cavity[0][0].position, solid))
        owner = next((k for k in around if volume(solids[k]) > -volume(cavity)), None)
        if owner is None:
            pieces.append(cavity)
        else:
            pieces[owner] += cavity
    return pieces


def bezier(a: Vec, b: Vec, c: Vec, d: Vec, q: float) -> Vec:
    """Chapter 8: returns the point of the curve at the parameter q."""
    e, f, g = blend(a, b, q), blend(b, c, q), blend(c, d, q)
    return blend(blend(e, f, q), blend(f, g, q), q)


def carry_up(up: Vec, tangent: Vec) -> Vec:
    """Chapter 8: returns the direction nearest to up that is at 90 degrees to the tangent."""
    along = dot(up, tangent)
    return normalize(minus(up, tuple(along * x for x in tangent)))


def stroke_crossing(a: Point, b: Point, p: Point, q: Point) -> float | None:
    """Chapter 9: returns the fraction of the edge from a to b at which the line from p to q crosses it."""
    da, db = turn(p, q, a), turn(p, q, b)
    return da / (da - db) if da * db < 0 and turn(a, b, p) * turn(a, b, q) < 0 else None


def pierces(p: Vec, q: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    """Chapter 10: tells whether the edge from p to q passes through the triangle. Touching does not count."""
    def side(origin: Vec, i: Vec, j: Vec, k: Vec) -> float:
        return dot(minus(i, origin), cross(minus(j, origin), minus(k, origin)))

    turns = [side(p, q, a, b), side(p, q, b, c), side(p, q, c, a)]
    return side(a, p, b, c) * side(a, q, b, c) < 0 and (min(turns) > 0 or max(turns) < 0)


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
