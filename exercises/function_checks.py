"""Decides whether a function's answer is right. Where many answers are, it need not be the model's."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Callable, Iterable, Sequence

import solution as model
from function_cases import Case
from solution import Point, Triangle

Function = Callable[..., Any]


def is_near(answer: Any, expected: Any) -> bool:
    if isinstance(expected, (tuple, list)):
        return len(answer) == len(expected) and all(map(is_near, answer, expected))
    return answer is None if expected is None else math.isclose(answer, expected, abs_tol=1e-9)


def same_groups(answer: Iterable[Iterable[Any]], expected: Iterable[Iterable[Any]]) -> bool:
    return sorted(map(sorted, answer)) == sorted(map(sorted, expected))


def open_sides(outlines: Iterable[Sequence[Any]]) -> Counter[tuple[Any, Any]]:
    """Returns the sides that have no twin. Neither a bridge nor a diagonal changes them."""
    walked = Counter(side for outline in outlines for side in model.sides(list(outline)))
    return walked - Counter({(b, a): count for (a, b), count in walked.items()})


def same_surface(answer: list[Triangle], expected: list[Triangle]) -> bool:
    def rounded(triangles: list[Triangle]) -> list[list[tuple[float, ...]]]:
        return [[tuple(round(x, 7) for x in (*corner.position, *corner.uv)) for corner in triangle]
                for triangle in triangles]

    return (len(answer) == len(expected) and all(len(triangle) == 3 for triangle in answer)
            and open_sides(rounded(answer)) == open_sides(rounded(expected)))


def can_be_filled(outline: list[Point]) -> bool:
    turn, sides = model.turn, model.sides(outline)
    crosses = any(turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
                  for a, b in sides for c, d in sides)
    return not crosses and all(turn(*ear) > 0 for ear in model.clip_ears(outline))


def are_joined(answer: list[list[Point]], expected: list[list[Point]]) -> bool:
    return (sorted(map(model.signed_area, answer)) == sorted(map(model.signed_area, expected))
            and open_sides(answer) == open_sides(expected)
            and all(can_be_filled(outline) for outline in answer if model.signed_area(outline) > 0))


def are_axes(u: model.Vec, v: model.Vec, n: model.Vec) -> bool:
    return is_near((model.dot(u, u), model.dot(v, v), model.cross(u, v)), (1, 1, n))


def are_ears(answer: list[Sequence[Point]], expected: list[Sequence[Point]]) -> bool:
    least_turn = min(1, *(model.turn(*ear) for ear in expected))
    return (len(answer) == len(expected) and open_sides(answer) == open_sides(expected)
            and all(model.turn(*ear) >= least_turn for ear in answer))


def is_right(case: Case, answer: Any, function: Function) -> bool:
    """An answer of the wrong kind may make this raise an exception."""
    given = case.arguments
    expected = getattr(model, case.function)(*given)
    checks: dict[str, Callable[[], bool]] = {
        "crossing": lambda: is_near(answer, expected) and answer == function(given[1], given[0], given[2]),
        "split_triangle": lambda: len(answer) == 2 and all(map(same_surface, answer, expected)),
        "find_segments": lambda: sorted(map(tuple, answer)) == sorted(expected),
        "cap_axes": lambda: len(answer) == 2 and are_axes(answer[0], answer[1], given[0]),
        "chain": lambda: same_groups((model.sides(list(outline)) for outline in answer),
                                     map(model.sides, expected)),
        "make_cap": lambda: same_surface(answer, expected),
        "clip_ears": lambda: are_ears(answer, expected),
        "bridge": lambda: are_joined([answer], [expected]),
        "join_holes": lambda: are_joined(answer, expected),
        "find_shells": lambda: same_groups(answer, expected),
        "find_pieces": lambda: same_groups(answer, expected),
    }
    return checks.get(case.function, lambda: is_near(answer, expected))()
