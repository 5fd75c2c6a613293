"""The cases for each function of the course. Every rule that the course teaches has one that needs it."""

from __future__ import annotations

from typing import Any, Iterator, NamedTuple

import solution as model
from solution import Plane, Point, Triangle, Vec, Vertex


class Case(NamedTuple):
    function: str
    rule: str  # A learner who fails the case is told this.
    arguments: tuple[Any, ...]


LEVEL = Plane((0, 1, 0), 2, 0.001)
SLANTED = Plane((0.6, 0.8, 0), 1.3, 0.001)
# With this plane a Point's position is (x, y, 0).
FLAT = Plane((0, 0, 1), 0, 1)


def points(*numbers: int) -> list[Point]:
    return [Point(x, y, (x, y, 0)) for x, y in zip(numbers[::2], numbers[1::2])]


def square(low: int, high: int) -> list[Point]:
    return points(low, low, high, low, high, high, low, high)


def triangle(*numbers: float) -> Triangle:
    return tuple(Vertex((x, y, 0), (x / 8, 1 - y / 8)) for x, y in zip(numbers[::2], numbers[1::2]))


def tetrahedron(corner: Vec, size: float) -> list[Triangle]:
    """A positive size gives a solid, and a negative one a cavity."""
    x, y, z = corner
    ends = [(x, y, z), (x + abs(size), y, z), (x, y + abs(size), z), (x, y, z + abs(size))]
    faces = [tuple(Vertex(ends[k], (0, 0)) for k in face)
             for face in ((0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3))]
    return faces if size > 0 else [face[::-1] for face in faces]


def splitting_cases() -> Iterator[Case]:
    for position in (1, 5, 0), (1, -1, 0), (9, 1, 4):
        yield Case("sign", "The distance is dot(n, p) - d (step 1.6)", (position, LEVEL))
    yield Case("sign", "All three coordinates count (step 1.6)", ((0, 0, 3), Plane((0, 0.6, 0.8), 2, 0.001)))
    for y in 2, 2.0005, 1.9995:
        yield Case("sign", "Within the tolerance the sign is 0 (step 1.7)", ((3, y, 0), LEVEL))
    for y in 2e-9, -2e-9:
        yield Case("sign", "The tolerance is the plane's own (step 1.7)",
                   ((0, y, 0), Plane((0, 1, 0), 0, 1e-15)))

    a, b, c = triangle(1, 8, 5, 0, 0.1, -0.7)
    yield Case("crossing", "Blend the position and the UV by s (step 2.1)", (a, b, LEVEL))
    yield Case("crossing", "Always start at the end that is above (step 2.2)", (c, a, SLANTED))

    for rule, corners in (
        ("Each list becomes a fan that keeps the winding (step 2.3)", (0, 0, 4, 0, 0, 8)),
        ("Each list becomes a fan that keeps the winding (step 2.3)", (6, 6, 0, 4, 4, 0)),
        ("A corner with the sign 0 goes to both lists (step 2.3)", (0, 2, 4, 0, 4, 6)),
        ("A triangle that only touches the plane stays whole (step 2.4)", (2, 2, 4, 6, 0, 6)),
        ("A triangle that only touches the plane stays whole (step 2.4)", (0, 2, 2, 0, 4, 2)),
    ):
        yield Case("split_triangle", rule, (triangle(*corners), LEVEL))
    for corners in (0, 0, 4, 0, 0, 4), (0, 0, 0, 4, 4, 0):
        yield Case("split_triangle", "A coplanar triangle goes to the side of its solid (step 2.5)",
                   (triangle(*corners), FLAT))


def outline_cases() -> Iterator[Case]:
    below = model.split_mesh(tetrahedron((0, 0, 0), 6), LEVEL)[1]
    yield Case("find_segments", "Reverse each open edge in the plane (step 3.2)", (below, LEVEL))
    yield Case("find_segments", "An edge and its twin cancel (step 3.2)", (tetrahedron((0, 0, -4), 4), FLAT))
    yield Case("find_segments", "An edge and its twin cancel (step 3.2)",
               (tetrahedron((0, 0, 0), 4), Plane((0, 0, -1), 0, 0.001)))
    yield Case("find_segments", "Only edges with both ends in the plane count (step 3.2)",
               ([triangle(0, 2, 2, 0, 4, 2)], LEVEL))

    for n in (0, 0, 1), (0.6, 0.8, 0), (2 / 7, 3 / 7, -6 / 7):
        yield Case("cap_axes", "u and v have length 1, and cross(u, v) is n (step 3.3)", (n,))
    for n in (0, 1, 0), (0, -1, 0), (1, 0, 0):
        yield Case("cap_axes", "The helper must not be close to n (step 3.3)", (n,))
    for position in (3.0007, 2, -1.2342), (-0.5007, 2, 0.7778):
        yield Case("flatten", "Measure along u and v, divide by the tolerance and round (step 3.3)",
                   (position, LEVEL))

    for way in (1, 2, 5, 3, 6, 7), (1, 2, 5, 3, 7, 0), (1, 1, 3, 2, 7, 4):
        yield Case("turn", "It is twice the triangle's area, and positive for left (step 3.4)",
                   tuple(points(*way)))

    one, two = model.sides(square(0, 4)), model.sides(square(6, 9))
    yield Case("chain", "Each segment starts where the last one ends (step 3.5)", (one[::2] + one[1::2],))
    yield Case("chain", "Go on until no segment is unused (step 3.5)", (one[:2] + two + one[2:],))
    yield Case("chain", "Drop a chain that comes to a dead end (step 3.5)", (two[:3] + one,))
    touching = one + model.sides(square(4, 8))
    for segments in touching, touching[::-1], touching[:2] + touching[4:] + touching[2:4]:
        yield Case("chain", "Where four segments meet, turn farthest left (step 3.6)", (segments,))


def cap_cases() -> Iterator[Case]:
    dented = points(1, 1, 7, 1, 3, 3, 7, 4, 2, 7)
    for outline in points(1, 1, 4, 1, 1, 4), dented, dented[::-1]:
        yield Case("signed_area", "Add up the turns with their signs, and halve the sum (step 4.1)",
                   (outline,))
    slanted = model.find_outlines(model.split_mesh(tetrahedron((0, 0, 0), 6), SLANTED)[1], SLANTED)
    yield Case("make_cap", "A corner has its position in 3D, and a UV along u and v (step 4.3)",
               (slanted, SLANTED))
    yield Case("make_cap", "Clip the ears of each outline that join_holes() returns",
               ([square(0, 6), square(2, 4)[::-1], square(7, 9)], FLAT))

    for rule, outline in (
        ("A left turn with an empty triangle is an ear (step 5.2)", points(0, 0, 6, 0, 6, 6, 2, 5)),
        ("A right turn is no ear (step 5.2)", points(0, 0, 3, 2, 6, 0, 3, 7)),
        ("A straight corner is no ear (step 5.4)", points(0, 0, 3, 0, 6, 0, 3, 7)),
        ("No other point may be in the triangle (step 5.2)", points(0, 0, 6, 0, 6, 6, 4, 2)),
        ("A point on the triangle's edge is in it (step 5.2)", points(0, 0, 6, 0, 6, 6, 3, 3, 0, 6)),
        ("Skip a copy of a, b or c (step 5.2)", points(0, 0, 6, 0, 6, 6, 0, 6, 0, 0, 1, 4, 2, 4)),
    ):
        yield Case("is_ear", rule, (*outline[:3], outline))
    for rule, outline in (
        ("Clip only ears, and test afresh each time (step 5.3)", dented),
        ("Clip only ears, and test afresh each time (step 5.3)", points(3, 3, 3, 7, 1, 7, 1, 1, 7, 1, 7, 3)),
        ("Never drop a point (step 5.4)", points(1, 1, 4, 1, 7, 1, 7, 4, 7, 7, 4, 7, 1, 7, 1, 4)),
        ("Without an ear, clip the straightest point (step 5.4)", points(0, 0, 2, 0, 4, 0, 6, 0)),
    ):
        yield Case("clip_ears", rule, (outline,))


def hole_cases() -> Iterator[Case]:
    dented = points(0, 0, 6, 0, 8, 2, 8, 6, 4, 3, 0, 6)
    for p in points(1, 4, 4, 5, -1, 1, 9, 1, 4, 1):
        yield Case("contains", "An odd count of sides on the right means inside (step 6.2)", (dented, p))
    for p in points(1, 2, 1, 3, -1, 0, -1, 6):
        yield Case("contains", "A side includes its lower end but not its upper one (step 6.2)", (dented, p))

    hole = points(6, 8, 6, 12, 8, 10)
    bridged = model.bridge(square(0, 20), points(12, 9, 12, 11, 14, 10))
    for rule, outline, inner in (
        ("Run to p, over to m, round the hole, and back (step 6.4)", square(0, 20), hole),
        ("Start at the hole's rightmost point, and go further right (step 6.4)",
         points(0, 0, 30, 0, 30, 20, 0, 20, 0, 11, 5, 10, 0, 9), hole),
        ("Start at the hole's rightmost point, and go further right (step 6.4)",
         points(0, 0, 30, 0, 14, 11, 30, 20, 0, 20), points(6, 10, 8, 13, 10, 10, 8, 7)),
        ("No side may be in the bridge's way (step 6.4b)",
         points(0, 0, 30, 0, 30, 9, 14, 10, 30, 11, 30, 20, 12, 20, 11, 1, 10, 20, 0, 20), hole),
        ("Take the copy of p that opens towards m (step 6.5)", bridged, points(14, 1, 14, 3, 16, 2)),
        ("Take the copy of p that opens towards m (step 6.5)", bridged, points(18, 5, 18, 7, 19, 5)),
    ):
        yield Case("bridge", rule, (outline, inner))

    wedge, left, right = points(0, 0, 30, 10, 0, 20), points(3, 8, 3, 12, 6, 10), points(12, 8, 12, 12, 16, 9)
    nested = [square(0, 20), square(2, 18)[::-1], square(5, 15), square(8, 12)[::-1]]
    for rule, outlines in (
        ("A hole runs clockwise, and an outer outline does not (step 6.1)", [hole, square(0, 20)]),
        ("A hole's owner contains it (step 6.3)", [square(22, 26), square(0, 20), hole]),
        ("A hole's owner is the smallest outline round it (step 6.3)", nested),
        ("A hole's owner is the smallest outline round it (step 6.3)", nested[::-1]),
        ("A hole without an owner stays as it is (step 6.3)", [square(0, 4), hole]),
        ("Bridge the holes from right to left (step 6.5)", [wedge, left, right]),
        ("Bridge the holes from right to left (step 6.5)", [wedge, right, left]),
    ):
        yield Case("join_holes", rule, (outlines,))


def piece_cases() -> Iterator[Case]:
    one, other = tetrahedron((0, 0, 0), 3), tetrahedron((5, 0, 0), 3)
    yield Case("find_shells", "Go on to every triangle that has a twin (step 7.1)",
               (model.split_mesh(one, LEVEL)[1] + other[::2] + other[1::2],))
    yield Case("find_shells", "A shared point does not hold two shells together (step 7.1)",
               (one + tetrahedron((3, 0, 0), 3),))
    for size in 3, -3:
        yield Case("volume", "Add up the signed volumes of the tetrahedra (step 7.2)",
                   (tetrahedron((1, 2, 3), size),))
    yield Case("volume", "Subtract one of the shell's own positions first (step 7.2)",
               (tetrahedron((1e8 + 0.1, 2e8 + 0.7, 3e8 + 0.3), 3),))

    big, cavity = tetrahedron((0, 0, 0), 30), tetrahedron((1, 1, 1), -24)
    inner, core = tetrahedron((2, 2, 2), 12), tetrahedron((3, 3, 3), -3)
    for rule, half in (
        ("Each solid shell is a piece (step 7.3)", one + other),
        ("A cavity belongs with a shell that encloses it (step 7.3)",
         tetrahedron((32, 0, 0), 8) + core + big),
        ("A cavity belongs with the smallest shell round it (step 7.3)", big + cavity + inner + core),
        ("A cavity that no shell encloses is a piece (step 7.3)", tetrahedron((9, 0, 0), 5) + core),
    ):
        yield Case("find_pieces", rule, (half, LEVEL))


def later_cases() -> Iterator[Case]:
    for q in 0, 1, 0.25, 0.5:
        yield Case("bezier", "Blend neighbours by q, in three rounds (step 8.1)",
                   ((0, 1, 0), (1, 7, 2), (7, 6, 0), (8, 1, 4), q))
    for up, tangent in ((0, 1, 0), (0.8, 0.6, 0)), ((-0.6, 0.8, 0), (0, 0.6, 0.8)):
        yield Case("carry_up", "Remove the part along the tangent, and normalize (step 8.3)", (up, tangent))

    for rule, ends in (
        ("The turns of a and b take the place of their distances (step 9.1b)", (0, 0, 8, 0, 1, 3, 3, -3)),
        ("The turns of a and b take the place of their distances (step 9.1b)", (0, 0, 8, 4, 6, 0, 6, 7)),
        ("a and b must be on opposite sides of the line (step 9.1b)", (0, 0, 4, 0, 6, 3, 6, -3)),
        ("p and q must be on opposite sides of the edge (step 9.1b)", (0, 0, 8, 0, 2, 5, 2, 1)),
    ):
        yield Case("stroke_crossing", rule, tuple(points(*ends)))

    corners = (0, 0, 3), (4, 0, 3), (2, 0, -1)
    for y in 2, -2:
        yield Case("pierces", "The three volumes have one sign, which may be either (step 10.1)",
                   ((2, y, 1), (2, -y, 1.5), *corners))
    for x, z in (0, 1), (4, 1), (2, 4), (2, 3):
        yield Case("pierces", "All three volumes must have the same sign, and 0 has none (step 10.1)",
                   ((x, -2, z), (x, 2, z), *corners))
    yield Case("pierces", "p and q must be on opposite sides of the triangle (step 10.1)",
               ((2, 1, 1), (2, 3, 1), *corners))


def all_cases() -> list[Case]:
    """Returns the cases in the order of the course."""
    return [*splitting_cases(), *outline_cases(), *cap_cases(), *hole_cases(), *piece_cases(), *later_cases()]
